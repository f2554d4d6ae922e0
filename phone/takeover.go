package phone

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
)

// handOver gives the phone to a person, and concludes the attempt with what
// they answer. It spends no step.
func (s *Session) handOver(ctx, hold context.Context, at *attempt, request string) {
	at.step.Spent = false
	if at.step.By != ByHuman && !s.progress.takeovers.allow(s.progress.identify(hold, at.obs)) {
		s.conclude(at, StatusFailed, sayTooManyTakeovers)
		s.end(ending{outcome: Stuck, message: at.step.Remark})
		return
	}
	at.nameApp(hold)
	q := at.takeOverQuestion(hold, request)
	if s.codes.answer(hold, at, q) {
		return
	}
	q.Deadline = time.Now().Add(3 * s.cfg.ApprovalTimeout) // The wait for a message is not the person's.
	at.openTakeover(ctx)
	if s.ended != nil {
		return
	}

	open, closeQuestion := context.WithCancelCause(hold)
	manual := s.newManualInput(ctx, open)
	q.Hands = manual
	if at.obs.blind() || at.obs.Screen.Locked {
		manual.watch(closeQuestion)
	}
	a, err := at.ask(open, q)
	closeQuestion(nil)
	manual.watching.Wait()
	s.observer.outdate()
	at.step.Number, _ = s.ledger.counts() // What the person did is on record before this.
	at.memory = s.ledger.memory()

	switch {
	case hold.Err() != nil:
	case err != nil:
		at.unanswered(err)
		s.ended.message += " " + s.say(sayRequestWas, q.Message)
	case a.Choice == gate.Stop:
		s.conclude(at, StatusHandedOver, sayStopped)
		s.end(ending{outcome: Stopped, message: at.step.Remark})
	default:
		s.conclude(at, StatusHandedOver, sayHandedBack)
		at.step.Feedback = strings.TrimSpace(at.step.Feedback + " " + s.describeAnswer(a))
	}
}

// takeOverQuestion puts a request to a person, and says beforehand if a code
// could not be typed for them.
func (at *attempt) takeOverQuestion(ctx context.Context, request string) Question {
	s := at.session
	obs := at.obs
	q := at.question(AskTakeOver, 3*s.cfg.ApprovalTimeout)
	q.Decision.Package, q.Secret = obs.Screen.Package, obs.wantsPassword(ctx)
	q.Message = s.vault.Mask(cmp.Or(request, s.say(sayPleaseTakeOver)), secret.ForRecord)
	s.vault.Asked(secret.Request{Place: obs.place(q.Step), Message: q.Message})
	switch {
	case obs.Screen.Locked:
		q.OnPhone = true
	case obs.blind() && obs.focusedField(ctx) == nil:
		q.OnPhone = true
		q.Message += " " + s.say(sayOnPhone)
	default:
		q.WantsCode = q.Secret || obs.blind() || q.Decision.Kind.Secret() || secret.AsksForCode(q.Message)
	}
	return q
}

// takeOverRequest names the app, and what the model meant to do there.
func (at *attempt) takeOverRequest() string {
	s := at.session
	if at.obs.Screen.Locked {
		return s.unlockRequest()
	}
	meant := s.intention(s.masked(at.step))
	if at.obs.Protected && !at.obs.see {
		return s.say(sayProtectedRequest, at.step.App, meant)
	}
	return s.say(sayRuleRequest, at.step.App, meant, at.step.Decision.Reason)
}

// intention says in a person's words what a masked step would have done.
func (s *Session) intention(st Step) string {
	const maxQuoted = 60
	switch a := st.Action.Action.(type) {
	case actions.Type:
		if a.Text == secret.Hidden || secret.HasPlaceholder(a.Text) {
			return s.say(sayToEnterCode)
		}
		return s.say(sayToType, text.Clip(a.Text, maxQuoted))
	case actions.Key:
		return s.say(sayToPressKey, a.Name)
	case actions.Launch:
		return s.say(sayToOpen, a.App)
	case actions.OpenLink:
		return s.say(sayToOpen, text.Clip(a.URL, maxQuoted))
	case actions.Swipe:
		return s.say(sayToSwipe)
	case actions.Back, actions.Home:
		return s.say(sayToLeave)
	case actions.Tap, actions.DoubleTap, actions.LongPress:
		if label := st.Decision.Label; label != "" {
			return s.say(sayToTouchControl, text.Clip(label, maxQuoted))
		}
		return s.say(sayToTouch)
	}
	return s.say(sayToGoOn)
}

// The words of a request that the model did not write.
const (
	sayToEnterCode    say.Phrase = "fill in a field, perhaps with a code or a password"
	sayToType         say.Phrase = "type “%s”"
	sayToPressKey     say.Phrase = "use the %s key"
	sayToOpen         say.Phrase = "open %s"
	sayToSwipe        say.Phrase = "swipe"
	sayToLeave        say.Phrase = "leave this page"
	sayToTouchControl say.Phrase = "tap “%s”"
	sayToTouch        say.Phrase = "tap the screen"
	sayToGoOn         say.Phrase = "go on"

	sayOnPhone say.Phrase = "Nothing can be typed for you on this screen, " +
		"so enter any code or password on the phone itself."
)

// interact focuses the field, if a tap there is simply allowed, and hands over.
func (at *attempt) interact(ctx, hold context.Context, a actions.Interact) {
	s := at.session
	request := cmp.Or(a.Message, s.say(sayPleaseChoose))
	d := at.step.Decision
	harmless := d.Verdict == gate.Allow && d.Risk != gate.Irreversible && d.Risk != gate.Credential
	if a.HasPoint && harmless && at.recheck(hold) {
		at.step.Spent = false
		at.send(ctx, hold)
		if at.calledOff() || s.ended != nil {
			return
		}
		// The touch is a step of its own, since the person's touches come next.
		s.finishAttempt(ctx, at)
		obs, err := s.observer.lookAwake(hold)
		*at = *s.newAttempt(cmp.Or(obs, at.obs), at.step.By, actions.Interact{Message: a.Message})
		if err != nil && hold.Err() == nil {
			s.conclude(at, StatusDropped, sayUnchecked, err)
		}
	}
	if !at.concluded() && hold.Err() == nil {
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
