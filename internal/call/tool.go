package call

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

var (
	errNoToolCall = say.Errorf("the reply has no function call outside its thinking: end it with exactly one")
	objectHead    = regexp.MustCompile(`^\{\s*["'](name|arguments|action)["']`)
)

// LocateTool is [Locate] for tool calls, in JSON or in Qwen's XML. Where some
// stand in tool_call tags, the others are only mentions. Arguments that stand
// alone give a call with no name.
func LocateTool(reply string) ([]Call, error) {
	if err := check(reply); err != nil {
		return nil, err
	}
	all, err := scan(reply, toolCallAt, readToolCall)
	if err != nil {
		return nil, err
	}
	tagged := keep(all, func(f found) bool { return strings.HasSuffix(strings.TrimSpace(f.before), "<tool_call>") })
	if len(tagged) > 0 {
		all = tagged
	}
	if len(all) == 0 {
		return nil, errNoToolCall
	}
	if strings.Contains(all[len(all)-1].after, "<tool_call>") {
		return nil, errSeveral
	}
	return settle(reply, all)
}

func toolCallAt(reply string, i int) bool {
	if reply[i] == '{' {
		return objectHead.MatchString(reply[i:])
	}
	return strings.HasPrefix(reply[i:], functionTag)
}

func readToolCall(reply string, start int) (Call, error) {
	s := scanner{src: reply, pos: start}
	read := s.jsonCall
	if reply[start] == '<' {
		read = s.xmlCall
	}
	c, err := read()
	c.Start, c.End = start, s.pos
	if err != nil {
		c.End = len(reply) // Nothing says where a broken call ends.
	}
	return c, err
}

// jsonCall reads {"name": ..., "arguments": {...}}, or the arguments alone.
func (s *scanner) jsonCall() (Call, error) {
	members, err := s.object(0)
	if err != nil {
		return Call{}, err
	}
	if strayEnd.MatchString(s.rest()) {
		return Call{}, errTwoTexts
	}
	bare := Call{args: members}
	envelope := bare.Args()
	if !envelope.Has("name") {
		return bare, nil
	}
	envelope.Ignore("id", "type")
	c := Call{Name: envelope.Name("name")}
	if envelope.Has("arguments", "parameters") {
		// The arguments are an object, or a text that holds one.
		arguments, _ := envelope.need([]string{"arguments", "parameters"}, "")
		c.args, err = wholeObject(arguments.text)
	}
	return c, cmp.Or(envelope.Err(), err)
}

// strayEnd finds, after a call, a lone quote and a brace: another place where its last text could end.
var strayEnd = regexp.MustCompile(`^[^"{]*"\s*\}`)
