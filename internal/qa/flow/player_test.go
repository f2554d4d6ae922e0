package flow

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
)

func on(activity string) Screen { return Screen{App: "app", Activity: "." + activity} }

func tap(label, activity string) Step { return Step{Tap: &Target{Text: label}, Screen: on(activity)} }

func payment() *player {
	pay := tap("Pay", "Confirm")
	pay.Irreversible = true
	return &player{patience: 3 * time.Second, steps: []Step{
		tap("Transfer", "Home"),
		{Type: new("25"), On: &Target{ID: "amount"}, Screen: on("Form")},
		tap("Next", "Form"),
		pay,
		tap("Close", "Receipt"),
		{Done: true, Screen: on("Home")},
	}}
}

func TestAStepWaitsForItsScreenAndThenGivesWay(t *testing.T) {
	p := payment()
	var waited time.Duration
	for waits := 0; ; waits++ {
		a, err := p.propose(page("Splash"))
		if err != nil {
			if waited != p.patience || waits > 3 {
				t.Errorf("gave way after %d waits of %v in all", waits, waited)
			}
			return
		}
		waited += a.(actions.Wait).Duration
	}
}

func TestAWaitThatTheRunDrewOutCountsInFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, r, splash := payment(), recorder{}, page("Splash")
		did := func(a actions.Action) *Step {
			return r.add(a, splash, phone.Step{Action: actions.Value{Action: a}, Status: phone.StatusDone})
		}
		wait, _ := p.propose(splash)
		did(wait)
		time.Sleep(20 * time.Second)
		if a, err := p.propose(splash); err == nil {
			t.Errorf("it went on with %v", a)
		}
		if got := did(actions.Back{}).Wait; got != 20*time.Second {
			t.Errorf("it recorded a wait of %v", got)
		}
	})
}

func TestWhereAFlowGoesOnAfterTheModel(t *testing.T) {
	form := page("Form", field("amount", 100, true), button("", "Next", 200))
	confirm := page("Confirm", button("", "Pay", 300))
	receipt := page("Receipt", button("", "Close", 400))
	irreversible := func(s Step) Step { s.Irreversible = true; return s }
	for _, tt := range []struct {
		name string
		at   int
		made Step
		then view
		want actions.Action // Nil means that the model has to go on.
	}{
		{"it closed a pop-up", 3, tap("Not now", "Confirm"), confirm, actions.Tap{At: onButton(300)}},
		{"it found a renamed button", 0, tap("Send money", "Home"), form, actions.Type{Text: "25"}},
		{"it made the step itself", 1, payment().steps[1], form, actions.Tap{At: onButton(200)}},
		{"it went past a page", 0, Step{Key: "back", Screen: on("Ad")}, confirm, actions.Tap{At: onButton(300)}},
		{"the amount is still to be typed", 1, tap("Help", "Form"),
			page("Form", field("amount", 100, false), button("", "Next", 200)), nil},
		{"the payment was never made", 3, tap("Cancel", "Confirm"), receipt, nil},
		{"it paid, by a renamed button", 3, irreversible(tap("Confirm", "Confirm")),
			receipt, actions.Tap{At: onButton(400)}},
		{"it paid, and the button is still there", 3, irreversible(tap("Confirm", "Confirm")), confirm, nil},
		{"it paid by a short cut", 0, irreversible(tap("Pay again", "Home")), confirm, nil},
		{"only it can say that the task is done", 4, tap("Home", "Receipt"), page("Home"), nil},
	} {
		t.Run(tt.name, func(t *testing.T) {
			p := payment()
			p.next, p.waited = tt.at, waits{asked: p.patience}
			p.led(tt.made)
			var got actions.Action
			if !p.over() {
				if a, err := p.propose(tt.then); err == nil {
					got = a
				}
			}
			if got != tt.want {
				t.Errorf("proposed %v, want %v", got, tt.want)
			}
		})
	}
}

func TestAnOptionalStepIsPlayedOnlyIfItFits(t *testing.T) {
	allow := tap("Allow", "Dialog")
	allow.Optional = true
	for want, v := range map[int]view{
		100: page("Dialog", button("", "Allow", 100)),
		200: page("Home", button("", "Transfer", 200)),
	} {
		p := payment()
		p.steps = append([]Step{allow}, p.steps...)
		if got, err := p.propose(v); got != (actions.Tap{At: onButton(want)}) {
			t.Errorf("on %s: proposed %v, %v", v.screen.Activity, got, err)
		}
	}
}

func TestOnlyADroppedStepIsProposedAgain(t *testing.T) {
	for status, wantAgain := range map[phone.Status]bool{
		phone.StatusDropped: true, phone.StatusDone: false, phone.StatusUnknown: false,
		phone.StatusRefused: false, phone.StatusFailed: false,
	} {
		p := payment()
		p.next = 3
		p.played(phone.Step{Status: status})
		a, _ := p.propose(page("Confirm", button("", "Pay", 300)))
		if _, again := a.(actions.Tap); again != wantAgain {
			t.Errorf("after %s it proposed %v", status, a)
		}
	}
}
