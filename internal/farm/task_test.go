//go:build unix

package farm_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestQuestionIsAskedAgainAfterARestart(t *testing.T) {
	l := newLab(t)
	a := l.payers("a", 1).start()
	l.submit("restart", "pay 7")
	first := l.question("restart", phone.AskConfirm, "")
	a.kill()
	l.run(0, "7.00 CNY", "status", "restart") // With no worker up.
	a.start()

	second := l.question("restart", phone.AskConfirm, first.ID)
	check(t, a.end(syscall.SIGTERM))
	a.start()
	second = l.question("restart", phone.AskConfirm, second.ID)
	l.run(1, "not open", "approve", "restart", first.ID)
	if l.client.Answer(t.Context(), "restart", first, phone.Answer{Choice: gate.Yes}) == nil {
		t.Error("the workflow took an answer to the old question")
	}
	if l.client.Answer(t.Context(), "restart", second, phone.Answer{Choice: gate.Always}) == nil {
		t.Error(`the workflow took "always"`)
	}
	l.wantPaid(map[int][]string{}, a)
	l.run(0, "answered yes", "approve", "restart", second.ID[:8])
	if r := l.ending("restart", 0).Result; len(r.Irreversible) != 1 || r.Irreversible[0].DecidedBy != farm.Channel {
		t.Errorf("irreversible: %+v", r.Irreversible)
	}
	l.wantPaid(map[int][]string{7: {"a-1"}}, a)
	l.keep("restart")
}

// A frozen worker is one that the farm takes for dead, and that comes back still running the task.
func TestTaskLeavesAFrozenWorkerWhichThenCannotPay(t *testing.T) {
	l := newLab(t)
	a, b := l.payers("a", 1, phonetest.BankPackage), l.payers("b", 1, phonetest.BankPackage)
	frozen := a.atFirstInput(func() { a.signal(syscall.SIGSTOP) })
	a.start()
	l.submit("move", "--move-after", "1s", "pay 7")
	<-frozen
	b.start()
	if r := l.ending("move", 0).Result; r.Device != "b-1" {
		t.Errorf("it ended on %s", r.Device)
	}
	a.signal(syscall.SIGCONT)
	// It gets as far as the payment, unless a busy machine kept it frozen past its other limits.
	l.until("the old run to stop", func() bool {
		return regexp.MustCompile(`task is (held up|interrupted|given back)`).MatchString(a.log())
	})
	l.wantPaid(map[int][]string{7: {"b-1"}}, a, b)
	l.keep("move")
}

func TestTaskThatMayHavePaidNeverMoves(t *testing.T) {
	l := newLab(t)
	a, b := l.payers("a", 1, phonetest.BankPackage), l.payers("b", 1, phonetest.BankPackage)
	a.phones[0].OnInput(func(in phonetest.Input) {
		if in.Page == string(phonetest.PageConfirm) {
			a.kill()
		}
	})
	a.start()
	l.submit("lost", "--move-after", "1s", "--patience", "15s", "pay 7")
	l.until("the payment", func() bool { return len(paid(a)) > 0 })
	b.start()
	r := l.ending("lost", 1).Result
	if !r.Unconfirmed || len(r.Irreversible) != 1 || r.Irreversible[0].Status != phone.StatusUnknown {
		t.Errorf("the result does not own up to the payment: %+v", r)
	}
	l.run(1, "7.00 CNY", "status", "lost")
	l.wantPaid(map[int][]string{7: {"a-1"}}, a, b)
}

func TestTaskWhoseJournalIsGoneDoesNotStartAgain(t *testing.T) {
	l := newLab(t)
	a := l.payers("a", 1).start()
	l.submit("gone", "pay 7")
	l.question("gone", phone.AskConfirm, "")
	a.kill()
	check(t, filepath.WalkDir(a.home, func(path string, _ os.DirEntry, err error) error {
		if filepath.Base(path) == "journal.jsonl" {
			return os.Remove(path)
		}
		return err
	}))
	inputs := len(a.phones[0].Inputs())
	a.start()
	r := l.ending("gone", 1).Result
	if !r.Unconfirmed || len(r.Irreversible) != 1 || len(a.phones[0].Inputs()) != inputs {
		t.Errorf("got %+v, and %d more inputs", r, len(a.phones[0].Inputs())-inputs)
	}
}

func TestPhonesComeAndGo(t *testing.T) {
	l := newLab(t)
	l.run(1, "start `phonefarm worker`", "submit", "look")
	a := l.payers("a", 1, phonetest.BankPackage)
	unplugged := a.atFirstInput(a.phones[0].Disconnect)
	a.start()
	l.run(1, "no worker offers the phone a-2", "submit", "-d", "a-2", "look")
	l.submit("waits", "-d", "a-2", "look")
	l.submit("moves", "pay 7")
	<-unplugged
	a.plug("a-2")
	l.ending("waits", 0)
	l.ending("moves", 0)
	l.run(0, "a-2", "devices")

	// A task for one phone waits for that one, and goes on from where it was.
	p := a.plug("a-3")
	p.OnInput(func(phonetest.Input) {
		if len(p.Inputs()) == 1 {
			p.Disconnect()
		}
	})
	l.submit("stays", "-d", "a-3", "pay 8")
	l.until("the task to stall", func() bool {
		e, _ := l.client.Status(t.Context(), "stays")
		return e.State == farm.Stalled
	})
	p.Reconnect()
	l.ending("stays", 0)
	l.wantPaid(map[int][]string{7: {"a-2"}, 8: {"a-3"}}, a)

	l.submit("never", "-l", "nowhere", "--patience", "1s", "look")
	l.run(1, "in vain for a phone with the label nowhere", "status", "never", "--wait")
}

func TestWorkerWithABrokenModelGivesTasksBack(t *testing.T) {
	l := newLab(t)
	broken := l.payers("broken", 1).start()
	l.submit("task", "look")
	l.until("the task to be given back", func() bool { return strings.Contains(broken.log(), "given back") })
	l.payers("a", 1).start()
	l.ending("task", 0)
}

func TestOneTaskAtATimeAcrossQueues(t *testing.T) {
	l := newLab(t)
	targets := []string{"--label=any", "--label=a", "--device-id=a-1"}
	for i := range 9 {
		l.submit(fmt.Sprint("t", i), targets[i%3], "look")
	}
	a := l.payers("a", 1).start()
	for i := range 9 {
		l.ending(fmt.Sprint("t", i), 0)
	}
	events := regexp.MustCompile(`task (is|has) \w+`).FindAllString(a.log(), -1)
	if got := strings.Join(events, ","); got+"," != strings.Repeat("task is running,task has ended,", 9) {
		t.Errorf("the phone's tasks overlap: %s", got)
	}
}

func TestDenyAndCancel(t *testing.T) {
	l := newLab(t)
	a := l.payers("a", 1).start()
	l.submit("denied", "pay 7")
	q := l.question("denied", phone.AskConfirm, "")
	l.run(2, "name is taken", "submit", "--id", "denied", "pay 7") // With the only phone busy.
	l.run(2, "not one to answer", "answer", "denied", q.ID, "yes")

	l.submit("queued", "pay 8")
	l.run(0, "being stopped", "cancel", "queued")
	l.ending("queued", 3)

	l.run(0, "answered no", "deny", "denied", q.ID, "--note", "too dear")
	if r := l.ending("denied", 3).Result; r.Outcome != phone.Refused || r.Message != "left it" {
		t.Errorf("denied: %s, %s", r.Outcome, r.Message)
	}
	l.run(0, "already ended", "cancel", "denied")

	l.submit("cancel", "pay 9")
	l.question("cancel", phone.AskConfirm, "")
	l.run(0, "being stopped", "cancel", "cancel")
	if r := l.ending("cancel", 3).Result; r.Outcome != phone.Stopped || r.Unconfirmed || len(r.Irreversible) > 0 {
		t.Errorf("cancelled: %+v", r)
	}
	l.keep("cancel")
	l.run(4, "steps", "submit", "--wait", "--max-steps", "1", "pay 10")
	l.run(2, "none of that name", "status", "nothing")
	l.wantPaid(map[int][]string{}, a)
}

func TestSchedule(t *testing.T) {
	l := newLab(t)
	l.payers("a", 1).start()
	l.run(2, "--cron", "schedule", "--allow-absent", "--name", "bad", "--cron", "often", "look")
	l.run(0, "often", "schedule", "--allow-absent", "--name", "often", "--cron", "@every 2s", "look")
	l.run(2, "name is taken", "schedule", "--allow-absent", "--name", "often", "--cron", "0 2 * * *", "look")
	says := func(pattern string, args ...string) func() bool {
		return func() bool { _, out, _ := l.try("", args...); return regexp.MustCompile(pattern).MatchString(out) }
	}
	l.until("a scheduled run", says(`often-\S+ +finished`, "status", "--all"))
	l.until("the schedule to be listed", says(`often +@every 2s +UTC`, "schedule", "list"))
	l.run(0, "deleted", "schedule", "delete", "often")
	l.until("the schedule to go", says(`^\[\]`, "schedule", "list", "--json"))
}

// BenchmarkDispatch times a task whose model finishes at once, from submitting
// it to having its result. run-ms/op is the part that the run itself took.
func BenchmarkDispatch(b *testing.B) {
	l := labOn(b, sharedServer(b))
	l.payers("a", 1).start()
	n, inRuns := 0, 0.0
	for b.Loop() {
		n++
		id := fmt.Sprint("t", n)
		check(b, l.client.Submit(b.Context(), id, farm.Task{Terms: farm.Terms{Version: farm.Version}, Text: "look"}))
		var r farm.Result
		err := l.client.GetWorkflow(b.Context(), id, "").Get(b.Context(), &r)
		if err != nil || r.Outcome != phone.Finished {
			b.Fatal(r.Message, err)
		}
		inRuns += r.Elapsed.Seconds() * 1000
	}
	h := l.history("t1")
	b.ReportMetric(inRuns/float64(n), "run-ms/op")
	b.ReportMetric(float64(len(h.GetEvents())), "events/op")
	b.ReportMetric(float64(h.Size()), "history-B/op")
}
