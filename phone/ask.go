package phone

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	// awakeEvery is under Android's shortest screen time-out, 15 s.
	awakeEvery = 10 * time.Second
	// notifyLimit bounds the wait for a notice to be passed on.
	notifyLimit = 5 * time.Second
)

var errNoAnswer = say.Errorf("nobody answered in time")

func (at *attempt) question(kind QuestionKind, wait time.Duration) Question {
	s := at.session
	st := s.masked(at.step)
	st.Decision.Package = cmp.Or(st.Decision.Package, at.obs.Screen.Package)
	q := Question{
		ID: rand.Text(), Kind: kind, Deadline: time.Now().Add(wait), Lang: s.cfg.Display,
		Device: s.info.ID, Task: s.vault.Mask(s.State().Task, secret.ForRecord), Step: st.Number, App: st.App,
		Action: st.Action, Decision: st.Decision,
		Protected: st.Protected, ScreenSize: uitree.Size(st.Screen.Size), Image: at.obs.Image,
	}
	if st.Action.Action != nil {
		q.Message = actions.Flag(st.Action.Action)
	}
	return q
}

// ask puts q to every channel, and keeps the phone awake until it closes. The
// answer, if there is one, is left in the step.
func (at *attempt) ask(ctx context.Context, q Question) (Answer, error) {
	s := at.session
	defer measure(&at.step.Timings.Human)()
	q.Summary = q.summarize()
	s.events.send(Event{Kind: EventAsked, Question: &q})
	s.events.drain(catchUp)
	if q.Kind == AskTakeOver { // What a person does must not be learnt as motion.
		s.observer.watcher.Pause()
	}

	var wg sync.WaitGroup
	open, closeQuestion := context.WithDeadlineCause(ctx, q.Deadline, errNoAnswer)
	wg.Go(func() {
		for async.Sleep(open, awakeEvery) == nil {
			s.keepAwake(open)
		}
	})
	a, err := s.human.Ask(open, q)
	if q.Kind == AskCountdown && errors.Is(err, ErrNobody) { // It goes on with nobody listening.
		<-open.Done()
		err = context.Cause(open)
	}
	closeQuestion()
	wg.Wait()

	if errors.Is(context.Cause(ctx), errScreenIsBack) && err != nil {
		a, err = errScreenIsBack.Answer, nil
	}
	done := Event{Kind: EventAnswered, Question: &q}
	if err == nil {
		a.Time, a.Channel = time.Now(), cmp.Or(a.Channel, "human")
		a, at.step.Traces = takeAnswer(s.vault, q, a)
		at.step.Answer, done.Answer = &a, new(maskAnswer(s.vault, a))
	}
	s.events.send(done)
	return a, err
}

// confirm deals with the verdicts that involve a person, and reports whether
// the attempt may go ahead.
func (at *attempt) confirm(hold context.Context) bool {
	s := at.session
	d := at.step.Decision
	kind, wait := AskConfirm, s.cfg.ApprovalTimeout
	switch d.Verdict {
	case gate.Notify:
		kind, wait = AskNotify, notifyLimit
	case gate.Countdown:
		kind, wait = AskCountdown, cmp.Or(d.Countdown, gate.DefaultCountdown)
	}
	a, err := at.ask(hold, at.question(kind, wait))
	switch {
	case hold.Err() != nil:
		at.step.Answer = nil
	case kind == AskNotify, kind == AskCountdown && errors.Is(err, errNoAnswer):
		return true
	case errors.Is(err, errNoAnswer):
		at.unanswered(err)
	case errors.Is(err, ErrNobody):
		at.refuseUnasked()
	case err != nil:
		s.warn(sayAskFailed, err)
		s.conclude(at, StatusRefused, sayNobodyToConfirm, d.Reasons)
	case a.Choice == gate.Yes || a.Choice == gate.Always:
		// What a choice says about a rule or an app stands even if the screen changes.
		at.approved, at.memory = true, at.memory.Answered(at.action, at.ev, d, a.Choice)
		return true
	default:
		at.memory = at.memory.Answered(at.action, at.ev, d, gate.No)
		s.conclude(at, StatusRefused, sayRefused, d.Reasons)
		if a.Note != "" {
			at.step.Feedback += " " + s.forModel(sayPersonSaid, a.Note)
		}
		if a.Choice == gate.Stop {
			s.end(ending{outcome: Stopped, message: s.say(sayStopped)})
		}
	}
	return false
}

// unanswered ends the run at a question that got no answer. That is not
// remembered as a refusal, so a resumed run asks afresh.
func (at *attempt) unanswered(err error) {
	s := at.session
	p := sayNoAnswer
	switch {
	case errors.Is(err, ErrNobody):
		p = sayNobody
	case !errors.Is(err, errNoAnswer):
		s.warn(sayAskFailed, err)
	}
	s.conclude(at, StatusUnanswered, p)
	s.end(ending{outcome: Unanswered, message: at.step.Remark})
}

// settleUnclear asks a person what came of an irreversible input whose result
// was never seen. Until someone has said, the run does not go on.
func (s *Session) settleUnclear(ctx, hold context.Context, obs *Observation, r Ruling) {
	at := s.newAttempt(obs, ByHuman, nil)
	q := at.question(AskUnclear, 3*s.cfg.ApprovalTimeout)
	q.Action, q.Decision, q.Message = r.Action, r.Decision, s.say(sayUnclearQuestion, r.Step, r.App)
	q.Decision.CanAlways = false
	a, err := at.ask(hold, q)
	switch {
	case hold.Err() != nil:
		return
	case err != nil:
		at.unanswered(err)
		s.ended.message = s.say(sayUnclearOpen, r.Step, r.App)
	case a.Choice == gate.Stop:
		s.conclude(at, StatusUnanswered, sayStopped)
		s.end(ending{outcome: Stopped, message: at.step.Remark})
	case a.Choice == gate.Yes || a.Choice == gate.Always:
		at.step.Settles, at.step.Answer.Choice = r.Step, gate.Yes
		s.conclude(at, StatusDone, sayTookEffect, r.Action)
	default:
		at.step.Settles = r.Step
		s.conclude(at, StatusDone, sayNoEffect, r.Action)
	}
	s.finishAttempt(ctx, at)
}
