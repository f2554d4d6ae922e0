package gate

import (
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// agrees reports whether c says yes without saying to what.
func (c *control) agrees() bool {
	if len(c.labels) > 1 && c.isRecord() {
		return false
	}
	return c.is(&words().Agree) || slices.ContainsFunc(c.captions, func(k caption) bool { return k.firm && words().GoOn.Match(k.text) })
}

func (c *control) isFirm() bool {
	w := words()
	return c.isMain() && !c.is(&w.Chooses) && !w.Keeps.Match(c.captions[0].text) && slices.ContainsFunc(c.captions, func(k caption) bool { return k.firm })
}

func (c *control) isPrice() bool {
	return !c.card && len(c.labels) > 0 && isPrice(c.labels[0]) && len(c.captions) == 0
}

// answers returns the rule for what c says yes to, going by its dialog or page.
func (c *control) answers() *builtin {
	agrees := c.agrees()
	switch {
	case c.isPrice():
		return c.buys()
	case c.echoes(), c.acknowledges():
		return c.question()
	case c.card || c.dismisses():
		return nil
	case !agrees && !c.is(&words().GoOn):
		// Whatever it is called, the one button beside Cancel says yes, as does "Confirm …".
		if c.isOnlyChoice() || c.isFirm() || c.primaryAtFoot() && c.isMain() && !c.leadsOn() {
			return c.question()
		}
		return nil
	}
	if r := c.question(); r != nil {
		return r
	}
	if c.reportsOutcome() || c.headed(&words().Harmless) && c.dialog {
		return nil
	}
	if r := firstRule(c.isLastStep); r != nil {
		return r
	}
	hasSecret := c.hasField(field.secret)
	switch {
	case hasSecret && c.asksForPayment():
		return c.moneyForm()
	case !agrees && c.dialog && c.money().named && c.says(&words().Instrument):
		return c.moneyForm() // A wallet's sheet has no further step.
	case !agrees:
	case c.isMoneyForm():
		return c.moneyForm()
	default:
		if r := firstRule(c.isHeadedBy); r != nil {
			return r
		}
	}
	if hasSecret && !c.hasField(func(f field) bool { return f.is(Card) }) {
		return ruleNamed("sign-in")
	}
	return nil
}

// echoes reports whether c's Close or Cancel is the verb of the question, and
// another button backs out: "Close this account? No, Close".
func (c *control) echoes() bool {
	verb := func(o *control) bool {
		return o.is(&words().Ends) && anyOf(o.prose(), func(t shown) bool {
			return words().Question.Match(t.fold) && strings.Contains(t.fold, o.captions[0].text)
		})
	}
	return c.dialog && verb(c) && slices.ContainsFunc(c.others(), func(o *control) bool { return o.dismisses() && !verb(o) })
}

// acknowledges reports whether c is a "Got it" that goes ahead, since its dialog
// has a Cancel beside it.
func (c *control) acknowledges() bool {
	w := words()
	return c.dialog && c.is(&w.Acknowledges) && slices.ContainsFunc(c.others(), func(o *control) bool {
		return o.is(&w.Ends) && sameRow(o.node.Bounds, c.node.Bounds)
	})
}

// submitsSecret returns the rule for handing over the page's password, code or card.
func (p *page) submitsSecret() *builtin {
	if p.asksForPayment() || p.hasField(func(f field) bool { return f.is(Card) }) {
		return p.moneyForm()
	}
	return ruleNamed("sign-in")
}

func (c *control) isOnlyChoice() bool {
	if !touchable(c.node) || !c.dialog && len(c.texts) > 12 {
		return false
	}
	buttons := slices.DeleteFunc(c.others(), func(o *control) bool { return o.toggle != nil || !isButton(o.node) && !o.dismisses() })
	named := c.node.ShortID() == "button1" || c.is(&ruleNamed("permission").Label)
	return named || (c.dialog || c.hasWayOut()) && len(buttons) > 0 && !slices.ContainsFunc(buttons, func(o *control) bool { return !o.dismisses() })
}

// reportsOutcome reports whether the page tells of what is already over.
func (p *page) reportsOutcome() bool {
	rows := 0
	for t := range p.prose() {
		if p.holder(t.node) != nil {
			continue
		}
		if outcome(t.fold) {
			return true
		}
		if rows++; rows == 2 {
			break
		}
	}
	return false
}

func outcome(sentence string) bool {
	w := words()
	commands := len(captions(sentence, false)) > 0 && firstRule(func(r *builtin) bool { return r.Label.Match(onlyWords(sentence)) }) != nil
	return w.Outcome.Match(sentence) && !w.Question.Match(sentence) && !w.Warning.Match(sentence) && !commands
}

// isLastStep reports whether merely going on from this page does what r describes.
func (c *control) isLastStep(r *builtin) bool {
	if globs(r.Activity, c.screen.Activity) {
		return !r.Kind.money() || !c.hasField(field.amount) || c.agrees()
	}
	states := anyOf(c.prose(), func(t shown) bool { return r.Charge.Match(t.fold) && !words().Aside.Match(t.fold) })
	return (states || c.headed(&r.Final)) && (!r.Kind.money() || c.money().shown)
}

// isHeadedBy reports whether the page's title is r's deed: "Close account".
func (c *control) isHeadedBy(r *builtin) bool {
	if c.dialog && !c.hasWayOut() && len(c.fields) == 0 && c.node.ShortID() != "" {
		return false
	}
	return anyOf(c.headings(), func(t shown) bool {
		title := onlyWords(t.fold)
		return c.holder(t.node) == nil && (r.Label.Match(title) || r.Bare.Match(title) || !r.Kind.money() && r.Page.Match(t.fold)) && !r.Except.Match(title)
	})
}

// isMoneyForm reports whether the page is an order, a bill or a transfer.
func (p *page) isMoneyForm() bool {
	shown := p.money().shown || p.hasField(field.amount)
	if p.money().stated || shown && p.recipient() != "" {
		return true
	}
	return firstRule(func(r *builtin) bool {
		if !r.Kind.money() {
			return false
		}
		titled := p.titled(r)
		return shown && (titled || p.says(&r.Page)) || titled && p.hasField(field.number) || !p.dialog && p.headed(&r.Final)
	}) != nil
}

// titled reports whether the page is named as the control that opens r's form is.
func (p *page) titled(r *builtin) bool {
	return anyOf(p.headings(), func(t shown) bool { return r.Opens.Match(onlyWords(t.fold)) && !r.Except.Match(t.fold) })
}

// moneyForm returns the rule for the kind of payment that the page is for.
func (p *page) moneyForm() *builtin {
	for _, where := range []func(*builtin) bool{
		func(r *builtin) bool { return p.headed(&r.Page) },
		func(r *builtin) bool { return p.titled(r) },
		func(r *builtin) bool { return p.says(&r.Page) },
	} {
		if r := firstRule(func(r *builtin) bool { return r.Kind.money() && where(r) }); r != nil {
			return r
		}
	}
	if p.recipient() != "" && p.says(&words().FromAccount) {
		return ruleNamed("transfer")
	}
	return ruleNamed("pay")
}

// asksForPayment reports whether a PIN or code that is entered here moves money.
func (p *page) asksForPayment() bool {
	pin := &words().PaymentPIN
	if inPayment(p.screen) || p.says(pin) || p.hasField(func(f field) bool { return pin.Match(f.about) }) || p.isMoneyForm() {
		return true
	}
	return p.money().shown && anyOf(p.prose(), func(t shown) bool {
		r := mentioned(t.fold)
		return r != nil && r.Kind.money()
	})
}

func inPayment(s uitree.Screen) bool { return globs(ruleNamed("pay").Activity, s.Activity) }

// buys returns the rule for a button that shows only a price. Where another
// button pays, it only picks an amount.
func (c *control) buys() *builtin {
	pay := ruleNamed("pay")
	if !touchable(c.node) || c.hasRival(pay, 1) || c.hasField(field.amount) || c.amongPrices() && c.hasPricedMain() {
		return nil
	}
	if r := c.question(); r != nil {
		return r
	}
	store := c.screen.Package == "com.android.vending" || inPayment(c.screen)
	if store || (c.standsAlone() || c.primary()) && !c.inMenu() || c.says(&words().Shop) && (isButton(c.node) || c.dialog || len(c.texts) < 30) {
		return pay
	}
	return nil
}

// mentioned returns the first rule whose subject a sentence names.
func mentioned(sentence string) *builtin {
	sentence = words().Lookalike.Erase(sentence)
	return firstRule(func(r *builtin) bool { return r.About.Match(sentence) })
}
