package suite

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// runSteps carries out the case's steps, up to the first that does not pass.
func (t *activeAttempt) runSteps(ctx context.Context) Verdict {
	for i, written := range t.c.steps {
		s := t.c.bindStep(written, t.Kept)
		s.typed = !s.shared && s.instruction() == t.c.bindStep(written, nil).instruction()
		t.standIn.begin(s)
		if len(t.c.steps) == 1 {
			return t.unlessCrashed(ctx, t.runStep(ctx, s))
		}
		t.CaseSteps = append(t.CaseSteps, CaseStep{Name: s.title(t.lang)})
		v := t.unlessCrashed(ctx, t.runStep(ctx, s))
		t.CaseSteps[i].Status = v.Status
		if v.Status != Passed {
			v.Reason = say.In(t.lang, "step %d, %q: %s", i+1, s.title(t.lang), v.Reason)
			return v
		}
	}
	return Verdict{Status: Passed}
}

func (t *activeAttempt) runStep(ctx context.Context, s caseStep) Verdict {
	if s.task == "" {
		return t.check(ctx, s, nil)
	}
	played, unfit := t.runner.flowFor(t.c.Suite, s)
	if unfit != nil {
		return *unfit
	}
	if t.left.MaxSteps < 1 || t.left.Timeout <= 0 {
		return t.verdict(Failed, CauseLimit, `the earlier steps used up the case's "limits"`)
	}
	tape := flow.NewTape(flow.Options{
		Flow: played, Task: s.task, Vars: s.vars, Secrets: slices.Collect(maps.Keys(t.terms.Secrets)),
		Strict: t.runner.Strict, Patience: t.c.patience(), Lang: t.lang,
	})
	state, terms, began := t.carried, t.left, time.Now()
	state.Task = s.instruction()
	res, err := t.runner.Host.Run(ctx, host.Job{
		Device: t.dev, State: state, Typed: s.typed, Terms: &terms,
		OnEvent: []func(phone.Event){t.keepWarning}, Layers: []host.Layer{t, tape, crashGuard{attempt: t}},
	})
	t.account(res, tape.Summary())
	t.carryOver(state.Task, res, time.Since(began))
	if t.Crash != nil {
		return Verdict{Status: Failed, Cause: CauseCrash}
	}
	if v := t.judgeRun(ctx, s, res, tape.Summary(), err); v.Status != Passed {
		return v
	}

	// The model's word counts neither way: giving up is the right end to a
	// transfer that the bank must decline.
	v := t.check(ctx, s, res.Refused)
	switch {
	case v.Cause == CauseCheck && !res.Finished:
		v.Reason += "\n" + say.In(t.lang, "the model gave up: %s", res.Message)
	case v.Status == Passed && !res.Finished && len(s.checks) == 0:
		v = t.verdict(Failed, CauseCheck, "the model gave up, "+
			"and the step has no check that expects it to: %s", res.Message)
	}
	if recorded := tape.Flow(); recorded != nil && tape.Summary().ModelCalls > 0 {
		t.recorded = append(t.recorded, recording{step: s, flow: recorded, mended: len(tape.Summary().Mismatches) > 0})
	}
	return v
}

// account adds a run to the attempt's figures.
func (t *activeAttempt) account(res host.Result, tape flow.Summary) {
	t.ModelCalls += tape.ModelCalls
	t.Replayed += tape.Played
	t.Mismatches = append(t.Mismatches, tape.Mismatches...)
	t.Irreversible = append(t.Irreversible, res.Irreversible...)
	t.Usage.Calls += res.Usage.Calls
	t.Usage.InputTokens += res.Usage.InputTokens
	t.Usage.OutputTokens += res.Usage.OutputTokens
	t.Usage.ImageBytes += res.Usage.ImageBytes
	t.Usage.GuardTokens += res.Usage.GuardTokens
	t.RunID = res.RunID
	if n := len(t.CaseSteps); n > 0 {
		t.CaseSteps[n-1].RunID = res.RunID
	}
}

// carryOver leaves the next run what this one did not use of the case's limits,
// and the gate's memory, so that a case is allowed no more for being in steps.
func (t *activeAttempt) carryOver(task string, res host.Result, took time.Duration) {
	t.left.Setup = nil
	t.left.MaxSteps -= res.Steps
	t.left.Timeout -= took
	t.carried.Memory, t.carried.Traces = res.State.Memory, res.State.Traces
	t.carried.Earlier = append(t.carried.Earlier, phone.Exchange{Task: phone.MaskTask(task), Result: res.Message})
}

// judgeRun passes a run that ended in such a way that its checks can decide.
func (t *activeAttempt) judgeRun(
	ctx context.Context, s caseStep, res host.Result, tape flow.Summary, err error,
) Verdict {
	wanted, codeErr := t.standIn.unmet()
	unexpected := slices.IndexFunc(res.Refused, func(r phone.Ruling) bool { return !s.expects(r) })
	switch {
	case err != nil && tape.ModelError != nil:
		return Verdict{Broken, CauseModel, say.Error(t.lang, err)}
	case err != nil:
		return t.phoneBroke(ctx, err)
	case codeErr != nil:
		return t.verdict(Broken, CauseCommand, "no verification code: %v", codeErr)
	case unexpected >= 0:
		return Verdict{Failed, CauseRefused, t.describeRefusal(res.Refused[unexpected])}
	case res.Outcome == phone.Unanswered && slices.ContainsFunc(res.Irreversible, isUnclear):
		return t.phoneBroke(ctx, errors.New(res.Message))
	case res.Outcome == phone.Unanswered && t.locked:
		t.PhoneLost = true
		return t.verdict(Broken, CausePhone, "the phone is locked: unlock it, and turn its screen lock off")
	case res.Outcome == phone.Unanswered || res.Outcome == phone.Stopped:
		if wanted == nil {
			wanted = say.Verbatim(res.Message)
		}
		return t.verdict(Failed, CauseRefused, "a person was needed: %s", wanted)
	case tape.Halted:
		return Verdict{Failed, CauseFlow, res.Message}
	case !slices.Contains([]phone.Outcome{phone.Finished, phone.Refused, phone.GaveUp}, res.Outcome):
		return Verdict{Failed, CauseLimit, res.Message}
	}
	return Verdict{Status: Passed}
}

func isUnclear(r phone.Ruling) bool { return r.Status == phone.StatusUnknown }
