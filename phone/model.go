package phone

import (
	"context"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Model proposes the next action. Package model has the real one. All that it
// needs is in the prompt, so one Model can serve many runs at once.
//
// A Model that is a [fmt.Stringer] is recorded under that name.
type Model interface {
	// Next returns one action. If the model answered but named no valid action,
	// it returns the Reply without one, and an error that wraps ErrBadReply and
	// says what was wrong; the agent passes that on and asks again.
	Next(ctx context.Context, p Prompt) (Reply, error)
}

// ErrBadReply means that a model's reply could not be read as one action.
var ErrBadReply = say.Errorf("the reply is not a valid action")

// Summarizer is a [Model] that can carry out [actions.CallAPI].
type Summarizer interface {
	// Summarize returns its answer in [Reply.Text].
	Summarize(ctx context.Context, req SummaryRequest) (Reply, error)
}

// SummaryRequest asks a model to work on the notes of a run.
type SummaryRequest struct {
	Task        string
	Instruction string
	Notes       []string
	Lang        prompts.Lang
}

// Prompt is what a model is told before one step. It holds no declared secret.
type Prompt struct {
	Task    string
	Earlier []Exchange // The tasks that this one follows up.
	Lang    prompts.Lang
	// History has the steps so far, oldest first. The last one's Feedback is
	// news to the model. A Model trims it to fit.
	History []Turn
	Notes   []string
	Plan    Plan // The latest that the model wrote.
	// Apps, if not nil, returns the names of the installed apps. The first call may take a moment.
	Apps func() []string
	// Secrets are the names that the model may type as {{secret:NAME}}.
	Secrets []string
	// Instruction is the latest thing that the person said while the run went
	// on. It outranks Task.
	Instruction string

	// App names the app in front: "System Home" for the launcher, and the
	// package if it has no known name.
	App string
	// Image is the screen, or nil if Elements stands in for it.
	Image *screenshot.Image
	// Elements lists what is on the screen, one element a line, or is empty.
	Elements string
	// Listed has those elements, in the order of their numbers.
	Listed []uitree.Element
	// Notice is what else the model must know about this screen or its own
	// progress: that the screen is protected, or that it is going in circles.
	Notice string
	// Observation is the source of the fields above, for a Model that needs
	// another size of image or the tree. It may be nil.
	Observation *Observation

	// OnReasoning, if not nil, takes the reasoning piece by piece as it arrives.
	OnReasoning func(text string)
	// OnDelay, if not nil, hears that the call pauses for a busy server.
	OnDelay func(pause time.Duration)
}

// Exchange is an earlier task and how it ended.
type Exchange struct {
	Task   string `json:"task"`
	Result string `json:"result"`
}

// Turn is one past step, as the model is to remember it.
type Turn struct {
	App       string        `json:"app,omitempty"`
	Reasoning string        `json:"reasoning,omitempty"`
	Action    actions.Value `json:"action"`             // Empty if the reply was bad, or a person stepped in unasked.
	Feedback  string        `json:"feedback,omitempty"` // What became of it.
	// Keep marks feedback that must outlive trimming: a refusal, or a person's answer.
	Keep bool `json:"keep,omitempty"`
	// Image is what the model saw. Only the last few turns have it.
	Image *screenshot.Image `json:"-"`
}

// Reply is a model's answer.
type Reply struct {
	Action actions.Action // Its points are in thousandths, whatever the model wrote.
	// Then, if not nil, is the next step's action, for which the model is not
	// asked: the typing after a tap on its field. It passes the gate as any does,
	// and is dropped unless Action was done and the same app is still in front.
	Then      actions.Action
	Plan      Plan // If not empty, it replaces the plan so far.
	Reasoning string
	Text      string // The whole reply, as it came.
	Usage     Usage  // If it counts a call, repeated Waits are drawn out to save more of them.
}

// Usage counts what model calls cost. Tokens are as the server reported them.
type Usage struct {
	Calls        int `json:"calls"`
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
	ImageBytes   int `json:"image_bytes"`
	// GuardTokens is the part of the input and output tokens that the guard took.
	GuardTokens int `json:"guard_tokens,omitempty"`
}

func (u *Usage) add(v Usage) {
	u.Calls += v.Calls
	u.InputTokens += v.InputTokens
	u.OutputTokens += v.OutputTokens
	u.ImageBytes += v.ImageBytes
	u.GuardTokens += v.GuardTokens
}
