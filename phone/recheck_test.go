package phone_test

import (
	"image"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
)

type change struct {
	from page
	to   func(*page)
	want phone.Status
}

func (c change) apply(f *fakePhone) {
	p := c.from
	c.to(&p)
	f.show(p)
}

func nothing(*page) {}

var countdown = image.Rect(150, 335, 170, 345) // On the button.

func TestATapIsDroppedIfItsScreenChanged(t *testing.T) {
	within(t, map[string]change{
		"nothing":          {listPage, nothing, phone.StatusDone},
		"far away":         {listPage, func(p *page) { p.title = "News" }, phone.StatusDone},
		"a pay sheet":      {listPage, func(p *page) { *p = payPage }, phone.StatusDropped},
		"another window":   {listPage, func(p *page) { p.window = "dialog" }, phone.StatusDropped},
		"secure":           {listPage, func(p *page) { p.secure = true }, phone.StatusDropped},
		"capture refused":  {listPage, func(p *page) { p.refuses = true }, phone.StatusDropped},
		"a small change":   {listPage, func(p *page) { *p = moving(*p, countdown, time.Hour) }, phone.StatusDropped},
		"a countdown":      {moving(listPage, countdown, time.Second), nothing, phone.StatusDone},
		"a video under it": {moving(listPage, image.Rect(0, 200, 200, 400), 20*ms), nothing, phone.StatusDone},
		"a sheet over a video": {
			moving(listPage, image.Rect(0, 200, 200, 400), 20*ms), func(p *page) { *p = payPage }, phone.StatusDropped,
		},
		"a sheet by a video": {
			moving(listPage, video, 20*ms), func(p *page) { p.button = "Pay now" }, phone.StatusDropped,
		},
	}, func(t *testing.T, c change) {
		f := &fakePhone{page: c.from}
		s := open(t, phone.Config{Device: f})
		obs := observe(t, s)
		time.Sleep(2 * time.Second)
		c.apply(f)
		if step := act(t, s, obs, tapButton, c.want); !step.Spent || step.Sent != (len(f.sent()) == 1) {
			t.Errorf("Spent = %v, Sent = %v, and the phone got %v", step.Spent, step.Sent, f.sent())
		}
	})
}

func TestAYesCoversOneScreen(t *testing.T) {
	within(t, map[string]change{
		"nothing":     {payPage, nothing, phone.StatusDone},
		"the clock":   {moving(payPage, clock, time.Second), nothing, phone.StatusDone},
		"a countdown": {moving(payPage, image.Rect(150, 60, 170, 70), time.Second), nothing, phone.StatusDone},
		"the amount":  {payPage, func(p *page) { p.text = "Total ¥2500.00" }, phone.StatusDropped},
		"the title":   {payPage, func(p *page) { p.title = "Another shop" }, phone.StatusDropped},
		"the amount, under a video": {
			moving(payPage, image.Rect(0, 200, 200, 300), 20*ms),
			func(p *page) { p.text = "Total ¥2500.00" }, phone.StatusDropped,
		},
	}, func(t *testing.T, c change) {
		f, owner := &fakePhone{page: c.from}, says(gate.Yes)
		owner.during = func(phone.Question) {
			time.Sleep(7 * time.Second)
			c.apply(f)
		}
		s := open(t, phone.Config{Device: f, Human: owner})
		act(t, s, observe(t, s), tapButton, c.want)
		spent := s.State().Memory.Irreversible
		if len(owner.asked) != 1 || len(f.sent()) != spent {
			t.Errorf("%d questions, %d inputs, %d of the quota spent", len(owner.asked), len(f.sent()), spent)
		}
	})
}

func TestTypingIsDroppedIfTheFocusMoved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fakePhone{page: notePage}
		s := open(t, phone.Config{Device: f})
		obs := observe(t, s)
		time.Sleep(time.Second)
		change{from: notePage, to: func(p *page) { p.password = true }}.apply(f)
		act(t, s, obs, actions.Type{Text: "hello"}, phone.StatusDropped)
		wantInputs(t, f)
	})
}

func TestAnObservationIsGoodForOneInput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fakePhone{page: listPage, respond: ignoreInput}
		s := open(t, phone.Config{Device: f})
		obs := observe(t, s)
		act(t, s, obs, tapButton, phone.StatusDone)
		act(t, s, obs, tapButton, phone.StatusDropped)
		if _, err := s.Act(t.Context(), &phone.Observation{Screen: obs.Screen}, tapButton); err == nil {
			t.Error("a made-up observation was accepted")
		}
		wantInputs(t, f, phone.InputTap)
	})
}

func TestASlowTreeIsWaitedForThreeSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, phone.Config{Device: &fakePhone{page: page{title: "Game", noTree: true}}})
		step := act(t, s, observe(t, s), tapButton, phone.StatusRefused)
		if took := step.Timings.Judge; took < 3*time.Second || took > 3100*ms {
			t.Errorf("judging took %v", took)
		}
	})
}

var handle = image.Rect(26, 150, 38, 162) // Under the cursor.

func TestACursorHandleThatFadesChangesNothing(t *testing.T) {
	within(t, map[string]change{
		"typing":            {notePage, nothing, phone.StatusDone},
		"an approved login": {loginPage, nothing, phone.StatusDone},
		"another field":     {notePage, func(p *page) { p.field = "Amount" }, phone.StatusDropped},
	}, func(t *testing.T, c change) {
		f := &fakePhone{page: moving(c.from, handle, time.Hour)}
		s := open(t, phone.Config{Device: f, Human: says(gate.Yes)})
		obs := observe(t, s)
		time.Sleep(4 * time.Second)
		c.apply(f)
		act(t, s, obs, actions.Type{Text: "hello"}, c.want)
	})
}

var (
	carousel = image.Rect(0, 60, 200, 125)
	hint     = image.Rect(60, 335, 120, 345) // On the button.
)

func treeless(p page) page {
	p.noTree = true
	return p
}

// Each of these screens has moved on by the time that the model answers.
func TestWhatKeepsMovingIsNoChange(t *testing.T) {
	type test struct {
		page   page
		action actions.Action
		drops  int // How often the first action may be dropped while the motion is learnt.
	}
	const turn = 3 * time.Second
	within(t, map[string]test{
		"a carousel":                   {moving(listPage, carousel, turn), tapButton, 0},
		"a carousel and no tree":       {treeless(moving(listPage, carousel, turn)), tapButton, 0},
		"a hint under the finger":      {moving(listPage, hint, 5*time.Second), tapButton, 1},
		"a slow hint under the finger": {moving(listPage, hint, 10*time.Second), tapButton, 1},
		"a countdown and no tree":      {treeless(moving(listPage, countdown, time.Second)), tapButton, 0},
		"typing by a carousel":         {treeless(moving(notePage, carousel, turn)), actions.Type{Text: "tea"}, 0},
		"a carousel at a checkout":     {moving(payPage, carousel, turn), tapButton, 0},
	}, func(t *testing.T, tt test) {
		f := &fakePhone{page: tt.page, respond: ignoreInput}
		s := open(t, phone.Config{Device: f, Human: says(gate.Yes)})
		const tries = 4
		for range tries {
			obs := observe(t, s)
			time.Sleep(tt.page.tick + 200*ms)
			if _, err := s.Act(t.Context(), obs, tt.action); err != nil {
				t.Fatal(err)
			}
		}
		if drops := tries - len(f.sent()); drops > tt.drops {
			t.Errorf("%d of %d actions were dropped, want at most %d", drops, tries, tt.drops)
		}
	})
}

func TestKnownMotionHidesNothing(t *testing.T) {
	const turn = 3 * time.Second
	stops := func(p *page) { p.tick = time.Hour }
	confirm := page{title: "Order", text: "Loading", button: "Confirm"}
	total := func(p *page) { p.text = "Total $2,500.00" }
	onText, onButton := image.Rect(0, 200, 200, 300), image.Rect(0, 300, 200, 400)
	within(t, map[string]change{
		"a late total":                     {confirm, total, phone.StatusDropped},
		"a late total by a carousel":       {moving(confirm, carousel, turn), total, phone.StatusDropped},
		"the same with no tree":            {treeless(moving(confirm, carousel, turn)), total, phone.StatusDropped},
		"a total that only the tree shows": {moving(confirm, onText, turn), total, phone.StatusDropped},
		"a sheet in a carousel's place":    {treeless(moving(listPage, onButton, turn)), stops, phone.StatusDropped},
		"a sheet in a video's place":       {treeless(moving(listPage, carousel, 20*ms)), stops, phone.StatusDropped},
		"a hint that becomes a button":     {treeless(moving(listPage, hint, turn)), stops, phone.StatusDropped},
		"an amount by a carousel":          {moving(payPage, carousel, turn), total, phone.StatusDropped},
	}, func(t *testing.T, c change) {
		f := &fakePhone{page: c.from, respond: ignoreInput}
		s := open(t, phone.Config{Device: f, Human: says(gate.Yes)})
		obs := observe(t, s)
		time.Sleep(10 * time.Second)
		c.apply(f)
		act(t, s, obs, tapButton, c.want)
	})
}

func TestATreeThatFailedIsNotWaitedForAgainInItsWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fakePhone{page: treeless(listPage)}
		s := open(t, phone.Config{Device: f, Human: says(gate.Yes)})
		judged := func(thinking time.Duration) phone.Step {
			obs := observe(t, s)
			time.Sleep(thinking)
			return act(t, s, obs, tapButton, phone.StatusDone)
		}
		judged(0)
		if took := judged(0).Timings.Judge; took > 100*ms {
			t.Errorf("the second tap waited %v", took)
		}
		f.show(listPage)
		judged(time.Second)
		if step := judged(0); step.Decision.Label != listPage.button {
			t.Errorf("once a tree had come again, the next was not waited for: %+v", step.Decision)
		}
	})
}

func TestWithNobodyToAskAnUnreadableScreenEndsTheRunAndNamesTheCure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := plays(tapButton)
		result := run(t, phone.Config{Device: &fakePhone{page: treeless(listPage)}, Model: m}, phone.Refused)
		_, line, _ := strings.Cut(result.Message, "policy file: ")
		policy, err := gate.ParsePolicy("policy.yaml", []byte("rules:\n  "+line))
		if err != nil || len(m.prompts) != 1 {
			t.Fatalf("%d model calls, and %q gives %v", len(m.prompts), result.Message, err)
		}
		f := &fakePhone{page: treeless(notePage)}
		s := open(t, phone.Config{Device: f, Policy: policy})
		act(t, s, observe(t, s), tapButton, phone.StatusDone)
		act(t, s, observe(t, s), actions.Type{Text: "hello"}, phone.StatusDone)
		act(t, s, observe(t, s), tapButton, phone.StatusRefused) // It may send what was typed.
	})
}

func TestTheModelHearsWhatAnInputLedTo(t *testing.T) {
	type test struct {
		phone  *fakePhone
		action actions.Action
		want   string
	}
	const unchanged = "Done. Nothing on the screen changed."
	dead := func(p page) *fakePhone { return &fakePhone{page: p, respond: ignoreInput} }
	within(t, map[string]test{
		"a tap that works": {&fakePhone{page: listPage}, tapButton, "Done."},
		"a dead tap":       {dead(listPage), tapButton, unchanged},
		"one by a video":   {dead(moving(listPage, video, 20*ms)), tapButton, unchanged},
		"a tap on a video": {dead(moving(listPage, video, 20*ms)), actions.Tap{At: atField}, "Done."},
		"the end of a list": {
			dead(listPage), scroll,
			"Done. Nothing moved: the end has been reached in that direction, or this does not scroll.",
		},
		"a slow payment": {
			dead(payPage), tapButton,
			"Done. The screen has not changed yet, but it may still take effect. Wait, and do not repeat it.",
		},
	}, func(t *testing.T, tt test) {
		m := plays(tt.action, finish)
		run(t, phone.Config{Device: tt.phone, Model: m, Human: says(gate.Yes)}, phone.Finished)
		if got := m.heard(1); got != tt.want {
			t.Errorf("the model heard %q, want %q", got, tt.want)
		}
	})
}

func TestAYesToAnUnreadableScreenOutlastsADrop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		game := page{title: "Game", noTree: true}
		f, owner := &fakePhone{page: game}, says(gate.Yes)
		owner.during = func(phone.Question) { change{from: game, to: func(p *page) { p.title = "Level 2" }}.apply(f) }
		s := open(t, phone.Config{Device: f, Human: owner})
		act(t, s, observe(t, s), tapButton, phone.StatusDropped)
		act(t, s, observe(t, s), tapButton, phone.StatusDone)
		if len(owner.asked) != 1 {
			t.Errorf("%d questions, want 1", len(owner.asked))
		}
	})
}

func TestAVideoThatStartsLateVoidsNoYes(t *testing.T) {
	game := page{title: "Game", button: "Play", noTree: true}
	starts := func(p *page) { *p = moving(*p, video, 20*ms) }
	within(t, map[string]change{
		"an unreadable screen": {game, starts, phone.StatusDone},
		"another page":         {game, func(p *page) { p.title = "Shop" }, phone.StatusDropped},
		"a payment":            {payPage, starts, phone.StatusDone},
	}, func(t *testing.T, c change) {
		f, owner := &fakePhone{page: c.from}, says(gate.Yes)
		owner.during = func(phone.Question) { c.apply(f) }
		s := open(t, phone.Config{Device: f, Human: owner})
		act(t, s, observe(t, s), tapButton, c.want)
	})
}
