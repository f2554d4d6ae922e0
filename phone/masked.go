package phone

import (
	"slices"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// TaskHasPassword reports whether a password or a code is written in task. The
// model has to be given it as it is; everywhere else it is masked.
func TaskHasPassword(task string) bool { return len(secret.PasswordsIn(task)) > 0 }

// MaskTask returns task with any password or code in it masked.
func MaskTask(task string) string {
	v := secret.NewVault(nil)
	v.HidePasswordsIn(task)
	return v.Mask(task, secret.ForRecord)
}

// masked returns st without secrets, codes, or text from a protected screen.
func (s *Session) masked(st Step) Step {
	mask := func(text string) string { return s.vault.Mask(text, secret.ForRecord) }
	s.vault.Suspect(st.Reasoning)
	s.vault.Suspect(st.Note)
	if f, ok := st.Action.Action.(actions.Finish); ok {
		s.vault.Suspect(f.Message)
	}
	if t, ok := st.Action.Action.(actions.Type); ok && !secret.HasPlaceholder(t.Text) && t.Text != "" && entersCode(st) {
		if len(t.Text) < secret.MinHidden || st.Decision.Verdict == "" { // The vault will not find it in the reply.
			st.Reply = ""
		}
		t.Text, st.Decision.Text = secret.Hidden, secret.Hidden
		st.Action.Action = t
	}
	if st.Action.Action != nil {
		st.Action.Action = actions.MapText(st.Action.Action, mask)
	}
	d := &st.Decision
	for _, text := range []*string{
		&st.Reasoning, &st.Reply, &st.Feedback, &st.Note, &st.Instruction, &d.Label, &d.Text, &d.Recipient, &d.Reason,
	} {
		*text = mask(*text)
	}
	if st.Protected {
		mask = func(string) string { return "" }
	}
	st.Screen = mapScreenText(st.Screen, mask)
	if st.Answer != nil {
		st.Answer = new(maskAnswer(s.vault, *st.Answer))
	}
	return st
}

func mapScreenText(screen uitree.Screen, f func(string) string) uitree.Screen {
	screen.Windows = slices.Clone(screen.Windows)
	for i, w := range screen.Windows {
		screen.Windows[i].Title = f(w.Title)
	}
	if screen.Field != nil {
		screen.Field = new(*screen.Field)
		screen.Field.Hint = f(screen.Field.Hint)
	}
	return screen
}

// entersCode reports whether the text that st types is a password or a code, or
// could be one, since the gate never saw where it was going.
func entersCode(st Step) bool {
	d := st.Decision
	return d.Verdict == "" || d.Risk == gate.Credential || d.Kind.Secret() ||
		st.Screen.Field.Password() || st.Protected && d.Verdict == gate.TakeOver
}
