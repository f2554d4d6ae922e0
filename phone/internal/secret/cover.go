package secret

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Lengths in bytes, which decide where a value is looked for.
const (
	// A shorter word also occurs inside other words, by chance.
	minUniqueWord = 6
	// A shorter number also occurs inside an account number or an amount.
	minUniqueNumber = 12
	// A number of this length may be shown in groups: "889 922".
	minGrouped = 6
)

var (
	groupSeparators = []string{" ", "-", "\u00a0"}
	groupedNumber   = regexp.MustCompile(`^\d+(?:[ \x{a0}-]\d+)*$`)
)

// cover is what stands in for a value, and for whom.
type cover struct {
	value  string
	number bool // The value is all digits.
	text   string
	from   Audience
}

func newCover(value, text string, from Audience) cover {
	c := cover{value: ungrouped(value), text: text, from: from}
	c.number = strings.Trim(c.value, "0123456789") == ""
	return c
}

// ungrouped returns "889922" for "889 922", and anything else as it is.
func ungrouped(value string) string {
	digits := strings.Join(strings.FieldsFunc(value, func(r rune) bool { return !unicode.IsDigit(r) }), "")
	if len(digits) >= minGrouped && groupedNumber.MatchString(value) {
		return digits
	}
	return value
}

// opens returns how many bytes at the start of text spell the value. If they
// spell only its beginning, because text ends there, whole is false.
func (c cover) opens(text string) (n int, whole bool) {
	for i := range len(c.value) {
		if c.number && i > 0 && len(c.value) >= minGrouped {
			for _, sep := range groupSeparators {
				if rest := text[n:]; strings.HasPrefix(rest, sep) || strings.HasPrefix(sep, rest) {
					n += min(len(sep), len(rest))
					break
				}
			}
		}
		switch {
		case n == len(text):
			return n, false
		case text[n] != c.value[i]:
			return 0, false
		}
		n++
	}
	return n, true
}

var (
	numberBefore = regexp.MustCompile(`(?:\d\.?|[¥￥$€£] ?)$`)
	numberAfter  = regexp.MustCompile(`^(?:\.?\d| ?[元€])`)
)

// byChance reports whether the value, found between before and after, is only
// part of another word or number. To mask it there would garble what a person
// has to check, and would tell whoever knows that number what the secret is.
func (c cover) byChance(before, after string) bool {
	if c.number {
		const reach = 4 // A currency sign and a space.
		return len(c.value) < minUniqueNumber &&
			(numberBefore.MatchString(before[max(len(before)-reach, 0):]) || numberAfter.MatchString(after))
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return len(c.value) < minUniqueWord && (unicode.Is(unicode.Latin, last) || unicode.Is(unicode.Latin, next))
}

// span is a part of a text, with what is to stand in for it.
type span struct {
	start, end int
	text       string
}

// find returns every place where text has the value, overlapping ones too.
func (c cover) find(text string) []span {
	var found []span
	for i := 0; ; i++ {
		skip := strings.IndexByte(text[i:], c.value[0])
		if skip < 0 {
			return found
		}
		i += skip
		if n, whole := c.opens(text[i:]); whole && !c.byChance(text[:i], text[i+n:]) {
			found = append(found, span{start: i, end: i + n, text: c.text})
		}
	}
}

// replace puts each span's text in its place. One that lies within another is
// left out, and of two that overlap nothing remains.
func replace(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var b strings.Builder
	done := 0
	for _, s := range spans {
		if s.end > done {
			b.WriteString(text[done:max(s.start, done)])
			b.WriteString(s.text)
			done = s.end
		}
	}
	return b.String() + text[done:]
}
