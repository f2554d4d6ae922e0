package phone

import (
	"cmp"
	"context"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
)

// handOver gives the phone to a person, and concludes the attempt with what
// they answer. It spends no step.
func (s *Session) handOver(ctx, hold context.Context, at *attempt, request string) {
	at.step.Spent = false
	if at.step.By != ByHuman && !s.progress.takeovers.allow(s.progress.identify(hold, at.obs)) {
		s.conclude(at, StatusFailed, sayTooManyTakeovers)
		s.end(ending{outcome: Stuck, message: at.step.Feedback})
		return
	}
	q := s.question(at, AskTakeOver, 3*s.cfg.ApprovalTimeout)
	q.Message = s.vault.Mask(cmp.Or(request, s.say(sayPleaseTakeOver)), secret.ForRecord)
	q.Decision.Package, q.Secret = at.obs.Screen.Package, at.obs.wantsPassword(hold)

	open, closeQuestion := context.WithCancelCause(hold)
	h := s.lendHands(ctx, open)
	q.Hands = h
	if at.obs.blind() || at.obs.Screen.Locked {
		h.watch(closeQuestion)
	}
	a, err := s.ask(open, at, q)
	closeQuestion(nil)
	h.takeBack()
	s.outdate()
	at.step.Number, _ = s.counts() // What the person did is on record before this.
	at.memory = s.memory()

	switch {
	case hold.Err() != nil:
	case err != nil:
		s.unanswered(at, err)
		s.ended.message += " " + s.say(sayRequestWas, q.Message)
	case a.Choice == gate.Stop:
		s.conclude(at, StatusHandedOver, sayStopped)
		s.end(ending{outcome: Stopped, message: at.step.Feedback})
	default:
		s.conclude(at, StatusHandedOver, sayHandedBack)
		at.step.Feedback = strings.TrimSpace(at.step.Feedback + " " + s.describeAnswer(a))
	}
}

// takeOverRequest names the app, and what the model meant to do there.
func (s *Session) takeOverRequest(at *attempt) string {
	if at.obs.Screen.Locked {
		return s.say(sayUnlock)
	}
	meant := s.masked(at.step).Action
	if at.obs.Protected && !at.obs.see {
		return s.say(sayProtectedRequest, at.obs.App, meant)
	}
	return s.say(sayRuleRequest, at.obs.App, meant, at.step.Decision.Reason)
}

// interact focuses the field, if a tap there is simply allowed, and hands over.
func (s *Session) interact(ctx, hold context.Context, at *attempt, a actions.Interact) {
	request := cmp.Or(a.Message, s.say(sayPleaseChoose))
	d := at.step.Decision
	if a.HasPoint && d.Verdict == gate.Allow && d.Risk != gate.Irreversible && d.Risk != gate.Credential && s.recheck(hold, at) {
		at.step.Spent = false
		if s.send(ctx, hold, at); at.step.Status == "" || s.ended != nil {
			return
		}
		// The touch is a step of its own, since the person's touches come next.
		s.finishAttempt(ctx, at)
		obs, err := s.lookAwake(hold)
		*at = *s.newAttempt(cmp.Or(obs, at.obs), at.step.By, actions.Interact{Message: a.Message})
		if err != nil && hold.Err() == nil {
			s.conclude(at, StatusDropped, sayUnchecked, err)
		}
	}
	if at.step.Status == "" && hold.Err() == nil {
		s.handOver(ctx, hold, at, request)
	}
}

// wantsPassword reports whether a password field has the focus.
func (o *Observation) wantsPassword(ctx context.Context) bool {
	if o.focusedField(ctx).Password() {
		return true
	}
	field := o.readyTree().Focused()
	return field != nil && field.Password
}
