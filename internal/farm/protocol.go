package farm

import (
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
)

// HeartbeatTimeout is how long a worker may be silent before it counts as away.
const HeartbeatTimeout = 10 * time.Second

// Ticket asks for a phone.
type Ticket struct {
	Key string `json:"key"` // Names one stay of one task on one phone.
}

// Lease is a phone that has been set aside for a Ticket.
type Lease struct {
	Ticket
	Queue  string `json:"queue"` // The worker's own.
	Worker string `json:"worker"`
	Phone  string `json:"device"`
}

// Order is all that the workflow wants of a worker. Each one repeats what still
// holds of the last, so any may be lost or delivered twice.
type Order struct {
	Lease Lease `json:"lease"`
	Task  Task  `json:"task"`
	// Seen is the latest Report that the workflow has stored, which permits the
	// input that it lists. The worker replies when it has another.
	Seen   string `json:"seen_id,omitempty"`
	AtOnce bool   `json:"at_once,omitempty"` // Reply even with that one.
	Bound  bool   `json:"bound,omitempty"`   // Some Report has said so.
	Reply  *Reply `json:"reply,omitempty"`
	Stop   bool   `json:"stop,omitempty"`
}

// Report is how a run stands. Like a journal, it holds no secret and no code.
type Report struct {
	ID string `json:"id"`
	// Bound means that the task must stay on this phone: an irreversible input
	// is listed or once was, or a person has had the phone in hand.
	Bound bool `json:"bound,omitempty"`
	// Irreversible has what was sent, and with the status unknown, what is about to be.
	Irreversible []phone.Ruling `json:"irreversible,omitempty"`
	RunID        string         `json:"run_id,omitempty"`
	Question     *Question      `json:"question,omitempty"`
	// Trouble says why the phone cannot be used. Unless Released, the worker waits for it.
	Trouble  string  `json:"trouble,omitempty"`
	Released bool    `json:"released,omitempty"` // The worker has given the task back.
	Result   *Result `json:"result,omitempty"`
}

// Question is a run's question, without its screenshot.
type Question struct {
	phone.Question
	// Key is the public key to seal the answer with. Its private half serves
	// this question alone, and never leaves the worker's memory.
	Key []byte `json:"key"`
}

// Reply answers one Question.
type Reply struct {
	Question string      `json:"question_id"`
	Choice   gate.Choice `json:"choice,omitempty"`
	By       string      `json:"by,omitempty"`
	Sealed   []byte      `json:"sealed,omitempty"` // Values, secrets and note.
}

// Result is how a task ended.
type Result struct {
	host.Result
	Worker string `json:"worker,omitempty"`
	// Unconfirmed means that the worker or its journal was lost, so that
	// Irreversible has what was permitted and may or may not have been sent.
	Unconfirmed bool `json:"unconfirmed,omitempty"`
	// Invalid means that the task itself was at fault.
	Invalid bool          `json:"invalid,omitempty"`
	Case    *suite.Result `json:"case,omitempty"`
}

// Ended returns the result of a task that no run of its own ended.
func Ended(outcome phone.Outcome, message string, irreversible []phone.Ruling) Result {
	none := []phone.Ruling{}
	return Result{Result: host.Result{Result: phone.Result{
		Outcome: outcome, Message: message, Decisions: none, Refused: none, Irreversible: append(none, irreversible...),
	}}}
}

// Rejected returns the result of a task that must not be run.
func Rejected(why string) Result {
	r := Ended(phone.Failed, why, nil)
	r.Invalid = true
	return r
}

// Cancelled is the message of a task that was cancelled while no run was under way.
const Cancelled = "the task was cancelled"

// State is where a task or a suite stands.
type State string

// The states.
const (
	Queued  State = "queued"
	Running State = "running"
	Asking  State = "asking"
	Stalled State = "stalled" // Its worker or its phone is away.
	Done    State = "ended"
)

// Status is what a workflow keeps in its memo, where it can be read with no worker up.
type Status struct {
	State    State     `json:"state"`
	Title    string    `json:"title"`
	Worker   string    `json:"worker,omitempty"`
	Phone    string    `json:"device,omitempty"`
	Detail   string    `json:"detail,omitempty"`
	Question *Question `json:"question,omitempty"`
}

// Offer is what one worker has.
type Offer struct {
	Worker  string         `json:"worker"`
	Phones  []OfferedPhone `json:"devices"`
	Problem string         `json:"problem,omitempty"`
}

// OfferedPhone is one phone of an Offer.
type OfferedPhone struct {
	ID      string   `json:"id"`
	Model   string   `json:"model,omitempty"`
	Labels  []string `json:"labels"`
	Busy    bool     `json:"busy"`
	Problem string   `json:"problem,omitempty"`
}

// Targets returns every target that p serves.
func (p OfferedPhone) Targets() []Target {
	targets := []Target{{Phone: p.ID}}
	for _, label := range p.Labels {
		targets = append(targets, Target{Label: label})
	}
	return targets
}
