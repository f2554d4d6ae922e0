package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/front/console"
	"github.com/phoneagent/phoneagent/internal/front/tour"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
)

func (a *app) addServe(root *cobra.Command) {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Start, watch and answer tasks on a web page",
		Long: `Serve prints a link to the console, and keeps it open until you interrupt it.
Whoever has the link can drive your phones.

It starts even if no phone or model can be reached yet. Tasks for one phone
queue, and different phones run side by side. It also runs the schedules of the
config file.`,
		Example: `  phoneagent serve --demo
  phoneagent serve --listen 127.0.0.1:8080 --public-url https://example.com/phone`,
		Args: cobra.NoArgs,
	}
	config.AddFlags(cmd.Flags(), config.Task|config.Demo|config.Listen)
	channels := joinChannels(a.notifyFlags(cmd), a.openSchedules)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return a.serve(cmd, channels) }
	root.AddCommand(cmd)
}

func (a *app) serve(cmd *cobra.Command, channels channel) error {
	ctx := cmd.Context()
	s, err := a.settings(cmd)
	if err != nil {
		return err
	}
	h, err := a.newHost(ctx, s, host.Options{DemoPhones: 2})
	if err != nil {
		return err
	}
	defer h.Close()

	if s.Demo {
		tour.Pace(h)
		h.Attach(func(job *host.Job) { tour.WarnOfSMS(job, s.Display()) })
	}

	// Notifiers need the console's links, and must join the host before its first job.
	backend := console.NewHostBackend(h)
	c, err := a.openConsole(h.Settings, backend)
	if err != nil {
		return err
	}
	stop, err := channels(ctx, h)
	if err != nil {
		return errors.Join(err, c.Close())
	}
	defer stop()
	backend.Start()

	fmt.Fprintln(a.Stderr, say.In(s.Display(), "The console is open. Keep this link to yourself; Ctrl-C closes it."))
	fmt.Fprintln(a.Stdout, c.URL())
	<-ctx.Done()
	return c.Close()
}
