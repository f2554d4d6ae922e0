package secret

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// These lengths, in bytes, decide where a value is looked for.
const (
	// A shorter word also occurs inside other words, by chance.
	minUniqueWord = 6
	// A shorter number also occurs inside an account number or an amount.
	minUniqueNumber = 12
	// A number of this length is also found in groups, as in "889 922".
	minGroupedNumber = 6
	// Any other value of this length is also found in groups, or across two lines.
	minGroupedWord = 8
)

// cover is what stands in for a value, and for whom.
type cover struct {
	value   string // It is folded, and has no separators if grouped is set.
	number  bool   // The value is all digits.
	grouped bool   // Separators may come between its characters.
	standIn string
	from    Audience
}

// newCover covers value in any case and width, and without the space around it.
func newCover(value, standIn string, from Audience) cover {
	value = strings.Map(fold, cmp.Or(strings.TrimSpace(value), value))
	c := cover{value: value, standIn: standIn, from: from}
	joined := withoutSeparators(value)
	longNumber := allDigits(joined) && len(joined) >= minGroupedNumber
	if longNumber || len(joined) >= minGroupedWord {
		c.value, c.grouped = joined, true
	}
	c.number = allDigits(c.value)
	return c
}

// fold returns the one form of r that stands for all its cases and widths.
func fold(r rune) rune {
	if r >= utf8.RuneSelf {
		r = cmp.Or(width.LookupRune(r).Folded(), r)
	}
	return unicode.ToLower(unicode.ToUpper(r))
}

func isSeparator(r rune) bool {
	return r == '-' || unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)
}

func withoutSeparators(text string) string {
	return strings.Join(strings.FieldsFunc(text, isSeparator), "")
}

func allDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// opens returns how many bytes at the start of text spell the value. If they
// spell only its beginning, because text ends there, whole is false.
func (c cover) opens(text string) (n int, whole bool) {
	for rest := c.value; rest != ""; {
		if !utf8.FullRuneInString(text[n:]) {
			return len(text), false
		}
		got, gotSize := utf8.DecodeRuneInString(text[n:])
		want, wantSize := utf8.DecodeRuneInString(rest)
		switch {
		case fold(got) == want:
			rest = rest[wantSize:]
		case n == 0 || !c.grouped || !isSeparator(got):
			return 0, false
		}
		n += gotSize
	}
	return n, true
}

var (
	numberBefore = regexp.MustCompile(`(?:\d\.?|[¥￥$€£] ?)$`)
	numberAfter  = regexp.MustCompile(`^(?:\.?\d| ?[元€])`)
)

// inLargerNumber reports whether the digits between before and after are part
// of a longer number, or of an amount.
func inLargerNumber(before, after string) bool {
	const reach = 4 // The bytes of a currency sign and a space.
	return numberBefore.MatchString(before[max(len(before)-reach, 0):]) || numberAfter.MatchString(after)
}

// byChance reports whether the value, found between before and after, is only
// part of another word or number. To mask it there would garble what a person
// has to check, and would tell whoever knows that number what the secret is.
func (c cover) byChance(before, after string) bool {
	if c.number {
		return len(c.value) < minUniqueNumber && inLargerNumber(before, after)
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	inWord := unicode.Is(unicode.Latin, last) || unicode.Is(unicode.Latin, next)
	return len(c.value) < minUniqueWord && inWord
}

// span is a part of a text, with what is to stand in for it.
type span struct {
	start, end int
	standIn    string
}

// find returns every place where text has the value, overlapping ones too.
func (c cover) find(text string) []span {
	var found []span
	for i := range text {
		n, whole := c.opens(text[i:])
		if whole && !c.byChance(text[:i], text[i+n:]) {
			found = append(found, span{start: i, end: i + n, standIn: c.standIn})
		}
	}
	return found
}

// replace puts each span's stand-in in its place. A span that lies within
// another is left out, and nothing remains of two that overlap.
func replace(text string, spans []span) string {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var b strings.Builder
	done := 0
	for _, s := range spans {
		if s.end > done {
			b.WriteString(text[done:max(s.start, done)])
			b.WriteString(s.standIn)
			done = s.end
		}
	}
	return b.String() + text[done:]
}
