package suite

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// check is one thing that must hold after a run. Exactly one field is set,
// besides Exit and at.
type check struct {
	Text     *string       `yaml:"text"`
	NoText   *string       `yaml:"no_text"`
	Pattern  *string       `yaml:"pattern"`
	Element  *elementCheck `yaml:"element"`
	Number   *numberCheck  `yaml:"number"`
	App      *string       `yaml:"app"`
	Activity *string       `yaml:"activity"`
	Refused  *string       `yaml:"refused"`
	Command  argv          `yaml:"command"`
	Exit     int           `yaml:"exit"`

	at string // Its place in the file.
}

// elementCheck picks elements by ID and Text, and says what state they are in.
type elementCheck struct {
	ID   string `yaml:"id"`
	Text string `yaml:"text,short"`

	Value    *string `yaml:"value"`
	Enabled  *bool   `yaml:"enabled"`
	Checked  *bool   `yaml:"checked"`
	Selected *bool   `yaml:"selected"`
	Focused  *bool   `yaml:"focused"`
}

// clauses returns each part of k that is set, much as the file has it.
func (k check) clauses(l prompts.Lang) []string {
	var set []string
	for _, c := range []struct {
		key  string
		text *string
	}{
		{"text", k.Text}, {"no_text", k.NoText}, {"pattern", k.Pattern},
		{"app", k.App}, {"activity", k.Activity}, {"refused", k.Refused},
	} {
		if c.text != nil {
			set = append(set, c.key+": "+*c.text)
		}
	}
	if k.Element != nil {
		set = append(set, "element: "+k.Element.In(l))
	}
	if k.Number != nil {
		set = append(set, "number: "+k.Number.In(l))
	}
	if k.Command != nil {
		set = append(set, "command: "+strings.Join(k.Command, " "))
	}
	return set
}

func (k check) In(l prompts.Lang) string { return strings.Join(k.clauses(l), ", ") }

func (e elementCheck) In(l prompts.Lang) string {
	var parts []string
	if e.ID != "" {
		parts = append(parts, "#"+e.ID)
	}
	if e.Text != "" {
		parts = append(parts, strconv.Quote(e.Text))
	}
	if e.Value != nil {
		parts = append(parts, "= "+strconv.Quote(*e.Value))
	}
	for _, s := range e.states() {
		parts = append(parts, s.describe(*s.want).In(l))
	}
	return strings.Join(parts, " ")
}

func (k check) validate() error {
	switch n := len(k.clauses(prompts.English)); {
	case n == 0:
		return say.Errorf(
			"the check is empty: " +
				"give it one of text, no_text, pattern, element, number, app, activity, command and refused")
	case n > 1:
		return say.Errorf("these are several checks: begin each with a dash")
	case k.Exit != 0 && k.Command == nil:
		return say.Errorf(`"exit" goes with a command`)
	case k.Command != nil:
		return k.Command.validate()
	}
	return nil
}

// validateValues is for a check whose variables have been put in.
func (k check) validateValues() error {
	blank := func(text *string) bool { return text != nil && strings.TrimSpace(*text) == "" }
	switch {
	case slices.ContainsFunc([]*string{k.Text, k.NoText, k.Pattern, k.App, k.Activity, k.Refused}, blank):
		return say.Errorf("the check has nothing to look for")
	case k.Element != nil && blank(&k.Element.ID) && blank(&k.Element.Text):
		return say.Errorf("the element needs an id or a text")
	case k.Number != nil:
		return k.Number.validate()
	case k.Pattern != nil:
		_, err := regexp.Compile(*k.Pattern)
		return err
	}
	return nil
}

// texts returns the parts of k that may hold variables.
func (k check) texts() []string {
	var all []string
	if k.Number != nil {
		all = k.Number.texts()
	}
	k.mapText(func(text string) string {
		all = append(all, text)
		return text
	})
	return all
}

// mapText returns a copy of k with f applied to each of its texts but a number's.
func (k check) mapText(f func(string) string) check {
	texts := []**string{&k.Text, &k.NoText, &k.Pattern, &k.App, &k.Activity, &k.Refused}
	if k.Element != nil {
		e := *k.Element
		e.ID, e.Text = f(e.ID), f(e.Text)
		k.Element, texts = &e, append(texts, &e.Value)
	}
	for _, text := range texts {
		if *text != nil {
			*text = new(f(**text))
		}
	}
	k.Command = k.Command.mapText(f)
	return k
}

// bind puts vars into k. In a pattern they stand for themselves.
func (k check) bind(vars flow.Vars) check {
	if k.Number != nil {
		k.Number = new(*k.Number)
		k.Number.vars = vars
	}
	if k.Pattern != nil {
		vars = quoted(vars)
	}
	return k.mapText(vars.Expand)
}

// expects reports whether k is a check for this refusal: it names its kind,
// risk, rule or app, or is "any".
func (k check) expects(r phone.Ruling) bool {
	d := r.Decision
	names := []string{"any", "true", string(d.Kind), string(d.Risk), d.Rule, d.Package}
	return k.Refused != nil && slices.Contains(names, *k.Refused)
}

// describeRefusal says what was refused and why, and on a second line what in the suite would allow it.
func (t *activeAttempt) describeRefusal(r phone.Ruling) string {
	d := r.Decision
	what := words.Action(t.lang, r.Action.Action, "")
	if d.Label != "" {
		what = strconv.Quote(d.Label)
	}
	// The kind and the risk stay as a "refused" check would name them.
	reason := say.In(t.lang, "%s in %s was refused (%s, %s): %s", what, d.Package, d.Kind, d.Risk, d.Reason)
	if cure := t.c.cure(d, t.runner.Confined); cure != "" {
		reason += "\n" + cure.In(t.lang)
	}
	return reason
}

// cure names the setting behind a refusal, or returns "". See [Runner.Confined].
func (c Case) cure(d gate.Decision, confined bool) say.Phrase {
	switch app := c.Suite.App; {
	case d.Rule == "quota":
		return `in a suite, that is "limits: {irreversible: N}": a permission, a confirmation and its PIN each count`
	case d.Verdict != gate.Ask:
		return ""
	case confined && (d.Kind == gate.Permission || d.Package == app.Package):
		return `to allow it, grant it both in the suite's "app" and under "trusted" in the worker's policy`
	case d.Kind == gate.Permission:
		return `if the app is to have it, list it under the app's "permissions"`
	case d.Package != app.Package:
		return ""
	case !app.Credentials && (d.Risk == gate.Credential || d.Kind.Secret()):
		return `to allow it, give the app "credentials: true"`
	case !app.Irreversible && d.Risk != gate.Credential:
		return `to allow it, give the app "irreversible: true"`
	}
	return ""
}
