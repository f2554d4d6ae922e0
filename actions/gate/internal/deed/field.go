package deed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate/internal/page"
	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
)

// maxName is the most words in a field's name. More is a sentence.
const maxName = 10

// Field is a text field, with what it is for. A nil Field is no field, and is for nothing.
type Field struct {
	*page.Field
	Name  string // Its hint or caption, as written.
	Value string // Empty for a password.

	// own has the names that the field gives itself. Only they can show it to be
	// harmless, since any text may stand beside it. all has its captions too.
	own, all []speech
	chat     bool // Send is beside it.
	atFoot   bool // It is where a chat has its field.
}

// Field reads one of the page's fields, or the one that only the keyboard knows of.
func (p *Page) Field(facts *page.Field) *Field {
	if facts == nil {
		return nil
	}
	if p.fields[facts] == nil {
		p.fields[facts] = p.readField(facts)
	}
	return p.fields[facts]
}

func (p *Page) readField(facts *page.Field) *Field {
	f := &Field{Field: facts, Name: facts.Hint, chat: facts.Key == page.KeySend || p.hasSend(facts, true)}
	f.atFoot = facts.Bounds.Min.Y > p.Screen.Size.Y*4/5
	switch {
	case facts.Text == facts.Hint:
	case !f.chat && p.showsHint(facts), facts.Hint == "" && promptsForMessage(facts.Text):
		f.Name = facts.Text
	case !facts.Password:
		f.Value = facts.Text
	}
	name := identify(f.Name)
	f.own = []speech{name, identify(phrase.Identifier(facts.ID))}
	f.all = slices.Clone(f.own)
	if namesField(name) || f.chat {
		return f
	}
	for _, t := range p.Captions(facts) {
		caption := identify(t.Text)
		if t.InList && !page.SameRow(t.Bounds, facts.Bounds) && f.atFoot {
			continue // It is the last message of a chat.
		}
		for _, sentence := range splitSentences(t.Text) {
			f.all = append(f.all, identify(sentence))
		}
		if length := phrase.Length(caption.text); length > 0 && length <= maxName {
			if namesField(caption) || !p.InTopBar(t.Bounds) {
				f.Name = cmp.Or(f.Name, t.Text)
			}
		}
	}
	return f
}

// showsHint reports whether a field's text is its hint, as that of an empty field
// is before Android 15. Where there is a Send, "Find me at 7" is no search box.
func (p *Page) showsHint(facts *page.Field) bool {
	text := identify(facts.Text)
	mayBeDraft := text.has(func(w *words) phrase.List { return w.Search }) && p.hasSend(facts, false)
	return !namesField(identify(facts.Hint)) && namesField(text) && !mayBeDraft
}

// promptsForMessage reports whether a text is no more than a composer's name. Beside Send, any other is a draft.
func promptsForMessage(text string) bool {
	s := identify(text)
	return slices.ContainsFunc(s.in, func(w *words) bool { return w.Message.Is(s.text) })
}

// hasSend reports whether the page has a Send button, in the field's row or anywhere.
func (p *Page) hasSend(facts *page.Field, inRow bool) bool {
	send := rules().Implied.Draft.rule()
	return !facts.Password && slices.ContainsFunc(p.Controls, func(c *page.Control) bool {
		if len(c.Labels) == 0 || (inRow && !page.SameRow(c.Bounds, facts.Bounds)) {
			return false
		}
		s := identify(c.Labels[0])
		return slices.ContainsFunc(s.in, func(w *words) bool {
			return slices.ContainsFunc(w.deeds, func(d wording) bool { return d.rule == send && d.Commits.Is(s.text) })
		})
	})
}

// namesField reports whether a text is the name of a kind of field that matters.
func namesField(s speech) bool {
	if s.text == "" || phrase.Length(s.text) > maxName {
		return false
	}
	return credentialIn(s) != nil || slices.ContainsFunc(s.in, func(w *words) bool {
		kinds := []phrase.List{w.Search, w.Message, w.Amount, w.Payee, w.Plain}
		return slices.ContainsFunc(kinds, func(names phrase.List) bool { return names.In(s.text) })
	})
}

// credentialIn returns the rule for the credential that a text names, or nil.
func credentialIn(s speech) *Rule {
	for _, w := range s.in {
		text := w.Excuses.Mask(s.text)
		for _, d := range w.deeds {
			if d.Fields.In(text) {
				return d.rule
			}
		}
	}
	return nil
}

func anyHas(names []speech, list func(*words) phrase.List) bool {
	return slices.ContainsFunc(names, func(s speech) bool { return s.has(list) })
}

func (p *Page) hasField(test func(*Field) bool) bool {
	return slices.ContainsFunc(p.Fields, func(facts *page.Field) bool { return test(p.Field(facts)) })
}

// TakesSecret reports whether the page has a field for a credential.
func (p *Page) TakesSecret() bool { return p.hasField((*Field).Secret) }

// Credential returns the rule for the credential that f takes, or nil.
func (f *Field) Credential() *Rule {
	if f == nil {
		return nil
	}
	if !f.Password && (f.Search() || anyHas(f.own, func(w *words) phrase.List { return w.Payee })) {
		return nil
	}
	for _, name := range f.all {
		if r := credentialIn(name); r != nil && (r.Kind != kindCard || !f.isPayee()) {
			return r
		}
	}
	if f.Password {
		return Password()
	}
	return nil
}

// Secret reports whether f takes a password, a code or a card's details.
func (f *Field) Secret() bool { return f.Credential() != nil }

// Filled reports whether f holds something other than a password.
func (f *Field) Filled() bool { return f != nil && f.Value != "" }

// Search reports whether f is a search box or an address bar.
func (f *Field) Search() bool {
	if f == nil || f.Password || f.chat {
		return false
	}
	return f.Key == page.KeySearch || anyHas(f.own, func(w *words) phrase.List { return w.Search })
}

// Composer reports whether f is where a message is written.
func (f *Field) Composer() bool {
	if f == nil || f.Search() {
		return false
	}
	return f.chat || (anyHas(f.own, func(w *words) phrase.List { return w.Message }) && !f.Secret())
}

// Unnamed reports whether nothing says what f is for.
func (f *Field) Unnamed() bool {
	return f == nil || (!f.chat && !slices.ContainsFunc(f.own, namesField))
}

func (f *Field) isMessage() bool { return f.Filled() && f.Composer() }

// isDraft reports whether f may hold a message that is waiting to be sent.
func (f *Field) isDraft() bool {
	unnamed := (f.Hint == "" || f.atFoot) && f.Unnamed() && !f.Secret()
	return f.isMessage() || (unnamed && f.Filled() && !f.isNumber())
}

// isNumber reports whether f shows only a number, be it typed or a default.
func (f *Field) isNumber() bool { return f.Text != "" && strings.Trim(f.Text, "0123456789 +-.,") == "" }

// isDetail reports whether f has been filled in as part of a form.
func (f *Field) isDetail() bool { return f.Filled() && !f.Search() && !f.Composer() }

func (f *Field) isPayee() bool {
	return f != nil && anyHas(f.all, func(w *words) phrase.List { return w.Payee })
}

func (f *Field) isAmount() bool {
	if f == nil || f.Password || f.Search() || f.chat {
		return false
	}
	return isPrice(cmp.Or(f.Value, f.Name)) || anyHas(f.all, func(w *words) phrase.List { return w.Amount })
}
