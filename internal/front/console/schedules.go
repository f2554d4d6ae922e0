package console

import (
	"errors"
	"net/http"
	"sync"

	"github.com/phoneagent/phoneagent/internal/front/schedule"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// Scheduler takes the page's commands. A [*schedule.Scheduler] is one.
type Scheduler interface {
	RunNow(name string) error
	SetPaused(name string, paused bool) error
}

// SetScheduler gives the page its hold on the schedules.
func (c *Console) SetScheduler(s Scheduler) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.scheduler = s
}

// ShowSchedules replaces the page's list of schedules.
func (c *Console) ShowSchedules(all []schedule.Status) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.schedules = all
	c.changed()
}

// Submit puts a job in its phone's queue, as the page does, and waits for its
// end. A [HostBackend] lets prepare amend the job when its turn comes.
func (c *Console) Submit(job Job, prepare func(*host.Job)) phone.Result {
	ended := make(chan struct{})
	t := c.NewTask()
	t.ours, t.job, t.view.Status, t.view.Task = true, &job, taskQueued, phone.MaskTask(job.Task)
	t.prepare, t.onEnd = prepare, sync.OnceFunc(func() { close(ended) })
	c.awaitPhones(c.ctx)
	if _, err := c.enqueue(t, ""); err != nil {
		return phone.Result{Outcome: phone.Failed, Message: errorIn(c.opts.Lang, err)}
	}
	select {
	case <-ended:
	case <-c.ctx.Done():
		t.abandon()
		<-ended
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return *t.view.Result
}

// abandon ends t if it still waits for a turn that will never come.
func (t *Task) abandon() {
	t.c.mu.Lock()
	defer t.c.mu.Unlock()
	if t.view.Status == taskQueued {
		t.end(phone.Result{Outcome: phone.Interrupted, Message: errorIn(t.c.opts.Lang, errClosing)})
	}
}

const commandRun command = "run"

type scheduleRequest struct {
	Command command `json:"command"`
}

func (c *Console) postScheduleControl(w http.ResponseWriter, r *http.Request, _ caller) error {
	req, err := decode[scheduleRequest](w, r)
	if err != nil {
		return err
	}
	name := r.PathValue("name")
	switch err := c.controlSchedule(name, req.Command); {
	case errors.Is(err, schedule.ErrUnknown):
		return refuse(http.StatusNotFound, "%v: /api/v1/state lists those of the config file", err)
	case errors.Is(err, schedule.ErrBusy):
		return refuse(http.StatusConflict, "%v", err)
	case err != nil:
		return err
	}
	return reply(w, http.StatusAccepted, scheduleIn(langOf(r), c.scheduleNamed(name)))
}

func (c *Console) controlSchedule(name string, cmd command) error {
	c.mu.Lock()
	scheduler := c.scheduler
	c.mu.Unlock()
	switch {
	case scheduler == nil:
		return schedule.ErrUnknown
	case cmd == commandRun:
		return scheduler.RunNow(name)
	case cmd == commandPause, cmd == commandContinue:
		return scheduler.SetPaused(name, cmd == commandPause)
	}
	return refuse(http.StatusBadRequest, "there is no command %q: use run, pause or continue",
		text.Clip(string(cmd), 20))
}

func (c *Console) scheduleNamed(name string) schedule.Status {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, status := range c.schedules {
		if status.Name == name {
			return status
		}
	}
	return schedule.Status{Name: name}
}
