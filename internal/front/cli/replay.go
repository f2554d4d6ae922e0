package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

func (a *app) addReplay(root *cobra.Command) {
	cmd := &cobra.Command{
		Use:   "replay [flags] FLOW.yaml",
		Short: "Repeat a saved run without the model",
		Long: `Replay repeats a run that was saved with --save-flow. It finds each step's target
again, and the gate judges each step as it would the model's.

Where the screen is not as the flow expects, the model takes that step, and the
mended flow is offered in FLOW.mended.yaml.`,
		Example: `  phoneagent run --save-flow rent.yaml --var amount=950 "pay Alice {{amount}} for the rent"
  phoneagent replay rent.yaml --var amount=975`,
		Args: cobra.ExactArgs(1),
	}
	d := a.driver(cmd)
	d.flowFlags()
	d.answer.addShape(cmd.Flags())
	d.answer.addOutput(cmd.Flags())
	strict := cmd.Flags().Bool("strict", false, "never ask the model: fail where the flow does not fit")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *strict && d.answer.schemaFile+d.answer.fields != "" {
			return exit.Misusef("a model puts the answer into its fields, and --strict asks none: leave one out")
		}
		f, err := flow.Load(args[0])
		if err != nil {
			return exit.Misuse(err)
		}
		given, err := d.vars(slices.Sorted(maps.Keys(f.Vars)))
		if err != nil {
			return err
		}
		if err := f.Serves(given); err != nil {
			return exit.Misusef("%s: %w: write the variable into its steps, or save another flow", args[0], err)
		}
		s, err := a.settings(cmd)
		if err != nil {
			return err
		}
		for _, name := range f.Secrets() {
			if !slices.Contains(s.Secrets, name) {
				s.Secrets = append(s.Secrets, name)
			}
		}
		h, err := a.newHost(cmd.Context(), s, host.Options{})
		if err != nil {
			return err
		}
		defer h.Close()
		opts := flow.Options{Flow: f, Task: f.Task, Vars: f.Vars.With(given), Strict: *strict}
		return d.driveTape(h, opts, flow.MendedPath(args[0]))
	}
	root.AddCommand(cmd)
}

// flowFlags adds the flags by which a run is saved as a flow.
func (d *driver) flowFlags() {
	d.cmd.Flags().String("save-flow", "", "if the task is finished, save its steps to `FILE`, for replay")
	d.cmd.Flags().StringArray("var", nil, "give {{NAME}} in the task a value: `NAME=VALUE` (repeats)")
}

// vars returns the values of --var, each of which must be for a known name.
func (d *driver) vars(known []string) (flow.Vars, error) {
	pairs, _ := d.cmd.Flags().GetStringArray("var")
	vars := flow.Vars{}
	for _, pair := range pairs {
		name, value, ok := strings.Cut(pair, "=")
		switch {
		case !ok:
			return nil, exit.Misusef("--var takes NAME=VALUE")
		case len(known) == 0:
			return nil, exit.Misusef("--var %s: the task has no {{%[1]s}}", name)
		case !slices.Contains(known, name):
			return nil, exit.Misusef("--var %s: the task has no {{%[1]s}}: %s", name, text.Suggest(name, known))
		}
		vars[name] = value
	}
	return vars, nil
}

// driveTask runs one task, and saves it as a flow if the flags say so.
func (d *driver) driveTask(h *host.Host, task string) error {
	vars, err := d.vars(flow.VarNames(task))
	if err != nil {
		return err
	}
	if !d.cmd.Flags().Changed("save-flow") {
		if len(vars) > 0 {
			task = vars.Expand(task)
		}
		_, err := d.drive(h, host.Job{State: phone.State{Task: task}, Typed: true})
		return err
	}
	for _, name := range flow.VarNames(task) {
		if _, ok := vars[name]; !ok {
			return exit.Misusef("{{%s}} has no value: add --var %[1]s=VALUE", name)
		}
	}
	return d.driveTape(h, flow.Options{Task: task, Vars: vars}, "")
}

// driveTape runs a task through a tape. If the task is finished, the recording
// goes to --save-flow, or else to mendedPath if the model had to help.
func (d *driver) driveTape(h *host.Host, o flow.Options, mendedPath string) error {
	path, _ := d.cmd.Flags().GetString("save-flow")
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return exit.Misusef("--save-flow %s is a folder: name a file", path)
	} else if err == nil && info.Size() > 0 {
		if _, err := flow.Load(path); err != nil {
			return exit.Misusef("--save-flow would replace %s, which is not a sound flow: "+
				"remove it, or name another file", path)
		}
	}
	o.Secrets = slices.Collect(maps.Keys(h.Secrets))
	o.Answers, o.Lang = true, h.Settings.Display()
	tape := flow.NewTape(o)
	result, err := d.drive(h, host.Job{
		State: phone.State{Task: o.Vars.Expand(o.Task)}, Layers: []host.Layer{tape},
		Typed: o.Flow == nil, // Anyone may have written the task of a saved flow.
	})
	if !result.State.Started {
		return err
	}
	tell := func(p say.Phrase, args ...any) {
		fmt.Fprintln(d.Stderr, text.Line(say.In(o.Lang, p, args...)))
	}
	summary, recorded := tape.Summary(), tape.Flow()
	for _, m := range summary.Mismatches {
		if !summary.Halted {
			tell("The flow did not fit at %v", m)
		}
	}
	var saveErr error
	switch finished := result.Outcome == phone.Finished && recorded != nil; {
	case path != "" && !finished:
		tell("No flow was saved, since the task was not finished.")
	case path != "":
		saveErr = recorded.Save(path)
		if saveErr == nil {
			tell("Saved the flow. To repeat it: phoneagent replay %s", path)
		}
	case finished && len(summary.Mismatches) > 0:
		saveErr = recorded.Save(mendedPath)
		if saveErr == nil {
			tell("The model mended the flow. Review %s, and rename it to keep it.", mendedPath)
		}
	}
	if saveErr != nil {
		return errors.Join(say.Errorf("the task was finished, but its flow could not be saved"), saveErr)
	}
	return err
}
