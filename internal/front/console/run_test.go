package console

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestOnePhoneQueuesAndTwoRunSideBySide(t *testing.T) {
	l := newLab(t, phone.Config{}, phonetest.Options{}, phonetest.Options{})
	l.script(ponder, ponder)
	l.want(400, "POST /api/v1/tasks", `{"task":"which phone?"}`)
	l.want(400, "POST /api/v1/tasks", `{"device":"a","task":" "}`)
	l.want(404, "POST /api/v1/tasks", `{"device":"c","task":"x"}`)
	l.want(413, "POST /api/v1/tasks", `{"device":"a","task":"`+strings.Repeat("x", 17<<10)+`"}`)

	first, beside := l.begin(Job{Device: "a"}), l.begin(Job{Device: "b"})
	removed, next := l.begin(Job{Device: "a"}), l.begin(Job{Device: "a", Task: "sign in, my password is hunter22"})
	l.thinking(first)
	l.thinking(beside)
	if got := l.task(next.ID); got.Status != taskQueued || strings.Contains(got.Task, "hunter22") {
		t.Errorf("waiting task = %+v", got)
	}
	l.want(409, "POST /api/v1/tasks/"+next.ID+"/control", `{"command":"pause"}`)
	l.want(400, "POST /api/v1/tasks/"+first.ID+"/control", `{"command":"approve"}`)
	l.want(409, "POST /api/v1/devices/a/drill", `{"screen_id":"x","action":{"action":"Back"}}`)

	l.script()
	l.tell(removed, commandStop)
	l.tell(first, commandStop)
	got := []phone.Outcome{l.ended(first.ID).Outcome, l.ended(removed.ID).Outcome, l.ended(next.ID).Outcome}
	if want := []phone.Outcome{phone.Stopped, phone.Stopped, phone.Finished}; !slices.Equal(got, want) {
		t.Errorf("outcomes = %v, want %v", got, want)
	}
	if l.task(removed.ID).Run != "" || l.task(beside.ID).Status != taskRunning {
		t.Errorf("removed %+v, beside %+v", l.task(removed.ID), l.task(beside.ID))
	}
}

func TestAStoppedRunIsListedAndResumes(t *testing.T) {
	l := newLab(t, phone.Config{}, phonetest.Options{})
	l.script(phonetest.Do(actions.Launch{App: "Shop"}), ponder)
	task := l.begin(Job{Task: "look around"})
	eventually(t, "the first step", func() bool { return l.task(task.ID).LastStep == 1 })
	l.tell(task, commandStop)
	l.ended(task.ID)

	list := parse[runsView](t, l.want(200, "GET /api/v1/runs", ""))
	if list.Total != 1 || !list.Runs[0].Resumable || list.Runs[0].Task != "look around" {
		t.Fatalf("runs = %+v", list)
	}
	id := list.Runs[0].ID
	if shot := parse[screenView](t, l.want(200, "GET /api/v1/runs/"+id+"/screens/1", "")); shot.Image == nil {
		t.Error("the step has no picture")
	}
	if w := l.want(200, "GET /api/v1/runs/"+id+"/report", ""); !strings.Contains(w.Body.String(), "look around") {
		t.Errorf("report = %.200s", w.Body)
	}
	l.want(404, "GET /api/v1/runs/"+id+"/screens/99", "")
	l.want(404, "GET /api/v1/runs/..%2F"+id, "")

	l.script()
	l.ended(l.begin(Job{Resume: id}).ID)
	run := parse[runView](t, l.want(200, "GET /api/v1/runs/"+id, ""))
	if run.Outcome != phone.Finished || len(run.Steps) < 2 {
		t.Errorf("resumed run = %+v", run)
	}
	l.want(409, "POST /api/v1/tasks", `{"resume":"`+id+`"}`)
}

func TestHandsWorkOnlyInATakeoverOnAnOrdinaryScreen(t *testing.T) {
	l := newLab(t, phone.Config{}, phonetest.Options{Page: phonetest.PageCheckout})
	p := l.phones[0]
	l.script(phonetest.Tap("pay"), phonetest.Do(actions.TakeOver{Message: "Please help"}))
	task := l.begin(Job{})
	back := func(screen string) string { return `{"screen_id":"` + screen + `","action":{"action":"Back"}}` }
	look := func() screenView { return parse[screenView](t, l.want(200, "GET /api/v1/devices/a/screen", "")) }

	confirm := l.question()
	l.want(409, "POST /api/v1/questions/"+confirm.ID+"/input", back(look().ID))
	l.want(200, answerPath(confirm.Question), `{"choice":"no"}`)

	takeover := l.question()
	input := "POST /api/v1/questions/" + takeover.ID + "/input"
	l.want(409, input, back("a screen that was never shown"))
	l.want(400, input, `{"screen_id":"x","action":{"action":"Tap","element":[5000,1]}}`)
	p.Show(phonetest.PageStatement)
	eventually(t, "the protected screen", func() bool { return look().Protected })
	if step := parse[phone.Step](t, l.want(200, input, back(look().ID))); step.Sent {
		t.Errorf("on a protected screen: %+v", step)
	}
	seen := look().ID
	l.want(200, answerPath(takeover.Question), `{}`)
	l.want(410, input, back(seen))
	l.ended(task.ID)
	if len(p.Inputs()) > 0 {
		t.Errorf("the phone got %+v", p.Inputs())
	}
}

type brokenBackend struct{ Backend }

func (brokenBackend) Phones(context.Context) ([]Phone, error) { return nil, errors.New("no adb") }
func (brokenBackend) Model(context.Context) (string, error)   { return "m", errors.New("no server") }

func TestTheStateSaysWhatIsMissing(t *testing.T) {
	me := owner(t, start(t, Options{Backend: brokenBackend{}}))
	want := problems{Phones: "no adb", Model: "no server"}
	eventually(t, "both problems", func() bool { return me.state().Problems == want })
	if w := me.want(503, "POST /api/v1/tasks", `{"task":"x"}`); !strings.Contains(w.Body.String(), "no adb") {
		t.Errorf("refusal = %s", w.Body)
	}
	owner(t, start(t, Options{})).want(409, "POST /api/v1/tasks", `{"task":"x"}`)
}

func TestTheFirstChannelToAnswerWins(t *testing.T) {
	refuse := make(chan struct{})
	l := newLab(t, phone.Config{Confirm: func(context.Context, phone.Question) (bool, error) {
		<-refuse
		return false, nil
	}}, phonetest.Options{Page: phonetest.PageCheckout})
	l.script(phonetest.Tap("pay"))
	task := l.begin(Job{})
	q := l.question()
	close(refuse)
	l.ended(task.ID)
	l.want(410, answerPath(q.Question), `{"choice":"yes"}`)
	got := parse[questionView](t, l.want(200, "GET /api/v1/questions/"+q.ID, ""))
	refused := got.Answer != nil && got.Answer.Choice == gate.No && got.Answer.Channel == "callback"
	if !refused || len(l.phones[0].Payments()) > 0 {
		t.Errorf("question = %+v, payments = %v", got, l.phones[0].Payments())
	}
}

// audience opens pages that, like the real one, read every event and fetch each
// new screen, and one stream that is never read. Wait returns, once the console
// has closed, how many of the pages saw a task finish.
func (l *lab) audience(pages int) (wait func() int) {
	l.stream()
	var readers sync.WaitGroup
	finished := make(chan struct{}, pages)
	for range pages {
		stream := l.stream()
		readers.Go(func() {
			last := ""
			readEvents(stream, func(name string, data []byte) bool {
				if name == "state" {
					last = string(data)
				} else if strings.Contains(string(data), `"kind":"observed"`) {
					l.do("GET /api/v1/devices/a/screen", "")
				}
				return true
			})
			if strings.Contains(last, `"outcome":"finished"`) {
				finished <- struct{}{}
			}
		})
	}
	return func() int {
		readers.Wait()
		return len(finished)
	}
}

func TestTwentyPagesAndAStalledReaderHoldUpNothing(t *testing.T) {
	l := newLab(t, phone.Config{}, phonetest.Options{})
	stalled, err := l.c.subscribe("") // Unlike a socket, it has no buffers to hide behind.
	if err != nil {
		t.Fatal(err)
	}
	wait := l.audience(20)
	l.c.mu.Lock()
	stalled.size = maxBacklog
	l.c.mu.Unlock()
	l.script(phonetest.Do(actions.Launch{App: "Shop"}), phonetest.Do(actions.Home{}))
	if result := l.ended(l.begin(Job{}).ID); result.Outcome != phone.Finished {
		t.Errorf("result = %+v", result)
	}
	if err := l.c.Close(); err != nil {
		t.Fatal(err)
	}
	if n := wait(); n != 20 || stalled.lost == 0 {
		t.Errorf("%d of 20 pages saw the end, and the stalled reader lost %d events", n, stalled.lost)
	}
}

// BenchmarkWatchedRun times a run of ten steps, each with 100 pieces of reasoning.
func BenchmarkWatchedRun(b *testing.B) {
	step := func(a actions.Action) phonetest.Step {
		return func(_ context.Context, p phone.Prompt) (phone.Reply, error) {
			for range 100 {
				p.OnReasoning("word ")
			}
			return phone.Reply{Action: a}, nil
		}
	}
	var steps []phonetest.Step
	for _, app := range []string{"Shop", "Chat", "Settings", "Shop", "Chat"} {
		steps = append(steps, step(actions.Launch{App: app}), step(actions.Home{}))
	}
	for _, pages := range []int{0, 20} {
		b.Run(fmt.Sprint("pages=", pages), func(b *testing.B) {
			l := newLab(b, phone.Config{}, phonetest.Options{Size: image.Pt(720, 1600)})
			if pages > 0 {
				l.audience(pages)
			}
			for b.Loop() {
				l.script(steps...)
				if result := l.ended(l.begin(Job{}).ID); result.Outcome != phone.Finished {
					b.Fatalf("result = %+v", result)
				}
			}
		})
	}
}
