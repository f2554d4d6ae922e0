package flow

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
)

func TestARecordingHoldsNoPasswordCodeOrPIN(t *testing.T) {
	var r recorder
	did := func(proposed, recorded actions.Action, v view, d gate.Decision) {
		r.add(proposed, v, phone.Step{Action: actions.Value{Action: recorded},
			Decision: d, Status: phone.StatusDone, Sent: true})
	}
	login := page("Login", field("password", 100, true))
	did(actions.Type{Text: "hunter2"}, actions.Type{Text: "***"}, login, gate.Decision{Kind: gate.Password})
	sms := page("Code", button("", "Your code is 889922", 0), field("code", 100, true))
	did(actions.Tap{At: onButton(0)}, actions.Tap{At: onButton(0)}, sms, gate.Decision{})
	did(actions.Type{Text: "889922"}, actions.Type{Text: "***"}, sms, gate.Decision{Kind: gate.Code})
	pad := page("PIN", button("", "7", 100), button("", "4", 200))
	for _, y := range []int{100, 200, 100} {
		did(actions.Tap{At: onButton(y)}, actions.Tap{At: onButton(y)}, pad, gate.Decision{Risk: gate.Irreversible})
	}
	did(actions.Finish{}, actions.Finish{Message: "The balance is 40"}, page("Home"), gate.Decision{})

	f := r.flow("sign in with the password hunter2", nil)
	var got []string
	for _, s := range f.Steps {
		got = append(got, strings.TrimSpace(s.String()+" "+s.For))
	}
	want := []string{
		`type "{{secret:password}}" on #password`, `tap "Your code is ***"`,
		"ask code", `type "{{secret:code}}" on #code`, "ask", "done",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	for _, leak := range []string{"hunter2", "889922", "balance"} {
		if file := string(f.Marshal()); strings.Contains(file, leak) {
			t.Errorf("%q is in\n%s", leak, file)
		}
	}
	if !slices.Equal(f.Secrets(), []string{"password"}) {
		t.Errorf("it needs the secrets %q", f.Secrets())
	}
}

func TestARecordingKeepsTheModelsWarning(t *testing.T) {
	var r recorder
	v, buy := page("Shop", button("go", "Go", 100)), actions.Tap{At: onButton(100), Message: "this pays"}
	r.add(buy, v, phone.Step{Action: actions.Value{Action: buy}, Status: phone.StatusDone})
	p := player{steps: r.steps}
	if got, err := p.propose(v); got != buy {
		t.Errorf("played %v, %v; want %v", got, err, buy)
	}
}

func TestADragIsPlayedFromWhereItsItemIs(t *testing.T) {
	var r recorder
	drag := actions.Drag{From: actions.Point{X: 950, Y: 120}, To: onButton(500), Duration: 2 * time.Second}
	recorded := page("Queue", button("", "Dawn", 100))
	r.add(drag, recorded, phone.Step{Action: actions.Value{Action: drag}, Status: phone.StatusDone})
	r.steps = append(r.steps, Step{Done: true, Screen: on("Queue")})
	f, err := Parse("f.yaml", r.flow("Sort the queue", nil).Marshal())
	if err != nil {
		t.Fatal(err)
	}
	for y, from := range map[int]actions.Point{100: drag.From, 300: onButton(300)} {
		p, want := player{steps: f.Steps}, drag
		want.From = from
		if got, err := p.propose(page("Queue", button("", "Dawn", y))); got != want {
			t.Errorf("played %v, %v; want %v", got, err, want)
		}
	}
}
