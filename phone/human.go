package phone

import (
	"context"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/summary"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Human is a way to reach a person. Use [AnyOf] to keep several open.
type Human interface {
	// Ask puts a question and waits for the answer, or for ctx to end. If the
	// question was settled elsewhere, [context.Cause] is then an
	// [*AnsweredError]. An error or a panic never means yes.
	Ask(ctx context.Context, q Question) (Answer, error)
}

// ErrNobody is what a [Human] returns when it has nobody to put this question
// to, or can only pass it on and takes no answers.
var ErrNobody = say.Errorf("there is nobody to ask")

// AnsweredError tells a [Human] that the question is closed, and how.
type AnsweredError struct {
	Answer Answer // Without its values and secrets.
}

func (e *AnsweredError) Error() string { return "already answered by " + e.Answer.Channel }

// QuestionKind says what a [Question] wants.
type QuestionKind string

// The kinds of question.
const (
	// AskConfirm wants Yes, No, Always (if the decision offers it) or Stop.
	AskConfirm QuestionKind = "confirm"
	// AskTakeOver wants the person to act on the phone, or to supply something.
	// Any answer but Stop goes on.
	AskTakeOver QuestionKind = "takeover"
	// AskCountdown goes ahead at the deadline, unless the answer is No or Stop.
	// Yes goes ahead at once.
	AskCountdown QuestionKind = "countdown"
	// AskNotify only informs. Ask should return at once; its answer is ignored.
	AskNotify QuestionKind = "notify"
	// AskUnclear follows an irreversible input whose result was never seen. Yes
	// means that it took effect, and No that it did not.
	AskUnclear QuestionKind = "unclear"
)

// Question is a request to a person. Secrets and codes are masked in it. Its
// texts come from the model and the screen: show them as plain text.
type Question struct {
	ID       string       `json:"id"` // Random, and never used twice.
	Kind     QuestionKind `json:"kind"`
	Deadline time.Time    `json:"deadline"`
	Lang     prompts.Lang `json:"lang"`
	Device   string       `json:"device"`
	Task     string       `json:"task"`
	Step     int          `json:"step"`
	App      string       `json:"app"` // The name of the app in front.

	// Summary is one line of the gate's own, in Lang: the kind, amount, payee and
	// control. Sort questions by it or by Decision, since Message may be empty or untrue.
	Summary string `json:"summary"`

	Action actions.Value `json:"action"`
	// Decision is what the gate read off the screen.
	Decision gate.Decision `json:"decision"`
	// Message is what the model claims about the action. In a takeover, and in
	// an unclear case, it is the request.
	Message string `json:"message,omitempty"`

	// Secret means that a password field has the focus: read the answer without echo.
	Secret    bool `json:"secret,omitempty"`
	Protected bool `json:"protected,omitempty"`
	// WantsCode means that a takeover seems to be for a code or a password.
	WantsCode bool `json:"wants_code,omitempty"`
	// OnPhone means that a code or password in the answer could not be typed, so
	// do not ask for one: the person has to enter it on the phone.
	OnPhone bool `json:"on_phone,omitempty"`
	// ScreenSize is the size in which Decision.Target is measured.
	ScreenSize uitree.Size       `json:"screen_size"`
	Image      *screenshot.Image `json:"-"`
	// Hands is set during a takeover, and works until the question closes.
	Hands Hands `json:"-"`
}

func (q Question) summarize() string {
	if q.Kind == AskTakeOver {
		return summary.TakeOver(q.Lang, q.App, q.Decision)
	}
	return summary.Decision(q.Lang, q.Decision)
}

// Hands lets the person who is answering a takeover work the phone from afar.
type Hands interface {
	// Look returns the screen as it is now, black if it is protected.
	Look(ctx context.Context) (*Observation, error)
	// Do sends a touch, text or key that the person chose while seeing obs, and
	// records it as theirs. It is refused on a protected screen, on a screen that
	// has changed, and where the gate blocks it.
	Do(ctx context.Context, obs *Observation, a actions.Action, channel string) (Step, error)
}

// Answer is a person's reply. The zero Answer refuses a confirmation, and ends
// a takeover with nothing to add.
type Answer struct {
	Choice gate.Choice `json:"choice,omitempty"`

	// Values and Note go into the model's context. Of Secrets the model learns
	// only the names, and types them as {{secret:NAME}}.
	Values  map[string]string `json:"values,omitempty"`
	Secrets map[string]string `json:"secrets,omitempty"`
	Note    string            `json:"note,omitempty"`

	Channel string    `json:"channel,omitempty"` // Where: "terminal", "console", "command".
	By      string    `json:"by,omitempty"`      // Who, as far as the channel knows.
	Time    time.Time `json:"time,omitzero"`     // Set by the session.
}
