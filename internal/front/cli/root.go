package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/run/config"
)

// A shortcut handles flags of the root command that do a job of their own, such
// as --list-devices. It may change the settings. Unless it is done, the task follows.
type shortcut func(cmd *cobra.Command, s *config.Settings) (done bool, err error)

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "phoneagent [flags] [TASK]",
		Short: "Carry out a task on an Android phone, one checked step at a time",
		Long: `Phoneagent carries out a task on an Android phone. A vision model proposes each
action, and code decides: paying, sending and deleting need your yes, whether
or not the model thinks to ask.

With no TASK, it asks for one task after another.`,
		Example: `  phoneagent demo
  phoneagent --lang en "turn on Bluetooth"
  phoneagent -d emulator-5554 --rehearse "order my usual coffee"`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	config.AddFlags(root.PersistentFlags(), config.Common)

	for _, add := range []func(root *cobra.Command){
		a.addRun, a.addDemo, a.addResume, a.addReplay, a.addTest, a.addServe, a.addMCP,
		a.addSetup, a.addDoctor, a.addDevices, a.addApps, a.addPolicy, a.addRuns, a.addNotify, a.addParse,
		a.addSchema,
	} {
		add(root)
	}
	root.InitDefaultCompletionCmd()
	root.SetFlagErrorFunc(suggestFlag)
	a.prepare(root)
	return root
}

// prepare lets [app.exit] tell a command line that cobra refused from a command
// that failed, and makes a mistyped subcommand an error.
func (a *app) prepare(cmd *cobra.Command) {
	completeFlags(cmd)
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			a.running = true
			return run(cmd, args)
		}
	} else if cmd.HasSubCommands() {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return unknownCommand(cmd, args[0])
			}
			return nil
		}
		cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	for _, sub := range cmd.Commands() {
		a.prepare(sub)
	}
}

// version is what the Go toolchain stamped into the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
