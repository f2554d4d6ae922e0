package flow

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// CodeSecret is the name under which a verification code is typed.
const CodeSecret = "code"

// Requests for the steps that a flow must leave to a person. A file has them in English.
const (
	askForCode = "Enter the verification code."
	askForKeys = "Enter the PIN or code on the phone."
	askForStep = "Do this step on the phone."
)

// request returns what an ask step says to a person. Only the recorder's own requests can be translated.
func (s Step) request(l prompts.Lang) string {
	if own := say.Phrase(s.Ask); slices.Contains([]say.Phrase{askForCode, askForKeys, askForStep}, own) {
		return own.In(l)
	}
	return s.Ask
}

// recorder turns what a run did into steps.
type recorder struct {
	vars    Vars     // Those to write as placeholders.
	secrets []string // The names that the run began with.

	steps  []Step
	views  map[int]view // By their place in steps, the screens on which the model chose them.
	waited waits        // By the model, since the last step.
	// hidden are the passwords and codes that the model typed as they are.
	hidden, passwords []string
}

// add records what the model proposed on v, given the session's account of it.
// It returns the new step, or nil if the action left the phone as it was.
func (r *recorder) add(proposed actions.Action, v view, st phone.Step) *Step {
	if st.Status == phone.StatusDropped || st.Status == phone.StatusFailed || st.Action.Action == nil {
		return nil
	}
	s, ok := r.describe(st.Action.Action, v)
	if !ok {
		return nil
	}
	if !s.fitsAnyScreen() {
		s.Screen = v.expectation(r.vars)
	}
	s.Warning, s.Wait, r.waited = actions.Flag(st.Action.Action), min(r.waited.total(), maxWait), waits{}
	s.Optional = s.Tap != nil && st.Decision.Kind == gate.Permission // It is asked for only once.
	s.Irreversible = st.Sent && st.Decision.Risk == gate.Irreversible && !s.Optional
	s.Refused = st.Status == phone.StatusRefused

	typed, isType := proposed.(actions.Type)
	switch {
	case st.Status == phone.StatusHandedOver && s.Ask == "":
		s = Step{Ask: askForStep, Screen: s.Screen}
	case isSecretKey(s, st.Decision):
		// The keys would spell the PIN.
		if n := len(r.steps); n > 0 && r.steps[n-1].Ask == askForKeys {
			r.steps[n-1].Irreversible = r.steps[n-1].Irreversible || s.Irreversible
			return &r.steps[n-1]
		}
		s = Step{Ask: askForKeys, Screen: s.Screen, Irreversible: s.Irreversible}
	case isType && s.Type != nil:
		s.Type = new(r.conceal(typed.Text, *s.Type, st.Decision.Kind, s.Screen))
	}
	if r.views != nil {
		r.views[len(r.steps)] = v
	}
	r.steps = append(r.steps, s.mapText(r.vars.abstract))
	return &r.steps[len(r.steps)-1]
}

func (r *recorder) describe(a actions.Action, v view) (s Step, ok bool) {
	switch a := a.(type) {
	case actions.Launch:
		s.Launch = a.App
	case actions.OpenLink:
		s.OpenLink = a.URL
	case actions.Tap:
		s.Tap = v.describeTouch(a.At, r.vars)
	case actions.DoubleTap:
		s.DoubleTap = v.describeTouch(a.At, r.vars)
	case actions.LongPress:
		s.LongPress, s.Lasts = v.describeTouch(a.At, r.vars), a.Duration
	case actions.Swipe:
		s.Swipe, s.Lasts = &Swipe{From: placeOf(a.From), To: placeOf(a.To)}, a.Duration
		e, found := v.at(a.From.Pixel(v.screen.Size))
		if way := s.Swipe.direction(); found && (way == leftward || way == rightward) {
			s.On = v.describe(e, r.vars)
		}
	case actions.Drag:
		s.Drag, s.Lasts = &Swipe{From: placeOf(a.From), To: placeOf(a.To)}, a.Duration
		if e, found := v.at(a.From.Pixel(v.screen.Size)); found {
			s.On = v.describe(e, r.vars)
		}
	case actions.Type:
		s.Type, s.Submit = &a.Text, a.Submit
		if e, found := v.focused(); found {
			s.On = v.describe(e, r.vars)
		}
	case actions.Key:
		s.Key = a.Name
	case actions.Back:
		s.Key = "back"
	case actions.Home:
		s.Key = "home"
	case actions.TakeOver:
		s.Ask = cmp.Or(a.Message, askForStep)
	case actions.Interact:
		s.Ask = cmp.Or(a.Message, askForStep)
		if a.HasPoint {
			s.On = v.describeTouch(a.At, r.vars)
		}
	case actions.Finish:
		s.Done = true
	case actions.Wait:
		r.waited.add(a.Duration)
	}
	return s, len(s.verbs()) > 0
}

func isSecretKey(s Step, d gate.Decision) bool {
	sensitive := d.Risk == gate.Credential || d.Risk == gate.Irreversible
	if s.Tap == nil || !sensitive {
		return false
	}
	label := cmp.Or(s.Tap.Text, d.Label)
	if label == "" {
		return d.Kind.Secret()
	}
	return len(label) == 1 && label[0] >= '0' && label[0] <= '9'
}

// conceal returns what to store for typed text, of which the record kept only
// masked. A password or a code becomes a placeholder, and the step that asks
// for a code is told so.
func (r *recorder) conceal(typed, masked string, kind gate.Kind, on Screen) string {
	if names := SecretNames(typed); len(names) > 0 {
		if !slices.Contains(r.secrets, names[0]) {
			r.supply(names[0], on)
		}
		return typed
	}
	// The record also masks what only looks like a code, as a variable's value may.
	ordinary := typed == masked || slices.Contains(slices.Collect(maps.Values(r.vars)), typed)
	if typed == "" || (ordinary && !kind.Secret()) {
		return typed
	}
	r.hidden = append(r.hidden, typed)
	if kind == gate.Code || r.openAsk() != nil {
		r.supply(CodeSecret, on)
		return secretPlaceholder(CodeSecret)
	}
	if !slices.Contains(r.passwords, typed) {
		r.passwords = append(r.passwords, typed)
	}
	name := "password"
	if kind == gate.Card {
		name = "card"
	}
	if i := slices.Index(r.passwords, typed); i > 0 {
		name += strconv.Itoa(i + 1)
	}
	return secretPlaceholder(name)
}

// supply makes sure that a step before the next one asks for the named secret.
func (r *recorder) supply(name string, on Screen) {
	if ask := r.openAsk(); ask != nil {
		ask.For = name
	} else if name == CodeSecret || !slices.ContainsFunc(r.steps, func(s Step) bool { return s.For == name }) {
		r.steps = append(r.steps, Step{Ask: askForCode, For: name, Screen: on}.mapText(r.vars.abstract))
	}
}

// openAsk returns the latest ask, if nothing has been typed since.
func (r *recorder) openAsk() *Step {
	for i, s := range slices.Backward(r.steps) {
		if s.Type != nil {
			break
		}
		if s.Ask != "" {
			return &r.steps[i]
		}
	}
	return nil
}

// flow returns the recording. A password or a code may have shown on a screen
// before it was known to be one, so they are taken out again here.
func (r *recorder) flow(task string, vars Vars) *Flow {
	scrub := func(text string) string {
		for _, secret := range r.hidden {
			if Mentions(placeholder.ReplaceAllString(text, " "), secret) {
				text = strings.ReplaceAll(text, secret, "***")
			}
		}
		return text
	}
	f := &Flow{Version: version, Task: phone.MaskTask(task), Vars: vars.In(task)}
	for _, s := range r.steps {
		f.Steps = append(f.Steps, s.mapText(scrub))
		for _, name := range s.variables() {
			f.Vars[name] = vars.Expand("{{" + name + "}}") // Braces on a screen stand for themselves.
		}
	}
	for name, value := range f.Vars {
		f.Vars[name] = scrub(value)
	}
	return f
}
