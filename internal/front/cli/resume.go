package cli

import (
	"bytes"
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
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
)

func (a *app) addResume(root *cobra.Command) {
	cmd := &cobra.Command{
		Use:   "resume ID",
		Short: "Go on with a run that was cut off, interrupted or left unanswered",
		Long: `Go on with a run that was cut off, interrupted or left unanswered.

Steps, quota, refusals and notes carry over. So do the phone, the policy and the
prompt's language, unless a flag says otherwise. An earlier yes does not, nor does --yes.`,
		Example: "  phoneagent resume last",
		Args:    oneRun,
	}
	d := a.driver(cmd)
	d.answer.addOutput(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := a.settings(cmd)
		if err != nil {
			return err
		}
		fs := cmd.Flags()
		switch {
		case s.DryRun:
			return exit.Misusef("a dry run would end the run for good: see 'phoneagent runs show %s'", args[0])
		case s.NoRecord && fs.Changed("no-record"):
			return exit.Misusef(
				"a resumed run is always recorded, so that nothing is sent twice: leave out --no-record")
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
	if err := host.CheckStepsLeft(state.Steps, s.MaxSteps); err != nil {
		return err
	}
	h, err := d.newHost(d.cmd.Context(), s, host.Options{})
	if err != nil {
		return err
	}
	defer h.Close()

	amend := &host.Amendment{Flags: s, Lang: s.Lang, MaxSteps: s.MaxSteps, Rehearse: &s.Rehearse}
	if d.cmd.Flags().Changed("policy") {
		amend.Policy = &h.Policy
	}
	was := j.Start()
	terms, err := h.Resumed(was, state.Steps, h.Terms(), amend)
	if err != nil {
		return err
	}
	tell := func(p say.Phrase) { fmt.Fprintln(d.Stderr, p.In(s.Display())) }
	if was.Policy.Yes && !terms.Policy.Yes {
		tell("The run had --yes, which does not carry over.")
	}
	if !samePolicy(terms.Policy, h.Policy) {
		tell("The run keeps its own policy, which is not today's: see its report, or replace it with --policy.")
	}
	if s.Rehearse && !d.cmd.Flags().Changed("rehearse") {
		tell("The run is a rehearsal: --rehearse=false goes on for real.")
	}
	_, err = d.drive(h, host.Job{Resume: j.ID(), Amend: amend, Phone: s.DeviceID})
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
	if was.Device.Simulated && strings.HasPrefix(was.Device.ID, "demo-") {
		s.Demo = true
	}
	s.NoRecord = false
	s.Secrets = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Secrets, was.Secrets))))
	return s
}

// samePolicy compares policies as the journal records them.
func samePolicy(p, q gate.Policy) bool {
	a, errA := json.Marshal(p)
	b, errB := json.Marshal(q)
	return errA == nil && errB == nil && bytes.Equal(a, b)
}
