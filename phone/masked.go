package phone

import (
	"context"
	"maps"
	"slices"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// TaskHasPassword reports whether a password or a code is written in task. The
// model has to be given it as it is; everywhere else it is masked. It knows the
// usual ways of writing one, and no list of those is complete.
func TaskHasPassword(task string) bool { return len(secret.PasswordsIn(task)) > 0 }

// MaskTask returns task with any password or code in it masked.
func MaskTask(task string) string {
	v := secret.NewVault(nil)
	v.HidePasswordsIn(task)
	return v.Mask(task, secret.ForRecord)
}

// newVault returns the vault for a run that starts from a state.
func newVault(secrets map[string]string, from State) *secret.Vault {
	v := secret.NewVault(secrets)
	v.HidePasswordsIn(from.Task)
	for _, e := range from.Earlier {
		v.HidePasswordsIn(e.Task)
	}
	v.Recall(from.Traces, from.Task)
	for _, r := range from.Decisions {
		d := r.Decision
		if _, typed := r.Action.Action.(actions.Type); typed && r.Sent && d.Kind.Secret() && !d.Target.Empty() {
			v.Typed(uitree.Screen{Package: d.Package, Activity: d.Activity}, d.Target)
		}
	}
	return v
}

// maskFrame paints over each secret that the observation's frame shows. While
// the vault holds nothing, it neither reads nor waits.
func (o *Observation) maskFrame(ctx context.Context, v *secret.Vault) {
	if !v.MayShow() {
		return
	}
	// A tree never has a toast, a notification or the keyboard's suggestions, so
	// the pixels are read too, in the time that the tree takes. With neither, the
	// fields that were typed into are painted over.
	o.read()
	lines, err := o.rawLines(ctx, o.Frame)
	var tree *uitree.Tree
	if !o.doesWithoutTree(err == nil) {
		tree, _ = o.awaitTree(ctx)
	}
	for _, box := range v.Boxes(o.Screen, tree, lines) {
		o.Frame = o.Frame.Mask(o.shot.ToFrame(box))
	}
}

// masked returns st without secrets, codes, or text from a protected screen.
func (s *Session) masked(st Step) Step {
	mask := func(text string) string { return s.vault.Mask(text, secret.ForRecord) }
	for _, text := range modelsWords(st) {
		s.vault.Suspect(text)
	}
	st = withoutTypedCode(st)
	if st.Action.Action != nil {
		st.Action.Action = actions.MapText(st.Action.Action, mask)
	}
	d := &st.Decision
	for _, text := range []*string{
		&st.Reasoning, &st.Reply, &st.Feedback, &st.Remark, &st.Note, &st.Instruction, &st.ScreenText,
		&d.Label, &d.Text, &d.Recipient, &d.Reason, &d.Reasons.En, &d.Reasons.Cn,
	} {
		*text = mask(*text)
	}
	st.Plan = Plan(mask(string(st.Plan)))
	if d.Opinion != nil {
		d.Opinion = new(mapOpinionText(*d.Opinion, mask))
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

// modelsWords returns the texts of a step in which a model may have written out
// a code that it read on the screen.
func modelsWords(st Step) []string {
	words := []string{st.Reasoning, st.Note, string(st.Plan), actions.Flag(st.Action.Action)}
	if f, ok := st.Action.Action.(actions.Finish); ok {
		words = append(words, f.Message)
	}
	return words
}

func mapOpinionText(o gate.Opinion, f func(string) string) gate.Opinion {
	o.Currency, o.Payee, o.Reason = f(o.Currency), f(o.Payee), f(o.Reason)
	return o
}

// withoutTypedCode hides the text of a step that spells out a password or a code.
func withoutTypedCode(st Step) Step {
	t, ok := st.Action.Action.(actions.Type)
	if !ok || t.Text == "" || secret.HasPlaceholder(t.Text) || !entersCode(st) {
		return st
	}
	// The vault has not been given such a text, so it would not find it in the reply.
	if len(t.Text) < secret.MinHidden || st.Decision.Verdict == "" {
		st.Reply = ""
	}
	t.Text, st.Decision.Text = secret.Hidden, secret.Hidden
	st.Action.Action = t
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

func maskAnswer(v *secret.Vault, a Answer) Answer {
	a.Values, a.Note = maps.Clone(a.Values), v.Mask(a.Note, secret.ForRecord)
	for key, value := range a.Values {
		a.Values[key] = v.Mask(value, secret.ForRecord)
	}
	return a
}

// entersCode reports whether the text that st types is a password or a code, or
// could be one, since the gate never saw where it was going.
func entersCode(st Step) bool {
	d := st.Decision
	unseen := d.Verdict == "" || (st.Protected && d.Verdict == gate.TakeOver)
	return unseen || d.Risk == gate.Credential || d.Kind.Secret() || st.Screen.Field.Password()
}

// hideTyped puts a password or a code that the attempt spells out into the
// vault, and warns if the task has given it away.
func (at *attempt) hideTyped() {
	s := at.session
	text, kind := typedText(at.action), at.step.Decision.Kind
	if text == "" || (!entersCode(at.step) && !at.ev.Keypad) {
		return
	}
	if kind != gate.Password && kind != gate.Card && !at.ev.Screen.Field.Password() {
		s.vault.Hide(text)
		return
	}
	task := s.State().Task
	before := s.vault.Mask(task, secret.ForCaller)
	s.vault.HidePasswords(text)
	if masked := s.vault.Mask(task, secret.ForCaller); masked != before {
		s.warn(sayPasswordRecorded)
		s.ledger.setTask(masked) // A follow-up task records it again.
	}
}

const sayPasswordRecorded say.Phrase = "The task holds a password that was not recognised until now, " +
	"so the start of the record has it in clear. It is masked from here on. Next time use --secret NAME."
