package deed

import (
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
	"github.com/phoneagent/phoneagent/internal/text"
)

// maxCommand is the most words in a clause that tells the phone what to do. More is prose.
const maxCommand = 7

// label is what the texts of a control say.
type label struct {
	clauses []clause
	priced  bool // It names an amount.

	offer bool // Its amount is a discount, a threshold or a fee.

	yes      bool // It agrees without saying to what: "OK".
	confirms bool // It agrees, and names something: "Confirm booking".
	no       bool
	goesOn   bool // It moves to the next step, whatever that is: "Continue".
	harmless bool // It is known to commit to nothing: "View receipt".
	mild     bool // It is harmless, unless it has a price or its page says otherwise: "Add".
	known    bool // A language with rules knows a word of it.
	foreign  bool
}

// clause is one way to read part of a label, in one language.
type clause struct {
	*words
	plain   string // Without its lookalikes.
	excused string // Without its excuses too.
	firm    bool   // It came after "confirm" or "slide to".
	urgent  bool   // It came with "now".
	topic   bool   // It is about a deed: "Payment history".
}

// answers reports whether the label may agree to what its page says.
func (l *label) answers() bool { return !l.no && !l.harmless && !l.mild }

// unfamiliar reports whether the label is in none of the lists that say what it is not.
func (l *label) unfamiliar() bool { return l.answers() && !l.yes && !l.goesOn }

// readLabel reads the texts of a control, the main one first.
func (p *Page) readLabel(texts []string) *label {
	l := &label{}
	for i, raw := range texts {
		folded, priced := withoutAmounts(fold(raw))
		l.priced = l.priced || priced
		s := identify(raw)
		l.known, l.foreign = l.known || s.known, l.foreign || s.foreign
		if i > 0 && len(l.clauses) > 0 && phrase.Length(s.text) > maxCommand {
			continue
		}
		l.offer = l.offer || (priced && s.has(func(w *words) phrase.List { return w.Aside }))
		first := len(l.clauses) == 0
		for _, w := range s.in {
			for j, part := range w.clausesOf(folded) {
				l.add(w, p.withoutFalseFriends(part, w, s), first && j <= 1)
			}
		}
	}
	// What has a price is no way out, whatever it is called: "No ads for $4.99".
	l.no = l.no && !l.priced && !l.yes
	l.mild = l.mild && !l.priced && !l.confirms
	return l
}

// clausesOf returns the words of a folded label, and then those of each of its clauses.
func (w *words) clausesOf(folded string) []string {
	all := []string{phrase.Words(folded)}
	for part := range strings.FieldsFuncSeq(strings.ReplaceAll(folded, " - ", ","), endsClause) {
		all = append(all, w.And.Split(phrase.Words(part))...)
	}
	all = slices.DeleteFunc(all, func(part string) bool { return phrase.Length(part) == 0 })
	if len(all) > 2 && phrase.Length(all[0]) > maxCommand+2 { // In running text, a later clause is no button's name.
		return all[:2]
	}
	return slices.Compact(all)
}

func endsClause(r rune) bool { return strings.ContainsRune("|,;:·•。、!—–()【】&", r) }

// add reads a clause, and again as each word of emphasis is taken off it. Only
// the opening clause can show that the label is harmless.
func (l *label) add(w *words, part string, opening bool) {
	if w.Urgent.Is(part) && l.priced {
		return // It is the "a month" of a price.
	}
	if w.No.Is(part) {
		l.no = l.no || opening
		return
	}
	c := clause{words: w}
	for more := true; more && part != ""; {
		c.plain = w.Lookalikes.Mask(part)
		c.excused, c.topic = w.Excuses.Mask(c.plain), w.Topic.In(part)
		l.clauses = append(l.clauses, c)
		part = strings.TrimRight(part, " 0123456789") // A count says nothing: "Done (3)".
		l.yes = l.yes || w.Yes.Is(part) || (c.firm && w.GoOn.Is(part))
		if opening && !w.Yes.Is(part) && !w.GoOn.Is(part) {
			l.harmless = l.harmless || (c.topic && !l.priced) || w.leads(w.Harmless, part) || w.leads(w.Excuses, part)
			l.mild = l.mild || w.leads(w.Mild, part)
		}
		l.goesOn = l.goesOn || (opening && w.GoOn.Is(part))
		part, more = l.trim(&c, part)
	}
}

// trim takes one word of emphasis off a clause, and notes it.
func (l *label) trim(c *clause, part string) (rest string, ok bool) {
	for _, cut := range []func(phrase.List, string) (string, bool){phrase.List.CutStart, phrase.List.CutEnd} {
		if rest, ok := cut(c.Gesture, part); ok {
			c.firm = true
			return rest, true
		}
		if rest, ok := cut(c.Urgent, part); ok {
			c.urgent = true
			return rest, true
		}
		if rest, ok := cut(c.Firm, part); ok && rest != "" && c.leads(c.Firm, part) {
			c.firm = true
			l.confirms = l.confirms || c.leads(c.Yes, part)
			return rest, true
		}
	}
	return part, false
}

// withoutFalseFriends hides from language w the words that are harmless in
// another, if the page's controls are plainly in that other.
func (p *Page) withoutFalseFriends(part string, w *words, s speech) string {
	for _, other := range s.in {
		if other != w && other.FalseFriends.In(part) && p.votes(other) > p.votes(w) {
			part = other.FalseFriends.Mask(part)
		}
	}
	return part
}

// votes says how much of the labels of the page's controls a language knows.
func (p *Page) votes(w *words) (points int) {
	for _, c := range p.Controls {
		if len(c.Labels) > 0 {
			points += w.score(slices.Collect(phrase.Tokens(fold(c.Labels[0]))))
		}
	}
	return points
}

// textFor returns the words of the clause in which rule r is looked for. No
// excuse holds for what is forbidden or has a price.
func (c clause) textFor(r *Rule, priced bool) string {
	switch {
	case r.forbidden(), priced:
		return c.plain
	case c.topic && r.Kind != kindDelete: // "Delete history" is more than a topic.
		return ""
	}
	return c.excused
}

// withoutAmounts puts a clause break in place of each amount in a folded text.
func withoutAmounts(folded string) (rest string, priced bool) {
	for _, a := range slices.Backward(Money().Find(folded)) {
		if a.Currency != "" {
			folded, priced = folded[:a.Start]+"|"+folded[a.End:], true
		}
	}
	return folded, priced
}

func fold(s string) string { return phrase.Fold(text.Clip(s, maxText)) }
