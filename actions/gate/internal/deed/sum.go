package deed

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/phoneagent/phoneagent/actions/gate/internal/money"
	"github.com/phoneagent/phoneagent/actions/gate/internal/page"
	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
)

// tokens is the code for an app's own money, such as coins. Its amount in real money is not known.
const tokens = "XXX"

// sums is the money that a page shows.
type sums struct {
	payable []money.Amount // Typed into the form, or called what is to be paid.
	totals  []money.Amount // Called a total or an amount.
	alone   []money.Amount // With no more words than a caption.
	others  []money.Amount // Among other words, as in an offer.

	shown  bool // There is an amount that is not called a balance, a fee or the like.
	any    bool
	stated bool // A text gives a payable amount or a total.
}

func (p *Page) readSums() *sums {
	if p.sums != nil {
		return p.sums
	}
	m := &sums{}
	p.sums = m
	above := ""
	for _, row := range p.Rows() {
		above = m.readLine(joinRow(row), above)
	}
	m.stated = len(m.payable)+len(m.totals) > 0
	for _, facts := range p.Fields {
		if f := p.Field(facts); f.isAmount() {
			for _, a := range Money().Find(fold(f.Value)) {
				a.Currency = cmp.Or(a.Currency, p.currency())
				m.payable, m.shown, m.any = append(m.payable, a), true, true
			}
		}
	}
	return m
}

// joinRow puts a tab before each sentence of a row. Cents that are a text of their own get none.
func joinRow(row []page.Text) string {
	var b strings.Builder
	for _, t := range row {
		if !strings.HasPrefix(t.Text, ".") {
			b.WriteByte('\t')
		}
		b.WriteString(strings.Join(splitSentences(t.Text), "\t"))
	}
	return b.String()
}

// readLine files each amount of a line by the words before it, or after it, or in
// the line above. It returns the line if that could name an amount below it.
func (m *sums) readLine(raw, above string) (heading string) {
	if !strings.ContainsFunc(raw, unicode.IsDigit) {
		return raw
	}
	cells := strings.Split(raw, "\t")
	for i := range cells {
		cells[i] = fold(cells[i])
	}
	line := strings.Join(cells, "\t")
	heading, from := raw, 0
	for _, a := range Money().Find(line) {
		after, _, _ := strings.Cut(line[a.End:], "\t")
		if a.Currency == "" && phrase.Length(after) > 0 {
			continue
		}
		names := namesIn(line[from:a.Start])
		if a.Currency == "" && !a.Precise && !anyHas(names, func(w *words) phrase.List { return w.Amount }) {
			continue // It is a count, a date or an account's number.
		}
		if len(names) == 0 && phrase.Length(after) == 0 && from == 0 {
			// The line above may be any sentence, so the amount also stands for itself.
			names = append(namesIn(strings.ToLower(above)), speech{})
		}
		heading = ""
		m.any = m.any || a.Currency != ""
		suffix := identify(after)
		if !a.Signed && !suffix.isReduction() { // The names before a reduction are left for the next amount.
			m.file(a, names, suffix)
			from = a.End
		}
	}
	return heading
}

// namesIn reads each part of a line that has words. "Total (2 items)" is a total.
func namesIn(line string) []speech {
	var names []speech
	for cell := range strings.SplitSeq(line, "\t") {
		before, aside, _ := strings.Cut(cell, "(")
		_, after, _ := strings.Cut(aside, ")")
		if strings.ContainsFunc(before+after, unicode.IsLetter) {
			names = append(names, identify(before+" "+after))
		}
	}
	return names
}

// isReduction reports whether the words after an amount show that it is not to be paid: "off".
func (s speech) isReduction() bool {
	return slices.ContainsFunc(s.in, func(w *words) bool {
		_, found := w.Reduced.CutStart(s.text)
		return found
	})
}

// file puts an amount in the class of the most telling of its names.
func (m *sums) file(a money.Amount, names []speech, after speech) {
	if anyHas(names, func(w *words) phrase.List { return w.Payable }) {
		m.payable, m.shown, m.any = append(m.payable, a), true, true
		return
	}
	isAside := func(name speech) bool { return name.has(func(w *words) phrase.List { return w.Aside }) }
	isLong := func(name speech) bool { return phrase.Length(name.text) > 2 }
	plain := slices.DeleteFunc(slices.Clone(names), isAside)
	captioned := phrase.Length(after.text) <= 1 && (len(names) == 0 || !isLong(names[len(names)-1]))
	switch {
	case len(names) > 0 && len(plain) == 0:
		return
	case anyHas(plain, func(w *words) phrase.List { return w.Total }):
		m.totals = append(m.totals, a)
	case a.Currency == "":
		return
	case len(plain) < len(names): // It may be a balance, so it is not taken for the amount.
	case captioned:
		m.alone = append(m.alone, a)
	default:
		m.others = append(m.others, a)
	}
	m.shown, m.any = true, true
}

// currency returns the page's currency, for a number that is typed without one: "Amount ($)".
func (p *Page) currency() string {
	for _, t := range p.Texts {
		folded := fold(t.Text)
		mark := strings.Trim(folded[strings.LastIndexByte(folded, '(')+1:], ")")
		for _, a := range Money().Find(mark + " 0") {
			if a.Currency != "" {
				return a.Currency
			}
		}
	}
	return ""
}

// isSumDue reports whether the page is a bill or a transfer: it has a total, or a field for an amount.
func (p *Page) isSumDue() bool {
	return p.statesTotal() || p.hasField((*Field).isAmount)
}

// statesTotal reports whether a text of the page, and not only a field, gives a sum as its total.
func (p *Page) statesTotal() bool { return p.readSums().stated }

// ShowsSum reports whether the page shows an amount that might be paid.
func (p *Page) ShowsSum() bool { return p.readSums().shown }

// MentionsMoney reports whether a text names an amount, or a deed that moves money.
func MentionsMoney(text string) bool {
	s := readSentence(text)
	for m := range s.mentions() {
		if m.rule.MovesMoney() {
			return true
		}
	}
	return s.priced || slices.ContainsFunc(Money().Find(fold(text)), func(a money.Amount) bool { return a.Precise })
}

// SaysAgain reports whether a label offers to do something once more.
func SaysAgain(label string) bool {
	return identify(label).has(func(w *words) phrase.List { return w.Again })
}

// isPrice reports whether a text is an amount of money and nothing else.
func isPrice(text string) bool {
	rest, priced := withoutAmounts(fold(text))
	return priced && phrase.Words(rest) == ""
}

// Amount returns what pressing a control with this label would move, or nil if
// that is not certain. The most telling amounts decide, and they must agree.
func (p *Page) Amount(label string) (value *float64, currency string) {
	m := p.readSums()
	payable := slices.Concat(amountsIn(label), m.payable)
	// A small sum that is called payable must not hide a larger total.
	for _, total := range m.totals {
		if len(payable) > 0 && total.Value > payable[0].Value {
			return nil, ""
		}
	}
	groups := [][]money.Amount{payable, m.totals, p.amountsOfChoice(label), p.amountsInDeeds()}
	if len(m.alone) > 0 || p.Dialog {
		groups = append(groups, slices.Concat(m.alone, m.others))
	}
	for _, group := range groups {
		if len(group) > 0 {
			return agreed(group)
		}
	}
	return nil, ""
}

func agreed(amounts []money.Amount) (value *float64, currency string) {
	for _, a := range amounts {
		currency = cmp.Or(currency, a.Currency)
		differs := a.Value != amounts[0].Value || (a.Currency != "" && a.Currency != currency)
		if a.Ambiguous || a.Currency == tokens || differs {
			return nil, ""
		}
	}
	return &amounts[0].Value, currency
}

func amountsIn(text string) []money.Amount {
	return slices.DeleteFunc(Money().Find(fold(text)), func(a money.Amount) bool {
		return a.Signed || (a.Currency == "" && !a.Precise)
	})
}

// amountsOfChoice returns the prices in the row that a label names: "Economy" for "Request Economy".
func (p *Page) amountsOfChoice(label string) []money.Amount {
	_, choice, _ := strings.Cut(phrase.Words(fold(label)), " ")
	var found []money.Amount
	for _, row := range p.Rows() {
		line := joinRow(row)
		if choice != "" && strings.HasPrefix(phrase.Words(fold(line)), choice+" ") {
			prices := amountsIn(line)
			found = append(found, prices[:min(len(prices), 1)]...) // A second is the price before a discount.
		}
	}
	return found
}

// amountsInDeeds returns the amounts in the questions and warnings about moving money.
func (p *Page) amountsInDeeds() []money.Amount {
	var found []money.Amount
	for _, s := range p.sentences() {
		if !s.priced || (!s.asks && !s.warns) {
			continue
		}
		for m := range s.mentions() {
			if m.rule.MovesMoney() {
				found = append(found, amountsIn(s.raw)...)
			}
		}
	}
	return found
}

// moneyRule returns the rule for the kind of payment that the page is for.
func (p *Page) moneyRule() *Rule {
	if r := p.namedMoneyRule(); r != nil {
		return r
	}
	if p.Payee() != "" {
		return rules().Implied.Payee.rule()
	}
	return Payment()
}

func (p *Page) namedMoneyRule() *Rule {
	var found findings
	for _, s := range p.sentences() {
		for m := range s.mentions() {
			if m.rule.MovesMoney() && (m.titles || m.heads) {
				found.add(m.rule, byTitle, s.raw)
			} else if m.rule.MovesMoney() {
				found.add(m.rule, byMention, s.raw)
			}
		}
	}
	return found.gravest().Rule
}
