package call

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// readPython reads the call whose name begins at reply[start]. On an error, End is
// how far it got.
func readPython(reply string, start int) (Call, error) {
	s := scanner{src: reply, pos: start}
	c := Call{Name: Fold(s.word()), Start: start}
	err := s.arguments(&c)
	c.End = s.pos
	return c, err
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

func (s *scanner) unexpected(want say.Sayer) error {
	if s.peek() == eof {
		return errCut
	}
	line, _, _ := strings.Cut(s.rest(), "\n")
	return say.Errorf("expected %s at %q: arguments are name=value, "+
		"and a value is a quoted text, a number or [x,y], never an expression", want, text.Clip(line, 24))
}

func (s *scanner) arguments(c *Call) error {
	if !s.accept('(') {
		return s.unexpected(say.Verbatim(`"("`))
	}
	for !s.accept(')') {
		if len(c.args) == maxArguments {
			return errArguments
		}
		name := s.keyword()
		positional := len(c.args) == 0 && quotesFor(s.peek()) != ""
		if name == "" && !positional {
			return s.unexpected(say.Phrase("an argument's name"))
		}
		arg, err := s.value()
		if err != nil {
			return err
		}
		arg.name = name
		c.args = append(c.args, arg)
		if !s.accept(',') && s.peek() != ')' {
			return s.unexpected(say.Phrase(`"," or ")"`))
		}
	}
	return nil
}

var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

func (s *scanner) value() (argument, error) {
	s.space()
	switch r := s.peek(); {
	case quotesFor(r) != "":
		content, err := s.quoted()
		return argument{kind: kindString, text: content}, err
	case r == '{':
		return s.jsonValue(0)
	}
	return s.unquoted()
}

// unquoted reads a list, a number or a bare word.
func (s *scanner) unquoted() (argument, error) {
	if r := s.peek(); r == '[' || r == '(' {
		list, err := s.list()
		return argument{kind: kindList, text: list}, err
	}
	start := *s
	word := strings.Map(narrow, s.take(func(r rune) bool { return inWord(r) || strings.ContainsRune("+-.", r) }))
	switch {
	case word == "":
		return argument{}, start.unexpected(say.Phrase("a value"))
	case decimal.MatchString(word):
		return argument{kind: kindNumber, text: word}, nil
	}
	return argument{kind: kindWord, text: word}, nil
}

var (
	// mismatchedPoint is a point that is closed with the other kind of bracket.
	mismatchedPoint = regexp.MustCompile(`^(?:[\[【]([\d\s.,，]+)[)）]|[(（]([\d\s.,，]+)[\]】])`)
	callGoesOn      = regexp.MustCompile(`^\s*[)）},，]`)
)

// list reads up to the matching bracket. What is inside is judged when it is
// asked for as a point.
func (s *scanner) list() (string, error) {
	start := s.pos
	if point := s.match(mismatchedPoint); point != nil {
		if point[1] != "" && !callGoesOn.MatchString(s.rest()) {
			// The one parenthesis closes both the point and the call.
			s.pos = start + strings.LastIndexAny(point[0], ")）")
		}
		return "[" + point[1] + point[2] + "]", nil
	}
	var closers []rune
	for {
		switch r := s.peek(); r {
		case '[':
			closers = append(closers, ']')
		case '(':
			closers = append(closers, ')')
		case ']', ')', '=', eof:
			if r != closers[len(closers)-1] {
				return "", s.unexpected(say.Verbatim(fmt.Sprintf(`"%c"`, closers[len(closers)-1])))
			}
			closers = closers[:len(closers)-1]
		}
		s.advance()
		if len(closers) == 0 {
			return s.src[start:s.pos], nil
		}
	}
}
