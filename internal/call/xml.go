package call

import (
	"regexp"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

const functionTag = "<function="

var (
	errBadXML = say.Errorf("the call is cut short or malformed: " +
		"write <function=NAME>, then each <parameter=NAME>value</parameter>, then </function>")

	functionHead = regexp.MustCompile(`^<function=["']?([\w .-]+)["']?>`)
	functionEnd  = regexp.MustCompile(`^\s*(</function>|</tool_call>)`)
	parameterTag = regexp.MustCompile(`^\s*<parameter=["']?([\w -]+)["']?>`)
	// parameterEnd also finds the next tag at the start of a line, where the closing one was left out.
	parameterEnd = regexp.MustCompile(`(</parameter>)|\n\s*(?:<parameter=|</function>)`)
)

// xmlCall reads a call in the form of Qwen's later models. Every value is a
// text, without the line breaks that set it off from its tags.
func (s *scanner) xmlCall() (Call, error) {
	head := s.match(functionHead)
	if head == nil {
		return Call{}, errBadXML
	}
	c := Call{Name: Fold(head[1])}
	for s.match(functionEnd) == nil {
		if len(c.args) == maxArguments {
			return c, errArguments
		}
		tag := s.match(parameterTag)
		end := parameterEnd.FindStringSubmatchIndex(s.rest())
		if tag == nil || end == nil {
			return c, errBadXML
		}
		value := strings.Trim(s.rest()[:end[0]], "\r\n")
		c.args = append(c.args, argument{name: strings.ToLower(tag[1]), kind: kindString, text: value})
		s.pos += max(end[0], end[3])
	}
	return c, nil
}

// match reads what an anchored pattern finds, and returns its groups or nil.
func (s *scanner) match(pattern *regexp.Regexp) []string {
	groups := pattern.FindStringSubmatch(s.rest())
	if groups != nil {
		s.pos += len(groups[0])
	}
	return groups
}
