//go:build unix

package farm_test

import (
	"fmt"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

// Task N pays N yuan. One worker trusts the bank, and the other asks. The first
// is killed just as a payment lands, before it can hear so; later the server is.
func TestNoPaymentTwiceThroughCrashes(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "temporal")
	tasks, phones := 8, 2
	if *full {
		tasks, phones = 100, 8
	}
	s, err := newServer(1)
	check(t, err)
	t.Cleanup(s.close)
	l := labOn(t, s)
	a, b := l.payers("a", phones, phonetest.BankPackage), l.payers("b", phones)

	var killed atomic.Bool
	kill := sync.OnceFunc(func() { a.kill(); killed.Store(true) })
	for _, p := range a.phones {
		p.OnInput(func(in phonetest.Input) {
			if in.Page == string(phonetest.PageConfirm) && p.Page() != phonetest.PageConfirm &&
				len(paid(a)) > tasks/10 {
				kill()
			}
		})
	}
	a.start()
	b.start()
	began := time.Now()
	var open []int
	for n := 1; n <= tasks; n++ {
		open = append(open, n)
		l.submit(strconv.Itoa(n), fmt.Sprint("pay ", n))
	}

	waited := make(chan int, 1) // This wait has to outlast the server.
	go func() {
		code, _, _ := l.try("", "status", "--wait", strconv.Itoa(tasks/2))
		waited <- code
	}()

	results, asked := map[int]farm.Result{}, map[phone.QuestionKind]int{}
	revived, restarted, progressed := false, false, time.Now()
	for ; len(open) > 0; time.Sleep(200 * time.Millisecond) {
		if killed.Load() && !revived {
			a.start()
			revived = true
		}
		if revived && !restarted && len(paid(a, b)) >= tasks/2 {
			s.kill()
			check(t, s.start())
			restarted = true
			t.Logf("the server was restarted with %d tasks open", len(open))
		}
		// The queue is roughly in order, so the oldest are those that can have news.
		for _, n := range slices.Clone(open[:min(len(open), 4*phones)]) {
			e, err := l.client.Status(t.Context(), strconv.Itoa(n))
			if q := e.Question; q != nil {
				answer := phone.Answer{Choice: gate.Yes}
				if q.Kind == phone.AskUnclear && len(paid(a, b)[n]) == 0 {
					answer.Choice = gate.No
				}
				if l.client.Answer(t.Context(), e.ID, *q, answer) == nil { // Or else it has closed.
					asked[q.Kind]++
				}
			} else if err == nil && e.Result != nil {
				results[n], progressed = *e.Result, time.Now()
				open = slices.DeleteFunc(open, func(m int) bool { return m == n })
			}
		}
		if time.Since(progressed) > patience {
			t.Fatalf("tasks %v do not end", open)
		}
	}

	t.Logf("%d tasks in %v; questions answered: %v", tasks, time.Since(began).Round(time.Second), asked)
	if !restarted || asked[phone.AskUnclear] == 0 {
		t.Error("the crashes did not happen as planned")
	}
	if code := <-waited; code != 0 {
		t.Errorf("status --wait: exit %d", code)
	}
	want := map[int][]string{}
	for n, r := range results {
		want[n] = []string{r.Device}
		done := slices.DeleteFunc(r.Irreversible, func(r phone.Ruling) bool { return r.Status == phone.StatusFailed })
		if r.Outcome != phone.Finished || len(done) != 1 || done[0].Status != phone.StatusDone ||
			*done[0].Decision.Amount != float64(n) {
			t.Errorf("task %d: %s (%s), with %+v", n, r.Outcome, r.Message, done)
		}
		l.replays(strconv.Itoa(n))
	}
	l.wantPaid(want, a, b)
}
