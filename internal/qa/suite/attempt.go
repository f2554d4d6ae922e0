package suite

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// probeTimeout is how long a phone has to show that it is still there.
const probeTimeout = 5 * time.Second

// activeAttempt is an attempt under way.
type activeAttempt struct {
	Attempt
	c       Case // With its variables put in.
	dev     phone.Device
	runner  *Runner
	lang    prompts.Lang
	terms   host.Terms  // For chores and checks, which the case's limits do not bound.
	left    host.Terms  // For the next run: what is left of the set-up and the limits.
	carried phone.State // What the next run takes over from the earlier ones.
	standIn *standIn
	next    phone.Recorder
	locked  bool // The latest step was on the lock screen.
	// tearingDown keeps what is done after the verdict out of the result.
	tearingDown bool

	logReader  phone.LogReader // Nil if the phone has no log to give.
	logRequest phone.LogRequest
	lastInput  string // The latest action that was sent.

	mu       sync.Mutex
	warnings []string
}

func (r *Runner) attempt(ctx context.Context, dev phone.Device, c Case) Attempt {
	start := time.Now()
	t := &activeAttempt{dev: dev, runner: r, lang: r.Lang, standIn: &standIn{secrets: r.Secrets}}
	t.Attempt = Attempt{Checks: []CheckResult{}, Steps: []Step{}, Irreversible: []phone.Ruling{}}
	t.Verdict = t.run(ctx, c)
	if ctx.Err() != nil && t.Status != Passed {
		t.Verdict, t.PhoneLost = Verdict{Status: Skipped, Reason: interrupted.In(t.lang)}, false
	}
	if t.Status == Failed || t.Status == Broken {
		t.Reason = t.withWarnings(t.Reason)
		t.keepLog(ctx)
	}
	t.tearDown(ctx)
	if t.Status == Passed {
		t.dropFrames()
	} else {
		t.recorded = nil
	}
	hide := newMasker(r.Secrets, append(t.standIn.supplied(), t.c.code.Value)...)
	t.hide(hide)
	t.hideAppText(hide)
	t.Elapsed = time.Since(start)
	return t.Attempt
}

func (t *activeAttempt) run(ctx context.Context, c Case) Verdict {
	if unfit := t.runner.ready(c); unfit != nil {
		return *unfit
	}
	info, err := t.dev.Info(ctx)
	if err != nil {
		return t.phoneBroke(ctx, err)
	}
	t.Device, t.c = info.ID, c.bind(info.ID)
	t.standIn.c = t.c

	t.left = t.runner.terms(t.runner.Host.Terms(), c)
	t.left.MaxSteps = cmp.Or(t.left.MaxSteps, phone.DefaultMaxSteps) // Each step takes its share off.
	t.terms = t.left
	t.terms.MaxSteps, t.terms.Timeout = 0, 0
	t.watchApp(ctx)
	if v := t.setUp(ctx); v.Status != Passed {
		return t.unlessCrashed(ctx, v)
	}
	return t.runSteps(ctx)
}

// bind returns c for one phone, with its variables put into its code, its set-up and its teardown.
func (c Case) bind(device string) Case {
	vars := c.vars.With(flow.Vars{deviceVar: device})
	c.device = device
	c.code = codeSource{Value: vars.Expand(c.code.Value), Command: c.code.Command.mapText(vars.Expand)}
	c.setup, c.teardown = bindChores(c.setup, vars), bindChores(c.teardown, vars)
	return c
}

func (c Case) patience() time.Duration { return *cmp.Or(c.limits.Wait, new(flow.DefaultPatience)) }

// runLang is the language in which the run itself speaks. Where the runner names none, it is the prompt's.
func (t *activeAttempt) runLang() prompts.Lang { return cmp.Or(t.lang, t.terms.Lang) }

// verdict words a reason in the runner's language.
func (t *activeAttempt) verdict(s Status, c Cause, reason say.Phrase, args ...any) Verdict {
	return Verdict{s, c, say.In(t.lang, reason, args...)}
}

// phoneBroke also finds out whether the phone is of any further use.
func (t *activeAttempt) phoneBroke(ctx context.Context, err error) Verdict {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	_, gone := t.dev.Screen(ctx, phone.ScreenRequest{})
	t.PhoneLost = gone != nil || errors.Is(err, phone.ErrInputBlocked)
	return Verdict{Broken, CausePhone, say.Error(t.lang, err)}
}

// Wrap implements [host.Layer]. No channel of the host's is asked anything.
func (t *activeAttempt) Wrap(seams host.Seams) host.Seams {
	t.next = seams.Recorder
	seams.Human, seams.Recorder = t.standIn, t
	return seams
}

// Record implements [phone.Recorder].
func (t *activeAttempt) Record(ctx context.Context, r phone.Record) error {
	if !t.tearingDown {
		t.note(r)
	}
	if t.next == nil {
		return nil
	}
	return t.next.Record(ctx, r)
}

func (t *activeAttempt) note(r phone.Record) {
	if r.Image != nil {
		t.Frame = r.Image
	}
	if r.Kind == phone.RecordIntent && r.Step.By != phone.BySetup {
		t.touched = true
	}
	// The step that follows a crash is only [crashGuard] ending the run.
	if st := r.Step; r.Kind == phone.RecordStep && t.Crash == nil {
		action := describeStep(t.runLang(), *st)
		t.Steps = append(t.Steps, Step{
			Action: action, App: st.App, Status: st.Status, Reasoning: st.Reasoning, CaseStep: len(t.CaseSteps),
		})
		t.keepFrame(r)
		t.locked = st.Screen.Locked
		if st.Sent {
			t.lastInput = action
		}
	}
}

// describeStep says what a step did. In English, set-up is as the journal has it.
func describeStep(l prompts.Lang, st phone.Step) string {
	switch {
	case st.Setup == nil:
		return words.Action(l, st.Action.Action, st.Decision.Label)
	case l == prompts.Chinese:
		return words.Step(l, st)
	}
	return st.Setup.String()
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
	if t.Cause == CauseCrash {
		return reason // The run's own warning would only repeat it.
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, warning := range slices.Compact(t.warnings) {
		reason += "\n" + say.In(t.lang, "warning: %s", warning)
	}
	return reason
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
	for i, s := range a.CaseSteps {
		a.CaseSteps[i].Name = f(s.Name)
	}
	for name, value := range a.Kept {
		a.Kept[name] = f(value)
	}
	for i, m := range a.Mismatches {
		a.Mismatches[i].Reason = f(m.Reason)
	}
}
