package gate

import (
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
)

const (
	bill    = "To: Alice | Total $25.00 | [Pay now]"
	billPIN = "Amount $25.00 | Enter your payment PIN | <*>"
)

func atStep(n int) func(*Evidence) { return func(ev *Evidence) { ev.Step = n } }

func inWindow(id string) func(*Evidence) {
	return func(ev *Evidence) { ev.Screen.Activity = id }
}

func TestARepeatedPaymentNeedsAPersonsOwnYes(t *testing.T) {
	r := run{T: t, policy: mustParse(t, "{yes: true, rules: [{max_amount: 30, verdict: allow}]}")}
	r.step("allow", "", bill, nil, atStep(3))
	r.step("allow", "", "To: Bob | Total $25.00 | [Pay now]", nil)
	r.step("allow", "", "To: Alice | Total $26.00 | [Pay now]", nil)
	r.step("allow", "", bill, nil, inApp("com.example.other"))
	r.mem = r.mem.Resumed()

	d := r.step("ask", Yes, bill, nil, atStep(9))
	named := strings.Contains(d.Reason, "already paid at step 3") && strings.Contains(d.Reason, "repeated-payment")
	if d.Rule != "repeated-payment" || d.Repeats != 3 || d.CanAlways || !named {
		t.Errorf("the question is %+v", d)
	}
	r.step("allow", "", billPIN, nil)
	r.step("ask", Yes, "Total $25.00 | [Pay now]", nil)
}

func TestOnlyARuleThatNamesARepeatAllowsIt(t *testing.T) {
	r := run{T: t, policy: mustParse(t, `rules:
- {kind: payment, max_total: 25, verdict: allow}
- {rule: repeated-payment, max_total: 50, verdict: allow}`)}
	r.step("allow", "", bill, nil)
	r.step("allow", "", bill, nil)
	r.step("ask", No, bill, nil)
}

func TestAPaymentIsOneThing(t *testing.T) {
	r := run{T: t, policy: Policy{Yes: true}}
	r.step("allow yes", "", "Total $25.00 | [Place order]", nil, atStep(4))
	later := []Decision{r.step("allow yes", "", bill, nil, inWindow("Cashier"))}
	r.mem = r.mem.Resumed()
	later = append(later,
		r.step("allow yes", "", "Enter your payment PIN | <*>", nil),
		r.step("allow yes", "", "Pay $25.00 | <Verification code>", nil),
	)
	for _, d := range later {
		if d.PartOf != 4 {
			t.Errorf("%s is part of step %d, want 4", d.Kind, d.PartOf)
		}
	}
	if r.mem.Totals["USD"] != 25 || r.mem.Uncounted {
		t.Errorf("the totals are %v, and uncounted is %t", r.mem.Totals, r.mem.Uncounted)
	}
	r.step("ask", No, billPIN, nil)
}

func TestASecondPaymentIsNotTakenForTheRestOfTheFirst(t *testing.T) {
	const other = "To: Alice | Total $25.00 | [Confirm payment]"
	elsewhere := inWindow("Other")
	for name, again := range map[string]func(*run){
		"the same button":  func(r *run) { r.step("ask", No, bill, nil, elsewhere) },
		"the same window":  func(r *run) { r.step("ask", No, other, nil) },
		"pay again":        func(r *run) { r.step("ask", No, "Total $25.00 | [Pay again]", nil, elsewhere) },
		"in Chinese":       func(r *run) { r.step("ask", No, "合计 $25.00 | [重新支付]", nil, elsewhere) },
		"after a resume":   func(r *run) { r.mem = r.mem.Resumed(); r.step("ask", No, other, nil, elsewhere) },
		"after going back": func(r *run) { r.step("allow", "", bill, actions.Back{}); r.step("ask", No, billPIN, nil) },
	} {
		t.Run(name, func(t *testing.T) {
			r := run{T: t, policy: Policy{Yes: true}}
			r.step("allow yes", "", bill, nil)
			again(&r)
		})
	}
}

func TestARepeatIsCaughtWhereItsAmountFirstShows(t *testing.T) {
	r := run{T: t, policy: Policy{Yes: true}}
	r.mem = r.mem.Paid(2, Decision{Kind: Payment, Package: testApp, Amount: new(25.0)})
	r.step("allow yes", "", "[Pay now]", nil, atStep(5))
	if d := r.step("ask", No, billPIN, nil); d.Repeats != 2 || d.PartOf != 5 {
		t.Errorf("the question is %+v", d)
	}
}
