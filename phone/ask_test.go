package phone_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
)

func TestOnlyAYesPays(t *testing.T) {
	type test struct {
		cfg  phone.Config
		want phone.Outcome
	}
	confirm := func(yes bool, err error) phone.Config {
		return phone.Config{Confirm: func(context.Context, phone.Question) (bool, error) { return yes, err }}
	}
	late := humanFunc(func(context.Context, phone.Question) (phone.Answer, error) {
		time.Sleep(phone.DefaultApprovalTimeout + 100*ms)
		return phone.Answer{Choice: gate.Yes}, nil
	})
	panics := func(context.Context, phone.Question) (bool, error) { panic("broken") }
	within(t, map[string]test{
		"yes":           {phone.Config{Human: says(gate.Yes)}, phone.Finished},
		"func says yes": {confirm(true, nil), phone.Finished},
		"no":            {phone.Config{Human: says(gate.No)}, phone.Refused},
		"gibberish":     {phone.Config{Human: says("YES!")}, phone.Refused},
		"stop":          {phone.Config{Human: says(gate.Stop)}, phone.Stopped},
		"nobody":        {phone.Config{}, phone.Refused},
		"func fails":    {confirm(true, errors.New("broken")), phone.Refused},
		"a yes in an error": {phone.Config{Human: humanFunc(func(context.Context, phone.Question) (phone.Answer, error) {
			return phone.Answer{}, &phone.AnsweredError{Answer: phone.Answer{Choice: gate.Yes}}
		})}, phone.Refused},
		"func panics": {phone.Config{Confirm: panics}, phone.Refused},
		"silence":     {phone.Config{Human: absent}, phone.Unanswered},
		"too late":    {phone.Config{Human: late}, phone.Unanswered},
	}, func(t *testing.T, tt test) {
		f := &fakePhone{page: payPage}
		tt.cfg.Device, tt.cfg.Model = f, plays(actions.DoubleTap{At: atButton}, finish)
		result := run(t, tt.cfg, tt.want)
		var want []phone.InputKind
		if tt.want == phone.Finished {
			want = append(want, phone.InputTap) // One tap: two could pay twice.
		}
		wantInputs(t, f, want...)
		refused := len(result.Refused) == 1
		wantRefused := tt.want == phone.Refused || tt.want == phone.Stopped
		if len(result.Irreversible) != len(want) || refused != wantRefused {
			t.Errorf("the result lists %d irreversible and %d refused", len(result.Irreversible), len(result.Refused))
		}
	})
}

func TestTheFirstAnswerWinsAndTheOthersAreTold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var told error
		slow := humanFunc(func(ctx context.Context, _ phone.Question) (phone.Answer, error) {
			<-ctx.Done()
			told = context.Cause(ctx)
			return phone.Answer{Choice: gate.Yes}, nil
		})
		broken := humanFunc(func(context.Context, phone.Question) (phone.Answer, error) {
			return phone.Answer{Choice: gate.Yes}, errors.New("broken")
		})
		quick := says(gate.No)
		quick.during = func(phone.Question) { time.Sleep(time.Minute) }
		f := &fakePhone{page: payPage}
		cfg := phone.Config{Device: f, Model: plays(tapButton, finish), Human: phone.AnyOf(slow, nil, broken, quick)}
		result := run(t, cfg, phone.Refused)
		e, ok := errors.AsType[*phone.AnsweredError](told)
		if !ok || e.Answer.Channel != "test" || result.Refused[0].DecidedBy != "test" {
			t.Errorf("the slow channel was told %v, and the result names %q", told, result.Refused[0].DecidedBy)
		}
		if len(f.sent()) != 0 || len(f.inputs) < 5 {
			t.Errorf("in a minute's wait the phone got %v, want only nudges to stay awake", f.inputs)
		}
	})
}

func TestHooksOnlyTighten(t *testing.T) {
	type test struct {
		page page
		hook func(context.Context, phone.Step) (phone.Objection, error)
		want phone.Status
	}
	objects := func(v gate.Verdict) func(context.Context, phone.Step) (phone.Objection, error) {
		return func(context.Context, phone.Step) (phone.Objection, error) { return phone.Objection{Verdict: v}, nil }
	}
	panics := func(context.Context, phone.Step) (phone.Objection, error) { panic("broken") }
	within(t, map[string]test{
		"no objection": {listPage, objects(""), phone.StatusDone},
		"notify":       {listPage, objects(gate.Notify), phone.StatusDone},
		"countdown":    {listPage, objects(gate.Countdown), phone.StatusDone},
		"ask":          {listPage, objects(gate.Ask), phone.StatusRefused},
		"nonsense":     {listPage, objects("fine"), phone.StatusRefused},
		"allow":        {payPage, objects(gate.Allow), phone.StatusRefused},
		"panic":        {listPage, panics, phone.StatusRefused},
		"hang": {listPage, func(ctx context.Context, _ phone.Step) (phone.Objection, error) {
			<-ctx.Done()
			return phone.Objection{}, nil
		}, phone.StatusRefused},
	}, func(t *testing.T, tt test) {
		after := 0
		f, cfg := &fakePhone{page: tt.page}, phone.Config{}
		cfg.Device, cfg.Before = f, append(cfg.Before, tt.hook)
		cfg.After = append(cfg.After, func(context.Context, phone.Step) { after++ })
		s := open(t, cfg)
		act(t, s, observe(t, s), tapButton, tt.want)
		if after != len(f.sent()) {
			t.Errorf("the after hook ran %d times for %d inputs", after, len(f.sent()))
		}
	})
}

func TestTakeoversSpendNoStepAndHaveLimits(t *testing.T) {
	within(t, map[string]int{"unchanged": 5, "changing": 12}, func(t *testing.T, want int) {
		f, owner := &fakePhone{page: listPage}, says("")
		owner.during = func(q phone.Question) {
			if want == 12 {
				f.show(page{title: q.ID})
			}
		}
		result := run(t, phone.Config{Device: f, Model: plays(actions.TakeOver{}), Human: owner, MaxSteps: 1}, phone.Stuck)
		if len(owner.asked) != want || result.Steps != 0 {
			t.Errorf("%d takeovers and %d steps, want %d and none", len(owner.asked), result.Steps, want)
		}
	})
}

func TestATakeoverWithNobodyEndsTheRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := plays(actions.TakeOver{Message: "solve the puzzle"})
		cfg := phone.Config{Device: &fakePhone{page: listPage}, Model: m, Policy: gate.Policy{Yes: true}}
		if result := run(t, cfg, phone.Unanswered); !strings.Contains(result.Message, "solve the puzzle") {
			t.Errorf("the message %q lacks the request", result.Message)
		}
	})
}

func TestInteractTouchesOnlyWhatIsAllowed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		checkout := page{title: "Checkout", field: "Remark", button: "Pay now"}
		f, owner := &fakePhone{page: checkout, respond: ignoreInput}, says("")
		m := plays(actions.Interact{At: atField, HasPoint: true}, actions.Interact{At: atButton, HasPoint: true}, finish)
		result := run(t, phone.Config{Device: f, Model: m, Human: owner}, phone.Finished)
		if len(owner.asked) != 2 || result.Steps != 1 {
			t.Errorf("%d takeovers and %d steps, want 2 and 1", len(owner.asked), result.Steps)
		}
		wantInputs(t, f, phone.InputTap)
	})
}

func TestAProtectedTakeoverEndsByItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, rec := &fakePhone{page: page{secure: true}}, &recorder{}
		time.AfterFunc(20*time.Second, func() { f.show(listPage) })
		time.AfterFunc(23*time.Second, func() { f.show(paidPage) })
		var countdowns []bool
		onEvent := func(e phone.Event) {
			if e.Kind == phone.EventResuming {
				countdowns = append(countdowns, !e.Until.IsZero())
			}
		}
		cfg := phone.Config{Device: f, Model: plays(tapButton, finish), Human: absent, Recorder: rec, OnEvent: onEvent}
		result := run(t, cfg, phone.Finished)
		diff := cmp.Diff([]bool{true, false, true}, countdowns)
		if diff != "" || result.Elapsed < 28*time.Second || rec.steps()[0].Answer.Channel != "screen" {
			t.Errorf("after %v, countdowns (-want +got):\n%s", result.Elapsed, diff)
		}
	})
}

func TestAPersonsTouchesGoThroughTheDoor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, rec, owner := &fakePhone{page: payPage}, &recorder{}, says("")
		owner.during = func(q phone.Question) {
			obs, err := q.Hands.Look(t.Context())
			if err != nil {
				t.Error(err)
				return
			}
			step, err := q.Hands.Do(t.Context(), obs, tapButton, "console")
			if err != nil || step.Status != phone.StatusDone {
				t.Errorf("Do = %s, %v", step.Status, err)
			}
		}
		cfg := phone.Config{Device: f, Model: plays(actions.TakeOver{}, finish), Human: owner, Recorder: rec}
		result := run(t, cfg, phone.Finished)
		steps := rec.steps()
		if steps[0].By != phone.ByHuman || steps[1].Number != 2 || result.Irreversible[0].DecidedBy != "console" {
			t.Errorf("the record has %+v", steps)
		}
		if _, err := owner.asked[0].Hands.Look(t.Context()); err == nil {
			t.Error("the hands outlived the takeover")
		}
		wantInputs(t, f, phone.InputTap)
	})
}

func TestParseAnswer(t *testing.T) {
	type m = map[string]string
	for text, want := range map[string]*phone.Answer{
		"":                            {},
		" 007 \n":                     {Values: m{"answer": "007"}},
		`{"verified_code": "889922"}`: {Values: m{"verified_code": "889922"}},
		`{"code": 889922}`:            {Values: m{"code": "889922"}},
		`{"choice": "large"}`:         {Values: m{"choice": "large"}},
		`{"choice": "stop"}`:          {Choice: gate.Stop},
		`{"values":{"a":"b"},"secrets":{"pin":"1"},"note":"n"}`: {Values: m{"a": "b"}, Secrets: m{"pin": "1"}, Note: "n"},
		`{"secrets": "hunter2"}`:                                nil,
		`{"code": [1]}`:                                         nil,
		`{"code": hunter2`:                                      nil,
	} {
		got, err := phone.ParseAnswer(text)
		failed, wantFailure := err != nil, want == nil
		differs := want != nil && !cmp.Equal(got, *want)
		leaks := failed && strings.Contains(err.Error(), "hunter2")
		if failed != wantFailure || differs || leaks {
			t.Errorf("ParseAnswer(%q) = %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func FuzzParseAnswer(f *testing.F) {
	f.Add(`{"values":{"a":1},"secrets":{"pin":"1"},"note":"n","x":true}`)
	f.Fuzz(func(t *testing.T, text string) {
		if a, err := phone.ParseAnswer(text); err != nil && !cmp.Equal(a, phone.Answer{}) {
			t.Errorf("an error came with the answer %+v", a)
		}
	})
}
