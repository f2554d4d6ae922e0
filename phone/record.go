package phone

import (
	"context"
	"encoding/json"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Recorder keeps the record of a run. Package journal has one on disk.
type Recorder interface {
	// Record is called in order, one call at a time, and the session waits for
	// it. When it returns from an intent, that record must survive a crash; if it
	// fails, the input is not sent. Any error ends the run.
	Record(ctx context.Context, r Record) error
}

// RecordKind says which part of a [Record] is set.
type RecordKind string

// The kinds of record. Ignore those that you do not know.
const (
	RecordStart  RecordKind = "start"  // Start; again each time the run is resumed.
	RecordIntent RecordKind = "intent" // Step, whose input is about to be sent.
	RecordStep   RecordKind = "step"   // Step, with what became of it.
	RecordEnd    RecordKind = "end"    // Result.
	// RecordTakeover sets Takeover, as a person is asked to work the phone. Its
	// step follows when that is over.
	RecordTakeover RecordKind = "takeover"
)

// Record is one entry in the account of a run. It holds no secret, no code and
// nothing from a protected screen. [State.Apply] rebuilds a run from them.
type Record struct {
	Kind     RecordKind `json:"kind"`
	Time     time.Time  `json:"time"`
	Start    *Start     `json:"start,omitempty"`
	Step     *Step      `json:"step,omitempty"`
	Result   *Result    `json:"result,omitempty"`
	Takeover *Ruling    `json:"takeover,omitempty"`
	// Memory is the gate's memory from here on. With an intent it assumes that
	// the input was sent.
	Memory gate.Memory `json:"memory,omitzero"`
	// Image is the frame that Step was chosen on. An intent and its step carry
	// the same one. With the end it is the last frame seen. It may be nil.
	Image *screenshot.Image `json:"-"`
}

// Start is what a run was given.
type Start struct {
	Task     string          `json:"task"`
	Earlier  []Exchange      `json:"earlier,omitempty"`
	Schema   json.RawMessage `json:"schema,omitempty"`
	Device   DeviceInfo      `json:"device"`
	Model    string          `json:"model,omitempty"`
	Guard    string          `json:"guard,omitempty"` // The guard model's name.
	Policy   gate.Policy     `json:"policy"`
	Secrets  []string        `json:"secrets,omitempty"` // Names only.
	Mode     Mode            `json:"mode,omitempty"`
	Lang     prompts.Lang    `json:"lang"`
	MaxSteps int             `json:"max_steps"`
	Resumed  bool            `json:"resumed,omitempty"`
}

// Actor is who chose an action.
type Actor string

// The actors.
const (
	ByModel  Actor = "model"
	ByHuman  Actor = "human"
	ByCaller Actor = "caller" // The program that called [Session.Act].
	BySetup  Actor = "setup"  // [Config.Setup].
)

// Status is what became of an action.
type Status string

// The statuses.
const (
	StatusDone       Status = "done"
	StatusRefused    Status = "refused"     // The gate or a person said no.
	StatusUnanswered Status = "unanswered"  // Its question got no answer.
	StatusDropped    Status = "dropped"     // The screen changed, or the run was steered or stopped, first.
	StatusFailed     Status = "failed"      // It could not be done, and nothing was sent.
	StatusUnknown    Status = "unknown"     // It may or may not have reached the phone.
	StatusHandedOver Status = "handed_over" // A person took over.
	StatusPreviewed  Status = "previewed"   // It was only shown: see [Mode].
)

// Step is one action, from the screen that it was chosen on to its result.
type Step struct {
	// Number counts every Step of the run from 1. Spent says whether this one
	// counts against [Config.MaxSteps].
	Number int       `json:"number"`
	Spent  bool      `json:"spent"`
	Time   time.Time `json:"time"`
	By     Actor     `json:"by"`

	App       string        `json:"app,omitempty"`
	Screen    uitree.Screen `json:"screen,omitzero"`
	Protected bool          `json:"protected,omitempty"`

	Reasoning string `json:"reasoning,omitempty"`
	Reply     string `json:"reply,omitempty"`
	// Action is empty for a bad reply, a person's instruction and a set-up step.
	Action   actions.Value `json:"action"`
	Setup    *Setup        `json:"setup,omitempty"`
	Decision gate.Decision `json:"decision,omitzero"`
	Answer   *Answer       `json:"answer,omitempty"` // Masked; nil if nobody answered.

	Status Status `json:"status"`
	// Sent means that input went, or may have gone, to the phone.
	Sent bool `json:"sent,omitempty"`
	// Feedback is what the model is told about it.
	Feedback string `json:"feedback,omitempty"`
	// Remark is what people are told about it, with no advice to the model. It is
	// empty in records that were written without one.
	Remark string `json:"remark,omitempty"`
	// Note is what a Note or a Call_API added to the run's notes.
	Note string `json:"note,omitempty"`
	// Plan is the model's plan, if it wrote one in this step.
	Plan Plan `json:"plan,omitempty"`
	// ScreenText is what the screen said, in a run with a [State.Schema], unless an earlier one said the same.
	ScreenText string `json:"screen_text,omitempty"`
	// Instruction is what a person said to steer the run.
	Instruction string `json:"instruction,omitempty"`
	// Traces describe the codes that a person gave in this step, too roughly to
	// tell them. A resumed run masks whatever fits one.
	Traces []string `json:"traces,omitempty"`
	// Settles is the number of the unclear step that Answer is about.
	Settles int `json:"settles,omitempty"`

	Timings Timings `json:"timings"`
	Usage   Usage   `json:"usage,omitzero"`
}

// Timings says where time went. In JSON each is in nanoseconds.
type Timings struct {
	Observe time.Duration `json:"observe_ns"` // Waiting for the screen to settle, and capturing it.
	Encode  time.Duration `json:"encode_ns"`
	Think   time.Duration `json:"think_ns"`
	Judge   time.Duration `json:"judge_ns"` // With the wait for the tree, OCR and hooks.
	Human   time.Duration `json:"human_ns"`
	Recheck time.Duration `json:"recheck_ns"`
	Act     time.Duration `json:"act_ns"` // With the writing of the intent.
}

// Total is the sum of all phases.
func (t Timings) Total() time.Duration {
	return t.Observe + t.Encode + t.Think + t.Judge + t.Human + t.Recheck + t.Act
}

func (t *Timings) add(u Timings) {
	t.Observe += u.Observe
	t.Encode += u.Encode
	t.Think += u.Think
	t.Judge += u.Judge
	t.Human += u.Human
	t.Recheck += u.Recheck
	t.Act += u.Act
}

// measure adds to *d the time until the returned func is called.
func measure(d *time.Duration) (stop func()) {
	start := time.Now()
	return func() { *d += time.Since(start) }
}
