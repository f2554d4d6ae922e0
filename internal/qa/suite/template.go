package suite

import (
	"maps"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// deviceVar is the variable by which a command learns the phone's id.
const deviceVar = "device"

// templated is a text in a case that may hold placeholders.
type templated struct {
	at, text string
	secrets  bool // It may name secrets.
	command  bool // It may name the phone.
	// local has the variables that get their values in a step, and not from the case.
	local []string
	// kept has those that any step of the case keeps.
	kept []string
}

func (t templated) variables() []string {
	return slices.DeleteFunc(flow.VarNames(t.text), func(name string) bool {
		return slices.Contains(t.local, name) || (t.command && name == deviceVar)
	})
}

// templates returns all those of the case at this place in the file.
func templates(at string, f caseFile, c Case) []templated {
	codeAt := "code"
	if f.Code != nil {
		codeAt = at + ".code"
	}
	all := []templated{
		{at: at + ".name", text: f.Name},
		{at: codeAt, text: c.code.Value, secrets: true},
		{at: codeAt, text: strings.Join(c.code.Command, " "), command: true},
	}
	for _, step := range slices.Concat(c.setup, c.teardown) {
		all = append(all,
			templated{at: step.at, text: strings.Join(step.command, " "), command: true},
			templated{at: step.at, text: step.link})
	}
	var kept []string
	for _, s := range c.steps {
		all = append(all, s.templates(kept)...)
		kept = slices.Concat(kept, s.keptNames())
	}
	for i := range all {
		all[i].kept = kept
	}
	return all
}

// templates returns those of a step that follows the keeping of these values.
func (s caseStep) templates(kept []string) []templated {
	own := slices.Sorted(maps.Keys(s.vars))
	local := slices.Concat(kept, own)
	all := []templated{
		{at: s.at + ".name", text: s.name, local: local},
		{at: s.at + ".task", text: s.task, local: local, secrets: true},
	}
	for _, name := range own {
		all = append(all, templated{at: s.at + ".vars." + name, text: s.vars[name], local: kept, secrets: true})
	}
	for _, name := range s.keptNames() {
		all = append(all, templated{at: s.at + ".keep." + name, text: s.keep[name].String(), local: local})
	}
	for _, k := range s.checks {
		for _, content := range k.texts() {
			all = append(all, templated{at: k.at, text: content, local: local, command: k.Command != nil})
		}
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
			case slices.Contains(t.kept, name):
				l.fail(t.at, "{{%s}} has a value only in the steps after the one that keeps it: "+
					"use it in one of those", name)
			case len(vars)+len(t.local) == 0:
				l.fail(t.at, "{{%s}} has no value: add it under vars, or as a column of the case's rows", name)
			default:
				names := slices.Concat(slices.Sorted(maps.Keys(vars)), t.local)
				l.fail(t.at, "{{%s}} has no value: %s", name, text.Suggest(name, names))
			}
		}
		for _, name := range flow.SecretNames(t.text) {
			switch {
			case !t.secrets:
				l.fail(t.at, "a secret goes to the phone and nowhere else, so only a task or a code can name one")
			case name == flow.CodeSecret:
				l.fail(t.at, codeIsReserved, name)
			case !slices.Contains(l.file.Secrets, name):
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
func (l *loader) checkValues(at, rowAt string, c Case) {
	var place say.Text
	if rowAt != "" {
		place = say.Textf(" with the row at %s", rowAt)
	}
	if l.names[c.Name] && c.Name != "" && len(l.errs) == 0 {
		l.fail(at+".name", "the name %q is taken%s: rename the case", c.Name, place)
	}
	c = c.bind(deviceVar)
	for _, step := range slices.Concat(c.setup, c.teardown) {
		if err := actions.Validate(actions.OpenLink{URL: step.link}); step.link != "" && err != nil {
			l.fail(step.at, "%w%s", err, place)
		}
	}
	kept := flow.Vars{}
	for _, s := range c.steps {
		l.checkStepValues(place, c.bindStep(s, kept))
		for name := range s.keep {
			kept[name] = "0" // It stands in for a text or a number that only the run will know.
		}
	}
}

func (l *loader) checkStepValues(place say.Text, s caseStep) {
	if len(s.instruction()) > text.MaxTask {
		l.fail(s.at+".task", "the task is over the limit of 16 KiB%s: shorten it", place)
	}
	for _, name := range flow.SecretNames(s.instruction()) {
		if !slices.Contains(l.file.Secrets, name) {
			l.fail(s.at+".task", `the secret %q is not declared%s: add it to "secrets:"`, name, place)
		}
	}
	for _, k := range s.checks {
		if k.validate() != nil {
			continue
		}
		if err := k.validateValues(); err != nil {
			l.fail(k.at, "%w%s", err, place)
		}
	}
	for _, name := range s.keptNames() {
		if err := s.keep[name].validate(); err != nil {
			l.fail(s.at+".keep."+name, "%w%s", err, place)
		}
	}
}
