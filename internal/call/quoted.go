package call

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

var (
	errOpenText = say.Errorf(`a text is cut short or its quotes do not pair up: ` +
		`close it, write \" for a quote inside it, and end the call with ")"`)
	errTwoTexts = say.Errorf(`it is unclear where a text ends: ` +
		`write \" for a quote inside it, and put a comma between arguments`)
)

// quotesFor returns the marks that may close a string that r opens, or "".
func quotesFor(r rune) string {
	switch r {
	case '"':
		return `"＂`
	case '\'':
		return `'＇`
	case '“', '”':
		return `“”`
	case '‘', '’':
		return `‘’`
	case '「':
		return `「」`
	}
	return ""
}

// quoted reads a string. Models often leave the quotes inside it unescaped, so
// a quote closes it only where the call can go on, and preferably where the
// quotes before it pair up.
func (s *scanner) quoted() (string, error) {
	if text, ok := s.tripleQuoted(); ok {
		return unescape(text), nil
	}
	marks := quotesFor(s.peek())
	s.advance()
	body := s.rest()
	end, firstInner := closingQuote(body, marks)
	if end < 0 {
		s.pos = len(s.src)
		return "", errOpenText
	}
	s.pos += end
	s.advance()
	if firstInner < end {
		if swallowedMessage().MatchString(body[:end]) || swallowedSyntax.MatchString(body[firstInner:end]) {
			return "", errTwoTexts
		}
	}
	return unescape(body[:end]), nil
}

// What a string with unescaped quotes must not hold, because it is more likely
// to be the rest of the call: a message, or after the first quote an operator,
// a second string or an argument.
var (
	swallowedMessage = text.Pattern(`(?i)[^(（\w]message\s*[=＝]|["'”’][\s,，;；]*["']?message["']?\s*[:：=]`)
	swallowedSyntax  = regexp.MustCompile(`^.(\s*[+,，]\s*["'“‘]|\s+["'“‘]|\s+[+%*]\s|\.\w+\(|[\s,，;；]+\w+\s*[=＝])`)
)

func (s *scanner) tripleQuoted() (string, bool) {
	for _, mark := range []string{`"""`, `'''`} {
		body, opened := strings.CutPrefix(s.rest(), mark)
		text, after, closed := "", "", false
		if opened {
			text, after, closed = strings.Cut(body, mark)
		}
		if _, ok := goesOn(after); closed && ok {
			s.pos = len(s.src) - len(after)
			return text, true
		}
	}
	return "", false
}

// closingQuote returns the offset in body of the quote that closes it, or -1,
// and that of its first unescaped quote.
func closingQuote(body, marks string) (end, first int) {
	end, first = -1, len(body)
	inner, depth := 0, 0
	for i := 0; i < len(body); {
		r, size := utf8.DecodeRuneInString(body[i:])
		after := body[i+size:]
		switch {
		case r == '\\':
			_, escaped := utf8.DecodeRuneInString(after)
			size += escaped
		case r == '(':
			depth++
		case r == ')':
			depth--
		case r == '\n' && end >= 0 && headAt(body, i+size):
			return end, first
		case strings.ContainsRune(marks, r):
			first = min(first, i)
			switch next, ok := goesOn(after); {
			case !ok:
			case inner%2 == 0, next == "message" && depth <= 0:
				return i, first
			case end < 0 && depth <= 0 && (next != "" || endsLine(after)):
				end = i // As in "a 5" nail", unless a quote that pairs up follows.
			}
			inner++
		}
		i += size
	}
	return end, first
}

// goesOn reports whether rest begins as a call does after a value: with the
// closing parenthesis, or with the argument whose name it returns.
func goesOn(rest string) (name string, ok bool) {
	s := scanner{src: rest}
	comma := s.accept(',')
	if s.accept(')') {
		return "", true
	}
	name = s.keyword()
	return name, comma && name != ""
}

// endsLine reports whether no words follow closely on the first line of rest.
func endsLine(rest string) bool {
	const near = 64
	return !hasProse(firstLine(rest[:min(len(rest), near)]))
}

// unescape decodes Python's escapes. An unknown one stays as it is, as in Python.
func unescape(s string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(s, `\`)
		if !found && b.Len() == 0 {
			return s
		}
		b.WriteString(before)
		if !found {
			return b.String()
		}
		r, n := escape(after)
		b.WriteRune(r)
		s = after[n:]
	}
}

// escape decodes what follows a backslash, and says how many bytes that took.
func escape(s string) (rune, int) {
	r, size := utf8.DecodeRuneInString(s)
	if i := strings.IndexRune("nrt", r); i >= 0 {
		return rune("\n\r\t"[i]), 1
	}
	if strings.ContainsRune(`\"'“”‘’＂＇`, r) {
		return r, size
	}
	r, size = codePoint(s)
	if after, ok := strings.CutPrefix(s[size:], `\`); ok && utf16.IsSurrogate(r) {
		low, n := codePoint(after)
		r, size = utf16.DecodeRune(r, low), size+1+n
	}
	if size == 0 || r == utf8.RuneError || !utf8.ValidRune(r) {
		return '\\', 0
	}
	return r, size
}

func codePoint(s string) (rune, int) {
	for i, prefix := range []string{"x", "u", "U"} {
		if digits := 2 << i; strings.HasPrefix(s, prefix) && len(s) > digits {
			if n, err := strconv.ParseUint(s[1:1+digits], 16, 21); err == nil {
				return rune(n), 1 + digits
			}
		}
	}
	return 0, 0
}
