package suite

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// probeTimeout is how long a phone has to show that it is still there.
const probeTimeout = 5 * time.Second

// activeAttempt is an attempt under way.
type activeAttempt struct {
	Attempt
	c       Case // With its variables put in.
	dev     phone.Device
	host    Host
	terms   host.Terms
	tape    *flow.Tape
	standIn *standIn
	next    phone.Recorder
	locked  bool // The latest step was on the lock screen.

	mu       sync.Mutex
	warnings []string
}

func (r *Runner) attempt(ctx context.Context, dev phone.Device, c Case) Attempt {
	start := time.Now()
	t := &activeAttempt{dev: dev, host: r.Host, standIn: &standIn{secrets: r.Secrets}}
	t.Attempt = Attempt{Checks: []CheckResult{}, Steps: []Step{}, Irreversible: []phone.Ruling{}}
	t.Verdict = t.run(ctx, r, c)
	if ctx.Err() != nil && t.Status != Passed {
		t.Verdict, t.PhoneLost = Verdict{Status: Skipped, Reason: interrupted}, false
	}
	if t.Status == Failed || t.Status == Broken {
		t.Reason = t.withWarnings(t.Reason)
	}
	if t.Status == Passed {
		t.Frame = nil
		if t.ModelCalls > 0 {
			t.recorded = t.tape.Flow()
		}
	}
	t.hide(newMasker(r.Secrets, append(t.standIn.supplied(), t.c.code.Value)...))
	t.Elapsed = time.Since(start)
	return t.Attempt
}

func (t *activeAttempt) run(ctx context.Context, r *Runner, c Case) Verdict {
	played, unfit := r.ready(c)
	if unfit != nil {
		return *unfit
	}
	info, err := t.dev.Info(ctx)
	if err != nil {
		return t.phoneBroke(ctx, err)
	}
	t.Device, t.c = info.ID, c.bind(info.ID)
	t.standIn.c = t.c

	t.terms = r.terms(t.host.Terms(), c)
	t.tape = flow.NewTape(flow.Options{
		Flow: played, Task: c.task, Vars: c.vars, Secrets: slices.Collect(maps.Keys(t.terms.Secrets)),
		Strict: r.Strict, Patience: c.patience(),
	})
	res, err := t.host.Run(ctx, host.Job{
		Device: t.dev, State: phone.State{Task: c.Task()}, Typed: true, Terms: &t.terms,
		OnEvent: []func(phone.Event){t.keepWarning}, Layers: []host.Layer{t, t.tape},
	})
	tape := t.tape.Summary()
	t.ModelCalls, t.Replayed, t.Mismatches = tape.ModelCalls, tape.Played, tape.Mismatches
	t.Usage, t.RunID, t.Irreversible = res.Usage, res.RunID, append(t.Irreversible, res.Irreversible...)

	wanted, codeErr := t.standIn.unmet()
	unexpected := slices.IndexFunc(res.Refused, func(r phone.Ruling) bool { return !t.c.expects(r) })
	switch {
	case err != nil && tape.ModelError != nil:
		return Verdict{Broken, CauseModel, err.Error()}
	case err != nil:
		return t.phoneBroke(ctx, err)
	case codeErr != nil:
		return Verdict{Broken, CauseCommand, "no verification code: " + codeErr.Error()}
	case unexpected >= 0:
		refusal := res.Refused[unexpected]
		return Verdict{Failed, CauseRefused, describeRefusal(refusal) + t.c.cure(refusal.Decision)}
	case res.Outcome == phone.Unanswered && slices.ContainsFunc(res.Irreversible, isUnclear):
		return t.phoneBroke(ctx, errors.New(res.Message))
	case res.Outcome == phone.Unanswered && t.locked:
		t.PhoneLost = true
		return Verdict{Broken, CausePhone, "the phone is locked: unlock it, and turn its screen lock off"}
	case res.Outcome == phone.Unanswered || res.Outcome == phone.Stopped:
		return Verdict{Failed, CauseRefused, "a person was needed: " + cmp.Or(wanted, res.Message)}
	case tape.Halted:
		return Verdict{Failed, CauseFlow, res.Message}
	case !slices.Contains([]phone.Outcome{phone.Finished, phone.Refused, phone.GaveUp}, res.Outcome):
		return Verdict{Failed, CauseLimit, res.Message}
	}
	// The model's word counts neither way: giving up is the right end to a
	// transfer that the bank must decline.
	v := t.check(ctx, res.Result)
	if v.Cause == CauseCheck && !res.Finished {
		v.Reason += "\nthe model gave up: " + res.Message
	}
	return v
}

func isUnclear(r phone.Ruling) bool { return r.Status == phone.StatusUnknown }

// bind returns c with its variables put into its checks and its code.
func (c Case) bind(device string) Case {
	vars := c.vars.With(flow.Vars{deviceVar: device})
	c.code = codeSource{Value: vars.Expand(c.code.Value), Command: c.code.Command.mapText(vars.Expand)}
	c.checks = slices.Clone(c.checks)
	for i, k := range c.checks {
		c.checks[i] = k.bind(vars)
	}
	return c
}

func (c Case) expects(r phone.Ruling) bool {
	return slices.ContainsFunc(c.checks, func(k check) bool { return k.expects(r) })
}

func (c Case) patience() time.Duration { return *cmp.Or(c.limits.Wait, new(flow.DefaultPatience)) }

// phoneBroke also finds out whether the phone is of any further use.
func (t *activeAttempt) phoneBroke(ctx context.Context, err error) Verdict {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	_, gone := t.dev.Screen(ctx, phone.ScreenRequest{})
	t.PhoneLost = gone != nil || errors.Is(err, phone.ErrInputBlocked)
	return Verdict{Broken, CausePhone, err.Error()}
}

// Wrap implements [host.Layer]. No channel of the host's is asked anything.
func (t *activeAttempt) Wrap(seams host.Seams) host.Seams {
	t.next = seams.Recorder
	seams.Human, seams.Recorder = t.standIn, t
	return seams
}

// Record implements [phone.Recorder].
func (t *activeAttempt) Record(ctx context.Context, r phone.Record) error {
	if r.Image != nil {
		t.Frame = r.Image
	}
	if r.Kind == phone.RecordIntent && r.Step.By != phone.BySetup {
		t.touched = true
	}
	if st := r.Step; r.Kind == phone.RecordStep {
		action := words.Action(t.terms.Lang, st.Action.Action, st.Decision.Label)
		if st.Setup != nil {
			action = st.Setup.String()
		}
		t.Steps = append(t.Steps, Step{Action: action, App: st.App, Status: st.Status, Reasoning: st.Reasoning})
		t.locked = st.Screen.Locked
	}
	if t.next == nil {
		return nil
	}
	return t.next.Record(ctx, r)
}

// keepWarning keeps the run's warnings, which nobody is there to see.
func (t *activeAttempt) keepWarning(e phone.Event) {
	if e.Kind == phone.EventWarning {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.warnings = append(t.warnings, e.Text)
	}
}

// withWarnings adds them to a reason, since one such as a wrong certificate is often the real cause.
func (t *activeAttempt) withWarnings(reason string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.Join(append([]string{reason}, slices.Compact(t.warnings)...), "\nwarning: ")
}

// hide masks a's texts. A code may have been on the screen, and so in the
// model's reasoning, before the session was told of it.
func (a *Attempt) hide(f func(string) string) {
	a.Reason = f(a.Reason)
	for i, k := range a.Checks {
		a.Checks[i].Check, a.Checks[i].Found = f(k.Check), f(k.Found)
	}
	for i, s := range a.Steps {
		s.Action, s.Reasoning = text.Clip(f(s.Action), 300), text.Clip(f(s.Reasoning), 300)
		a.Steps[i] = s
	}
	for i, m := range a.Mismatches {
		a.Mismatches[i].Reason = f(m.Reason)
	}
}
