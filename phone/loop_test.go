package phone_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
)

// modelFunc answers each prompt with what it returns.
type modelFunc func(phone.Prompt) phone.Reply

func (f modelFunc) Next(_ context.Context, p phone.Prompt) (phone.Reply, error) {
	reply := f(p)
	reply.Usage.Calls = 1
	return reply, nil
}

var shortWait = actions.Wait{Duration: 2 * time.Second}

func TestWaitsAreDrawnOutOnlyToSaveModelCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		elapsed := func(free bool) time.Duration {
			m := plays(shortWait, shortWait, shortWait, finish)
			m.free = free
			return run(t, phone.Config{Device: &fakePhone{page: listPage}, Model: m}, phone.Finished).Elapsed
		}
		if free, costly := elapsed(true), elapsed(false); free > 12*time.Second || costly < 20*time.Second {
			t.Errorf("6 s of Waits took %v with no model call, and %v with one each", free, costly)
		}
	})
}

func TestALongWaitCostsFewCallsAndNoScolding(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const download = 3 * time.Minute
		f, calls, began := &fakePhone{page: listPage}, 0, time.Now()
		time.AfterFunc(download, func() { f.show(paidPage) })
		run(t, phone.Config{Device: f, Model: modelFunc(func(p phone.Prompt) phone.Reply {
			calls++
			if p.Notice != "" {
				t.Errorf("the model was told %q", p.Notice)
			}
			if time.Since(began) > download {
				return phone.Reply{Action: finish}
			}
			return phone.Reply{Action: shortWait}
		})}, phone.Finished)
		if late := time.Since(began) - download; calls > 9 || late > 4*time.Second {
			t.Errorf("it took %d calls, and ended %v after the change", calls, late)
		}
	})
}

func TestWaitingEndsInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := plays(shortWait)
		result := run(t, phone.Config{Device: &fakePhone{page: listPage}, Model: m, Lang: "en"}, phone.Stuck)
		last := m.prompts[len(m.prompts)-1]
		if result.Elapsed < 5*time.Minute || result.Elapsed > 7*time.Minute || !strings.Contains(last.Notice, "not wait") {
			t.Errorf("it ended after %v, and last told the model %q", result.Elapsed, last.Notice)
		}
	})
}

// checkedModel finds a task complete once it has been asked that many times before.
type checkedModel struct {
	*fakeModel
	doubts   int
	err      error
	requests []phone.VerifyRequest
}

func (m *checkedModel) Verify(_ context.Context, req phone.VerifyRequest) (phone.Verification, error) {
	m.requests = append(m.requests, req)
	return phone.Verification{Complete: len(m.requests) > m.doubts, Reason: "this is a shop"}, m.err
}

func TestVerify(t *testing.T) {
	type test struct {
		model    checkedModel
		want     phone.Outcome
		verified bool
		checks   int
	}
	within(t, map[string]test{
		"complete":        {checkedModel{}, phone.Finished, true, 1},
		"sent back twice": {checkedModel{doubts: 2}, phone.Finished, true, 3},
		"never complete":  {checkedModel{doubts: 9}, phone.GaveUp, false, 3},
		"no check":        {checkedModel{err: errors.New("busy")}, phone.Finished, false, 1},
	}, func(t *testing.T, tt test) {
		m := &tt.model
		m.fakeModel = plays(tapButton, finish)
		m.reasoning = []string{"my own thought"}
		result := run(t, phone.Config{Device: &fakePhone{page: listPage}, Model: m, Verify: true}, tt.want)
		if result.Verified == nil || *result.Verified != tt.verified || len(m.requests) != tt.checks {
			t.Fatalf("Verified is %v after %d checks", result.Verified, len(m.requests))
		}
		req := m.requests[0]
		if done := strings.Join(req.Done, "\n"); len(req.Done) != 2 || req.Image == nil || strings.Contains(done, "thought") {
			t.Errorf("the check was given %+v", req)
		}
		if tt.checks > 1 && !strings.Contains(m.heard(2), "this is a shop") {
			t.Errorf("the model heard %q", m.heard(2))
		}
	})
}

func TestTheCheckOfAFollowUpKnowsTheEarlierTask(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := &checkedModel{fakeModel: plays(finish)}
		agent := newAgent(t, phone.Config{Device: &fakePhone{page: listPage}, Model: m, Verify: true})
		from := phone.State{Task: "carry on", Earlier: []phone.Exchange{{Task: "turn on Bluetooth"}}}
		if _, err := agent.RunFrom(t.Context(), from); err != nil || !strings.Contains(m.requests[0].Task, "Bluetooth") {
			t.Errorf("the check was given %+v: %v", m.requests, err)
		}
	})
}

func TestAPlanOutlivesAResumeAndHoldsNoSecret(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var given phone.Plan
		cfg := phone.Config{Device: &fakePhone{page: listPage}, MaxSteps: 1, Secrets: map[string]string{"PW": "hunter2x"}}
		cfg.Model = modelFunc(func(p phone.Prompt) phone.Reply {
			given = p.Plan
			return phone.Reply{Action: tapButton, Plan: "- [x] Open it\n2. [ ] Enter hunter2x\nLeave"}
		})
		state := run(t, cfg, phone.OutOfSteps).State
		cfg.MaxSteps = 2
		if _, err := newAgent(t, cfg).RunFrom(t.Context(), state); err != nil {
			t.Fatal(err)
		}
		if done, total, next := given.Progress(); done != 1 || total != 3 || next != "Enter {{secret:PW}}" {
			t.Errorf("the plan %q is at %d of %d, before %q", given, done, total, next)
		}
	})
}

func TestTypingFollowsATapWithoutACall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fakePhone{page: notePage}
		m := modelFunc(func(p phone.Prompt) phone.Reply {
			if len(p.History) > 0 {
				return phone.Reply{Action: finish}
			}
			return phone.Reply{Action: actions.Tap{At: atField}, Then: actions.Type{Text: "tea"}}
		})
		run(t, phone.Config{Device: f, Model: m}, phone.Finished)
		wantInputs(t, f, phone.InputTap, phone.InputText)
	})
}

// keylessPhone has no key to press.
type keylessPhone struct{ *fakePhone }

func (keylessPhone) CheckKey(string) error { return errors.New("use one of back, home") }

func TestNobodyIsAskedAboutAKeyThatCannotBeSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := plays(actions.Key{Name: "f13"}, finish)
		run(t, phone.Config{Device: keylessPhone{&fakePhone{page: listPage}}, Model: m}, phone.Finished)
		if !strings.Contains(m.heard(1), "back, home") {
			t.Errorf("the model heard %q", m.heard(1))
		}
	})
}

func TestCallAPIWithoutNotesReadsThePage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := plays(actions.CallAPI{Instruction: "sum up"}, finish)
		run(t, phone.Config{Device: &fakePhone{page: listPage}, Model: m}, phone.Finished)
		if !strings.Contains(m.heard(1), "Network") {
			t.Errorf("the model heard %q", m.heard(1))
		}
	})
}
