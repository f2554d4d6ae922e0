package suite

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/text"
)

// deviceVar is the variable by which a command learns the phone's id.
const deviceVar = "device"

// templated is a text in a case that may hold placeholders.
type templated struct {
	at, text string
	secrets  bool // It may name secrets.
	command  bool // It may name the phone.
}

func (t templated) variables() []string {
	return slices.DeleteFunc(flow.VarNames(t.text), func(name string) bool { return t.command && name == deviceVar })
}

// templates returns all those of the case at this place in the file.
func templates(at string, f caseFile, code codeSource) []templated {
	codeAt := "code"
	if f.Code != nil {
		codeAt = at + ".code"
	}
	all := []templated{
		{at: at + ".name", text: f.Name},
		{at: at + ".task", text: f.Task, secrets: true},
		{at: codeAt, text: code.Value, secrets: true},
		{at: codeAt, text: strings.Join(code.Command, " "), command: true},
	}
	for i, k := range f.Checks {
		k.mapText(func(text string) string {
			all = append(all, templated{at: fmt.Sprintf("%s.checks[%d]", at, i), text: text, command: k.Command != nil})
			return text
		})
	}
	return all
}

// checkTemplates reports whether each placeholder stands for something.
func (l *loader) checkTemplates(uses []templated, vars flow.Vars) bool {
	before := len(l.errs)
	for _, t := range uses {
		for _, name := range t.variables() {
			_, known := vars[name]
			switch {
			case known:
			case slices.Contains(l.file.Secrets, name):
				l.fail(t.at, "%s is a secret: write {{secret:%[1]s}}", name)
			case len(vars) == 0:
				l.fail(t.at, "{{%s}} has no value: add it under vars, or as a column of the case's rows", name)
			default:
				l.fail(t.at, "{{%s}} has no value: %s", name, text.Suggest(name, slices.Sorted(maps.Keys(vars))))
			}
		}
		for _, name := range flow.SecretNames(t.text) {
			if !t.secrets {
				l.fail(t.at, "a secret goes to the phone and nowhere else, so only a task or a code can name one")
			} else if !slices.Contains(l.file.Secrets, name) {
				l.fail(t.at, `the secret %q is not declared: add it to "secrets:"`, name)
			}
		}
		if whole := len(flow.VarNames(t.text)) + len(flow.SecretNames(t.text)); strings.Count(t.text, "{{") > whole {
			l.fail(t.at, "a {{ is never closed: write {{name}}")
		}
	}
	return len(l.errs) == before
}

// checkValues finds the mistakes that show only once a row's values are put
// in. The row is at this place in its CSV file, if there is one.
func (l *loader) checkValues(at, place string, c Case) {
	if place != "" {
		place = " with the row at " + place
	}
	if l.names[c.Name] && c.Name != "" && len(l.errs) == 0 {
		l.fail(at+".name", "the name %q is taken%s: rename the case", c.Name, place)
	}
	if len(c.Task()) > text.MaxTask {
		l.fail(at+".task", "the task is over the limit of 16 KiB%s: shorten it", place)
	}
	for _, name := range flow.SecretNames(c.Task()) {
		if !slices.Contains(l.file.Secrets, name) {
			l.fail(at+".task", `the secret %q is not declared%s: add it to "secrets:"`, name, place)
		}
	}
	for i, k := range c.checks {
		if k.validate() != nil {
			continue
		}
		if err := k.bind(c.vars).validateValues(); err != nil {
			l.fail(fmt.Sprintf("%s.checks[%d]", at, i), "%w%s", err, place)
		}
	}
}
