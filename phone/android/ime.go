package android

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const imePattern = "mCurMethodId=|mCurId=|mBoundToMethod=|mInputStarted=|mIsInputViewShown=|" +
	"mCurrentTextBoxAttribute|EditorInfo|inputType=|hintText=|packageName=|^ *null"

// imeState is what the input method service says.
type imeState struct {
	current   string // The selected keyboard.
	connected string // The one that is running, which lags behind a switch.
	// These are "true", "false", or "" where the dump does not say.
	bound, started, shown string
	// fields holds the focused field as the app sees it and as the keyboard does.
	fields []uitree.Field
}

func (d *Device) imeState(ctx context.Context) (imeState, error) {
	text, err := d.dumpsys(ctx, "input_method", imePattern)
	return parseIME(text), err
}

func parseIME(text string) imeState {
	s := imeState{
		current: firstValue(text, "mCurMethodId"), connected: firstValue(text, "mCurId"),
		bound: firstValue(text, "mBoundToMethod"), started: firstValue(text, "mInputStarted"),
		shown: firstValue(text, "mIsInputViewShown"),
	}
	// Most inputType lines are history. Only those straight after these count.
	headers := []string{"mCurrentTextBoxAttribute:", "mCurrentEditorInfo:", "mInputEditorInfo:"}
	var previous string
	var field *uitree.Field
	for line := range lines(text) {
		switch {
		case value(line, "inputType") != "" && slices.Contains(headers, previous):
			kind, options := bits(line, "inputType"), bits(line, "imeOptions")
			s.fields = append(s.fields, uitree.Field{InputType: kind, Options: options})
			field = &s.fields[len(s.fields)-1]
		case field == nil:
		case strings.HasPrefix(line, "hintText="):
			if hint, _, _ := strings.Cut(strings.TrimPrefix(line, "hintText="), " label="); hint != "null" {
				field.Hint = hint
			}
		case strings.HasPrefix(line, "packageName="):
			field.Package = value(line, "packageName")
			field = nil
		}
		previous = line
	}
	return s
}

func bits(line, key string) uint32 {
	n, _ := strconv.ParseUint(value(line, key), 0, 32)
	return uint32(n)
}

// field returns the focused field of package pkg, or of any if pkg is empty.
// Where app and keyboard disagree, the one that says password is believed.
func (s imeState) field(pkg string) *uitree.Field {
	var found *uitree.Field
	for _, f := range s.fields {
		stale := pkg != "" && f.Package != "" && f.Package != pkg
		if f.InputType == 0 || stale {
			continue
		}
		if found == nil || (f.Password() && !found.Password()) {
			found = &f
		}
	}
	return found
}

// leftApp reports whether the focus has gone from f to a field of another app.
func (s imeState) leftApp(f *uitree.Field) bool {
	return f != nil && f.Package != "" && s.field(f.Package) == nil && s.field("") != nil
}

// fieldOn returns the focused field on a screen, or nil.
func (s imeState) fieldOn(screen uitree.Screen) *uitree.Field {
	f := s.field(screen.Package)
	shown := slices.ContainsFunc(screen.Windows, func(w uitree.Window) bool { return secureKeyboard(w.Package) })
	if shown || (f != nil && s.secure()) {
		f = cmp.Or(f, &uitree.Field{Package: screen.Package})
		f.SecureKeyboard = true
	}
	return f
}

func (s imeState) secure() bool { return secureKeyboard(s.current) || secureKeyboard(s.connected) }

// boundTo reports that nothing in the dump speaks against keyboard id being ready.
func (s imeState) boundTo(id string) bool {
	return cmp.Or(s.connected, s.current, id) == id && s.bound != "false" && s.started != "false"
}
