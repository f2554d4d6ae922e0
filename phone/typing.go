package phone

import (
	"context"
	"image"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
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
func (at *attempt) afterInput() {
	s := at.session
	in := at.input
	if in.Kind == InputTap {
		s.vault.Touched(in.Points[0])
	}
	if in.Kind != InputText {
		return
	}
	if s.vault.Holds(in.Text) {
		s.vault.Typed(at.ev.Screen, at.step.Decision.Target)
	}
	if at.ev.Supplied {
		s.vault.Spend()
	}
	// A password shows as dots, and a code or a submitted text may move on at once.
	if !in.Submit && !entersCode(at.step) && at.step.Status == StatusDone {
		s.typed = &typing{text: in.Text, window: at.obs.Screen.Focus}
	}
}

// aimTyping says how much the text replaces, or why it has nowhere to go. On a
// screen that is hidden, that is for the gate to say.
func (at *attempt) aimTyping(tree *uitree.Tree) error {
	screen, field := at.ev.Screen, tree.Focused()
	if field != nil && !field.Password { // Some versions do not give a password's length.
		at.input.Erase = utf8.RuneCountInString(field.Text) + 1
	}
	isKeyboard := func(w uitree.Window) bool { return w.Kind == uitree.KeyboardWindow }
	hasFocus := field != nil || screen.Field != nil || slices.ContainsFunc(screen.Windows, isKeyboard)
	if hasFocus || at.ev.Keypad || (at.obs.Protected && !at.obs.see) {
		return nil
	}
	return say.Errorf(sayNoField)
}

// warnOfInputLog tells the user, once and before anyone is asked, that a secret
// may be left in the log of a phone older than Android 10.
func (at *attempt) warnOfInputLog() {
	s := at.session
	if !s.logsInput() || s.warnedOfLog || at.input.Kind == "" {
		return
	}
	if at.step.Decision.Kind.Secret() || at.ev.Keypad || s.vault.Holds(at.input.Text) {
		s.warnedOfLog = true
		s.warn(sayInputLogged, s.info.Android)
	}
}

// checkTyping reads back the text that the step before the attempt typed, and
// returns what to tell the model if the field has something else. Until the
// model has heard that, an action that could act on the field is held back.
func (at *attempt) checkTyping(ctx context.Context) string {
	s := at.session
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
	field := tree.Focused()
	if field == nil || field.Password || arrived(typed.text, field, tree) {
		return ""
	}
	switch {
	case finish:
		s.conclude(at, StatusDropped, sayNotFinished)
	case leavesField(at.action, field, obs.Screen.Size):
		s.conclude(at, StatusDropped, sayHeldBack)
	}
	return s.forModel(sayNotTyped)
}

// leavesField reports whether a presses something other than the field.
func leavesField(a actions.Action, field *uitree.Node, size image.Point) bool {
	if key, ok := a.(actions.Key); ok {
		return key.Name == "enter"
	}
	at, touches := actions.Target(a)
	return touches && needsTree(a, size) && !at.Pixel(size).In(field.Bounds)
}

// logsInput reports whether the phone writes each key and touch to its log.
func (s *Session) logsInput() bool {
	major, _, _ := strings.Cut(s.info.Android, ".")
	version, err := strconv.Atoi(major)
	return err == nil && version < 10
}
