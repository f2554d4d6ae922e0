// Package farm runs tasks on phones that are spread over many machines, on
// Temporal. It has the workflows, the data that they store, and a [Client].
// Package station is the side that holds the phones.
//
// A task is one workflow. Its first activity claims a free phone from the task
// queue of a label or a phone, and sends nothing, so any worker may retry it.
// Every later activity goes to that worker's own queue, and only follows a run
// that lives outside it: an [Order] goes in, and the next [Report] comes out.
// Repeating one changes nothing, whatever Temporal retries.
//
// A worker sends an irreversible input only after the workflow has stored a
// report that lists it. So the workflow knows, even of a worker that has
// vanished, whether the task may move.
//
// All types here are stored in histories and schedules. Add fields, and never
// change one; guard a change to a workflow's steps with workflow.GetVersion.
package farm

import (
	"cmp"
	"regexp"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// Version is that of the workflows' inputs. A release reads every earlier one,
// since tasks and schedules outlast an upgrade. No workflow may branch on it.
const Version = 1

// Queue is the task queue of the workflows. Every worker serves it.
const Queue = "phonefarm"

// The names of the activities.
const (
	ClaimActivity  = "phonefarm.claim"  // Ticket to Lease, on a Target's queue.
	FollowActivity = "phonefarm.follow" // Order to Report, on a worker's queue.
	OfferActivity  = "phonefarm.offer"  // Nothing to Offer, on a worker's queue.
)

const workerPrefix = Queue + "/worker/"

// WorkerQueue returns a worker's own task queue, which is also its identity
// among the pollers. The id tells apart two hosts of one name.
func WorkerQueue(name, id string) string { return workerPrefix + name + "/" + id }

// AnyLabel is the label that every phone has.
const AnyLabel = "any"

// Target is where a task may run. With neither field, that is any phone.
type Target struct {
	Phone string `json:"device,omitempty"`
	Label string `json:"label,omitempty"`
}

// Queue returns the task queue on which such phones are claimed.
func (t Target) Queue() string {
	if t.Phone != "" {
		return Queue + "/device/" + t.Phone
	}
	return Queue + "/label/" + cmp.Or(t.Label, AnyLabel)
}

// In describes such a phone in language l.
func (t Target) In(l prompts.Lang) string {
	switch {
	case t.Phone != "":
		return say.In(l, sayThePhone, t.Phone)
	case t.Label == "" || t.Label == AnyLabel:
		return say.In(l, sayAnyPhone)
	}
	return say.In(l, sayLabelled, t.Label)
}

func (t Target) String() string { return t.In(prompts.English) }

var nameShape = regexp.MustCompile(`^[\pL\pN][\pL\pN_.-]{0,63}$`)

// CheckName reports whether name will do for a label, a worker, a task or a schedule.
func CheckName(name string) error {
	if !nameShape.MatchString(name) {
		return say.Errorf("%q will not do as a name: write up to 64 letters, digits and _ . -, "+
			"starting with a letter or a digit", name)
	}
	return nil
}

// What the zero fields of [Terms] stand for.
const (
	DefaultPatience  = 24 * time.Hour
	DefaultMoveAfter = 2 * time.Minute
)

// Terms is all that a submitter can say besides what is to be done. None of it
// can loosen a worker's settings.
type Terms struct {
	Version int    `json:"version"`
	Target  Target `json:"target"`
	// Patience is how long to wait for a free phone, and for a lost worker or
	// phone that the task cannot leave.
	Patience time.Duration `json:"patience_ns,omitempty"`
	// MoveAfter is how long to wait for a lost worker that the task can leave.
	MoveAfter time.Duration `json:"move_after_ns,omitempty"`
	// MaxSteps and Timeout count only where they are below the worker's own.
	MaxSteps int           `json:"max_steps,omitempty"`
	Timeout  time.Duration `json:"timeout_ns,omitempty"`
}

// Check reports what is wrong with t.
func (t Terms) Check() error {
	switch {
	case t.Version < 1, t.Version > Version:
		return say.Errorf("it was submitted in format %d, and this phonefarm reads 1 to %d: upgrade the workers first",
			t.Version, Version)
	case t.Patience < 0, t.MoveAfter < 0, t.MaxSteps < 0, t.Timeout < 0:
		return say.Errorf("a limit cannot be negative")
	case len(t.Target.Phone) > maxPhoneID:
		return say.Errorf("the phone's id is too long: see `phonefarm devices`")
	case t.Target.Label != "":
		return CheckName(t.Target.Label)
	}
	return nil
}

// Patient returns Patience, or its default.
func (t Terms) Patient() time.Duration { return cmp.Or(t.Patience, DefaultPatience) }

const maxPhoneID = 200

// Task is the input of a task's workflow.
type Task struct {
	Terms
	Text string `json:"task"` // Of a case, it is only its name.
	// Case, if not nil, is run in place of Text.
	Case *CaseRef `json:"case,omitempty"`
}

// CaseRef points into a suite's workflow, so that the files are stored once.
type CaseRef struct {
	Suite string `json:"suite_id"`
	Run   string `json:"execution_id"`
	Index int    `json:"index"`
}

// Check reports why t must not be submitted or run.
func (t Task) Check() error {
	if t.Case != nil {
		return t.Terms.Check()
	}
	if err := text.CheckTask(t.Text); err != nil {
		return err
	}
	if phone.TaskHasPassword(t.Text) {
		return say.Errorf("the task has a password or a code in it, %s", useSecret)
	}
	return t.Terms.Check()
}

const useSecret say.Phrase = "which Temporal would keep in the clear: write {{secret:NAME}} in its place, " +
	"and start the workers with --secret NAME"
