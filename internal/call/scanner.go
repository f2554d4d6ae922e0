package call

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// scanner is a position in a reply. Outside strings it sees full-width
// characters as their ASCII twins.
type scanner struct {
	src string
	pos int
}

const eof = -1

func narrow(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case r == '【':
		return '['
	case r == '】':
		return ']'
	case r == '、':
		return ','
	}
	if n := width.LookupRune(r).Narrow(); n != 0 && n < utf8.RuneSelf {
		return n
	}
	return r
}

func (s *scanner) rest() string { return s.src[s.pos:] }

func (s *scanner) peek() rune {
	if s.pos == len(s.src) {
		return eof
	}
	r, _ := utf8.DecodeRuneInString(s.rest())
	return narrow(r)
}

func (s *scanner) advance() {
	_, n := utf8.DecodeRuneInString(s.rest())
	s.pos += n
}

func (s *scanner) take(in func(rune) bool) string {
	start := s.pos
	for r := s.peek(); r != eof && in(r); r = s.peek() {
		s.advance()
	}
	return s.src[start:s.pos]
}

func (s *scanner) space() { s.take(unicode.IsSpace) }

func (s *scanner) word() string { return strings.Map(narrow, s.take(inWord)) }

func inWord(r rune) bool {
	if r >= utf8.RuneSelf {
		return false
	}
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// accept skips spaces, and then r if it comes next.
func (s *scanner) accept(r rune) bool {
	s.space()
	if s.peek() != r {
		return false
	}
	s.advance()
	return true
}
