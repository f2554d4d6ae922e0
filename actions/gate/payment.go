package gate

import (
	"cmp"
	"math"
	"slices"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate/internal/deed"
	"github.com/phoneagent/phoneagent/internal/say"
)

// repeatedPayment is the rule that asks before a payment is made a second time.
const repeatedPayment = "repeated-payment"

// payment is money that a run has moved, however many inputs that took.
type payment struct {
	Step      int      `json:"step"` // The step of its first input.
	Package   string   `json:"package"`
	Amount    *float64 `json:"amount,omitempty"`
	Currency  string   `json:"currency,omitempty"`
	Recipient string   `json:"recipient,omitempty"`
	Doubt     bool     `json:"doubt,omitempty"` // What came of it was never seen.
}

// paymentInput is one of the inputs that a payment takes.
type paymentInput struct {
	Part   paymentPart `json:"part"`
	Label  string      `json:"label,omitempty"`  // A button's label.
	Window string      `json:"window,omitempty"` // The window that a button is in.
}

// paymentPart is what an input does for its payment. Otherwise than these, it
// is the [Kind] of the credential that it enters.
type paymentPart string

const (
	pressed     paymentPart = "button"
	interrupted paymentPart = "interrupted" // The run stopped here, and was resumed.
)

// maxButtons is how many buttons can lead to one payment: the order, the
// cashier's page and its dialog.
const maxButtons = 3

func paymentOf(step int, d Decision) payment {
	return payment{Step: step, Package: d.Package, Amount: d.Amount, Currency: d.Currency, Recipient: d.Recipient}
}

func paymentInputOf(ev Evidence, d Decision) paymentInput {
	if d.Kind.Secret() {
		return paymentInput{Part: paymentPart(d.Kind)}
	}
	return paymentInput{Part: pressed, Label: d.Label, Window: d.Activity + " " + ev.Screen.Focus}
}

// admits reports whether nothing that was read tells d from p.
func (p payment) admits(d Decision) bool {
	sumsAgree := p.Amount == nil || d.Amount == nil || *p.Amount == *d.Amount
	return sumsAgree && agree(p.Currency, d.Currency) && agree(p.Recipient, d.Recipient)
}

// repeatedBy reports whether d would make p a second time.
func (p payment) repeatedBy(d Decision) bool {
	return p.Package == d.Package && p.Amount != nil && d.Amount != nil && p.admits(d)
}

// continuesPayment reports whether d is a later input of the last payment. Each
// button and each credential comes at most once in a payment, so that a second
// payment is not taken for the rest of the first.
func (m Memory) continuesPayment(r reading, ev Evidence, d Decision) bool {
	if len(m.Paying) == 0 || len(m.Payments) == 0 || !m.lastPayment().admits(d) {
		return false
	}
	next := paymentInputOf(ev, d)
	switch {
	case m.continuesPIN(r, d), m.confirmsPIN(r, d):
		return true
	case next.Part != pressed:
		return !slices.Contains(m.Paying, next)
	case deed.SaysAgain(d.Label):
		return false
	}
	// A button goes on from buttons alone, and must be a new one in a new window.
	rulesOut := func(earlier paymentInput) bool {
		return earlier.Part != pressed || earlier.Label == next.Label || earlier.Window == next.Window
	}
	return d.Amount != nil && len(m.Paying) < maxButtons && !slices.ContainsFunc(m.Paying, rulesOut)
}

func (m Memory) lastPayment() payment { return m.Payments[len(m.Payments)-1] }

// paymentsAfter returns m with the payments and totals that hold once a is sent.
func (m Memory) paymentsAfter(a actions.Action, r reading, ev Evidence, d Decision) Memory {
	_, scrolls := a.(actions.Swipe)
	staysOnPage := d.Risk == Write && (scrolls || r.meaning == filling)
	switch {
	case d.MovesMoney():
		return m.pay(r, ev, d)
	case !staysOnPage:
		m.Paying = nil
	}
	return m
}

// pay counts d, as a new payment or as the rest of the last one.
func (m Memory) pay(r reading, ev Evidence, d Decision) Memory {
	input := paymentInputOf(ev, d)
	if !m.continuesPayment(r, ev, d) {
		m.Payments, m.Paying = with(m.Payments, paymentOf(ev.Step, d)), []paymentInput{input}
		return m.spend(d)
	}
	p := m.lastPayment()
	if p.Amount == nil && d.Amount != nil {
		p.Amount = d.Amount
		m = m.spend(d)
	}
	p.Currency, p.Recipient = cmp.Or(p.Currency, d.Currency), cmp.Or(p.Recipient, d.Recipient)
	m.Payments = append(slices.Clone(m.Payments[:len(m.Payments)-1]), p)
	m.Paying = with(m.Paying, input)
	return m
}

// Paid remembers a payment from a record of the run, so that it is not repeated.
// It counts nothing, and ignores what moved no money or is remembered already.
func (m Memory) Paid(step int, d Decision) Memory {
	remembered := len(m.Payments) > 0 && m.lastPayment().Step >= cmp.Or(d.PartOf, step)
	if d.MovesMoney() && !remembered {
		m.Payments = with(m.Payments, paymentOf(step, d))
	}
	return m
}

// doubtPayment notes that the last payment, if d was part of it, may not have been made.
func (m Memory) doubtPayment(d Decision) Memory {
	if d.MovesMoney() && len(m.Payments) > 0 && m.lastPayment().admits(d) {
		m.Payments = slices.Clone(m.Payments)
		m.Payments[len(m.Payments)-1].Doubt = true
	}
	return m
}

func (m Memory) spend(d Decision) Memory {
	if d.Amount == nil {
		m.Uncounted = true
	} else {
		m.Totals = withKey(m.Totals, d.Currency, round(m.Totals[d.Currency]+*d.Amount))
	}
	return m
}

// totalWith returns what the run will have moved in d's currency, once d is sent.
func (m Memory) totalWith(r reading, ev Evidence, d Decision) (total float64) {
	m = m.pay(r, ev, d)
	if m.Uncounted {
		return math.Inf(1)
	}
	for currency, sum := range m.Totals {
		if agree(currency, d.Currency) {
			total += sum
		}
	}
	return round(total)
}

// placePayment finds the payment that the action goes on with, or repeats.
func (t *trial) placePayment() {
	if !t.d.MovesMoney() {
		return
	}
	earlier := t.mem.Payments
	if t.mem.continuesPayment(t.reading, t.ev, t.d) {
		last := t.mem.lastPayment()
		t.d.PartOf = last.Step
		if last.Amount != nil {
			return // It was checked for a repeat when its amount was first read.
		}
		earlier = earlier[:len(earlier)-1]
	}
	for _, p := range slices.Backward(earlier) {
		if p.repeatedBy(t.d) {
			t.repeat, t.d.Repeats = &p, p.Step
			return
		}
	}
}

// explainRepeat adds to a question when the payment was first made. If that is
// the only cause for asking, it also says how a policy can allow it.
func (t *trial) explainRepeat(onlyCause bool) {
	paid := say.Textf(sayPaid, t.repeat.Step)
	if t.repeat.Doubt {
		paid = say.Textf(sayMaybePaid, t.repeat.Step)
	}
	if onlyCause {
		t.askAPerson(repeatedPayment, say.Textf(sayPayAgain, paid))
		return
	}
	t.explain(say.Textf(sayBoth, t.d.Reasons, paid))
}

// agree reports whether two facts are the same, or one of them was not read.
func agree(a, b string) bool { return a == b || a == "" || b == "" }

func sameAmount(a, b *float64) bool {
	if a == nil || b == nil {
		return a == b
	}
	return *a == *b
}

// round keeps 0.1 + 0.2 within a limit of 0.3.
func round(x float64) float64 { return math.Round(x*1e4) / 1e4 }
