package console

import (
	"crypto/rand"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// How much of its tasks the console remembers. The journal has the rest.
const (
	keptTasks    = 64
	keptSteps    = 200
	keptWarnings = 8
	keptText     = 4000 // Characters of one text.
)

// Controls steers a run. A [*phone.Agent] is one.
type Controls interface {
	Steer(text string)
	Pause()
	Continue()
	TakeOver()
}

// Run describes a run that is about to take its first step.
type Run struct {
	ID       string   // The journal's, if there is one.
	Device   string   // The phone's ID. If empty, the first event supplies it.
	Controls Controls // If nil, the page cannot steer, pause or take over.
	// Stop ends the run, and must not wait for it. If nil, the page cannot.
	Stop func()
}

type taskStatus string

const (
	taskQueued  taskStatus = "queued"
	taskRunning taskStatus = "running"
	taskPaused  taskStatus = "paused"
	taskEnded   taskStatus = "ended"
)

// In names the status within a sentence.
func (s taskStatus) In(lang prompts.Lang) string {
	return map[taskStatus]say.Phrase{
		taskQueued: "task::queued", taskRunning: "task::running", taskPaused: "task::paused", taskEnded: "task::ended",
	}[s].In(lang)
}

type taskView struct {
	ID        string     `json:"id"`
	Run       string     `json:"run_id,omitempty"`
	Device    string     `json:"device"`
	Task      string     `json:"task"`
	Status    taskStatus `json:"status"`
	Created   time.Time  `json:"created"`
	Commands  []command  `json:"commands"` // Those that it takes now.
	LastStep  int        `json:"last_step"`
	Screen    string     `json:"screen_id,omitempty"` // The ID of the screen that it saw last.
	Thinking  bool       `json:"thinking,omitempty"`
	Reasoning string     `json:"reasoning,omitempty"`
	// Next is the step that was chosen on Screen, until the screen changes.
	Next     *phone.Step   `json:"next,omitempty"`
	Warnings []string      `json:"warnings,omitempty"`
	Result   *phone.Result `json:"result,omitempty"`
	Steps    []phone.Step  `json:"steps,omitempty"` // Only where one task is asked for.
}

// Task is one run as the page shows it.
type Task struct {
	c *Console
	// These are guarded by c.mu. What they point to is replaced, never changed.
	view     taskView
	phone    phone.DeviceInfo
	steps    []phone.Step
	screen   screenView
	controls Controls
	stop     func()
	job      *Job // Set while it waits in a queue.
	// ours means that the console started it, and ends it once the phone is free.
	ours bool
	// removed means that it was taken out of the queue, and so has no ending to show.
	removed bool
	hint    hint
	// quoted has what its warnings and its ending may quote, so that they can be said again in another language.
	quoted []say.Sayer
	// These are set only by [Console.Submit], before the task is queued.
	prepare func(*host.Job)
	onEnd   func()
}

// hint is a warning about one question, which is shown with it and goes with it.
type hint struct{ question, text string }

// NewTask returns the page's view of a run that the caller carries out itself.
// It appears with the run's first event and ends with its last, so one whose
// run never starts needs no tidying up.
func (c *Console) NewTask() *Task {
	return &Task{c: c, view: taskView{ID: rand.Text(), Status: taskRunning, Created: time.Now()}}
}

// Begin gives the page its hold on the run.
func (t *Task) Begin(run Run) {
	t.c.mu.Lock()
	defer t.c.mu.Unlock()
	t.view.Run, t.view.Device, t.controls, t.stop = run.ID, run.Device, run.Controls, run.Stop
	t.c.changed()
}

// list puts t on the page, if it is not there. c.mu is held.
func (t *Task) list() {
	if c := t.c; !slices.Contains(c.tasks, t) {
		ended := func(t *Task) bool { return t.view.Status == taskEnded }
		c.tasks = append(dropOldest(c.tasks, keptTasks, ended), t)
	}
	t.c.changed()
}

// resumedSince reports whether a later task has ended t's run anew, and so has
// the newer account of it. c.mu is held.
func (t *Task) resumedSince() bool {
	later := t.c.tasks[slices.Index(t.c.tasks, t)+1:]
	return t.view.Run != "" && slices.ContainsFunc(later, func(other *Task) bool {
		return other.view.Run == t.view.Run && other.view.Status == taskEnded && other.phone.ID != ""
	})
}

// end also gives the phone to the next task in its queue. c.mu is held.
func (t *Task) end(result phone.Result) {
	if last := len(result.Decisions) - 1; last >= 0 {
		t.quoted = append(t.quoted, result.Decisions[last].Decision.Reasons)
	}
	result.State, result.Decisions, result.Notes = phone.State{}, nil, nil
	result.Message = text.ClipMiddle(result.Message, keptText)
	v := &t.view
	v.Status, v.Result, v.Next, v.Thinking, v.Reasoning = taskEnded, &result, nil, false, ""
	t.controls, t.stop, t.job = nil, nil, nil
	if t.onEnd != nil {
		t.onEnd()
	}
	t.c.startNext(v.Device)
	t.c.changed()
}
