package deed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate/internal/page"
	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
)

// Payee returns who the page says that money or a message goes to, or "".
func (p *Page) Payee() string {
	if p.payee == nil {
		p.payee = new(strings.Trim(p.findPayee(), " .。"))
	}
	return *p.payee
}

func (p *Page) findPayee() string {
	const longestText = 200 // In bytes.
	for _, facts := range p.Fields {
		if f := p.Field(facts); f.Filled() && (f.isPayee() || namesPayee(identify(f.Name))) {
			return f.Value
		}
	}
	rows := p.Rows()
	for i, row := range rows {
		for j, t := range row {
			if len(t.Text) > longestText {
				continue
			}
			key, name, _ := strings.Cut(strings.ReplaceAll(t.Text, "：", ":"), ":")
			switch caption := identify(key); {
			case !namesPayee(caption):
				name = payeeIn(t.Text, caption.in)
			case strings.TrimSpace(name) != "":
			case j+1 < len(row):
				name = row[j+1].Text
			case i+1 < len(rows) && len(p.Fields) == 0:
				name = rows[i+1][0].Text
			}
			if name != "" {
				return name
			}
		}
	}
	return ""
}

// namesPayee reports whether a text is only the caption of a recipient: "To".
func namesPayee(s speech) bool {
	return slices.ContainsFunc(s.in, func(w *words) bool { return w.To.Is(s.text) })
}

// payeeIn returns the recipient that a sentence names, or "".
func payeeIn(text string, languages []*words) string {
	for _, w := range languages {
		for _, pattern := range w.PayeeIn {
			if groups := pattern.FindStringSubmatch(text); len(groups) > 1 {
				return groups[1]
			}
		}
	}
	return ""
}

// Message returns the draft that sending would send, and who to. A chat has its
// one field beside Send, and is headed by the name of whoever it is with.
func (p *Page) Message() (draft, to string) {
	for _, facts := range p.Fields {
		if f := p.Field(facts); !f.Search() && !f.Secret() && !namesPayee(identify(f.Name)) {
			draft = cmp.Or(f.Value, draft)
		}
	}
	if len(p.Fields) != 1 || p.Dialog || !p.Field(p.Fields[0]).chat {
		return draft, p.Payee()
	}
	for _, t := range p.Texts {
		isName := t.On == nil || p.Role(t.On) == page.Title
		if !p.InTopBar(t.Bounds) || !isName || phrase.Length(fold(t.Text)) == 0 {
			continue
		}
		if !p.readLabel([]string{t.Text}).no {
			return draft, t.Text
		}
	}
	return draft, ""
}
