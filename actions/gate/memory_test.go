package gate

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
)

// run takes actions through the gate as a session does, storing the memory as
// JSON between them.
type run struct {
	*testing.T
	policy Policy
	mem    Memory
}

// step expects a verdict, perhaps with what lifted it, and answers any question.
func (r *run) step(want string, answer Choice, screen string, action actions.Action, cs ...func(*Evidence)) Decision {
	r.Helper()
	a, ev := evidence(screen, action, cs...)
	d := r.policy.Judge(a, ev, r.mem)
	if got := strings.TrimSpace(string(d.Verdict) + " " + d.LiftedBy); got != want {
		r.Fatalf("%v on %s: got %q by %s, want %q", a, screen, got, d.Rule, want)
	}
	before, next := r.stored(), r.mem
	if d.Verdict == Ask {
		next = next.Answered(a, ev, d, answer)
	}
	approved := d.Verdict == Ask && (answer == Yes || answer == Always)
	if d.Verdict.lenient() || approved {
		next = next.Sent(a, ev, d)
	}
	if r.stored() != before {
		r.Fatal("the earlier memory was changed")
	}
	data, _ := json.Marshal(next)
	r.mem = Memory{}
	if err := json.Unmarshal(data, &r.mem); err != nil {
		r.Fatal(err)
	}
	return d
}

func (r *run) stored() string {
	data, _ := json.Marshal(r.mem)
	return string(data)
}

const covered = "allow earlier_answer"

func inApp(pkg string) func(*Evidence) { return func(ev *Evidence) { ev.Screen.Package = pkg } }

func TestQuota(t *testing.T) {
	r := run{T: t, policy: Policy{MaxIrreversible: new(2), Yes: true}}
	r.step("allow yes", "", "[Send]", nil)
	r.step("allow yes", "", "<*Password>", nil)
	r.step("allow yes", "", "[Delete]", nil)
	r.mem = r.mem.Resumed()
	if d := r.step("block", "", "[Send]", nil); !strings.Contains(d.Reason, "--max-irreversible") {
		t.Errorf("the reason is %q", d.Reason)
	}
	r.step("allow", "", "[Next]", nil)
}

func TestRefusalsComeBack(t *testing.T) {
	const basket = "[Continue] | (Help)"
	r := run{T: t}
	r.step("ask", No, basket, actions.Tap{At: row0, Message: "spends 25"})
	r.mem, r.policy = r.mem.Resumed(), Policy{Yes: true, Rules: []Rule{{Label: []string{"continue"}, Verdict: Allow}}}
	for _, again := range []actions.Action{
		actions.Tap{At: row0},
		actions.Tap{At: actions.Point{X: 520, Y: row0.Y + 10}, Message: "only looks"},
		actions.Tap{At: actions.Point{X: 500, Y: row0.Y - 31}}, // Just outside it.
		actions.LongPress{At: row0},
		actions.Swipe{From: row0, To: row0},
	} {
		if d := r.step("ask", No, basket, again); d.CanAlways || d.Risk != Irreversible {
			t.Errorf("%v: %+v", again, d)
		}
	}
	r.step("allow", "", basket, actions.Tap{At: row1})
	r.step("allow", "", basket, actions.Swipe{From: row0, To: actions.Point{X: 500, Y: 900}})
	r.step("allow", "", basket, nil, inApp("com.example.other"))
	r.step("ask", Yes, basket, nil)
	r.step("allow", "", basket, nil)
}

func TestARefusedDeedIsNotDoneAnotherWay(t *testing.T) {
	r := run{T: t}
	r.step("ask", No, "<hi> | [Send]", nil)
	r.step("ask", No, "Total $5 | [Pay now]", nil)
	r.policy.Yes = true
	r.step("ask", No, "<Message>", actions.Type{Text: "hi", Submit: true})
	r.step("ask", No, "Total $5 | [Confirm payment]", nil, inApp("com.example.wallet"))
	r.step("allow", "", "<Message>", actions.Type{Text: "hi"})
	r.step("allow yes", "", "[Delete]", nil)
}

func TestDoubtNeedsAPersonForEver(t *testing.T) {
	r := run{T: t, policy: Policy{Yes: true}}
	r.mem = r.mem.Doubt(r.step("allow yes", "", "Total $5 | [Pay now]", nil))
	r.step("ask", Yes, "Total $5 | [Pay now]", nil)
	r.step("ask", Yes, "Total $6 | [Pay now]", nil)
}

func TestAlways(t *testing.T) {
	r := run{T: t}
	lines := r.step("ask", Always, "[Send]", nil).PolicyLines()
	r.step("allow always", "", "[发送]", nil)
	r.step("ask", Yes, "[Send]", nil, inApp("com.example.other"))
	r.step("ask", Always, "[Pay now]", nil)
	r.step("ask", Always, "[Pay now]", nil)
	r.step("ask", Always, "[Go]", actions.Tap{At: row0, Message: "shares a location"})
	r.step("ask", Yes, "[Go]", actions.Tap{At: row0, Message: "this spends 25.00"})
	r.mem = r.mem.Resumed()
	r.step("ask", Yes, "[Send]", nil)

	r = run{T: t, policy: mustParse(t, lines)}
	r.step("allow", "", "[Send]", nil)
	r.step("ask", No, "[Post]", nil)
}

func TestUnknownScreens(t *testing.T) {
	elsewhere := func(ev *Evidence) { ev.Screen.Activity = "Other" }
	r := run{T: t}
	r.step("ask", Yes, "[x]", nil, noTree)
	r.step(covered, "", "[x]", nil, noTree)
	r.step(covered, "", "[x]", nil, noTree, elsewhere)
	r.step("ask", No, "[x]", nil, noTree, inApp("com.example.other"))
	r.step("ask", Yes, "[x]", nil, noTree, inCashier)
	r.step(covered, "", "<x>", nil, noTree, withKeyboard(imeSearch))
	r.step(covered, "", "[x]", nil, noTree)
	r.step(covered, "", "<x>", nil, noTree)
	r.step("ask", Yes, "[x]", nil, noTree)
	r.step(covered, "", "[x]", nil, noTree)

	r = run{T: t}
	r.step("ask", No, "[x]", nil, noTree)
	r.step("ask", Yes, "[x]", actions.Tap{At: blank}, noTree)
	r.policy.Yes = true
	r.step("ask", Yes, "[x]", actions.Tap{At: blank}, noTree)
}

func TestALoginAsksOnce(t *testing.T) {
	const form = "<ann> | <*Password> | {I agree} | (Sign in)"
	signIn := actions.Tap{At: actions.Point{X: 500, Y: 408}}
	r := run{T: t}
	r.step("ask", Yes, form, actions.Type{Text: "hunter2"})
	r.step("allow", "", form, nil)
	r.step(covered, "", form, signIn)
	r.step(covered, "", "<Verification code>", nil, supplied)
	r.step(covered, "", "<Verification code> | [Verify]", nil)
	r.step("ask", Yes, form, signIn)

	r.step("ask", Yes, form, actions.Type{Text: "hunter2"})
	r.step("allow", "", "[Help]", nil)
	r.step("ask", No, form, signIn)
	r.step("ask", No, form, actions.Type{Text: "hunter2"})
	if strings.Contains(r.stored(), "hunter2") {
		t.Errorf("the memory holds the password: %s", r.stored())
	}
}

func TestATransferAsksTwiceAndCountsOnce(t *testing.T) {
	const review = "Amount $50.00 | [Confirm transfer]"
	const pin = "Amount $50.00 | Enter your payment PIN | <*>"
	r := run{T: t}
	r.step("ask", Yes, review, nil)
	r.step("ask", Yes, pin, nil)
	r.step(covered, "", pin+" | [OK]", nil)
	r.step("ask", Yes, pin+" | [OK]", nil)
	if r.mem.Totals["USD"] != 100 {
		t.Errorf("two payments of 50 came to %v", r.mem.Totals)
	}

	const pad = "Enter PIN to pay $9 | [1] | (2) | (3) | (4) | (5) | (6) | (7) | (8) | (9) | (0)"
	r = run{T: t, policy: Policy{MaxIrreversible: new(1)}}
	if d := r.step("ask", Yes, pad, nil); d.Label != dots {
		t.Errorf("the key is shown as %q", d.Label)
	}
	for range maxPINKeys - 1 {
		r.step(covered, "", pad, nil)
	}
	r.step("block", "", pad, nil)
}

func TestMemoryStaysSmall(t *testing.T) {
	var mem Memory
	for i := range 1000 {
		a, ev := flat("[x]")
		mem = mem.Answered(a, ev, Decision{Verdict: Ask, Label: fmt.Sprint("Delete ", i)}, No)
	}
	if data, _ := json.Marshal(mem); len(data) > 32<<10 {
		t.Errorf("the memory has %d bytes", len(data))
	}
}
