package gate

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/actions/gate/internal/money"
	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
	"github.com/phoneagent/phoneagent/internal/text"
)

// maxText is the most characters that are read of any one text.
const maxText = 300

func fold(s string) string { return phrase.Fold(text.Clip(s, maxText)) }

// caption is one way to read a label, cut down to its verb and object.
type caption struct {
	text   string
	firm   bool // It came after "confirm" or "slide to".
	urgent bool // It came with "now".
	priced bool // The label names an amount.
}

// captions returns the ways to read a label: "Yes, pay $5 now" is also "pay".
// With split, each clause of it is read as well.
func captions(label string, split bool) []caption {
	text := fold(strings.ReplaceAll(label, "\n", "|"))
	if strings.HasSuffix(text, "?") {
		return nil
	}
	text, priced := withoutAmounts(text)
	text, priced = withoutFiller(text), priced || words().Spends.Match(text)
	clauses := []string{text}
	if parts := strings.FieldsFunc(strings.ReplaceAll(text, " - ", "|"), endsClause); split && len(parts) > 1 {
		clauses = append(clauses, parts[0])
		// In running text, a later clause is no button's name.
		if len(parts) <= 4 && utf8.RuneCountInString(text) <= 60 {
			clauses = append(clauses, parts[1:]...)
		}
	}
	var all []caption
	add := func(c caption) {
		for more := true; more && c.text != ""; c, more = c.trimmed() {
			all = append(all, c)
		}
	}
	for _, clause := range clauses {
		add(caption{text: onlyWords(clause), priced: priced})
	}
	// In 同意协议并开通 the deed is the last of two verbs.
	if _, last, ok := strings.Cut(text, "并"); ok && utf8.RuneCountInString(text) <= 20 && !strings.Contains(text, "合并") {
		add(caption{text: onlyWords(last), firm: true, priced: priced})
	}
	return all
}

func withoutFiller(text string) string {
	return words().Filler.Erase(strings.ReplaceAll(text, "/ ", "/"))
}

func endsClause(r rune) bool { return strings.ContainsRune("|,;:·•。!—–()【】", r) }

// withoutAmounts puts a clause break in place of each amount, and of a count in brackets.
func withoutAmounts(text string) (rest string, priced bool) {
	for _, a := range slices.Backward(money.Find(text)) {
		counts := !allDigits(text[a.End-1:a.End]) && onlyWords(text[a.End:]) != "" // 1.2万次安装
		isMoney := a.Currency != "" || a.Precise && !counts
		if isMoney || strings.HasSuffix(text[:a.Start], "(") {
			text, priced = text[:a.Start]+"|"+text[a.End:], priced || isMoney
		}
	}
	return text, priced
}

// onlyWords drops punctuation, arrows and emoji.
func onlyWords(s string) string {
	return phrase.Fold(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '\'' {
			return r
		}
		return ' '
	}, strings.ReplaceAll(s, "&", " and ")))
}

// trimmed takes one word of emphasis off c.
func (c caption) trimmed() (caption, bool) {
	w := words()
	for _, list := range [][]string{w.Gesture, w.Firm} {
		for _, prefix := range list {
			if rest, ok := cutWord(c.text, prefix); ok {
				c.text, c.firm = rest, true
				return c, true
			}
		}
	}
	for _, word := range w.Urgent {
		rest, ok := cutWord(c.text, word)
		if !ok {
			rest, ok = strings.CutSuffix(c.text, " "+word)
		}
		if ok {
			c.text, c.urgent = rest, true
			return c, true
		}
	}
	return c, false
}

func namesGesture(text string) bool {
	return slices.ContainsFunc(words().Gesture, func(g string) bool { return strings.Contains(text, g) })
}

func cutWord(text, word string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(text, word)
	ok = ok && rest != "" && (rest[0] == ' ' || word[0] >= utf8.RuneSelf)
	return strings.TrimSpace(rest), ok
}

// isPrice reports whether label is an amount and nothing else: "$9.99/month".
func isPrice(label string) bool {
	text := fold(label)
	found := money.Find(text)
	if len(found) != 1 || found[0].Currency == "" || found[0].Signed {
		return false
	}
	return onlyWords(withoutFiller(text[:found[0].Start]+text[found[0].End:])) == ""
}
