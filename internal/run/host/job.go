package host

import "github.com/phoneagent/phoneagent/phone"

// Job is one run on one phone.
type Job struct {
	// Phone is the phone's id. Empty means the one that a resumed run was on, or
	// else the one in the settings, or else the only one.
	Phone string
	// Device, if not nil, is used in place of Phone, and is left open.
	Device phone.Device

	// State is where a new run starts: its Task, and perhaps Earlier or Memory.
	State phone.State
	// Resume names a recorded run to go on with instead: an id, a prefix or "last".
	// It keeps the policy, mode, language, step limit and secrets that it had.
	Resume string

	Humans  []phone.Human       // All are asked at once.
	OnEvent []func(phone.Event) // Each gets every event.
	// OnStart are called before the first step, once the phone and the journal are open.
	OnStart []func(Run)
	// Adjust has the last word on the run's configuration. It must copy a map or
	// a slice before changing it.
	Adjust func(*phone.Config)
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
