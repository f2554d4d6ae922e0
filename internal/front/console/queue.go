package console

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/answer"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/internal/tool/report"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/prompts"
)

const maxQueued = 100

// Backend does for the page what needs a phone or a model. Its methods are
// called side by side, but Run for one phone at a time.
type Backend interface {
	// Phones lists the phones, usable or not.
	Phones(ctx context.Context) ([]Phone, error)
	// Model names the model, and says why it cannot be used if it cannot.
	Model(ctx context.Context) (string, error)
	// Run carries out a job. It asks human among others, and calls task's
	// methods. If the run never began, the Result may be zero.
	Run(ctx context.Context, job Job, human phone.Human, task *Task) (phone.Result, error)
	// Inspect opens a phone that no task is using, to look at.
	Inspect(ctx context.Context, device string) (Inspector, error)
}

// Inspector is the part of a [phone.Session] that sends nothing.
type Inspector interface {
	Look(ctx context.Context) (*phone.Observation, error)
	Judge(ctx context.Context, obs *phone.Observation, a actions.Action) (gate.Decision, error)
	Close()
}

// Phone is an entry in the page's list.
type Phone struct {
	phone.DeviceInfo
	Problem string `json:"problem,omitempty"` // Why it cannot be used, and the cure.

	state string // As adb gives it.
}

// problem is Problem as an error that can be translated, or nil.
func (p Phone) problem() error {
	switch {
	case p.Problem == "":
		return nil
	case p.state == "":
		return errors.New(p.Problem)
	}
	return adb.Problem(p.ID, p.state)
}

// Job is a task to start, or else a run to resume.
type Job struct {
	Device string `json:"device"`
	Task   string `json:"task"`
	Resume string `json:"resume"` // A journal's ID.
	// Schema or Fields asks for the answer as data. Once a job is queued, Schema stands for both.
	Schema json.RawMessage `json:"schema,omitempty"`
	Fields string          `json:"fields,omitempty"`
}

func (c *Console) postTask(w http.ResponseWriter, r *http.Request, _ caller) error {
	job, err := decode[Job](w, r)
	if err != nil {
		return err
	}
	if c.opts.Backend == nil {
		return errNoBackend
	}
	job.Schema, err = answer.Requested(job.Schema, job.Fields)
	if err != nil {
		return refuse(http.StatusBadRequest, "%v", err)
	}
	t := c.NewTask()
	t.ours, t.job, t.view.Status, t.view.Task = true, &job, taskQueued, phone.MaskTask(job.Task)
	if job.Resume == "" {
		err = checkText("task", job.Task)
	} else {
		err = c.prepareResume(t)
	}
	if err != nil {
		return err
	}
	c.awaitPhones(r.Context())
	view, err := c.enqueue(t, langOf(r))
	if err != nil {
		return err
	}
	return reply(w, http.StatusAccepted, view)
}

// prepareResume fills in t from the journal that its job names.
func (c *Console) prepareResume(t *Task) error {
	if t.job.Task != "" || t.job.Schema != nil {
		return refuse(http.StatusBadRequest, "a resumed run keeps its own task: send task or resume, not both")
	}
	run, err := c.readRun(t.job.Resume)
	if err != nil {
		return err
	}
	// No refusal advises a new task, which would do again what the run has done.
	switch account := report.Audit(run); {
	case account.Outcome == journal.Running:
		return refuse(http.StatusConflict, "run %s is running already", run.ID)
	case account.Outcome == journal.Damaged:
		return refuse(http.StatusConflict, "run %s is damaged: check on the phone what it has done", run.ID)
	case !account.Resumable():
		return refuse(http.StatusConflict, "run %s has reached its end: see its record for what it did", run.ID)
	}
	t.job.Resume, t.job.Device = run.ID, cmp.Or(t.job.Device, run.Device)
	t.view.Run, t.view.Task = run.ID, run.Task
	return nil
}

func (c *Console) enqueue(t *Task, lang prompts.Lang) (taskView, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	device, err := c.choosePhone(t.job.Device)
	if err != nil {
		return taskView{}, err
	}
	queued := 0
	for _, other := range c.tasks {
		if other.view.Status == taskQueued {
			queued++
		}
		if t.view.Run != "" && other.view.Run == t.view.Run && other.view.Status != taskEnded {
			return taskView{}, refuse(http.StatusConflict, "run %s is %s already", t.view.Run, other.view.Status)
		}
	}
	switch {
	case c.ctx.Err() != nil:
		return taskView{}, errClosing
	case queued >= maxQueued:
		return taskView{}, refuse(http.StatusTooManyRequests,
			"%d tasks are waiting already: let some finish, or stop them", maxQueued)
	}
	t.job.Device, t.view.Device, t.view.Task = device, device, text.ClipMiddle(t.view.Task, keptText)
	t.list()
	c.startNext(device)
	return t.summary(lang), nil
}

// choosePhone checks a phone's ID, or supplies the only one. c.mu is held.
func (c *Console) choosePhone(id string) (string, error) {
	phones := c.survey.phones
	i := slices.IndexFunc(phones, func(p Phone) bool { return p.ID == id || id == "" })
	switch {
	case c.survey.phonesErr != nil:
		return "", refuse(http.StatusServiceUnavailable, "%v", c.survey.phonesErr)
	case len(phones) == 0:
		return "", refuse(http.StatusServiceUnavailable, "no phone is connected: plug one in and turn on USB debugging")
	case id == "" && len(phones) > 1:
		return "", refuse(http.StatusBadRequest, "%d phones are connected: name one as device", len(phones))
	case i < 0:
		return "", refuse(http.StatusNotFound,
			"phone %q is not connected: /api/v1/state lists those that are", text.Clip(id, 80))
	case phones[i].Problem != "":
		return "", refuse(http.StatusServiceUnavailable, "%v", phones[i].problem())
	}
	return phones[i].ID, nil
}

// active returns the task that has the phone now, or nil. c.mu is held.
func (c *Console) active(device string) *Task {
	for _, t := range c.tasks {
		if t.view.Device == device && (t.view.Status == taskRunning || t.view.Status == taskPaused) {
			return t
		}
	}
	return nil
}

// startNext starts the first task in a phone's queue if the phone is free.
// c.mu is held.
func (c *Console) startNext(device string) {
	i := slices.IndexFunc(c.tasks, func(t *Task) bool { return t.view.Device == device && t.job != nil })
	if i < 0 || c.active(device) != nil || c.ctx.Err() != nil {
		return
	}
	t, job := c.tasks[i], *c.tasks[i].job
	ctx, cancel := context.WithCancel(c.ctx)
	t.job, t.stop, t.view.Status = nil, cancel, taskRunning
	c.work.Go(func() {
		defer cancel()
		c.closeViewer(device)
		result, err := c.opts.Backend.Run(ctx, job, c, t)
		result.Outcome = cmp.Or(result.Outcome, phone.Failed)
		result.Message = cmp.Or(result.Message, errorIn(c.opts.Lang, err))
		c.mu.Lock()
		defer c.mu.Unlock()
		if err != nil {
			t.quoted = append(t.quoted, say.Textf("%v", err))
		}
		t.end(result)
	})
}
