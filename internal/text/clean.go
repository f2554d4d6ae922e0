package text

import (
	"regexp"
	"strings"
	"unicode"
)

// Other escape sequences only lose their control codes: some have no end, and
// dropping those whole would let a message hide its tail from a person.
var controlSequence = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

// Clean makes text from a model or a screen safe to print. It drops control
// codes and the marks that reorder text, and keeps line breaks.
func Clean(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n', r == '\u2028', r == '\u2029':
			return '\n'
		case r == '\t':
			return ' '
		case Unsafe(r):
			return -1
		}
		return r
	}, StripColour(s))
}

// Unsafe reports whether a terminal might obey r in place of showing it.
func Unsafe(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

// Line is [Clean] for text that has to stay on one line.
func Line(s string) string { return strings.Join(strings.Fields(Clean(s)), " ") }

// StripColour drops the sequences that colour text or move the cursor.
func StripColour(s string) string { return controlSequence.ReplaceAllString(s, "") }
