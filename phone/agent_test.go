package phone_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

var scroll = actions.Swipe{From: actions.Point{X: 500, Y: 800}, To: actions.Point{X: 500, Y: 300}}

func TestHowARunEnds(t *testing.T) {
	type test struct {
		cfg   phone.Config
		want  phone.Outcome
		steps int
	}
	launch, wait := actions.Launch{App: "Example"}, actions.Wait{Duration: time.Minute}
	within(t, map[string]test{
		"finished":         {phone.Config{Model: plays(launch, tapButton, finish)}, phone.Finished, 3},
		"gave up":          {phone.Config{Model: plays(actions.Finish{Failed: true})}, phone.GaveUp, 1},
		"a long list":      {phone.Config{Model: plays(scroll), MaxSteps: 30}, phone.OutOfSteps, 30},
		"out of time":      {phone.Config{Model: plays(wait), Timeout: 30 * time.Second}, phone.TimedOut, 1},
		"one bad reply":    {phone.Config{Model: plays(nil, nil, finish)}, phone.Finished, 1},
		"only bad replies": {phone.Config{Model: plays(nil)}, phone.Failed, 0},
	}, func(t *testing.T, tt test) {
		tt.cfg.Device = &fakePhone{page: listPage}
		if result := run(t, tt.cfg, tt.want); result.Steps != tt.steps || result.Finished != (tt.want == phone.Finished) {
			t.Errorf("Steps = %d and Finished = %v, want %d steps", result.Steps, result.Finished, tt.steps)
		}
	})
}

func TestTheModelHearsWhatWentWrong(t *testing.T) {
	within(t, map[string]actions.Action{
		"outside the screen": actions.Tap{At: actions.Point{X: 1200, Y: 10}},
		"Nonesuch":           actions.Launch{App: "Nonesuch"},
		"nor any other":      actions.Type{Text: "{{secret:PIN}}"},
		"no call":            nil,
	}, func(t *testing.T, a actions.Action) {
		f, m := &fakePhone{page: listPage}, plays(a, finish)
		run(t, phone.Config{Device: f, Model: m}, phone.Finished)
		_, caseName, _ := strings.Cut(t.Name(), "/")
		if want := strings.ReplaceAll(caseName, "_", " "); !strings.Contains(m.heard(1), want) {
			t.Errorf("the model heard %q, want %q in it", m.heard(1), want)
		}
		wantInputs(t, f)
	})
}

func TestTextThatDidNotArriveHoldsBackAFinish(t *testing.T) {
	within(t, map[string]bool{"lost": true, "arrived": false}, func(t *testing.T, lost bool) {
		m := plays(actions.Type{Text: "你好"}, finish)
		run(t, phone.Config{Device: &fakePhone{page: notePage, loseText: lost}, Model: m}, phone.Finished)
		if told := len(m.prompts) == 3 && strings.Contains(m.heard(2), "not in the field"); told != lost {
			t.Errorf("told = %v after %d prompts", told, len(m.prompts))
		}
	})
}

func TestACycleEarnsAHintAndThenEndsTheRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := plays()
		for range 10 {
			m.actions = append(m.actions, actions.Tap{At: atField}, actions.Type{Text: "tea"})
		}
		f := &fakePhone{page: moving(notePage, caret, 500*ms), respond: func(f *fakePhone, in phone.Input) error {
			p := f.now()
			p.value = in.Text
			f.show(p)
			return nil
		}}
		result := run(t, phone.Config{Device: f, Model: m}, phone.Stuck)
		last := m.prompts[len(m.prompts)-2]
		if result.Steps > 11 || m.prompts[1].Notice != "" || !strings.Contains(last.Notice, "repeating") {
			t.Errorf("stuck after %d steps, with the notice %q", result.Steps, last.Notice)
		}
	})
}

func TestNotesKeepThePage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := plays(actions.Note{Message: "True"}, actions.Back{}, actions.CallAPI{Instruction: "sum up"}, finish)
		result := run(t, phone.Config{Device: &fakePhone{page: listPage}, Model: m}, phone.Finished)
		notedPage := len(result.Notes) == 1 && strings.HasSuffix(result.Notes[0], "Settings | Network | Next")
		if !notedPage || !strings.Contains(m.heard(3), "Network") {
			t.Errorf("the notes are %q, and the model heard %q", result.Notes, m.heard(3))
		}
	})
}

func TestTextViewFallsBackToTheImage(t *testing.T) {
	within(t, map[string]page{"tree": listPage, "none": {title: "Game", noTree: true}}, func(t *testing.T, p page) {
		m := plays(finish)
		run(t, phone.Config{Device: &fakePhone{page: p}, Model: m, Observe: phone.ViewText}, phone.Finished)
		if got := m.prompts[0]; (got.Image != nil) != p.noTree || strings.Contains(got.Elements, "Next") == p.noTree {
			t.Errorf("image %v, elements %q", got.Image != nil, got.Elements)
		}
	})
}

func TestModesThatHoldBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, owner := &fakePhone{page: payPage}, says(gate.Yes)
		cfg := phone.Config{Device: f, Model: plays(actions.TakeOver{}, tapButton), Human: owner, Mode: phone.DryRun}
		if result := run(t, cfg, phone.Previewed); result.Decisions[0].Decision.Verdict != gate.Ask {
			t.Errorf("the dry run shows %+v", result.Decisions)
		}
		f.respond = ignoreInput
		cfg.Mode, cfg.Model, cfg.Policy.Yes = phone.Rehearse, plays(scroll, tapButton), true
		run(t, cfg, phone.Stopped)
		wantInputs(t, f, phone.InputSwipe)
		if len(owner.asked) != 0 {
			t.Errorf("%d questions were asked", len(owner.asked))
		}
	})
}

func TestSetupNeedsTrust(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fakePhone{page: listPage}
		cfg := phone.Config{Device: f, Model: plays(finish), Setup: []phone.Setup{
			{Kind: phone.InputLaunch, Package: fakePackage}, {Kind: phone.InputClearApp, Package: fakePackage},
		}}
		run(t, cfg, phone.Failed)
		cfg.Policy.Trusted = []apps.Trust{{Package: fakePackage, Credentials: true}}
		run(t, cfg, phone.Finished)
		wantInputs(t, f, phone.InputLaunch, phone.InputClearApp)
	})
}

func TestControlsDropTheChosenAction(t *testing.T) {
	type test struct {
		control func(*phone.Agent)
		want    phone.Outcome
	}
	within(t, map[string]test{
		"steer":     {func(a *phone.Agent) { a.Steer("use the other card") }, phone.Finished},
		"take over": {(*phone.Agent).TakeOver, phone.Finished},
		"stop":      {(*phone.Agent).Stop, phone.Stopped},
		"pause": {func(a *phone.Agent) {
			a.Pause()
			time.AfterFunc(time.Hour, a.Continue)
		}, phone.Finished},
	}, func(t *testing.T, tt test) {
		f, m, owner := &fakePhone{page: payPage}, plays(tapButton, finish), says(gate.Yes)
		agent := newAgent(t, phone.Config{Device: f, Model: m, Human: owner})
		owner.during = func(q phone.Question) {
			if q.Kind == phone.AskConfirm {
				tt.control(agent)
			}
		}
		result, err := agent.Run(t.Context(), "pay")
		wantInputs(t, f)
		if err != nil || result.Outcome != tt.want {
			t.Fatalf("the run ended %s, %v; want %s", result.Outcome, err, tt.want)
		}
		steered := m.prompts[len(m.prompts)-1].Instruction != ""
		paused := result.Elapsed > time.Hour
		handed := len(owner.asked) == 2
		for name, happened := range map[string]bool{"steer": steered, "pause": paused, "take_over": handed} {
			if happened != strings.HasSuffix(t.Name(), name) {
				t.Errorf("%s: happened = %v", name, happened)
			}
		}
	})
}

func TestNothingIsSentAfterAStopOrWithoutARecord(t *testing.T) {
	outcomes := map[string]phone.Outcome{"stop": phone.Interrupted, "full disk": phone.Failed}
	within(t, outcomes, func(t *testing.T, want phone.Outcome) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		f, rec := &fakePhone{page: payPage}, &recorder{before: func(r phone.Record) error {
			if r.Kind == phone.RecordIntent && want == phone.Failed {
				return errors.New("no space left on device")
			} else if r.Kind == phone.RecordIntent {
				cancel()
			}
			return nil
		}}
		cfg := phone.Config{Device: f, Model: plays(tapButton), Human: says(gate.Yes), Recorder: rec}
		result, err := newAgent(t, cfg).Run(ctx, "pay")
		wantInputs(t, f)
		counted := len(result.Irreversible) != 0 || result.State.Memory.Irreversible != 0
		if result.Outcome != want || err == nil || counted {
			t.Errorf("the run ended %s, %v, with %v", result.Outcome, err, result.Irreversible)
		}
	})
}

func TestRecordsRebuildTheState(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rec := &recorder{}
		m := plays(actions.Note{}, tapButton, nil, actions.TakeOver{}, actions.Back{}, finish)
		cfg := phone.Config{Device: &fakePhone{page: payPage}, Model: m, Human: says(gate.Yes), Recorder: rec}
		result := run(t, cfg, phone.Finished)
		var rebuilt phone.State
		for _, r := range rec.records {
			var stored phone.Record
			if data, err := json.Marshal(r); err != nil || json.Unmarshal(data, &stored) != nil {
				t.Fatalf("a %s record does not survive JSON: %v", r.Kind, err)
			}
			rebuilt.Apply(stored)
		}
		diff := cmp.Diff(result.State, rebuilt, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(phone.State{}, "Memory"))
		if diff != "" || rebuilt.Memory.Irreversible != 1 {
			t.Errorf("the state differs (-run +rebuilt):\n%s", diff)
		}
	})
}

func TestAnUnclearPaymentIsNeverRepeatedOnItsOwn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fakePhone{page: payPage, respond: func(*fakePhone, phone.Input) error { return errors.New("no reply") }}
		cfg := phone.Config{Device: f, Model: plays(tapButton), Policy: gate.Policy{Yes: true}}
		result := run(t, cfg, phone.Unanswered)
		if len(result.Irreversible) != 1 || result.Irreversible[0].Status != phone.StatusUnknown {
			t.Fatalf("the result lists %+v", result.Irreversible)
		}
		owner := says(gate.No) // It did not happen, and it is not to be tried again.
		cfg.Human, cfg.Model = owner, plays(tapButton, finish)
		result, _ = newAgent(t, cfg).RunFrom(t.Context(), result.State)
		if got := fmt.Sprint(result.Outcome, " ", owner.asked[0].Kind, " ", len(owner.asked)); got != "refused unclear 2" {
			t.Errorf("the resumed run gave %q", got)
		}
		wantInputs(t, f, phone.InputTap)
	})
}

func TestASlowReaderDoesNotHoldUpARun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cfg := phone.Config{Device: &fakePhone{page: listPage}, Model: plays(scroll, scroll, finish)}
		alone := run(t, cfg, phone.Finished).Elapsed
		cfg.Device, cfg.Model = &fakePhone{page: listPage}, plays(scroll, scroll, finish)
		cfg.OnEvent = func(phone.Event) { <-t.Context().Done() }
		if stalled := run(t, cfg, phone.Finished).Elapsed; stalled > alone+time.Second {
			t.Errorf("the run took %v, and %v with no reader", stalled, alone)
		}
	})
}

func TestBadConfigsAreRefused(t *testing.T) {
	f, m := &fakePhone{}, plays()
	for want, cfg := range map[string]phone.Config{
		"Config.Device": {Model: m},
		"Config.Model":  {Device: f},
		"negative":      {Device: f, Model: m, MaxSteps: -1},
		"DryRun":        {Device: f, Model: m, Mode: "dry-run"},
		"PIN is empty":  {Device: f, Model: m, Secrets: map[string]string{"PIN": ""}},
		"bad name":      {Device: f, Model: m, Secrets: map[string]string{"a}}": "x"}},
	} {
		if _, err := phone.New(cfg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q in it", err, want)
		}
	}
	for _, task := range []string{" ", strings.Repeat("x", 16<<10+1)} {
		result, err := newAgent(t, phone.Config{Device: f, Model: m}).Run(t.Context(), task)
		if err == nil || result.Outcome != phone.Failed {
			t.Errorf("a task of %d bytes ended %s", len(task), result.Outcome)
		}
	}
}

func TestSteeringWhileTheModelThinksIsNoFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, m := &fakePhone{page: listPage}, plays(tapButton, finish)
		agent := newAgent(t, phone.Config{Device: f, Model: m})
		m.during = func(n int) {
			if n == 0 {
				agent.Steer("make it a large")
			}
		}
		result, err := agent.Run(t.Context(), "order")
		wantInputs(t, f)
		if result.Outcome != phone.Finished || !m.prompts[1].History[0].Keep {
			t.Errorf("the run ended %s, %v, with %+v", result.Outcome, err, result.State.History)
		}
	})
}

func TestASessionThatHasEndedSendsNothing(t *testing.T) {
	within(t, map[string]phone.Config{
		"stopped":     {Human: says(gate.Stop)},
		"out of time": {Human: says(gate.Yes), Timeout: time.Minute},
	}, func(t *testing.T, cfg phone.Config) {
		f := &fakePhone{page: payPage}
		cfg.Device = f
		s := open(t, cfg)
		obs := observe(t, s)
		time.Sleep(time.Minute)
		if _, err := s.Act(t.Context(), obs, tapButton); !errors.Is(err, phone.ErrEnded) {
			t.Errorf("Act() = %v, want ErrEnded", err)
		}
		f.show(page{asleep: true})
		if _, err := s.Observe(t.Context()); !errors.Is(err, phone.ErrEnded) {
			t.Errorf("Observe() = %v, want ErrEnded", err)
		}
		wantInputs(t, f)
	})
}

// oddPhone is a Device that was written with less care.
type oddPhone struct {
	phone.Device
	size  image.Point
	frame *screenshot.Frame
}

func (o oddPhone) Screen(context.Context, phone.ScreenRequest) (uitree.Screen, error) {
	return uitree.Screen{Size: o.size}, nil
}

func (o oddPhone) Capture(context.Context, phone.CaptureRequest) (phone.Capture, error) {
	return phone.Capture{Frame: o.frame}, nil
}

func (oddPhone) Tree(context.Context) (*uitree.Tree, error) { panic("not written yet") }

func TestSeamsThatMisbehaveStillGiveAResult(t *testing.T) {
	type test struct {
		spoil func(*phone.Config)
		want  phone.Outcome
		sent  int // Irreversible inputs.
	}
	odd := func(size image.Point, frame *screenshot.Frame) func(*phone.Config) {
		return func(c *phone.Config) { c.Device, c.Policy.Yes = oddPhone{c.Device, size, frame}, false }
	}
	frame := screenshot.New(listPage.paint())
	within(t, map[string]test{
		"no size":      {odd(image.Point{}, frame), phone.Failed, 0},
		"no frame":     {odd(fakeSize, nil), phone.Unanswered, 0},
		"another size": {odd(image.Pt(7, 300), frame), phone.Refused, 0},
		"input panics": {func(c *phone.Config) {
			c.Device.(*fakePhone).respond = func(*fakePhone, phone.Input) error { panic("broken") }
		}, phone.Unanswered, 1},
		"model panics": {func(c *phone.Config) {
			c.Model.(*fakeModel).during = func(n int) { _ = []int{0}[n] }
		}, phone.Failed, 1},
		"recorder panics": {func(c *phone.Config) {
			c.Recorder = &recorder{before: func(r phone.Record) error {
				if r.Kind == phone.RecordIntent {
					panic("broken")
				}
				return nil
			}}
		}, phone.Failed, 0},
	}, func(t *testing.T, tt test) {
		f := &fakePhone{page: payPage}
		cfg := phone.Config{Device: f, Model: plays(tapButton, finish), Policy: gate.Policy{Yes: true}}
		tt.spoil(&cfg)
		if result := run(t, cfg, tt.want); len(result.Irreversible) != tt.sent {
			t.Errorf("the result lists %d irreversible inputs, want %d", len(result.Irreversible), tt.sent)
		}
	})
}
