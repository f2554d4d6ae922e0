// Package text cleans, shortens and suggests text that people or models will read.
package text

import (
	"fmt"
	"unicode/utf8"
)

// ForModel is the most characters of one text that go back to a model.
const ForModel = 5000

// ClipMiddle keeps the head and the tail of s within limit characters.
func ClipMiddle(s string, limit int) string {
	n := utf8.RuneCountInString(s)
	if n <= limit {
		return s
	}
	const mark = "\n[... %d characters cut ...]\n"
	keep := max(limit-len(fmt.Sprintf(mark, n)), 0)
	r := []rune(s)
	return string(r[:keep-keep/2]) + fmt.Sprintf(mark, n-keep) + string(r[n-keep/2:])
}

// Clip keeps the head of s within limit characters, and ends it with "…".
func Clip(s string, limit int) string {
	if utf8.RuneCountInString(s) <= limit {
		return s
	}
	return string([]rune(s)[:max(limit-1, 0)]) + "…"
}
