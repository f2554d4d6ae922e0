package gate

import (
	"cmp"
	"image"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/phoneagent/phoneagent/actions/gate/internal/money"
	"github.com/phoneagent/phoneagent/internal/text"
)

// amounts is the money that a page shows, apart from balances, fees and the like.
type amounts struct {
	payable []money.Amount // Typed into the form, or called what is due.
	totals  []money.Amount // Called a total or an amount.
	others  []money.Amount
	fees    []money.Amount // Called a cost, a fare or a fee, which may be only a part.

	stated bool // A text, and not only a field, is one of the first two.
	named  bool // There is one of the first two.
	shown  bool // There is one of the first three.
	costs  bool // There is a fee.
}

// rows returns the page's lines, with a tab between the texts in each.
func (p *page) rows() (rows [][]shown) {
	for _, t := range p.texts {
		last := len(rows) - 1
		switch {
		case p.large(t.node) && len(t.node.Children) > 0:
		case last >= 0 && sameRow(rows[last][0].node.Bounds, t.node.Bounds):
			rows[last] = append(rows[last], t)
		default:
			rows = append(rows, []shown{t})
		}
	}
	for _, row := range rows {
		slices.SortStableFunc(row, func(a, b shown) int { return cmp.Compare(a.node.Bounds.Min.X, b.node.Bounds.Min.X) })
	}
	return rows
}

func (p *page) money() *amounts {
	if p.amounts != nil {
		return p.amounts
	}
	m := &amounts{}
	p.amounts = m
	above := ""
	for _, row := range p.rows() {
		var b strings.Builder
		for _, t := range row {
			if !strings.HasPrefix(t.fold, ".") { // Cents are often a text of their own.
				b.WriteByte('\t')
			}
			b.WriteString(t.fold)
		}
		above = m.readLine(b.String(), above)
	}
	m.stated = len(m.payable)+len(m.totals) > 0
	for _, n := range p.fields {
		if f := p.field(n); f.amount() {
			for _, a := range money.Find(fold(f.value)) {
				a.Currency = cmp.Or(a.Currency, p.currency())
				m.payable = append(m.payable, a)
			}
		}
	}
	m.named = len(m.payable)+len(m.totals) > 0
	m.shown, m.costs = m.named || len(m.others) > 0, len(m.fees) > 0
	return m
}

// readLine files each amount by the words before it, or above it if there are
// none. It returns the line if that could name an amount below it.
func (m *amounts) readLine(line, above string) (heading string) {
	w, from := words(), 0
	for _, a := range money.Find(line) {
		after, _, _ := strings.Cut(line[a.End:], "\t")
		key := withoutAsides(line[from:a.Start])
		alone := onlyWords(key) == ""
		if alone && from == 0 && len(strings.Fields(after)) < 3 {
			key = above
		}
		payable, total := w.Payable.Match(key), w.Total.Match(key) && !w.Part.Match(lastCell(key))
		if a.Currency == "" && (onlyWords(after) != "" || !a.Precise && !w.AmountField.Match(lastCell(key)) || !payable && !total && !alone) {
			continue // A count, a date or an account number.
		}
		from = a.End
		if a.Value > 0 && !a.Signed && (w.Cost.Match(key) || w.Cost.Match(after)) {
			m.fees = append(m.fees, a)
		}
		switch {
		case !payable && (w.NotPayable.Match(lastCell(key)) || a.Signed || strings.HasPrefix(after, " off")):
		case payable:
			m.payable = append(m.payable, a)
		case total:
			m.totals = append(m.totals, a)
		default:
			m.others = append(m.others, a)
		}
	}
	if from > 0 {
		return ""
	}
	return withoutAsides(line)
}

// lastCell returns the last of a line's texts that has words.
func lastCell(line string) string {
	for _, cell := range slices.Backward(strings.Split(line, "\t")) {
		if onlyWords(cell) != "" {
			return cell
		}
	}
	return ""
}

// withoutAsides makes "total" of "total (2 items)" and "total incl. fees".
func withoutAsides(s string) string {
	before, rest, _ := strings.Cut(s, "(")
	_, after, _ := strings.Cut(rest, ")")
	s, _, _ = strings.Cut(before+after, " incl")
	return s
}

// currency returns the page's currency, for a number that is typed without one.
func (p *page) currency() string {
	for _, t := range p.texts {
		for _, a := range money.Find(strings.Trim(t.fold[strings.LastIndexByte(t.fold, '(')+1:], ")") + " 0") {
			if a.Currency != "" {
				return a.Currency
			}
		}
	}
	return ""
}

// amount returns what pressing a button with this label would move. The most
// telling amounts decide, and if they disagree there is no answer.
func (p *page) amount(label string, button image.Rectangle) (value *float64, currency string) {
	m := p.money()
	onLabel := slices.DeleteFunc(money.Find(fold(label)), func(a money.Amount) bool { return a.Currency == "" && !a.Precise })
	groups := [][]money.Amount{append(onLabel, m.payable...), m.totals, p.amountsBeside(button), m.others}
	if p.says(&ruleNamed("pay").Charge) && len(p.fields) == 0 && p.recipient() == "" {
		groups = append(groups, m.fees) // The fee is all that is charged.
	}
	for _, group := range groups {
		if len(group) == 0 {
			continue
		}
		for _, a := range group {
			currency = cmp.Or(currency, a.Currency)
			if a.Ambiguous || a.Value != group[0].Value || a.Currency != "" && a.Currency != currency {
				return nil, ""
			}
		}
		return &group[0].Value, currency
	}
	return nil, ""
}

// amountsBeside returns the bare prices in a button's row.
func (p *page) amountsBeside(button image.Rectangle) (found []money.Amount) {
	for _, t := range p.texts {
		if sameRow(t.node.Bounds, button) && p.holder(t.node) == nil && isPrice(t.raw) {
			found = append(found, money.Find(t.fold)...)
		}
	}
	return found
}

func hasSignedAmount(text string) bool {
	return slices.ContainsFunc(money.Find(text), func(a money.Amount) bool { return a.Signed && (a.Currency != "" || a.Precise) })
}

const recipientKey = `(?i)^(?:to|pay to|send(?:ing)? to|transfer to|recipient(?: name)?|payee(?: name)?|beneficiary|merchant|` +
	`收款[人方](?:姓名)?|收款[账帳][户戶]|收款[户戶]名|收件[人者]|商[户戶家](?:名称)?|(?:[转轉][账帳]|付款|[发發傳]送|[转轉])[给給])`

var (
	namesRecipient = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(recipientKey + `\s*[:：]?$`) })
	hasRecipient   = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(recipientKey + `(?:\s*[:：]\s*|\s+)(\S.*)|(?:[转轉][账帳]|付款|[发發傳]送|[转轉])[给給]\s*([^?？，吗嗎]+)|` +
			`向\s*(\S{1,20}?)\s*(?:[转轉][账帳]|付款|支付|[汇匯]款)|\b(?:send|sending|pay|paying|transfer|wire|donate|payment of)\b.{0,30}? to ([^?,]+)`)
	})
)

// recipient returns who the page says that money or a message goes to.
func (p *page) recipient() string {
	if p.to == nil {
		p.to = new(p.findRecipient())
	}
	return *p.to
}

func (p *page) findRecipient() string {
	for _, n := range p.fields {
		if f := p.field(n); f.value != "" && (f.payee() || namesRecipient().MatchString(f.name)) {
			return f.value
		}
	}
	rows := p.rows()
	for i, row := range rows {
		for j, t := range row {
			switch raw := text.Clip(t.raw, 100); {
			case !words().Addresses.Match(t.fold) || words().NoRecipient.Match(t.fold):
			case !namesRecipient().MatchString(raw):
				if m := hasRecipient().FindStringSubmatch(raw); m != nil {
					return strings.TrimRight(cmp.Or(m[1:]...), " .。")
				}
			case j+1 < len(row):
				return row[j+1].raw
			case i+1 < len(rows) && len(p.fields) == 0:
				return rows[i+1][0].raw
			}
		}
	}
	return ""
}

// message returns the draft that Send would send, and who to. A chat is headed
// by the name of whoever it is with.
func (p *page) message() (draft, to string) {
	for _, n := range p.fields {
		if f := p.field(n); !f.search() && !f.secret() && !namesRecipient().MatchString(f.name) {
			draft = cmp.Or(f.value, draft)
		}
	}
	if len(p.fields) != 1 || p.dialog {
		return draft, p.recipient()
	}
	for t := range p.headings() {
		if !strings.Contains(t.node.Class, "Image") && t.node.Bounds.Min.Y < p.screen.Size.Y/6 && !allDigits(t.fold) {
			return draft, t.raw
		}
	}
	return draft, ""
}
