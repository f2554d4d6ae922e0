package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/front/mcp"
	"github.com/phoneagent/phoneagent/internal/front/tour"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

func (a *app) addMCP(root *cobra.Command) {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Offer the phone to an MCP client, behind the gate",
		Long: `Mcp speaks the Model Context Protocol on stdin and stdout, for a coding agent or
a chat client to start. Its tools are list_devices, list_apps, observe,
screenshot, act, install, logs and run_task. Only run_task needs a model, and the
phone can be plugged in later.

Questions come to you through the client, the console or a notifier. With none
of them, the answer is no. Secrets are read from the environment only.`,
		Example: `  phoneagent mcp --demo
  phoneagent mcp --only-app com.example.shop --max-irreversible 1 --console`,
		Args: cobra.NoArgs,
	}
	config.AddFlags(cmd.Flags(), config.Task|config.Demo)
	channels := a.channelFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return a.serveMCP(cmd, channels) }
	root.AddCommand(cmd)
}

func (a *app) serveMCP(cmd *cobra.Command, channels channel) error {
	defer surviveBrokenPipe()()

	s, err := a.settings(cmd)
	if err != nil {
		return err
	}
	opts := tour.HostOptions() // With no AskSecret, since stdin is the protocol.
	opts.Getenv = a.Getenv
	if s.MaxImageSide == phone.DefaultMaxImageSide {
		s.MaxImageSide = 1568 // Claude shrinks a longer image, which would shift a point that is given in pixels.
	}
	h, err := host.New(s, opts)
	if err != nil {
		return exit.Misuse(err)
	}
	defer h.Close()
	stop, err := channels(cmd.Context(), h)
	if err != nil {
		return err
	}
	defer stop()

	log := func(content string) { fmt.Fprintln(a.Stderr, "phoneagent:", text.Line(content)) }
	h.Attach(func(job *host.Job) {
		job.OnEvent = append(job.OnEvent, func(e phone.Event) {
			if e.Kind == phone.EventWarning {
				log(e.Text)
			}
		})
		if s.Demo {
			job.OnEvent = append(job.OnEvent, tour.SMS(s.Display(), log))
		}
	})
	return mcp.Serve(cmd.Context(), h, a.Stdin, a.Stdout, mcp.Options{Version: cmd.Root().Version, Warn: a.complain})
}
