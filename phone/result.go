package phone

import (
	"encoding/json"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
)

// Outcome is how a run ended.
type Outcome string

// The outcomes.
const (
	Finished    Outcome = "finished"     // The model finished, and nothing was refused.
	Refused     Outcome = "refused"      // The model ended the task, but an action was refused on the way.
	Stopped     Outcome = "stopped"      // A person stopped it, or a rehearsal reached a question.
	Unanswered  Outcome = "unanswered"   // A question timed out, or a takeover found nobody.
	GaveUp      Outcome = "gave_up"      // The model said that it failed.
	Stuck       Outcome = "stuck"        // It went in circles.
	OutOfSteps  Outcome = "out_of_steps" // [Config.MaxSteps] was reached.
	TimedOut    Outcome = "timed_out"    // [Config.Timeout] was reached.
	Interrupted Outcome = "interrupted"  // The context ended.
	Failed      Outcome = "failed"       // The phone, the model or the recorder failed.
	Previewed   Outcome = "previewed"    // A dry run showed all that it could.
)

// Result is the account of a run, resumed parts included.
type Result struct {
	Outcome Outcome `json:"outcome"`
	// Message is the model's last word if it ended the task, or else why the run ended.
	Message string `json:"message"`
	// Finished means that the model said the task was done, which is only its claim.
	Finished bool `json:"finished"`
	// Unseen means that it said so on a protected screen.
	Unseen bool `json:"unseen,omitempty"`
	// Verified says whether a fresh look found the task complete. It is nil unless
	// [Config.Verify] is set and the model finished.
	Verified *bool `json:"verified,omitempty"`
	Steps    int   `json:"steps"` // The steps spent.

	// Data is the answer of a finished run that has a [State.Schema], and is valid
	// against it. Sources says where each of its strings and numbers was seen.
	Data    json.RawMessage `json:"data,omitempty"`
	Sources []Source        `json:"sources,omitempty"`

	// Decisions has each action that was more than ordinary navigation.
	Decisions []Ruling `json:"decisions"`
	// Refused has those that the gate or a person refused.
	Refused []Ruling `json:"refused"`
	// Irreversible has what was or may have been sent, and cannot be undone. A
	// payment is there once, however many inputs it took.
	Irreversible []Ruling `json:"irreversible"`
	// Takeovers has each time that a person was asked to work the phone. What
	// they did on the phone itself is not known, and may include a payment.
	Takeovers []Ruling `json:"takeovers,omitempty"`

	// Files has what the run made on the phone, if [Config.Collect] is set.
	Files []File `json:"files,omitempty"`

	Notes   []string      `json:"notes,omitempty"`
	Usage   Usage         `json:"usage"`
	Timings Timings       `json:"timings"`
	Elapsed time.Duration `json:"elapsed_ns"`

	// State is where the run stands, for [Agent.RunFrom].
	State State `json:"-"`
}

// Ruling is one decision about an action, and who made it.
type Ruling struct {
	Step     int           `json:"step"`
	Time     time.Time     `json:"time"`
	App      string        `json:"app,omitempty"`
	Action   actions.Value `json:"action"`
	Decision gate.Decision `json:"decision"`
	Status   Status        `json:"status"`
	Sent     bool          `json:"sent"`
	// DecidedBy is the channel of the person who answered, what lifted the
	// question ("trust", "yes", "always"), or else "gate".
	DecidedBy string `json:"decided_by"`
	// AnsweredBy is the name that came with the answer. Nothing verifies it.
	AnsweredBy string    `json:"answered_by,omitempty"`
	AnsweredAt time.Time `json:"answered_at,omitzero"`
}
