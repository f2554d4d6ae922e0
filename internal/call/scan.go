package call

import (
	"regexp"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

// maxCalls bounds how often a reply is scanned, which keeps the time linear.
const maxCalls = 64

// found is a call in a reply, readable or not.
type found struct {
	Call
	err           error
	answered      bool   // It is between answer tags.
	before, after string // The text up to its neighbours: calls, think tags and answer tags.
}

// scan returns the calls outside the reply's thinking. Tags count only outside
// calls, and any of them may be missing or doubled.
func scan(reply string, begins func(string, int) bool, read func(string, int) (Call, error)) ([]found, error) {
	var (
		all      []found
		answered bool
		unclosed bool // The thinking never ends, so only a call that ends the reply is meant.
		from     int  // Where the present stretch of text began.
		tried    int
	)
	endText := func(at int) string {
		if n := len(all); n > 0 && all[n-1].End == from {
			all[n-1].after = reply[from:at]
		}
		return reply[from:at]
	}
	for i := 0; i < len(reply); {
		if tag := tagAt(reply[i:]); tag != "" {
			endText(i)
			i += len(tag)
			switch tag {
			case "<think>", "<thinking>":
				n, ended := thinkingLen(reply[i:], "</"+tag[1:])
				if !ended && !unclosed {
					unclosed = true
					n = firstCallLine(reply, i, begins) - i
				}
				i += n
			case "</think>", "</thinking>":
				all, answered = keep(all, func(f found) bool { return f.answered }), false
			default:
				answered = tag != "</answer>"
			}
			from = i
			continue
		}
		if !begins(reply, i) {
			i++
			continue
		}
		tried++
		if tried > maxCalls {
			return nil, say.Errorf("the reply has more than %d calls: write exactly one", maxCalls)
		}
		c, err := read(reply, i)
		all = append(all, found{Call: c, err: err, answered: answered, before: endText(i)})
		i, from = c.End, c.End
	}
	rest := endText(len(reply))
	if unclosed && hasProse(rest) {
		return nil, nil
	}
	return all, nil
}

func tagAt(s string) string {
	if s[0] != '<' && s[0] != '{' {
		return ""
	}
	tags := []string{"<think>", "</think>", "<thinking>", "</thinking>", "<answer>", "</answer>", "{action}"}
	for _, tag := range tags {
		if hasPrefixFold(s, tag) {
			return tag
		}
	}
	return ""
}

// thinkingLen says how much of s is thinking: up to and with its closing tag, or
// failing that up to the answer's tag. With neither, it is all of s, and not ended.
func thinkingLen(s, closer string) (n int, ended bool) {
	answer := len(s)
	for i := range len(s) {
		switch tag := tagAt(s[i:]); {
		case tag == closer:
			return i + len(tag), true
		case tag == "<answer>", strings.HasPrefix(s[i:], "<tool_call>"):
			answer = min(answer, i)
		case answer < len(s) && tag == "<"+closer[2:]:
			return answer, true
		}
	}
	return answer, answer < len(s)
}

// lineHead is what may stand before a call that has a line to itself.
var lineHead = regexp.MustCompile("\n[ \t`*]*(Action[:：][ \t`*]*)?")

// firstCallLine returns where the first line after reply[from] that begins with a
// call starts, or the reply's length.
func firstCallLine(reply string, from int, begins func(string, int) bool) int {
	for _, head := range lineHead.FindAllStringIndex(reply[from:], -1) {
		if at := from + head[1]; at < len(reply) && begins(reply, at) {
			return from + head[0]
		}
	}
	return len(reply)
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}
