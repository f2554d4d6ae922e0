package phone

import (
	"context"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
)

// attempt is one action on its way through the door.
type attempt struct {
	session *Session
	step    Step
	obs     *Observation
	action  actions.Action // The text to type has secrets as placeholders.
	ev      gate.Evidence
	input   Input // With secrets as they are. Its Kind is empty if there is none.
	memory  gate.Memory
	// approved means that a person was shown the facts and let it go ahead.
	approved bool
}

// Act judges a against obs, asks a person if it must, checks that the screen is
// still the one that was judged, and then performs a.
//
// A refusal, or a screen that has changed, is no error: see the step's Status.
// The error wraps [ErrEnded] if the run is over, or is ctx's if that ended.
func (s *Session) Act(ctx context.Context, obs *Observation, a actions.Action) (Step, error) {
	s.turn.Lock()
	defer s.turn.Unlock()
	if err := s.owns(obs); err != nil {
		return Step{}, err
	}
	s.checkLimits()
	if s.ended != nil {
		return Step{}, s.ended
	}
	step := s.act(ctx, ctx, s.newAttempt(obs, ByCaller, a))
	if _, finish := a.(actions.Finish); s.ended != nil && (!finish || s.ended.err != nil) {
		return step, s.ended
	}
	return step, ctx.Err()
}

func (s *Session) owns(obs *Observation) error {
	if obs == nil || obs.session != s {
		return say.Errorf("the observation is not this session's: pass one that Observe returned")
	}
	return nil
}

func (s *Session) checkLimits() {
	if _, spent := s.ledger.counts(); spent >= s.cfg.MaxSteps {
		s.end(ending{outcome: OutOfSteps, message: s.say(sayOutOfSteps, s.cfg.MaxSteps)})
	}
	if limit := s.cfg.Timeout; limit > 0 && time.Since(s.began) >= limit {
		s.end(ending{outcome: TimedOut, message: s.say(sayTimedOut, limit)})
	}
}

func (s *Session) newAttempt(obs *Observation, by Actor, a actions.Action) *attempt {
	at := &attempt{session: s, step: s.newStep(obs, by), obs: obs, memory: s.ledger.memory()}
	if actions.Verb(a) != "" {
		mask := func(text string) string { return s.vault.Mask(text, secret.ForModel) }
		at.step.Action.Action = actions.MapText(a, mask)
	}
	if _, types := a.(actions.Type); types { // A secret that is spelt out is judged as that secret.
		a = at.step.Action.Action
	}
	at.action, at.step.Spent = a, by != ByHuman
	at.step.Timings, obs.timings = obs.timings, Timings{}
	return at
}

// act takes an attempt to its end and records it. Until the input is on its
// way, hold can call it off without ending the run.
func (s *Session) act(ctx, hold context.Context, at *attempt) Step {
	arrival := at.checkTyping(hold)
	if !at.concluded() && at.judge(hold) && at.clear(ctx, hold) {
		at.perform(ctx, hold)
	}
	at.dropIfCalledOff()
	if arrival != "" {
		at.step.Feedback += " " + arrival
	}
	return s.finishAttempt(ctx, at)
}

func (s *Session) finishAttempt(ctx context.Context, at *attempt) Step {
	if at.step.Spent {
		s.progress.takeovers = takeovers{}
	}
	shown := s.commit(ctx, at.step, at.obs.Image, at.memory)
	if shown.Sent {
		s.runAfterHooks(ctx, shown)
	}
	return shown
}

// conclude says what became of an attempt, and what the model is told.
func (s *Session) conclude(at *attempt, status Status, p say.Phrase, args ...any) {
	s.tell(&at.step, status, p, args...)
}

// concluded reports whether it has been said what became of the attempt.
func (at *attempt) concluded() bool { return at.step.Status != "" }

// calledOff reports whether a part of the attempt's way that has returned was cut
// short, by a pause, an instruction or a stop, before it could conclude anything.
func (at *attempt) calledOff() bool { return !at.concluded() }

// dropIfCalledOff concludes an attempt that has come to its end with no result.
func (at *attempt) dropIfCalledOff() {
	if at.calledOff() {
		at.session.conclude(at, StatusDropped, sayCalledOff)
	}
}

// clear reports whether the attempt may be performed. If it may not, it has
// been concluded, or else called off.
func (at *attempt) clear(ctx, hold context.Context) bool {
	s := at.session
	if at.step.notable() {
		at.nameApp(hold)
		at.namePermission()
	}
	d := at.step.Decision
	_, interact := at.action.(actions.Interact)
	switch {
	case s.cfg.Mode == DryRun && at.reachesOut():
		s.conclude(at, StatusPreviewed, sayDryRun)
	case interact:
		return true // It touches only what is simply allowed.
	case d.Verdict.Stricter(gate.TakeOver):
		s.conclude(at, StatusRefused, sayBlocked, d.Reasons)
	case s.cfg.Mode == Rehearse && (d.Verdict.Stricter(gate.Notify) || d.Risk == gate.Irreversible):
		s.conclude(at, StatusPreviewed, sayRehearsed, d.Reasons)
		s.end(ending{outcome: Stopped, message: at.step.Remark})
	case d.Verdict == gate.TakeOver:
		s.handOver(ctx, hold, at, at.takeOverRequest())
	case d.Verdict == gate.Allow:
		return true
	default:
		return at.confirm(hold)
	}
	return false
}

// reachesOut reports whether the action concerns the phone or a person.
func (at *attempt) reachesOut() bool {
	switch at.action.(type) {
	case actions.Note, actions.CallAPI, actions.Finish:
		return false
	}
	return true
}

func (at *attempt) perform(ctx, hold context.Context) {
	s := at.session
	switch a := at.action.(type) {
	case actions.Finish:
		s.finish(hold, at, a)
	case actions.Wait:
		defer measure(&at.step.Timings.Act)()
		if async.Sleep(hold, a.Duration) == nil {
			s.conclude(at, StatusDone, sayWaited, a.Duration.Round(time.Millisecond))
		}
	case actions.Note:
		at.note(hold, a)
	case actions.CallAPI:
		at.callAPI(hold, a)
	case actions.TakeOver:
		s.handOver(ctx, hold, at, a.Message)
	case actions.Interact:
		at.interact(ctx, hold, a)
	default:
		if at.recheck(hold) {
			at.send(ctx, hold)
		}
	}
}
