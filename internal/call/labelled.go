package call

import (
	"strings"
	"unicode"

	"github.com/phoneagent/phoneagent/internal/say"
)

var errNoLabel = say.Errorf(`the reply has no action: end it with "Action:" and one call`)

// LocateLabelled is [Locate] for calls of any name that follow "Action:" or
// begin a line. The reply's last parenthesis may be missing.
func LocateLabelled(reply string) ([]Call, error) {
	if err := check(reply); err != nil {
		return nil, err
	}
	reply = strings.TrimRightFunc(reply, unicode.IsSpace)
	if strings.LastIndexAny(reply, `'"(`) == len(reply)-1 {
		reply += ")"
	}
	all, err := scan(reply, labelledAt, readPython)
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, errNoLabel
	}
	// The action follows the label that begins a line. Before it is thought.
	for i, f := range all {
		if strings.Contains("\n"+f.before, "\nAction") {
			return settle(reply, all[i:])
		}
	}
	return settle(reply, all)
}

func labelledAt(reply string, i int) bool {
	if !startsWord(reply, i) {
		return false
	}
	s := scanner{src: reply, pos: i}
	s.word()
	if s.peek() != '(' {
		return false
	}
	before := strings.TrimRight(reply[:i], " \t`*")
	for _, label := range []string{"\n", "Action:", "Action：", ")", ");", "),"} {
		if strings.HasSuffix(before, label) {
			return true
		}
	}
	return before == ""
}
