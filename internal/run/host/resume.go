package host

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// Amendment is what someone with the right to do so has asked for one resumed
// run in particular. It may loosen the run. A zero field leaves that term alone.
type Amendment struct {
	// Policy replaces the run's. The run keeps its quota and its allowed apps
	// unless the new policy sets them, since they may have come from flags.
	Policy *gate.Policy
	// Flags amend the run's own policy, as [MergeFlags] does, if Policy is nil.
	Flags config.Settings

	Lang     prompts.Lang
	MaxSteps int
	Rehearse *bool
}

// Resumed returns the terms on which a run goes on, having started as was and
// spent that many steps. Every way of resuming comes through here.
//
// The run keeps its own policy, mode, language and step limit, but no earlier
// yes. An amendment changes what it names. Without one, the run is held to
// today's bounds as well as its own.
func (h *Host) Resumed(was phone.Start, spent int, today Terms, amend *Amendment) (Terms, error) {
	terms := today
	terms.Policy, terms.Mode, terms.Lang, terms.MaxSteps = was.Policy, was.Mode, was.Lang, was.MaxSteps
	terms.Policy.Yes = false

	var err error
	switch {
	case today.Mode == phone.DryRun && was.Mode != phone.DryRun:
		err = say.Errorf("a dry run would end the run for good: resume it without --dry-run")
	case amend != nil:
		terms.amend(*amend)
	default:
		err = terms.holdTo(today, spent)
	}
	if err != nil {
		return Terms{}, exit.Misuse(err)
	}
	if terms.Guard, err = h.guardAgain(was.Guard); err != nil {
		return Terms{}, exit.Misuse(err)
	}
	terms.Secrets, err = h.secretsAgain(was.Secrets, today.Secrets)
	return terms, exit.Misuse(err)
}

func (t *Terms) amend(a Amendment) {
	own := t.Policy
	if a.Policy == nil {
		t.Policy = MergeFlags(own, a.Flags)
	} else {
		t.Policy = *a.Policy
		t.Policy.MaxIrreversible = cmp.Or(t.Policy.MaxIrreversible, own.MaxIrreversible)
		if len(t.Policy.OnlyApps) == 0 {
			t.Policy.OnlyApps = own.OnlyApps
		}
	}
	t.Lang = cmp.Or(a.Lang, t.Lang)
	t.MaxSteps = cmp.Or(a.MaxSteps, t.MaxSteps)
	switch {
	case a.Rehearse == nil:
	case *a.Rehearse:
		t.Mode = phone.Rehearse
	case t.Mode == phone.Rehearse:
		t.Mode = ""
	}
}

// holdTo tightens t by today's terms. All that those can give a run is more
// steps, once it has spent its own.
func (t *Terms) holdTo(today Terms, spent int) error {
	if today.Mode == phone.Rehearse && t.Mode == "" {
		return say.Errorf("a rehearsal would end the run for good: resume it without --rehearse")
	}
	switch {
	case spent >= t.MaxSteps:
		t.MaxSteps = today.MaxSteps
	case today.MaxSteps != phone.DefaultMaxSteps: // The default is nobody's wish to cut a long run short.
		t.MaxSteps = min(t.MaxSteps, today.MaxSteps)
	}
	if err := CheckStepsLeft(spent, t.MaxSteps); err != nil {
		return err
	}

	own := &t.Policy
	if quota := today.Policy.MaxIrreversible; quota != nil {
		own.MaxIrreversible = new(min(*quota, Quota(*own)))
	}
	own.Rules = slices.Concat(newBlocks(today.Policy.Rules, own.Rules), own.Rules)
	var err error
	own.OnlyApps, err = commonApps(own.OnlyApps, today.Policy.OnlyApps)
	return err
}

// Quota returns how many irreversible inputs p allows.
func Quota(p gate.Policy) int { return *cmp.Or(p.MaxIrreversible, new(gate.DefaultMaxIrreversible)) }

// CheckStepsLeft refuses to resume a run that could not take one more step.
func CheckStepsLeft(spent, limit int) error {
	if spent >= limit {
		return exit.Misusef("the run has spent %d steps: give a higher --max-steps", spent)
	}
	return nil
}

// newBlocks returns those of today's rules that block, and that the run lacks.
// A rule with any other verdict could loosen one of the run's that it came before.
func newBlocks(today, own []gate.Rule) []gate.Rule {
	return slices.DeleteFunc(slices.Clone(today), func(rule gate.Rule) bool {
		same := func(other gate.Rule) bool { return reflect.DeepEqual(rule, other) }
		return rule.Verdict != gate.Block || slices.ContainsFunc(own, same)
	})
}

// commonApps returns the apps that both lists allow. An empty list allows all.
func commonApps(own, today []string) ([]string, error) {
	if len(own) == 0 || len(today) == 0 {
		return slices.Concat(own, today), nil
	}
	common := slices.DeleteFunc(slices.Clone(own), func(pkg string) bool { return !slices.Contains(today, pkg) })
	if len(common) == 0 {
		return nil, say.Errorf("the run may use only %s, and that is not allowed here: add it with --only-app",
			strings.Join(own, ", "))
	}
	return common, nil
}

// secretsAgain returns today's secrets, and the values of those that a run had.
func (h *Host) secretsAgain(names []string, today map[string]string) (map[string]string, error) {
	secrets := map[string]string{}
	maps.Copy(secrets, today)
	for _, name := range names {
		if secrets[name] != "" {
			continue
		}
		value, err := h.knownSecret(name)
		if err != nil {
			return nil, err
		}
		secrets[name] = value
	}
	return secrets, nil
}
