// Package phrase finds words in the text of a screen, in any script. A [Set]
// holds a user's phrases, and a [List] those of a built-in rule.
package phrase

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/phoneagent/phoneagent/internal/say"
)

// Set is a list of phrases. A plain phrase matches as whole words anywhere in
// a text, and one between slashes is a regular expression that must match all
// of it. Texts must have been through [Fold]. The zero Set matches nothing.
//
// A Set is compiled when it is first used, and is safe for concurrent use.
type Set struct {
	Phrases []string `yaml:"phrases,short"`

	once     sync.Once
	words    []string
	patterns []*regexp.Regexp
	err      error
}

// New returns the set of the given phrases.
func New(phrases ...string) *Set { return &Set{Phrases: phrases} }

// Err reports the first phrase that is empty or not a regular expression.
func (s *Set) Err() error {
	s.once.Do(s.compile)
	return s.err
}

// compileWhole compiles a pattern to match whole texts in any case. It is first
// compiled alone, so that an error quotes only what its author wrote.
func compileWhole(pattern string) (*regexp.Regexp, error) {
	if _, err := regexp.Compile(pattern); err != nil {
		return nil, err
	}
	return regexp.Compile("^(?i:" + pattern + ")$")
}

func (s *Set) compile() {
	for _, p := range s.Phrases {
		if len(p) > 2 && p[0] == '/' && p[len(p)-1] == '/' {
			if parsed, err := compileWhole(strings.Map(plain, p[1:len(p)-1])); err == nil {
				s.patterns = append(s.patterns, parsed)
			} else {
				s.err = cmp.Or(s.err, err)
			}
		} else if folded := Fold(p); folded != "" {
			s.words = append(s.words, folded)
		} else {
			s.err = cmp.Or(s.err, say.Errorf("a phrase is empty: fill it in or remove it"))
		}
	}
}

// Match reports whether any phrase matches text.
func (s *Set) Match(text string) bool {
	if len(s.Phrases) == 0 || text == "" {
		return false
	}
	s.once.Do(s.compile)
	for _, w := range s.words {
		if index(text, w) >= 0 {
			return true
		}
	}
	return slices.ContainsFunc(s.patterns, func(p *regexp.Regexp) bool { return p.MatchString(text) })
}

// index finds word where it is not part of a longer Latin word.
func index(text, word string) int {
	for from := 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return -1
		}
		start, end := from+i, from+i+len(word)
		if !joined(text, start) && !joined(text, end) {
			return start
		}
		from = start + 1
	}
}

// joined reports whether the bytes on both sides of position i are letters.
func joined(s string, i int) bool {
	letter := func(c byte) bool { return c >= 'a' && c <= 'z' }
	return i > 0 && i < len(s) && letter(s[i-1]) && letter(s[i])
}

// Identifier returns the words of a name in code: "btn pay now" for "btn_payNow2".
func Identifier(name string) string {
	var b strings.Builder
	var last rune
	for _, r := range name {
		switch {
		case unicode.IsUpper(r) && unicode.IsLower(last):
			b.WriteString(" " + string(r))
		case r <= unicode.MaxASCII && unicode.IsLetter(r):
			b.WriteRune(r)
		default:
			b.WriteByte(' ')
		}
		last = r
	}
	return Fold(b.String())
}
