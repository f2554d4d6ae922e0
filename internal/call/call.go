// Package call reads the function calls that models write, in Python's syntax
// or as JSON. It evaluates nothing: an argument is a literal or an error.
//
// It forgives whatever leaves one reading, such as full-width punctuation and
// unescaped quotes. Its errors are addressed to the model, and say what to mend.
package call

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/phoneagent/phoneagent/internal/text"
)

// MaxReply is the size in bytes of the longest reply that is read.
const MaxReply = 256 << 10

// Call is one function call.
type Call struct {
	Name       string // In the form that [Fold] gives.
	Start, End int    // Where it stands in the reply.
	args       []argument
}

type argument struct {
	name string // In lower case; empty for a leading positional argument.
	kind kind
	text string // A string's content; otherwise the literal as it was written.
}

type kind int

const (
	kindString kind = iota
	kindNumber
	kindWord // A bare name, such as True.
	kindList
)

// maxArguments bounds how often a call is scanned, which keeps the time linear.
const maxArguments = 16

var (
	errCut       = errors.New("the call is cut short: write it whole, up to its closing parenthesis")
	errArguments = errors.New("the call has too many arguments: give each one once")
)

// check reports why a reply cannot hold a call, whatever its syntax.
func check(reply string) error {
	switch {
	case len(reply) > MaxReply:
		return fmt.Errorf("the reply is longer than %d KiB: think briefly, then write one call", MaxReply>>10)
	case strings.TrimSpace(reply) == "":
		return errors.New("the reply is empty: write one call")
	case !utf8.ValidString(reply):
		return errors.New("the reply is not valid UTF-8")
	}
	return nil
}

// Fold reduces a name to what all its spellings share: "Long Press",
// "long_press" and "LongPress" fold alike.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r = narrow(r); r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// readPython reads the call whose name begins at reply[start]. On an error, End is
// how far it got.
func readPython(reply string, start int) (Call, error) {
	s := scanner{src: reply, pos: start}
	c := Call{Name: Fold(s.word()), Start: start}
	err := s.arguments(&c)
	c.End = s.pos
	return c, err
}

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
	return r == '_' || r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// accept skips spaces, and then r if it comes next.
func (s *scanner) accept(r rune) bool {
	if s.space(); s.peek() != r {
		return false
	}
	s.advance()
	return true
}

// keyword reads "name=", or stays where it is and returns "".
func (s *scanner) keyword() string {
	ahead := *s
	ahead.space()
	name := ahead.word()
	if name == "" || !ahead.accept('=') {
		return ""
	}
	*s = ahead
	return strings.ToLower(name)
}

func (s *scanner) unexpected(want string) error {
	if s.peek() == eof {
		return errCut
	}
	line, _, _ := strings.Cut(s.rest(), "\n")
	return fmt.Errorf("expected %s at %q: arguments are name=value, and a value is a quoted text, a number or [x,y], never an expression", want, text.Clip(line, 24))
}

func (s *scanner) arguments(c *Call) error {
	if !s.accept('(') {
		return s.unexpected(`"("`)
	}
	for !s.accept(')') {
		if len(c.args) == maxArguments {
			return errArguments
		}
		name := s.keyword()
		if name == "" && (len(c.args) > 0 || quotesFor(s.peek()) == "") {
			return s.unexpected("an argument's name")
		}
		arg, err := s.value()
		if err != nil {
			return err
		}
		arg.name = name
		c.args = append(c.args, arg)
		if !s.accept(',') && s.peek() != ')' {
			return s.unexpected(`"," or ")"`)
		}
	}
	return nil
}

var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

func (s *scanner) value() (argument, error) {
	s.space()
	switch r := s.peek(); {
	case quotesFor(r) != "":
		text, err := s.quoted()
		return argument{kind: kindString, text: text}, err
	case r == '[' || r == '(':
		text, err := s.list()
		return argument{kind: kindList, text: text}, err
	}
	start := *s
	text := strings.Map(narrow, s.take(func(r rune) bool { return inWord(r) || strings.ContainsRune("+-.", r) }))
	switch {
	case text == "":
		return argument{}, start.unexpected("a value")
	case decimal.MatchString(text):
		return argument{kind: kindNumber, text: text}, nil
	}
	return argument{kind: kindWord, text: text}, nil
}

// list reads up to the matching bracket. What is inside is judged when it is
// asked for as a point.
func (s *scanner) list() (string, error) {
	start := s.pos
	var closers []rune
	for {
		switch r := s.peek(); r {
		case '[':
			closers = append(closers, ']')
		case '(':
			closers = append(closers, ')')
		case ']', ')', '=', eof:
			if r != closers[len(closers)-1] {
				return "", s.unexpected(fmt.Sprintf(`"%c"`, closers[len(closers)-1]))
			}
			closers = closers[:len(closers)-1]
		}
		if s.advance(); len(closers) == 0 {
			return s.src[start:s.pos], nil
		}
	}
}
