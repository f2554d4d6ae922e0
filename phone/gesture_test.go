package phone_test

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

// operate opens a session on a simulated phone, and returns a func that
// performs one action. The tree has arrived by then, if the phone gives one.
func operate(t *testing.T, opts phonetest.Options) (*phonetest.Phone, func(actions.Action) phone.Step) {
	t.Helper()
	p := phonetest.NewPhone(opts)
	s, err := phone.Open(t.Context(), phone.Config{Device: phonetest.Open(t, p)}, phone.State{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = s.Close(context.Background()) })
	return p, func(a actions.Action) phone.Step {
		t.Helper()
		obs, err := s.Observe(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		_, _ = obs.Tree(t.Context())
		step, err := s.Act(t.Context(), obs, a)
		if err != nil {
			t.Fatal(err)
		}
		return step
	}
}

// runAtOnce runs a subtest on a clock that never waits.
func runAtOnce(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

func TestAScrollFollowsTheFingerAndAPagerTurns(t *testing.T) {
	up := actions.Swipe{From: actions.Point{X: 500, Y: 750}, To: actions.Point{X: 500, Y: 350}}
	for _, opts := range []phonetest.Options{
		{Android: 7}, {Android: 11}, {Android: 14}, {Android: 14, Quirks: []phonetest.Quirk{phonetest.NoTree}},
	} {
		runAtOnce(t, fmt.Sprint(opts.Android, opts.Quirks), func(t *testing.T) {
			opts.Page, opts.Size = phonetest.PageList, image.Pt(180, 400)
			p, act := operate(t, opts)
			row := p.Tree().At(image.Pt(40, 340))
			for len(row.Children) > 0 {
				row = row.Children[0]
			}
			before, _ := p.Find(row.Text)
			act(up)
			after, _ := p.Find(row.Text)
			if moved := before.Y - after.Y; moved < 390 || moved > 500 {
				t.Errorf("the finger moved by 400, and %q by %d", row.Text, moved)
			}

			p.Show(phonetest.PageFeed)
			act(up)
			if _, turned := p.Find("Clip 2"); !turned {
				t.Error("the pager did not turn to its second page")
			}
		})
	}
}

func TestADragMovesAnItem(t *testing.T) {
	for version, want := range map[int]phone.Status{7: phone.StatusFailed, 9: phone.StatusDone, 14: phone.StatusDone} {
		runAtOnce(t, fmt.Sprint(version), func(t *testing.T) {
			p, act := operate(t, phonetest.Options{Android: version, Page: phonetest.PageQueue})
			from, _ := p.Find("Dawn")
			to, _ := p.Find("Dusk")
			step := act(actions.Drag{From: from, To: to})
			if now, _ := p.Find("Dawn"); step.Status != want || (now == to) != (want == phone.StatusDone) {
				t.Errorf("%s: %s The item is at %v, and was dragged to %v.", step.Status, step.Feedback, now, to)
			}
		})
	}
}

func TestAGestureThatMayPressPayIsHeld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, act := operate(t, phonetest.Options{Page: phonetest.PageCheckout})
		pay, _ := p.Find("Pay ¥68.00")
		away := actions.Point{X: pay.X, Y: 500}
		for _, a := range []actions.Action{
			actions.Drag{From: pay, To: away}, actions.Drag{From: away, To: pay},
			actions.Swipe{From: pay, To: away, Duration: 9 * time.Second},
		} {
			if step := act(a); step.Sent || !step.Decision.MovesMoney() {
				t.Errorf("%v: sent is %t, under %+v", a, step.Sent, step.Decision)
			}
		}
	})
}

func TestTypingNeedsAField(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, act := operate(t, phonetest.Options{Page: phonetest.PageChat})
		step := act(actions.Type{Text: "hello"})
		if step.Status != phone.StatusFailed || !strings.Contains(step.Feedback, "tap the field") ||
			len(p.Inputs()) > 0 {
			t.Errorf("%s: %s The phone got %v.", step.Status, step.Feedback, p.Inputs())
		}
	})
}

func TestAFieldThatKeptOldTextIsNotSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, act := operate(t, phonetest.Options{Page: phonetest.PageChat})
		field, _ := p.Find("Message")
		act(actions.Tap{At: field})
		act(actions.Type{Text: "8"})
		if err := p.Type("108"); err != nil {
			t.Fatal(err)
		}
		send, _ := p.Find("Send")
		step := act(actions.Tap{At: send})
		if step.Status != phone.StatusDropped || !strings.Contains(step.Feedback, "type it again") {
			t.Errorf("%s: %s", step.Status, step.Feedback)
		}
	})
}

func TestAnOldPhoneWarnsBeforeASecret(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for version, want := range map[int]int{9: 1, 10: 0} {
			p := phonetest.NewPhone(phonetest.Options{Android: version, Page: phonetest.PagePIN})
			var warnings int
			count := func(e phone.Event) {
				if e.Kind == phone.EventWarning && strings.Contains(e.Text, "logcat") {
					warnings++
				}
			}
			cfg := phone.Config{Device: phonetest.Open(t, p), Secrets: phonetest.DemoSecrets(), OnEvent: count}
			s, err := phone.Open(t.Context(), cfg, phone.State{})
			if err != nil {
				t.Fatal(err)
			}
			for range 2 {
				obs, err := s.Observe(t.Context())
				if err != nil {
					t.Fatal(err)
				}
				_, _ = s.Act(t.Context(), obs,
					actions.Type{Text: "{{secret:pin}}"}) // With nobody to ask, it is refused.
			}
			_, _ = s.Close(t.Context())
			if warnings != want {
				t.Errorf("Android %d: got %d warnings, want %d", version, warnings, want)
			}
		}
	})
}

func TestAGestureLastsAsLongAsTheModelSays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, act := operate(t, phonetest.Options{Page: phonetest.PageQueue})
		from, to := actions.Point{X: 500, Y: 800}, actions.Point{X: 500, Y: 600}
		act(actions.LongPress{At: from, Duration: 3 * time.Second})
		act(actions.Swipe{From: from, To: to, Duration: 2 * time.Second})
		for _, want := range []string{"input swipe 180 640 180 640 3000", "input swipe 180 640 180 480 2000"} {
			if !slices.Contains(p.Commands(), want) {
				t.Errorf("the phone never got %q", want)
			}
		}
	})
}
