package call

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

var (
	errSeveral = say.Errorf("the reply has more than one action: " +
		"write exactly one call, and the next after you have seen its result")
	errNoCall = say.Errorf(`the reply has no call outside its thinking: ` +
		`end it with one do(action="...", ...) or finish(message="...")`)
	errInProse = say.Errorf("the only call is in the middle of a sentence: " +
		"write the call that you mean on a line of its own, last")
	errSpillover = say.Errorf(`an argument stands outside the call: ` +
		`put every argument, message="..." too, inside its parentheses`)
)

// Locate returns the do(...) and finish(...) calls with which a reply answers,
// as opposed to those that its reasoning mentions. There is at least one, and
// several are one answer only if they mean the same.
func Locate(reply string) ([]Call, error) {
	if err := check(reply); err != nil {
		return nil, err
	}
	all, err := scan(reply, headAt, readPython)
	if err != nil {
		return nil, err
	}
	meant := withoutMentions(all)
	if len(meant) == 0 {
		return nil, errNoCall
	}
	last := meant[len(meant)-1]
	if len(meant) == 1 && last.onlyInProse() {
		return nil, errInProse
	}
	return settle(reply, meant)
}

// settle returns the calls that are meant, if each could be read and nothing
// around them belongs inside.
func settle(reply string, meant []found) ([]Call, error) {
	var calls []Call
	for _, f := range meant {
		if f.err != nil {
			return nil, f.err
		}
		if !f.Args().Has("message") && looseMessage().MatchString(f.before) {
			return nil, errSpillover
		}
		calls = append(calls, f.Call)
	}
	last := calls[len(calls)-1]
	return calls, checkTail(last, reply[last.End:])
}

// One binds each call with bind, and returns what they all mean.
func One[T comparable](calls []Call, bind func(Call) (T, error)) (T, error) {
	var one, none T
	for i, c := range calls {
		next, err := bind(c)
		if err != nil {
			return none, err
		}
		if i > 0 && next != one {
			return none, errSeveral
		}
		one = next
	}
	return one, nil
}

var (
	looseMessage  = text.Pattern(`(?i)(^|[^(（\w])message["']?\s*[=＝]\s*["'“‘]`)
	laterMessage  = text.Pattern(`(?i)(^|[^(（\w])message["']?\s*([=＝]|[:：]\s*["'“‘])|^\W*message\s*[:：]`)
	looseArgument = regexp.MustCompile(`^[\s)）]*[,，]?\s*[A-Za-z_]+\s*[=＝]`)
)

// checkTail reports whether tail, the text after c, holds what may have been
// meant as a part of it.
func checkTail(c Call, tail string) error {
	lostMessage := !c.Args().Has("message") && laterMessage().MatchString(tail)
	if lostMessage || looseArgument.MatchString(tail) {
		return errSpillover
	}
	// A quote with no partner, before a parenthesis, is another end for the call.
	for _, marks := range []string{`"`, `'`, `“”`} {
		quotes := 0
		for i, r := range tail {
			if !strings.ContainsRune(marks, r) {
				continue
			}
			quotes++
			if _, ok := goesOn(tail[i+utf8.RuneLen(r):]); ok && quotes%2 == 1 {
				return errTwoTexts
			}
		}
	}
	return nil
}

// headAt reports whether a do or a finish call begins at reply[i]. After a
// space it takes an argument to tell one from "what to do (perhaps)".
func headAt(reply string, i int) bool {
	if !startsWord(reply, i) {
		return false
	}
	s := scanner{src: reply, pos: i}
	if name := s.word(); !strings.EqualFold(name, "do") && !strings.EqualFold(name, "finish") {
		return false
	}
	if s.peek() == '(' {
		return true
	}
	return s.accept('(') && s.keyword() != ""
}

func startsWord(reply string, i int) bool {
	if i >= len(reply) || !inWord(rune(reply[i])) {
		return false
	}
	return i == 0 || !inWord(rune(reply[i-1]))
}
