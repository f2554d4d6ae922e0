package phone_test

import (
	"image"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/phone"
)

const ms = time.Millisecond

// within runs each case on a fake clock.
func within[T any](t *testing.T, cases map[string]T, test func(*testing.T, T)) {
	t.Helper()
	for name, tt := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) { test(t, tt) })
		})
	}
}

func moving(p page, area image.Rectangle, tick time.Duration) page {
	p.moves, p.tick = area, tick
	return p
}

var (
	caret = image.Rect(30, 132, 32, 148)
	clock = image.Rect(4, 2, 40, 14)
	video = image.Rect(0, 60, 200, 180)
)

func TestAVideoCostsItsDeadlineOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, phone.Config{Device: &fakePhone{page: moving(listPage, video, 20*ms)}})
		for _, limit := range []time.Duration{4 * time.Second, 500 * ms} {
			start := time.Now()
			if obs := observe(t, s); !obs.Moving || time.Since(start) > limit {
				t.Errorf("Moving = %v after %v, want true within %v", obs.Moving, time.Since(start), limit)
			}
		}
	})
}

func TestProtectedScreens(t *testing.T) {
	within(t, map[string]page{
		"refused": {title: "Balance 1,000", refuses: true},
		"black":   {title: "Balance 1,000", black: true},
		"flagged": {title: "Balance 1,000", secure: true},
	}, func(t *testing.T, p page) {
		f := &fakePhone{page: p}
		s := open(t, phone.Config{Device: f, Human: says("")})
		obs := observe(t, s)
		if _, black := obs.Frame.Blank(obs.Frame.Bounds()); !obs.Protected || !black || obs.Image.Size != fakeSize {
			t.Errorf("Protected = %v, black = %v, size %v", obs.Protected, black, obs.Image.Size)
		}
		if !p.secure && f.captures < 2 {
			t.Error("the capture was not tried once more")
		}
		if tree, err := obs.Tree(t.Context()); tree != nil || err == nil {
			t.Error("the tree was handed out")
		}
		if step := act(t, s, obs, tapButton, phone.StatusHandedOver); step.Spent {
			t.Error("the takeover spent a step")
		}
		wantInputs(t, f)
	})
}

func TestASleepingPhoneIsWokenAndALockedOneHandedOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fakePhone{page: page{title: "12:00", asleep: true, locked: true}}
		m, owner := plays(finish), &person{during: func(phone.Question) { f.show(listPage) }}
		run(t, phone.Config{Device: f, Model: m, Human: owner}, phone.Finished)
		wantInputs(t, f, phone.InputWake)
		if len(owner.asked) != 1 || owner.asked[0].Kind != phone.AskTakeOver || len(m.prompts) != 1 {
			t.Errorf("%d questions and %d prompts, want one takeover and one prompt", len(owner.asked), len(m.prompts))
		}
	})
}

func TestADroppedLinkIsWaitedFor(t *testing.T) {
	type test struct {
		away time.Duration
		want phone.Outcome
	}
	within(t, map[string]test{
		"briefly":  {5 * time.Second, phone.Finished},
		"for good": {time.Minute, phone.Failed},
	}, func(t *testing.T, tt test) {
		f := &fakePhone{page: listPage, respond: func(f *fakePhone, _ phone.Input) error {
			f.setDown(true)
			time.AfterFunc(tt.away, func() { f.setDown(false) })
			return phone.ErrDisconnected
		}}
		run(t, phone.Config{Device: f, Model: plays(tapButton, finish)}, tt.want)
		wantInputs(t, f, phone.InputTap)
	})
}
