package console

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/phone"
)

func TestTheStreamTellsARunToItsEnd(t *testing.T) {
	c := start(t, Options{})
	stream := owner(t, c).stream()
	task := started(c, "one")
	task.Event(phone.Event{Kind: phone.EventReasoning, Text: "two\n\nlines"})
	task.Event(phone.Event{Kind: phone.EventEnded, Result: &phone.Result{Outcome: phone.Finished}})
	if err := c.Close(); err != nil { // As a command does the moment that its run ends.
		t.Fatal(err)
	}

	var progress []progressView
	var last stateView
	readEvents(stream, func(name string, data []byte) bool {
		if name == "state" {
			return json.Unmarshal(data, &last) == nil
		}
		progress = append(progress, progressView{})
		return json.Unmarshal(data, &progress[len(progress)-1]) == nil
	})
	if len(progress) != 3 || progress[1].Text != "two\n\nlines" || progress[1].Task != task.view.ID {
		t.Errorf("progress = %+v", progress)
	}
	if !last.Closed || len(last.Tasks) != 1 || last.Tasks[0].Result.Outcome != phone.Finished {
		t.Errorf("last state = %+v", last)
	}
}

func TestAReaderThatFallsBehindIsToldAndCatchesUp(t *testing.T) {
	c := start(t, Options{})
	rd, err := c.subscribe("")
	if err != nil {
		t.Fatal(err)
	}
	task := started(c, "one")
	for range 200 {
		task.Event(phone.Event{Kind: phone.EventReasoning, Text: strings.Repeat("x", 10_000)})
	}
	task.Event(phone.Event{Kind: phone.EventPaused})
	if rd.size > maxBacklog || len(task.view.Reasoning) > 8*keptText {
		t.Errorf("%d bytes wait, and %d of reasoning are kept", rd.size, len(task.view.Reasoning))
	}
	messages, _ := c.take(rd)
	lost, state := string(messages[len(messages)-2]), string(messages[len(messages)-1])
	if !strings.HasPrefix(lost, "event: lost\n") || !strings.Contains(state, `"status":"paused"`) {
		t.Errorf("the stream ends with %.100s and %.300s", lost, state)
	}
}

func TestAStandingConsoleForgets(t *testing.T) {
	c := start(t, Options{})
	over, cancel := context.WithCancel(t.Context())
	cancel()
	long := started(c, "busy")
	for n := range 3 * keptSteps {
		long.Event(phone.Event{Kind: phone.EventStep, Step: &phone.Step{Number: n + 1}})
		long.Event(phone.Event{Kind: phone.EventWarning, Text: strconv.Itoa(n)})
		task := started(c, "one")
		_, _ = c.Ask(over, confirmation())
		task.Event(phone.Event{Kind: phone.EventEnded, Result: &phone.Result{}})
	}
	steps, warnings := len(long.steps), len(long.view.Warnings)
	if len(c.tasks) > keptTasks || len(c.questions) > keptQuestions || steps > keptSteps || warnings > keptWarnings {
		t.Errorf("kept %d tasks, %d questions, %d steps, %d warnings", len(c.tasks), len(c.questions), steps, warnings)
	}
	if tasks := owner(t, c).state().Tasks; len(tasks) != 2 || tasks[0].LastStep != 3*keptSteps {
		t.Errorf("want the running task and the latest that ended, got %+v", tasks)
	}
}
