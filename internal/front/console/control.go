package console

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

type command string

const (
	commandSteer    command = "steer"
	commandPause    command = "pause"
	commandContinue command = "continue"
	commandTakeOver command = "takeover"
	commandStop     command = "stop"
)

// commands lists what t can be told. c.mu is held.
func (t *Task) commands() []command {
	list := []command{}
	if t.controls != nil {
		list = append(list, commandSteer, commandPause, commandContinue, commandTakeOver)
	}
	if t.stop != nil || t.view.Status == taskQueued {
		list = append(list, commandStop)
	}
	return list
}

// summary is t without its steps. c.mu is held.
func (t *Task) summary(lang prompts.Lang) taskView {
	view := t.view
	view.Commands, view.Warnings = t.commands(), nil
	for _, warning := range t.view.Warnings {
		view.Warnings = append(view.Warnings, again(lang, warning, t.quoted...))
	}
	if view.Result != nil {
		view.Result = resultIn(lang, *view.Result, t.quoted...)
	}
	return view
}

// task finds the task that r names. c.mu is held.
func (c *Console) task(r *http.Request) (*Task, error) {
	i := slices.IndexFunc(c.tasks, func(t *Task) bool { return t.view.ID == r.PathValue("id") })
	if i < 0 {
		return nil, refuse(http.StatusNotFound, "there is no such task: one that ended long ago is under /api/v1/runs")
	}
	return c.tasks[i], nil
}

func (c *Console) getTask(w http.ResponseWriter, r *http.Request, _ caller) error {
	after, err := intQuery(r, "after", 0)
	if err != nil {
		return err
	}
	c.mu.Lock()
	t, err := c.task(r)
	if err != nil {
		c.mu.Unlock()
		return err
	}
	lang := langOf(r)
	view := t.summary(lang)
	for _, step := range t.steps {
		if step.Number > after {
			view.Steps = append(view.Steps, stepIn(lang, step))
		}
	}
	c.mu.Unlock()
	return reply(w, http.StatusOK, view)
}

func intQuery(r *http.Request, name string, fallback int) (int, error) {
	text := r.URL.Query().Get(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		return 0, refuse(http.StatusBadRequest, "%s must be a whole number, 0 or more", name)
	}
	return n, nil
}

type controlRequest struct {
	Command command `json:"command"`
	Text    string  `json:"text"`
}

func (c *Console) postControl(w http.ResponseWriter, r *http.Request, _ caller) error {
	req, err := decode[controlRequest](w, r)
	if err != nil {
		return err
	}
	view, do, err := c.control(r, req)
	if err != nil {
		return err
	}
	do()
	return reply(w, http.StatusAccepted, view)
}

// control returns what is to be done once c.mu is free again.
func (c *Console) control(r *http.Request, req controlRequest) (taskView, func(), error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	t, err := c.task(r)
	if err != nil {
		return taskView{}, nil, err
	}
	var do func()
	switch controls := t.controls; req.Command {
	case commandSteer:
		err = checkText("text", req.Text)
		do = func() { controls.Steer(strings.TrimSpace(req.Text)) }
	case commandPause:
		do = func() { controls.Pause() }
	case commandContinue:
		do = func() { controls.Continue() }
	case commandTakeOver:
		do = func() { controls.TakeOver() }
	case commandStop:
		do = t.stop
	default:
		err = refuse(http.StatusBadRequest, "there is no command %q: use steer, pause, continue, takeover or stop",
			text.Clip(string(req.Command), 20))
	}
	if err == nil && !slices.Contains(t.commands(), req.Command) {
		err = refuse(http.StatusConflict, "this task is %s and does not take %s", t.view.Status, req.Command)
	}
	if err == nil && t.view.Status == taskQueued {
		t.removed = true
		t.end(phone.Result{Outcome: phone.Stopped, Message: say.In(c.opts.Lang, "Taken out of the queue.")})
		do = func() {}
	}
	return t.summary(langOf(r)), do, err
}

// checkText holds a task, or an instruction, to what a run accepts.
func checkText(field, content string) error {
	if strings.TrimSpace(content) == "" {
		return refuse(http.StatusBadRequest, "%s is empty: say what is to be done", field)
	}
	if len(content) > text.MaxTask {
		return refuse(http.StatusRequestEntityTooLarge,
			"%s has %d bytes and the limit is %d: shorten it", field, len(content), text.MaxTask)
	}
	return nil
}
