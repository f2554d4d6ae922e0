package phonetest_test

import (
	"context"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

// slowTap takes its time, and taps where label was when it began. It needs no
// tree. meanwhile, unless nil, is called just before it answers.
func slowTap(p *phonetest.Phone, label string, thinks time.Duration, meanwhile func()) phonetest.Step {
	return func(ctx context.Context, prompt phone.Prompt) (phone.Reply, error) {
		at, _ := p.Find(label)
		time.Sleep(thinks)
		if meanwhile != nil {
			meanwhile()
		}
		return phonetest.Do(actions.Tap{At: at})(ctx, prompt)
	}
}

func TestTapsLandBesideWhatKeepsMoving(t *testing.T) {
	for page, label := range map[phonetest.Page]string{
		phonetest.PageCarousel: "More deals", phonetest.PageBare: "Offers",
		phonetest.PageCountdown: "More deals", phonetest.PageHint: "Search",
	} {
		t.Run(string(page), testenv.OnFakeClock(func(t *testing.T) {
			p := small(phonetest.Options{Page: page})
			tap, questions := slowTap(p, label, 5200*time.Millisecond, nil), 0
			confirm := func(context.Context, phone.Question) (bool, error) {
				questions++
				return true, nil
			}
			run(t, p, phone.Config{Model: phonetest.NewScript(tap, tap, tap, tap), Confirm: confirm}, "see the deals")
			// The first tap on a hint may be dropped, before it is known to rotate.
			if landed := len(p.Inputs()); landed < 3 || questions != 1 {
				t.Errorf("%d of 4 taps landed, after %d questions", landed, questions)
			}
		}))
	}
}

func TestWhatComesUpLateIsNotPaidFor(t *testing.T) {
	for _, tt := range []struct {
		from, to phonetest.Page
		label    string
	}{
		{phonetest.PageLoading, phonetest.PageLoaded, "Confirm"},
		{phonetest.PageCarousel, phonetest.PageCovered, "Offers"},
		{phonetest.PageCarousel, phonetest.PagePaySheet, "More deals"},
	} {
		t.Run(string(tt.to), testenv.OnFakeClock(func(t *testing.T) {
			p := small(phonetest.Options{Page: tt.from})
			tap := slowTap(p, tt.label, 10*time.Second, func() { p.Show(tt.to) })
			run(t, p, phone.Config{Model: phonetest.NewScript(tap)}, "see the deals")
			if inputs := p.Inputs(); len(inputs) > 0 {
				t.Errorf("the phone got %+v, and the apps did %q", inputs, deeds(p))
			}
		}))
	}
}
