package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/front/console"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
)

// consoleTokenVar keeps the console's link the same across restarts. It is no
// flag, since other users of a machine can read command lines.
const consoleTokenVar = "PHONE_AGENT_CONSOLE_TOKEN"

// consoleFlags adds --console to a command that runs tasks. Notifiers open the
// console too, since their links lead to it.
func (a *app) consoleFlags(cmd *cobra.Command) channel {
	wanted := cmd.Flags().Bool("console", false, "watch, answer and steer on a web page")
	config.AddFlags(cmd.Flags(), config.Listen)
	return func(_ context.Context, h *host.Host) (func(), error) {
		if !*wanted && !cmd.Flags().Changed("listen") && len(h.Settings.Notifiers) == 0 {
			return nil, nil
		}
		c, err := a.openConsole(h.Settings, nil)
		if err != nil {
			return nil, err
		}
		fmt.Fprintln(a.Stderr, say.In(h.Settings.Display(), "Console:"), c.URL())
		h.Attach(func(job *host.Job) { console.Follow(job, c, c.NewTask()) })
		return func() { _ = c.Close() }, nil // The run's result matters, not the page's end.
	}
}

func (a *app) openConsole(s config.Settings, backend console.Backend) (*console.Console, error) {
	c, err := console.Listen(console.Options{
		Listen:    s.Console.Listen,
		PublicURL: s.Console.PublicURL,
		TLSCert:   s.Console.TLSCert,
		TLSKey:    s.Console.TLSKey,
		Insecure:  s.Console.Insecure,
		Token:     a.Getenv(consoleTokenVar),
		Lang:      s.Display(),
		Runs:      s.Runs.Dir,
		Backend:   backend,
	})
	if err != nil {
		return nil, exit.Misuse(err)
	}
	a.console = c
	return c, nil
}
