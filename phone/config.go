package phone

import (
	"context"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/prompts"
)

// What the zero fields of a [Config] stand for.
const (
	DefaultMaxSteps        = 100
	DefaultMaxImageSide    = 1600
	DefaultApprovalTimeout = 5 * time.Minute
	DefaultReconnect       = 15 * time.Second
)

// Config sets up an [Agent] or a [Session]. Only Device is always needed, and
// each zero field is the careful choice.
type Config struct {
	Device   Device
	Model    Model    // A Session needs none.
	Recorder Recorder // If nil, nothing is recorded.

	// Human, Confirm and TakeOver are all asked at once, and the first answer
	// wins. With none of them, whatever needs a yes is refused, and a takeover
	// ends the run. An error or a panic in a func means no. Only Human gets
	// notices, countdowns and the question of kind AskUnclear.
	Human    Human
	Confirm  func(ctx context.Context, q Question) (bool, error)
	TakeOver func(ctx context.Context, q Question) (Answer, error)

	Policy gate.Policy
	// TaskTyped means that a person wrote the task, so that a link which stands
	// in it opens without a question. Leave it unset if a program or a model did.
	TaskTyped bool
	// Guard, if not nil, is asked about each action that the rules are unsure of.
	Guard Guard
	// Secrets maps names to values. The model types {{secret:NAME}}, and the
	// value goes to the phone and nowhere else.
	Secrets map[string]string
	// CodesFromPhone lets a request for a verification code be answered from a
	// message on the phone, which must be an [Inbox]. That takes a yes, unless
	// [gate.Policy.CodeSenders] has the sender. The model gets only a placeholder.
	CodesFromPhone bool
	// UnlockPIN is entered on the lock screen, once in a run, and the phone is locked
	// again at the end. Package android takes none after a wrong one, until it is reset.
	UnlockPIN string
	// Before hooks see each action that is about to be asked about or sent, and
	// can tighten its verdict. An error, a panic or a hang means no. After hooks
	// see each step that sent input.
	Before []func(ctx context.Context, s Step) (Objection, error)
	After  []func(ctx context.Context, s Step)

	// Apps adds names and aliases to the built-in catalogue.
	Apps []apps.App
	// Setup is performed before the first step of a new run.
	Setup []Setup
	// Attach has files on this computer, which are put where the phone's pickers
	// find them. Collect is a folder on it, which gets the files that the run
	// makes on the phone. Both need a [FileStore], and neither replaces a file.
	Attach  []string
	Collect string

	// Verify has a finish checked by a fresh call to the Model, which must be a
	// [Verifier]. If the task is incomplete, the model goes on, twice at most.
	Verify bool

	Mode    Mode
	Observe View
	// Lang is the language of what the model is told. Display is that of what
	// people are shown: questions, remarks, warnings and endings. Zero means Lang.
	Lang    prompts.Lang
	Display prompts.Lang

	MaxSteps int           // Zero means DefaultMaxSteps, never unlimited.
	Timeout  time.Duration // For the whole run. Zero means none.
	// ApprovalTimeout is how long a confirmation waits; a takeover waits three
	// times as long. Zero means DefaultApprovalTimeout.
	ApprovalTimeout time.Duration
	// Reconnect is how long to wait for a phone whose link dropped. Zero means
	// DefaultReconnect, and a negative value not at all.
	Reconnect time.Duration
	// MaxImageSide is the long side of the image for the model. Zero means
	// DefaultMaxImageSide, and a negative value the screen's own size.
	MaxImageSide int

	// OnEvent is called in order from one goroutine. It never holds up the run;
	// if it falls far behind, it misses events.
	OnEvent func(Event)

	_ struct{} // Callers name their fields, so that adding one is safe.
}

// Objection is a before hook's answer. The zero value objects to nothing, and
// a verdict milder than the gate's is ignored.
type Objection struct {
	Verdict gate.Verdict `json:"verdict"`
	Reason  string       `json:"reason,omitempty"`
}

// Mode says how much of a run is real. The zero Mode is all of it.
type Mode string

// The modes that hold back.
const (
	// DryRun judges each action and shows it, asks nobody, and sends nothing.
	DryRun Mode = "dry_run"
	// Rehearse navigates for real, and stops at the first action that would ask.
	Rehearse Mode = "rehearse"
)

// View is the form in which a model gets the screen. The zero View is ViewImage.
type View string

// The views.
const (
	ViewImage View = "image"
	ViewText  View = "text" // A list of elements, or the image where the tree says nothing.
	ViewBoth  View = "both"
)
