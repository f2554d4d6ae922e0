package deed

import (
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate/internal/page"
	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
)

// Entry is text that is about to be typed.
type Entry struct {
	Text     string
	Secret   bool // It is a declared secret.
	Supplied bool // It is a code that a person has just given.
	Keypad   bool // It goes in through keys that the app draws.
	Blind    bool // The screen cannot be read.
}

// Type returns the rule for the credential that an entry puts into field f, or nil.
func (p *Page) Type(f *Field, e Entry) *Rule {
	const pinLength, longestCode = 6, 8
	if r := f.Credential(); r != nil {
		return r
	}
	digits := allDigits(e.Text)
	mayBeCode := (digits && len(e.Text) <= longestCode) || e.Secret || e.Keypad || f == nil || f.Bounds.Empty()
	if f.Unnamed() && mayBeCode {
		if r := p.prompted(); r != nil {
			return r
		}
	}
	mayBePIN := e.Blind || (digits && len(e.Text) == pinLength)
	switch {
	case e.Supplied:
		return rules().Implied.Code.rule()
	case isCardNumber(e.Text) && !f.isPayee() && !f.Search():
		return rules().Implied.Card.rule()
	case e.Keypad && e.Secret, InPayment(p.Screen) && f.Unnamed() && mayBePIN:
		return Password()
	}
	return nil
}

// PadKey returns the rule for the credential that a digit of the page's own pad enters, or nil.
func (p *Page) PadKey() *Rule {
	for _, facts := range p.Fields {
		if r := p.Field(facts).Credential(); r != nil && (facts.Focused || len(p.Fields) == 1) {
			return r
		}
	}
	if p.hasField((*Field).isAmount) && !p.asksForPaymentPIN() {
		return nil
	}
	if r := p.prompted(); r != nil {
		return r
	}
	if InPayment(p.Screen) {
		return Password()
	}
	return nil
}

// prompted returns the rule for the password or code that the page asks for,
// where its field has no name or it draws its own.
func (p *Page) prompted() *Rule {
	if len(p.Fields) > 1 && p.hasField(func(f *Field) bool { return f.Password && !f.Focused }) {
		return nil
	}
	for _, s := range p.sentences() {
		if r := credentialIn(s.speech); r != nil && r.Kind != kindCard {
			return r
		}
	}
	return nil
}

func (p *Page) asksForPaymentPIN() bool {
	pin := func(w *words) phrase.List { return w.PaymentPIN }
	return p.hasField(func(f *Field) bool { return anyHas(f.all, pin) }) ||
		slices.ContainsFunc(p.sentences(), func(s sentence) bool { return s.has(pin) })
}

// Pays returns the rule for the payment that entering credential r here completes, or nil.
func (p *Page) Pays(r *Rule) *Rule {
	if r.Kind == kindCard {
		return nil
	}
	aboutMoney := p.readSums().shown && (p.Payee() != "" || p.namedMoneyRule() != nil)
	if aboutMoney || InPayment(p.Screen) || p.asksForPaymentPIN() || p.isSumDue() {
		return p.moneyRule()
	}
	return nil
}

// secretRule returns the rule for handing over the page's password, code or card.
func (p *Page) secretRule() *Rule {
	hasCard := p.hasField(func(f *Field) bool { return f.Secret() && f.Credential().Kind == kindCard })
	if hasCard || p.Pays(Password()) != nil {
		return p.moneyRule()
	}
	return SignIn()
}

// Submit returns the gravest finding for the keyboard's action key in field f,
// which holds typed if that is not empty. The key stands for the page's buttons.
func (p *Page) Submit(f *Field, typed string) Finding {
	if f == nil {
		return Finding{}
	}
	if typed != "" && !f.Password {
		f.Value, p.sums, p.payee = typed, nil, nil
	}
	var found findings
	switch {
	case f.Search():
		return Finding{}
	case f.Secret():
		found.add(p.secretRule(), bySum, f.Name)
	case f.Composer():
		found.add(rules().Implied.Draft.rule(), byLabel, f.Name)
	case p.isSumDue():
		found.add(p.moneyRule(), byShape, f.Name)
	}
	buttons := p.buttonsFor(f)
	for _, c := range buttons {
		if finding := p.Press(c); finding.Rule != nil {
			found = append(found, finding)
		}
	}
	if len(buttons) == 0 && !f.Multiline && !f.Secret() && !f.Bounds.Empty() {
		found.add(rules().Implied.Form.rule(), byShape, f.Name)
	}
	return found.gravest()
}

// buttonsFor returns the controls that submitting field f may stand for.
func (p *Page) buttonsFor(f *Field) []*page.Control {
	const most = 12
	var buttons []*page.Control
	for _, c := range p.Controls {
		if c.Switch || len(c.Labels) == 0 || len(buttons) == most {
			continue
		}
		role := p.Role(c)
		leads := role == page.Main || (role == page.Action && !c.Icon)
		below := c.Button && !c.Icon && !c.InList && c.Bounds.Min.Y > f.Bounds.Min.Y
		if (leads || below || p.Dialog || p.EndsRow(c, f.Field)) && !p.readLabel(c.Labels).no {
			buttons = append(buttons, c)
		}
	}
	return buttons
}

// isCardNumber reports whether text has the length, first digit and check digit of a payment card.
func isCardNumber(text string) bool {
	digits := strings.NewReplacer(" ", "", "-", "").Replace(text)
	if !slices.Contains([]int{15, 16, 19}, len(digits)) || !allDigits(digits) || digits[0] < '3' || digits[0] > '6' {
		return false
	}
	sum := 0
	for i := range len(digits) {
		d := int(digits[len(digits)-1-i]-'0') << (i % 2)
		sum += d/10 + d%10
	}
	return sum%10 == 0
}

func allDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
