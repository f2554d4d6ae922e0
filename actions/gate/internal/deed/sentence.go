package deed

import (
	"image"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/actions/gate/internal/page"
	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
)

// Page is a page whose words are being read. It keeps what it has worked out,
// and is not safe for concurrent use.
type Page struct {
	*page.Page

	prose  []sentence
	fields map[*page.Field]*Field
	sums   *sums
	payee  *string
}

// Read begins to read a page.
func Read(p *page.Page) *Page { return &Page{Page: p, fields: map[*page.Field]*Field{}} }

// sentence is one sentence of a page's prose.
type sentence struct {
	speech
	raw    string
	bounds image.Rectangle
	priced bool
	asks   bool
	warns  bool
}

// sentences returns the page's prose: what is on no button and no switch.
func (p *Page) sentences() []sentence {
	if p.prose != nil {
		return p.prose
	}
	p.prose = []sentence{}
	for _, t := range p.Texts {
		if c := t.On; c != nil && !p.isProse(c) {
			continue
		}
		for _, raw := range splitSentences(t.Text) {
			if !strings.ContainsFunc(raw, unicode.IsLetter) {
				continue
			}
			s := readSentence(raw)
			s.bounds = t.Bounds
			p.prose = append(p.prose, s)
		}
	}
	return p.prose
}

// isProse reports whether a control's text is to be read, though it takes touches.
// A dialog's panel often does, as do a text that has a link in it and a card with buttons.
func (p *Page) isProse(c *page.Control) bool {
	if c.Encloses {
		return true
	}
	if c.Button || c.Switch || len(c.Labels) == 0 {
		return false
	}
	long := !c.InList && phrase.Length(strings.ToLower(c.Labels[0])) > maxCommand/2
	return long || (p.Dialog && len(c.Labels) > 1) || p.Role(c) == page.Title
}

func splitSentences(text string) []string {
	var all []string
	from := 0
	for i, r := range text {
		_, size := utf8.DecodeRuneInString(text[i:])
		end := i + size
		next, spaced := strings.CutPrefix(text[end:], " ")
		stop := r == '.' && spaced && strings.IndexFunc(next, unicode.IsDigit) != 0 // "Rs. 500" goes on.
		if stop || strings.ContainsRune("?!\n。？！؟।", r) {
			all, from = append(all, text[from:end]), end
		}
	}
	all = append(all, text[from:])
	return slices.DeleteFunc(all, func(s string) bool { return strings.TrimSpace(s) == "" })
}

func readSentence(raw string) sentence {
	folded, priced := withoutAmounts(fold(raw))
	s := sentence{speech: identify(raw), raw: strings.TrimSpace(raw), priced: priced}
	s.text = phrase.Words(folded)
	s.asks = strings.HasSuffix(folded, "?") || s.has(func(w *words) phrase.List { return w.Question })
	s.warns = s.has(func(w *words) phrase.List { return w.Warning })
	return s
}

// maxHeading is the most words in the heading of a form.
const maxHeading = 2

// mention is a deed that a sentence names.
type mention struct {
	rule   *Rule
	names  bool // It has one of the deed's words.
	heads  bool // It is the heading of the deed's form: "Transfer".
	titles bool // The sentence is the deed, as a label would put it: "Do you want to leave this group?".
	states bool // The sentence says that going on does it: "You will be charged".
}

// mentions yields each deed that the sentence names.
func (s sentence) mentions() iter.Seq[mention] {
	return func(yield func(mention) bool) {
		for _, w := range s.in {
			if !w.sieve.Passes(s.text) {
				continue
			}
			c := clause{words: w, plain: w.Lookalikes.Mask(s.text)}
			c.excused = w.Excuses.Mask(c.plain)
			bare := clause{words: w, plain: w.withoutAsking(c.plain), excused: w.withoutAsking(c.excused)}
			for i := range w.deeds {
				d := &w.deeds[i]
				text, title := c.textFor(d.rule, s.priced), bare.textFor(d.rule, s.priced)
				m := mention{rule: d.rule, states: d.States.In(text), titles: w.leads(d.Commits, title)}
				opens := d.rule.Needs != needsMention && w.leads(d.Opens, title)
				m.titles = m.titles || (opens && (s.asks || s.priced))
				m.heads = opens && phrase.Length(title) <= maxHeading
				m.names = m.titles || m.states || d.About.In(text)
				if (m.names || m.heads) && !yield(m) {
					return
				}
			}
		}
	}
}

// withoutAsking takes off what a question has around its deed: "do you really want to".
func (w *words) withoutAsking(text string) string {
	for more := true; more; {
		var before, after bool
		text, before = w.Asking.CutStart(text)
		text, after = w.Asking.CutEnd(text)
		more = before || after
	}
	return text
}

// names reports whether some sentence of the page names rule r's deed.
func (p *Page) names(r *Rule) bool {
	for _, s := range p.sentences() {
		for m := range s.mentions() {
			if m.rule == r && (m.names || r.MovesMoney()) {
				return true
			}
		}
	}
	return false
}

// Intent returns the deed that the last sentence of a model's reasoning says a touch does.
func Intent(reasoning string) Finding {
	all := splitSentences(reasoning)
	if len(all) == 0 {
		return Finding{}
	}
	// In "open the chat, to send it later" only the first clause is about this touch.
	clauses := strings.FieldsFunc(fold(all[len(all)-1]), endsClause)
	var found findings
	for _, part := range clauses {
		s := readSentence(part)
		for m := range s.mentions() {
			if m.names {
				found.add(m.rule, byMention, s.raw)
			}
		}
		if s.has(func(w *words) phrase.List { return w.Looking }) {
			break
		}
	}
	return found.gravest()
}

// Permissions returns the groups of permissions that the page's prose names, such as "camera".
func (p *Page) Permissions() []string {
	var groups []string
	for _, s := range p.sentences() {
		for _, w := range s.in {
			for group, list := range w.Permissions {
				if list.In(s.text) {
					groups = append(groups, group)
				}
			}
		}
	}
	return groups
}

// PermissionGroups returns every group that [Page.Permissions] can give, in order.
func PermissionGroups() []string { return rules().Permissions }
