package phone

import (
	"context"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Inbox is a [Device] whose text messages can be read.
type Inbox interface {
	// Messages returns the latest of those that arrived after since, newest first.
	// Since is by the computer's clock.
	Messages(ctx context.Context, since time.Time) ([]Message, error)
}

// Message is a text message that a phone received.
type Message struct {
	ID     string
	Sender string
	Text   string // It may hold a code: keep it out of errors and logs.
}

const (
	// A message is waited for this long, and looked for this often.
	messagePatience = time.Minute
	messagePoll     = 2 * time.Second
	// codeLifetime is the age at which a message's code is taken to have expired.
	codeLifetime = 5 * time.Minute
	// codeSecret is the name by which the model types a code, as flows do.
	codeSecret = "code"
)

const (
	sayAwaitingMessage say.Phrase = "Waiting for a message with the code"
	sayUseCode         say.Phrase = "a message from %s has a code, which would be typed in %s"
	sayBoundSender     say.Phrase = "your policy takes codes from %s for %s"
	sayCodeRead        say.Phrase = "The code has been read from a message on the phone. To enter it, type %s"
	sayCodeFrom        say.Phrase = "The code was read from a message from %s."
	sayNoMessage       say.Phrase = "No message with a code came within %v."
	sayNoInbox         say.Phrase = "The code cannot be read from the phone: %v"
)

// codeReader answers requests for a verification code from the phone's own
// messages. A nil one answers none.
type codeReader struct {
	inbox Inbox
	// working has, for each app, when the run first sent it input since the last
	// request for a code. Only a later message can be one that it asked that app for.
	working map[string]time.Time
	offered []Message // No message is offered twice.
	// latest is the text of the message that answered the last request, if one did.
	latest string
}

func newCodeReader(cfg Config) *codeReader {
	inbox, ok := cfg.Device.(Inbox)
	if !ok || !cfg.CodesFromPhone {
		return nil
	}
	return &codeReader{inbox: inbox, working: map[string]time.Time{}}
}

// noteInput is called just before an input goes to an app.
func (r *codeReader) noteInput(pkg string) {
	if r != nil && r.working[pkg].IsZero() {
		r.working[pkg] = time.Now()
	}
}

// answer concludes a takeover with a code from a message, and reports whether
// that has settled it. If it has not, a person is to be asked.
func (r *codeReader) answer(ctx context.Context, at *attempt, q Question) bool {
	if r == nil {
		return false
	}
	r.latest = ""
	if !secret.AsksForMessageCode(q.Message) {
		r.noteInput(q.Decision.Package) // A captcha that the person solves may send the code.
		return false
	}
	since := r.working[q.Decision.Package]
	clear(r.working)
	if since.IsZero() || q.OnPhone || !at.callsPerson() {
		return false
	}
	message, code := r.await(ctx, at, since)
	if code == "" {
		return ctx.Err() != nil
	}

	s := at.session
	r.offered = append(r.offered, message)
	if message.Text != code {
		s.vault.Withhold(message.Text)
	}
	if !at.allowCode(ctx, message.Sender) {
		s.vault.Withhold(code)
		return at.concluded() || ctx.Err() != nil
	}
	r.latest = message.Text
	name := s.vault.Supply(codeSecret, code)
	s.vault.Answered(nil, "", []string{code})
	at.step.Status, at.step.Feedback = StatusDone, s.forModel(sayCodeRead, secret.Placeholder(name))
	at.step.Remark = s.say(sayCodeFrom, at.step.Decision.Label)
	return true
}

// callsPerson reports whether the action itself asks for a person, and was not handed to one by the gate.
func (at *attempt) callsPerson() bool {
	switch at.action.(type) {
	case actions.TakeOver, actions.Interact:
		return true
	}
	return false
}

// await returns the newest message with a code that came after since, or no code.
func (r *codeReader) await(ctx context.Context, at *attempt, since time.Time) (_ Message, code string) {
	s := at.session
	defer measure(&at.step.Timings.Human)()
	s.events.send(Event{Kind: EventProgress, Text: s.say(sayAwaitingMessage)})
	if oldest := time.Now().Add(-codeLifetime); since.Before(oldest) {
		since = oldest
	}
	for began := time.Now(); time.Since(began) < messagePatience; {
		messages, err := r.inbox.Messages(ctx, since)
		if err != nil && ctx.Err() == nil {
			s.warn(sayNoInbox, err)
			return Message{}, ""
		}
		for _, m := range messages {
			if code := secret.CodeInMessage(m.Text); code != "" && !slices.Contains(r.offered, m) {
				return m, code
			}
		}
		if async.Sleep(ctx, messagePoll) != nil {
			return Message{}, ""
		}
		s.keepAwake(ctx)
	}
	s.warn(sayNoMessage, messagePatience)
	return Message{}, ""
}

// allowCode reports whether the policy or a person lets the app in front have a
// code from sender. If so, the step keeps that decision.
func (at *attempt) allowCode(ctx context.Context, sender string) bool {
	s, request := at.session, at.step.Decision
	sender, pkg := text.Clip(text.Line(sender), 40), at.obs.Screen.Package
	at.step.Decision = gate.Decision{
		Verdict: gate.Ask, Risk: gate.Credential, Kind: gate.Code, Rule: "code-from-phone",
		Package: pkg, Label: sender, QuotaLeft: request.QuotaLeft,
	}
	s.explain(&at.step.Decision, say.Textf(sayUseCode, sender, at.step.App))
	if slices.Contains(s.cfg.Policy.CodeSenders[pkg], sender) {
		at.step.Decision.Verdict = gate.Allow
		s.explain(&at.step.Decision, say.Textf(sayBoundSender, sender, at.step.App))
		return true
	}
	a, err := at.ask(ctx, at.question(AskConfirm, s.cfg.ApprovalTimeout))
	switch {
	case err != nil || ctx.Err() != nil:
	case a.Choice == gate.Yes || a.Choice == gate.Always:
		return true
	case a.Choice == gate.Stop:
		s.conclude(at, StatusUnanswered, sayStopped)
		s.end(ending{outcome: Stopped, message: at.step.Remark})
		return false
	}
	at.step.Decision, at.step.Answer = request, nil
	return false
}

// source returns the message that a freshly supplied code came from, or "" if a person gave it.
func (r *codeReader) source() string {
	if r == nil {
		return ""
	}
	return r.latest
}

// hideBanners paints over each notification that has popped up, since a message
// shows there before anything has asked for its code.
func (r *codeReader) hideBanners(o *Observation) {
	if r == nil {
		return
	}
	size := o.Screen.Size
	for _, w := range o.Screen.Windows {
		ofSystem := w.Kind == uitree.BarWindow || w.Package == "com.android.systemui"
		hangs := w.Bounds.Dy() > max(size.X, size.Y)/12 && w.Bounds.Max.Y <= size.Y/2
		if ofSystem && hangs && w.ID != o.Screen.Focus {
			o.Frame = o.Frame.Mask(o.shot.ToFrame(w.Bounds))
		}
	}
}
