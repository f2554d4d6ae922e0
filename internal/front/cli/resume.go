package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
)

func (a *app) addResume(root *cobra.Command) {
	cmd := &cobra.Command{
		Use:   "resume ID",
		Short: "Go on with a run that was cut off, interrupted or left unanswered",
		Long: `Go on with a run that was cut off, interrupted or left unanswered.

Steps, quota, refusals and notes carry over. So do the phone, the language and the
policy, unless a flag says otherwise. An earlier yes does not, nor does --yes.`,
		Example: "  phoneagent resume last",
		Args:    oneRun,
	}
	d := a.driver(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := a.settings(cmd)
		if err != nil {
			return err
		}
		fs := cmd.Flags()
		switch {
		case s.DryRun:
			return exit.Misusef("a dry run would end the run for good: use --rehearse, or see 'phoneagent runs show %s'", args[0])
		case s.NoRecord && fs.Changed("no-record"):
			return exit.Misusef("a resumed run is always recorded, so that nothing is sent twice: leave out --no-record")
		}
		dir, err := findRun(s, args[0])
		if err != nil {
			return err
		}
		// This look comes before anyone is asked for a secret. The host opens the run again.
		j, state, err := journal.Resume(dir)
		if errors.Is(err, journal.ErrFinished) || errors.Is(err, journal.ErrRunning) {
			return exit.Misusef("%w: see 'phoneagent runs show %s'", err, args[0])
		}
		if err != nil {
			return err
		}
		if err := j.Close(); err != nil {
			return err
		}
		return d.resume(resumedSettings(s, j.Start(), fs), j, state)
	}
	root.AddCommand(cmd)
}

func (d *driver) resume(s config.Settings, j *journal.Journal, state phone.State) error {
	if state.Steps >= s.MaxSteps {
		return exit.Misusef("run %s has spent %d steps: give a higher --max-steps", j.ID(), state.Steps)
	}
	h, err := d.newHost(d.cmd.Context(), s, host.Options{})
	if err != nil {
		return err
	}
	defer h.Close()

	was := j.Start()
	policy := resumedPolicy(was.Policy, h.Policy, s, d.cmd.Flags())
	say := func(when bool, english, chinese string) {
		if when {
			fmt.Fprintln(d.Stderr, s.Lang.Pick(english, chinese))
		}
	}
	say(was.Policy.Yes && !policy.Yes, "The run had --yes, which does not carry over.", "原运行使用了 --yes，恢复时不再沿用。")
	say(!samePolicy(policy, h.Policy),
		"The run keeps its own policy, which is not today's: see its report, or replace it with --policy.",
		"本次运行沿用它原有的策略，与当前策略不同：可在报告中查看，或用 --policy 替换。")
	say(s.Rehearse && !d.cmd.Flags().Changed("rehearse"),
		"The run is a rehearsal: --rehearse=false goes on for real.", "这是一次演练：加上 --rehearse=false 可正式执行。")

	_, err = d.drive(h, host.Job{Resume: j.ID(), Phone: s.DeviceID, Adjust: func(c *phone.Config) {
		c.Policy, c.Lang, c.MaxSteps, c.Mode = policy, s.Lang, s.MaxSteps, ""
		if s.Rehearse {
			c.Mode = phone.Rehearse
		} else if was.Mode != phone.Rehearse {
			c.Mode = was.Mode
		}
	}})
	return err
}

// resumedSettings lays what the run was given over s, except where a flag was
// set. A variable or the config file is not meant for this run in particular.
func resumedSettings(s config.Settings, was phone.Start, fs *pflag.FlagSet) config.Settings {
	if !fs.Changed("device-id") {
		s.DeviceID = was.Device.ID
	}
	if !fs.Changed("lang") {
		s.Lang = was.Lang
	}
	if !fs.Changed("max-steps") {
		s.MaxSteps = was.MaxSteps
	}
	if !fs.Changed("rehearse") {
		s.Rehearse = was.Mode == phone.Rehearse
	}
	s.NoRecord, s.Demo = false, s.Demo || was.Device.Simulated && strings.HasPrefix(was.Device.ID, "demo-")
	s.Secrets = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Secrets, was.Secrets))))
	return s
}

// resumedPolicy is the run's own policy, changed only as far as flags say.
// Today's has those flags merged in already.
func resumedPolicy(own, today gate.Policy, s config.Settings, fs *pflag.FlagSet) gate.Policy {
	if !fs.Changed("policy") {
		own.Yes = false
		return host.MergeFlags(own, s)
	}
	// The run's bounds may have come from flags, which a file does not withdraw.
	today.MaxIrreversible = cmp.Or(today.MaxIrreversible, own.MaxIrreversible)
	if len(today.OnlyApps) == 0 {
		today.OnlyApps = own.OnlyApps
	}
	return today
}

// samePolicy compares policies as the journal records them.
func samePolicy(p, q gate.Policy) bool {
	a, errA := json.Marshal(p)
	b, errB := json.Marshal(q)
	return errA == nil && errB == nil && bytes.Equal(a, b)
}
