package text

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Mentions reports whether phrase stands in text as whole words, whatever the
// case and spacing. So "12.50" is in "Sent ¥12.50." and not in "¥112.50", and
// "successful" is not in "Unsuccessful".
func Mentions(text, phrase string) bool {
	text, phrase = fold(text), fold(phrase)
	for i := range text {
		if StandsAt(text, phrase, i) {
			return true
		}
	}
	return false
}

func fold(s string) string { return strings.ToLower(strings.Join(strings.Fields(s), " ")) }

// StandsAt reports whether phrase begins at byte i of text, as whole words.
func StandsAt(text, phrase string, i int) bool {
	return phrase != "" && strings.HasPrefix(text[i:], phrase) && breaksAt(text, i) && breaksAt(text, i+len(phrase))
}

var numberMark = regexp.MustCompile(`^\d[.,]\d`)

// breaksAt reports whether a word or a number may begin or end at byte i.
// Scripts that are written without spaces break anywhere.
func breaksAt(text string, i int) bool {
	for _, start := range []int{i - 1, i - 2} {
		if start >= 0 && numberMark.MatchString(text[start:]) {
			return false
		}
	}
	before, _ := utf8.DecodeLastRuneInString(text[:i])
	after, _ := utf8.DecodeRuneInString(text[i:])
	spaced := func(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek) }
	inWord, inNumber := spaced(before) && spaced(after), unicode.IsDigit(before) && unicode.IsDigit(after)
	return !inWord && !inNumber
}
