package cli

import (
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/phoneagent/phoneagent/internal/front/notify"
	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/sim/stage"
	"github.com/phoneagent/phoneagent/internal/tool/doctor"
)

func (a *app) addDoctor(root *cobra.Command) {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the phone, the model and the settings, and say how to mend what is wrong",
		Long: `Check all that a task needs, and say how to mend what is wrong.

Nothing on the phone is changed. The model gets one request, with a generated
screen, to test its aim, and so does a guard model. Every flag of a run is
accepted, so a run that failed can be examined as it was.
The exit code is 1 if something needed fails.`,
		Example: `  phoneagent doctor
  phoneagent doctor --base-url http://localhost:11434/v1 --model qwen3-vl:8b-instruct`,
		Args: cobra.NoArgs,
		RunE: a.examine,
	}
	fs := cmd.Flags()
	a.driver(cmd).flowFlags()
	fs.VisitAll(func(f *pflag.Flag) { f.Hidden = true })
	for _, name := range []string{
		"device-id", "demo", "base-url", "model", "apikey", "dialect", "system-prompt", "guard-model",
		"policy", "max-image-side", "observe", "runs-dir", "no-record", "json",
	} {
		fs.Lookup(name).Hidden = false
	}
	root.AddCommand(cmd)
}

func (a *app) examine(cmd *cobra.Command, _ []string) error {
	ctx := cmd.Context()
	s, err := config.Resolve(cmd.Flags(), a.Getenv)
	d := doctor.Doctor{Settings: s, SettingsErr: err, System: doctor.ThisSystem(), Getenv: a.Getenv}
	notifiers, err := notify.New(s.Notifiers, notify.Options{Getenv: a.Getenv})
	if err == nil {
		notifiers.Close()
	}
	d.NotifiersErr = err
	if s.Demo {
		server := stage.Serve(stage.Config(s.Display()))
		defer server.Close()
		d.Adb.Server, d.Settings.DeviceID = server.Addr(), ""
	}

	// With no Stdin, what is typed meanwhile is left for the shell.
	term := terminal.Open(ctx, terminal.Options{Stderr: a.Stderr, Getenv: a.Getenv, Lang: s.Display()})
	term.Busy(say.In(s.Display(), "Checking the phone and the model"))
	report := d.Examine(ctx)
	term.Close()

	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case wantsJSON(cmd):
		err = a.printJSON(report)
	default:
		page := doctor.Page{Layout: terminal.LayoutFor(a.Stdout, a.Getenv), Lang: s.Display()}
		_, err = io.WriteString(a.Stdout, page.Report(report))
	}
	if err == nil && !report.OK {
		return exit.Failed
	}
	return err
}
