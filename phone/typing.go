package phone

import (
	"context"
	"strings"
	"unicode"

	"github.com/phoneagent/phoneagent/actions"
)

// typing is text that was sent to a field, and has yet to be seen there.
type typing struct {
	text   string
	window string
}

func typedText(a actions.Action) string {
	t, _ := a.(actions.Type)
	return t.Text
}

// afterInput notes what the next observation has to mask or to check.
func (s *Session) afterInput(at *attempt) {
	in := at.input
	if in.Kind == InputTap {
		s.exposure.Touched(in.Points[0])
	}
	if in.Kind != InputText {
		return
	}
	if s.vault.Holds(in.Text) {
		inClear := len(at.ev.Secrets) > 0 && !at.ev.Screen.Field.Password()
		s.exposure.Typed(at.ev.Screen, at.step.Decision.Target, inClear)
	}
	// A password shows as dots, and a code or a submitted text may move on at once.
	if !in.Submit && !entersCode(at.step) && at.step.Status == StatusDone {
		s.typed = &typing{text: in.Text, window: at.obs.Screen.Focus}
	}
}

// checkTyping looks in the attempt's tree for the text that the step before it
// typed, and returns what to tell the model if it is not there. A finish is
// held back until the model has heard that.
func (s *Session) checkTyping(ctx context.Context, at *attempt) string {
	typed, obs := s.typed, at.obs
	s.typed = nil
	if typed == nil || obs.Screen.Focus != typed.window || obs.blind() {
		return ""
	}
	_, finish := at.action.(actions.Finish)
	if finish || needsTree(at.action, obs.Screen.Size) {
		_, _ = obs.rawTree(ctx) // With no tree there is nothing to tell.
	}
	tree := obs.readyTree()
	if field := tree.Focused(); field == nil || field.Password {
		return ""
	}
	for n := range tree.All() {
		if strings.Contains(letters(n.Text), letters(typed.text)) {
			return ""
		}
	}
	if finish {
		s.conclude(at, StatusDropped, sayNotFinished)
	}
	return s.say(sayNotTyped)
}

// letters drops what a field may add or change as it formats its text.
func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}
