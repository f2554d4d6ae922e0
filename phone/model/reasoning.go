package model

import (
	"strings"
	"unicode"
)

// The marks that stand around reasoning, and those with which a call begins.
// Inside thinking, only the first two of the latter do.
const (
	wrappers = "<think> </think> <thinking> </thinking> {think} <|begin_of_box|> <|end_of_box|> " +
		"Thought: Action_Summary: Reflection: Action:"
	callTags  = "<answer> <tool_call>"
	callHeads = "{action} ``` {\" {do( `do( do( do（ finish( finish（ <function= " +
		"click( long_press( type( scroll( drag( open_app( hotkey( press_home( press_back( wait( call_user( finished("
)

// narrator passes a reply's reasoning on as it arrives, without its marks, and
// falls silent where the call begins.
type narrator struct {
	to       func(string) // May be nil.
	read     int          // How much of the content has been dealt with.
	thinking bool
	inCall   bool
	spoke    bool
}

func (n *narrator) say(text string) {
	if !n.spoke {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
	}
	if text != "" && n.to != nil {
		n.spoke = true
		n.to(text)
	}
}

// follow deals with what is new in content, short of a mark that is only begun.
func (n *narrator) follow(content string) {
	var said strings.Builder
	for n.read < len(content) && !n.inCall {
		mark, size := n.markAt(content)
		if size < 0 {
			break
		}
		if mark == "" {
			said.WriteByte(content[n.read])
			size = 1
		}
		if strings.Contains(mark, "think") && mark[0] == '<' {
			n.thinking = mark[1] != '/'
		}
		n.read += size
	}
	n.say(said.String())
}

// markAt returns the mark at n.read, if any, and how many bytes to skip. That is
// negative if more content must come to tell.
func (n *narrator) markAt(content string) (mark string, size int) {
	rest := content[n.read:]
	inWord := n.read > 0 && isLetter(content[n.read-1]) && isLetter(rest[0])
	if rest[0] >= 0x80 || rest[0] == ' ' || inWord {
		return "", 0
	}
	for _, set := range []string{wrappers, callTags, callHeads} {
		if set == callHeads && n.thinking {
			break
		}
		for m := range strings.SplitSeq(set, " ") {
			switch {
			case strings.HasPrefix(rest, m) && set == wrappers:
				return m, len(m)
			case strings.HasPrefix(rest, m):
				n.inCall = true
				return m, 0
			case strings.HasPrefix(m, rest):
				size = -1
			}
		}
	}
	return "", size
}

func isLetter(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' }

// unmarked returns text without the marks around reasoning and answers.
func unmarked(text string) string {
	for m := range strings.SplitSeq(wrappers+" "+callTags+" </answer> {action} ```python ```json ```", " ") {
		if strings.HasSuffix(m, ":") {
			text = strings.ReplaceAll(text, m+" ", "")
		}
		text = strings.ReplaceAll(text, m, "")
	}
	return strings.TrimSpace(text)
}

// reasoningUpTo returns all the reasoning before the call that begins at end.
func (c completion) reasoningUpTo(end int) string {
	written := strings.TrimRight(unmarked(c.text[:min(end, len(c.text))]), "{` \r\n")
	return strings.TrimSpace(strings.TrimSpace(c.thought) + "\n" + written)
}

// answerOf returns what follows a reply's thinking.
func answerOf(text string) string {
	for _, closer := range []string{"</think>", "</thinking>"} {
		if _, after, found := strings.Cut(text, closer); found {
			text = after
		}
	}
	return strings.TrimSpace(strings.NewReplacer("<answer>", "", "</answer>", "").Replace(text))
}

func lastLine(s string) string { return s[strings.LastIndexByte(s, '\n')+1:] }
