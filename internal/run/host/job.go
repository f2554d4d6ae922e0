package host

import (
	"context"

	"github.com/phoneagent/phoneagent/phone"
)

// Job is one run on one phone.
type Job struct {
	// Phone is the phone's id. Empty means the one that a resumed run was on, or
	// else the one in the settings, or else the only one.
	Phone string
	// Device, if not nil, is used in place of Phone, and is left open.
	Device phone.Device

	// State is where a new run starts: its Task, and perhaps Earlier or Memory.
	State phone.State
	// Typed means that a person wrote the Task, as [phone.Config.TaskTyped] does.
	Typed bool
	// Resume names a recorded run to go on with instead: an id, a prefix or "last".
	// [Host.Resumed] decides its terms, from its own, Terms and Amend.
	Resume string
	Amend  *Amendment
	// Terms, if not nil, are used in place of [Host.Terms].
	Terms *Terms
	// Schedule names the schedule that the job comes from, if any.
	Schedule string

	Humans  []phone.Human       // All are asked at once.
	OnEvent []func(phone.Event) // Each gets every event.
	// OnStart are called before the first step, once the phone and the journal are open.
	OnStart []func(Run)
	// OnEnd are called as [Host.Run] returns, even if the run never began.
	OnEnd []func(Result)
	// Before are hooks that see each action, as in [phone.Config].
	Before []func(context.Context, phone.Step) (phone.Objection, error)
	// Layers come between the run and its seams. The run calls the last one first.
	Layers []Layer
}

// Seams are the parties that a run calls on. Any of them may be nil.
type Seams struct {
	Model    phone.Model
	Human    phone.Human
	Recorder phone.Recorder
}

// Layer listens in on a run, or answers in the place of a seam. It has no way to
// change the run's terms.
type Layer interface {
	// Wrap returns the seams that the run is to use, given those beneath the layer.
	Wrap(Seams) Seams
}

// Run is a job under way.
type Run struct {
	ID    string // Of the journal; empty if nothing is recorded.
	Dir   string
	Phone string
	Task  string       // With any password in it masked.
	Agent *phone.Agent // For steering. It is nil in a [Session].
	// Stop ends the run with the outcome [phone.Stopped]. In a [Session] it does nothing.
	Stop func()
}

// Result is how a job ended, and where its record is.
type Result struct {
	phone.Result
	Device  string `json:"device,omitempty"`
	RunID   string `json:"run_id,omitempty"`
	RunDir  string `json:"run_dir,omitempty"`
	RunHead string `json:"run_head,omitempty"` // The hash of the journal's last record.
}
