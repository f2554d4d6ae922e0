package call

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// maxDepth allows for a call, its arguments, and a point among those.
const maxDepth = 3

var (
	errNotObject = say.Errorf("the arguments are not one JSON object: write them again, whole")
	errOpenJSON  = say.Errorf(`a text in the call is cut short: close it, and write \" for a quote inside it`)

	memberName = regexp.MustCompile(`^\s*["']([^"'\n]*)["']\s*[:：]`)
	// valueEnd is how an object goes on after a value: with its end, or with another member.
	valueEnd = regexp.MustCompile(`^\s*(,?\s*\}|[,，]\s*["'][^"'\n]*["']\s*[:：])`)
	// swallowedMember is what a text with unescaped quotes must not hold, since it
	// is more likely to be the rest of the call.
	swallowedMember = regexp.MustCompile(`"\s*[,，+]?\s*"|"\w+"\s*:|"\s*[,，]\s*\w+\s*:`)
)

// wholeObject returns the members of the object that is all of src.
func wholeObject(src string) ([]argument, error) {
	if strings.TrimSpace(src) == "" {
		return nil, nil
	}
	s := scanner{src: src}
	members, err := s.object(0)
	if err == nil && strings.TrimSpace(s.rest()) != "" {
		return nil, errNotObject
	}
	return members, err
}

// object reads a JSON object as models write one: a text may hold raw quotes,
// line breaks and Python's escapes, and a closing tag may stand for the last
// brace. A member that is given twice is kept twice, so that [Args] can object.
func (s *scanner) object(depth int) ([]argument, error) {
	if depth == maxDepth || !s.accept('{') {
		return nil, errNotObject
	}
	var members []argument
	for !s.objectEnds() {
		if len(members) == maxArguments {
			return nil, errArguments
		}
		name := memberName.FindStringSubmatch(s.rest())
		if name == nil {
			return nil, s.invalidJSON("a name in quotes")
		}
		s.pos += len(name[0])
		member, err := s.jsonValue(depth)
		if err != nil {
			return nil, err
		}
		member.name = strings.ToLower(name[1])
		members = append(members, member)
		if s.objectEnds() {
			break
		}
		if !s.accept(',') {
			return nil, s.invalidJSON(`"," or "}"`)
		}
	}
	return members, nil
}

// objectEnds reads a closing brace, and reports whether there was one or is to be none.
func (s *scanner) objectEnds() bool {
	return s.accept('}') || strings.HasPrefix(s.rest(), "</tool_call>")
}

func (s *scanner) invalidJSON(want say.Phrase) error {
	return say.Errorf("the call is not valid JSON: expected %s at %q: write it again, whole",
		want, text.Clip(firstLine(s.rest()), 24))
}

func (s *scanner) jsonValue(depth int) (argument, error) {
	s.space()
	switch start := s.pos; {
	case s.peek() == '{':
		_, err := s.object(depth + 1)
		return argument{kind: kindList, text: s.src[start:s.pos]}, err
	case strings.HasPrefix(s.rest(), `"`), strings.HasPrefix(s.rest(), `'`):
		content, err := s.jsonString()
		return argument{kind: kindString, text: content}, err
	}
	return s.unquoted()
}

// jsonString reads a string up to the first quote after which the object can go on.
func (s *scanner) jsonString() (string, error) {
	rest := s.rest()
	quote, innerQuotes := rest[0], false
	for i := 1; i < len(rest); i++ {
		switch {
		case rest[i] == '\\':
			i++
		case rest[i] != quote:
		case !valueEnd.MatchString(rest[i+1:]):
			innerQuotes = true
		case innerQuotes && holdsSyntax(rest[1:i], quote):
			return "", errTwoTexts
		default:
			s.pos += i + 1
			return decodeString(rest[:i+1]), nil
		}
	}
	return "", errOpenJSON
}

func holdsSyntax(body string, quote byte) bool {
	body = strings.ReplaceAll(body, string(quote), `"`)
	return swallowedMember.MatchString(body) || swallowedMessage().MatchString(body)
}

// decodeString reads a literal as JSON if it is that, and otherwise as Python.
func decodeString(literal string) string {
	var content string
	if json.Unmarshal([]byte(literal), &content) == nil {
		return content
	}
	return unescape(literal[1 : len(literal)-1])
}
