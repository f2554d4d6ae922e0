package phonetest_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"testing"
	"testing/synctest"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/internal/sim/adbtest"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

type quirks = []phonetest.Quirk

// tour launches an app, taps, types Chinese, swipes and meets a secure screen.
func tour(t *testing.T, p *phonetest.Phone, c phone.Config) {
	t.Helper()
	var seen []*phone.Observation
	script := phonetest.NewScript(
		phonetest.Do(actions.Launch{App: "Shop"}),
		phonetest.Tap("Search products"),
		phonetest.Do(actions.Type{Text: "绿茶", Submit: true}),
		func(ctx context.Context, prompt phone.Prompt) (phone.Reply, error) {
			if _, ok := p.Find("Results for 绿茶"); !ok {
				return phone.Reply{}, fmt.Errorf("the search was not made: %s", prompt.History[2].Feedback)
			}
			seen = append(seen, prompt.Observation)
			p.Show(phonetest.PageList)
			return phonetest.Do(actions.Wait{Duration: 1})(ctx, prompt)
		},
		phonetest.Do(actions.Swipe{From: actions.Point{X: 500, Y: 850}, To: actions.Point{X: 500, Y: 250}}),
		func(ctx context.Context, prompt phone.Prompt) (phone.Reply, error) {
			if _, ok := p.Find("Library 14"); !ok {
				return phone.Reply{}, errors.New("the list did not scroll")
			}
			p.Show(phonetest.PageStatement) // Where the bank is left.
			p.Show(phonetest.PageList)
			return phonetest.Do(actions.Launch{App: "Test Bank"})(ctx, prompt)
		},
	)
	c.Model = script
	if result := run(t, p, c, "take the tour"); result.Outcome != phone.Finished {
		t.Fatalf("the run ended %s: %s", result.Outcome, result.Message)
	}
	prompts := script.Prompts()
	for i, prompt := range prompts {
		if want := i == len(prompts)-1; prompt.Observation.Protected != want {
			t.Errorf("screen %d, of %s, is protected: %v, want %v", i, prompt.App, !want, want)
		}
	}
	// A green tile shows that the right display was read, with its colours in order.
	frame := seen[0].Frame
	size := frame.Bounds().Size()
	dp := min(float64(size.X)/360, float64(size.Y)/720)
	if c := frame.At(int(38*dp), int(200*dp)).(color.RGBA); c.G < 150 || c.G > 165 || c.R > 80 || c.B < 85 || c.B > 95 {
		t.Errorf("the tea's tile was seen as %v, want #4c9f58", c)
	}
	if c := prompts[len(prompts)-1].Observation.Frame.At(size.X/2, size.Y/2); c != (color.RGBA{A: 0xff}) {
		t.Errorf("the statement was seen as %v, want black", c)
	}
	if p.Keyboard() != phonetest.UserKeyboard {
		t.Errorf("the keyboard is left as %s", p.Keyboard())
	}
}

func TestProfiles(t *testing.T) {
	for name, options := range map[string]phonetest.Options{
		"Android 7":                   {Android: 7},
		"Android 9, RGB 565":          {Android: 9, Quirks: quirks{phonetest.RGB565}},
		"Android 11, RGBX, stale ANR": {Android: 11, Quirks: quirks{phonetest.RGBX, phonetest.StaleANR}},
		"Android 13, BGRA, not UTF-8": {Android: 13, Quirks: quirks{phonetest.BGRA, phonetest.NotUTF8}},
		"Android 14, caret and clock": {Quirks: quirks{phonetest.Caret, phonetest.Clock}},
		"Android 16, refused capture": {Android: 16, Quirks: quirks{phonetest.RefusesSecure, phonetest.RGB888}},
		"Android 16, Samsung":         {Android: 16, Quirks: quirks{phonetest.HexFlags, phonetest.CapturesSecure}},
		"foldable":                    {Quirks: quirks{phonetest.Foldable}},
		"tablet in landscape":         {Quirks: quirks{phonetest.Landscape}, Size: image.Pt(360, 288)},
		"overridden size":             {Quirks: quirks{phonetest.Resized}},
		"banner, few tools":           {Quirks: quirks{phonetest.Banner, phonetest.FewTools}},
		"work profile":                {Quirks: quirks{phonetest.WorkProfile}},
		"disabled, slow keyboard":     {Quirks: quirks{phonetest.DisabledKeyboard, phonetest.SlowKeyboard}},
		"old keyboard":                {Quirks: quirks{phonetest.OldKeyboard}},
		"asleep, on Wi-Fi":            {Page: phonetest.PageAsleep, Serial: "192.0.2.7:5555"},
	} {
		t.Run(name, testenv.OnFakeClock(func(t *testing.T) {
			tour(t, small(options), phone.Config{})
		}))
	}
}

func TestLockedPhone(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		p := small(phonetest.Options{Page: phonetest.PageLock})
		tour(t, p, phone.Config{TakeOver: func(context.Context, phone.Question) (phone.Answer, error) {
			if len(p.Inputs()) > 0 {
				t.Errorf("a locked phone got %v", p.Inputs())
			}
			return phone.Answer{}, p.Tap("Unlock")
		}})
	})
}

func TestThroughARealServer(t *testing.T) {
	t.Parallel()
	p := small(phonetest.Options{})
	addr, serials := adbtest.Start(t, p)
	device, err := android.Open(t.Context(), android.Options{Server: addr, ID: serials[0], Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = device.Close() }()
	tour(t, p, phone.Config{Device: device})
}
