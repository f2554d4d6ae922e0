package console

import (
	"cmp"
	"slices"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// Event is the run's [phone.Config.OnEvent]. It never waits for a reader.
func (t *Task) Event(e phone.Event) {
	message := encodeEvent("progress", progressView{Task: t.view.ID, Event: e}) // The ID never changes.
	var screen screenView
	if e.Kind == phone.EventObserved && e.Step != nil {
		screen = newScreenView(e.Image, e.Step.Screen, e.Step.App, e.Step.Protected)
	}

	t.c.mu.Lock()
	defer t.c.mu.Unlock()
	t.c.publish(message)
	if t.view.Status == taskEnded {
		return
	}
	if e.Kind == phone.EventReasoning {
		// Readers append the pieces themselves, and need no new state for each.
		if len(t.view.Reasoning) < 4*keptText {
			t.view.Reasoning += text.Clip(e.Text, keptText)
		}
		clear(t.c.snapshots)
		return
	}
	if screen.Image != nil {
		t.screen, t.view.Screen, t.view.Next = screen, screen.ID, nil
	}
	t.apply(e)
	t.c.changed()
}

func (t *Task) apply(e phone.Event) {
	v := &t.view
	switch {
	case e.Kind == phone.EventStarted && e.Start != nil:
		t.phone = e.Start.Device
		v.Task, v.Device = text.ClipMiddle(e.Start.Task, keptText), cmp.Or(v.Device, t.phone.ID)
		t.dropOlderScreens()
		t.list()
	case e.Kind == phone.EventEnded && e.Result != nil && !t.ours:
		t.end(*e.Result)
	case e.Kind == phone.EventThinking:
		v.Thinking, v.Reasoning, v.Next = true, "", nil
	case e.Kind == phone.EventDecided && e.Step != nil:
		v.Thinking, v.Next = false, new(brief(*e.Step))
		v.Reasoning = v.Next.Reasoning
	case e.Kind == phone.EventStep && e.Step != nil:
		v.Thinking, v.Reasoning, v.Next, v.LastStep = false, "", nil, max(v.LastStep, e.Step.Number)
		t.steps = append(t.steps[max(len(t.steps)-keptSteps+1, 0):], brief(*e.Step))
	case e.Kind == phone.EventWarning && e.Question != nil:
		t.hint = hint{question: e.Question.ID, text: text.Clip(e.Text, keptText)}
	case e.Kind == phone.EventWarning:
		t.warn(e.Text)
	case e.Kind == phone.EventAsked:
		v.Thinking = false
	case e.Kind == phone.EventPaused:
		v.Status, v.Thinking = taskPaused, false
	case e.Kind == phone.EventContinued:
		v.Status = taskRunning
	case e.Kind == phone.EventResuming:
		if q := t.c.takeover(v.Device); q != nil {
			q.resuming = e.Until
		}
	case e.Kind == phone.EventAnswered && e.Question != nil && e.Answer != nil:
		t.answered(e.Question, e.Answer)
	}
}

// answered takes the session's word for which answer came first.
func (t *Task) answered(asked *phone.Question, a *phone.Answer) {
	if q := t.c.question(asked.ID); q != nil {
		t.c.settle(q, questionAnswered, a)
	}
	if lines := asked.Decision.PolicyLines(); a.Choice == gate.Always && lines != "" {
		t.quoted = append(t.quoted, say.Verbatim(lines))
		t.warn(say.In(asked.Lang, "To allow this in later runs too, add to your policy file:\n%s", lines))
	}
}

// warn makes a new list, since a reply that is being sent may hold the old one.
func (t *Task) warn(content string) {
	content = text.Clip(content, keptText)
	kept := slices.DeleteFunc(slices.Clone(t.view.Warnings), func(w string) bool { return w == content })
	t.view.Warnings = append(dropOldest(kept, keptWarnings, func(string) bool { return true }), content)
}

// dropOlderScreens keeps one picture a phone, not one a task.
func (t *Task) dropOlderScreens() {
	for _, older := range t.c.tasks {
		if older.view.Device == t.view.Device && older.view.Status == taskEnded {
			older.screen = screenView{}
		}
	}
}

// brief cuts a step down to what the page shows.
func brief(s phone.Step) phone.Step {
	s.Reply, s.Screen.Windows = "", nil
	for _, content := range []*string{&s.Reasoning, &s.Feedback, &s.Remark, &s.Note, &s.Instruction} {
		*content = text.ClipMiddle(*content, keptText)
	}
	return s
}
