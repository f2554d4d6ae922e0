package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/summary"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/internal/tool/drill"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/prompts"
)

func (a *app) policyCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check (--tap X,Y | --action CALL)",
		Short: "Show what the gate says to one action, without doing it",
		Args:  cobra.NoArgs,
		Long: `Show what the gate says to one action, without doing it. No model is needed,
but a guard model is asked as in a run.

The screen is a file from "adb shell uiautomator dump", a screenshot, or both.
With neither, it is what the phone shows now. A screenshot alone is judged as in
a run after the yes to weaker protection. The exit code is 0 whatever the verdict.`,
		Example: `  phoneagent policy check --tap 540,2210
  phoneagent policy check --screen pay.xml --package com.example.shop --tap 540,2210 --json
  phoneagent policy check --image pay.png --package com.example.shop --tap 540,2210
  phoneagent policy check --action 'do(action="Type", text="hello")'`,
	}
	var d drill.Drill
	flags := cmd.Flags()
	flags.String("screen", "", "judge the screen in `FILE`, and use no phone")
	flags.String("image", "", "judge the screenshot in `FILE`, with --screen or alone, and use no phone")
	flags.StringVar(&d.Package, "package", "",
		"that screen belongs to app `PKG` (default: the one that the file names)")
	flags.StringVar(&d.Activity, "activity", "", "that screen's activity has this class `NAME`")
	flags.StringVar(&d.Size, "size", "", "that screen is `WxH` pixels (default: worked out from the file)")
	flags.StringVar(&d.Tap, "tap", "", "judge a tap at pixel `X,Y`")
	flags.StringVar(&d.Action, "action", "", "judge `CALL`, written as a model would, with points in thousandths")
	flags.Bool("json", false, "print the decision as one JSON object")
	cmd.MarkFlagsOneRequired("tap", "action")
	cmd.MarkFlagsMutuallyExclusive("tap", "action")
	config.AddFlags(flags, config.Phone, "device-id")
	config.AddFlags(flags, config.Gate, "policy", "trust", "only-app", "max-irreversible", "yes", "auto")
	config.AddFlags(flags, config.Model, "guard-model", "base-url", "apikey")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := a.settings(cmd)
		if err != nil {
			return err
		}
		d.Apps, d.Lang = s.Apps, s.Display()
		d.Warn = func(message string) { fmt.Fprintln(a.Stderr, text.Line(message)) }
		if d.Policy, err = host.LoadPolicy(s); err != nil {
			return exit.Misuse(err)
		}
		if d.Guard, err = host.NewGuard(s); err != nil {
			return exit.Misuse(err)
		}
		defer host.CloseGuard(d.Guard)
		var decision gate.Decision
		if cmd.Flags().Changed("screen") || cmd.Flags().Changed("image") {
			decision, err = drillOnFiles(cmd, d)
		} else {
			decision, err = drillOnPhone(cmd.Context(), d, s)
		}
		if err != nil {
			return err
		}
		if wantsJSON(cmd) {
			return a.printJSON(decision)
		}
		return a.printDecision(decision, s.Display())
	}
	return cmd
}

func drillOnFiles(cmd *cobra.Command, d drill.Drill) (decision gate.Decision, err error) {
	var saved drill.Saved
	if flag := cmd.Flag("screen"); flag.Changed {
		if saved.Tree, err = drill.ReadTree(flag.Value.String()); err != nil {
			return decision, exit.Misusef("--screen %s: %w", flag.Value, err)
		}
	}
	if flag := cmd.Flag("image"); flag.Changed {
		if saved.Frame, err = drill.ReadImage(flag.Value.String()); err != nil {
			return decision, exit.Misusef("--image %s: %w", flag.Value, err)
		}
	}
	if decision, err = d.OnSaved(cmd.Context(), saved); err != nil {
		return decision, exit.Misuse(err)
	}
	return decision, nil
}

func drillOnPhone(ctx context.Context, d drill.Drill, s config.Settings) (decision gate.Decision, err error) {
	if d.Package+d.Activity+d.Size != "" {
		return decision, exit.Misusef(
			"--package, --activity and --size describe a file: add --screen FILE or --image FILE, or leave them out")
	}
	if err := d.Check(); err != nil {
		return decision, exit.Misuse(err)
	}
	err = withPhone(ctx, s, true, func(device *android.Device) (err error) {
		decision, err = d.OnPhone(ctx, device)
		return err
	})
	if errors.Is(err, drill.ErrOutside) {
		err = exit.Misuse(err)
	}
	return decision, err
}

func (a *app) printDecision(d gate.Decision, lang prompts.Lang) error {
	amount := words.Amount(d)
	if amount == "" && d.MovesMoney() {
		amount = say.In(lang, "could not be read, so above every limit")
	}
	// The names are those of the JSON fields, and of a rule's conditions.
	rows := [][]string{
		{"risk", string(d.Risk)}, {"kind", string(d.Kind)}, {"rule", d.Rule}, {"lifted_by", d.LiftedBy},
		{"app", d.Package}, {"label", d.Label}, {"amount", amount}, {"recipient", d.Recipient}, {"text", d.Text},
		{"opinion", summary.Opinion(lang, d.Opinion)},
	}
	rows = slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" })
	report := fmt.Sprintf("%s: %s\n", d.Verdict, text.Line(d.Reason))
	for line := range strings.Lines(text.Table(rows)) {
		report += "  " + line
	}
	_, err := fmt.Fprint(a.Stdout, report)
	return err
}
