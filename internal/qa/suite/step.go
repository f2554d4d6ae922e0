package suite

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// stepFile is one of a case's steps, as the file has it.
type stepFile struct {
	Name   string             `yaml:"name"`
	Task   string             `yaml:"task,short"`
	Flow   string             `yaml:"flow"`
	Vars   flow.Vars          `yaml:"vars"`
	Checks []check            `yaml:"checks"`
	Keep   map[string]reading `yaml:"keep"`
}

// caseStep is a run and the checks that follow it. A case with a task of its
// own has one. A step with no task only looks at the screen.
type caseStep struct {
	at     string // Its place in the file.
	name   string
	task   string // With its placeholders.
	vars   flow.Vars
	checks []check
	keep   map[string]reading

	// flow is played in place of the model. It is nil if flowPath has none.
	flow     *flow.Flow
	flowPath string
	// shared means that the suite names the flow, and the task is the flow's own.
	shared bool
	// typed means that all of a bound step's task is from the suite, and none from a flow or a screen.
	typed bool
}

// bindStep returns s with all of the variables that it can see, and with those
// put into its checks. Kept has the values that earlier steps read.
func (c Case) bindStep(s caseStep, kept flow.Vars) caseStep {
	outer := c.vars.With(kept)
	vars := outer.With(nil)
	for name, value := range s.vars {
		vars[name] = outer.Expand(value)
	}
	s.vars, s.name = vars, vars.Expand(s.name)

	s.checks = slices.Clone(s.checks)
	for i, k := range s.checks {
		s.checks[i] = k.bind(vars.With(flow.Vars{deviceVar: c.device}))
	}
	s.keep = maps.Clone(s.keep)
	for name, r := range s.keep {
		s.keep[name] = r.bind(vars)
	}
	return s
}

// instruction returns what the model is told to do in a step that is bound.
func (s caseStep) instruction() string { return s.vars.Expand(s.task) }

// title names a step that is bound.
func (s caseStep) title(l prompts.Lang) string {
	return cmp.Or(s.name, text.Clip(phone.MaskTask(s.instruction()), 60), say.In(l, "step::look"))
}

func (s caseStep) keptNames() []string { return slices.Sorted(maps.Keys(s.keep)) }

func (s caseStep) expects(r phone.Ruling) bool {
	return slices.ContainsFunc(s.checks, func(k check) bool { return k.expects(r) })
}

// steps returns those of the case at this place in the file. The case's own
// checks follow the last one.
func (l *loader) steps(at string, f caseFile) []caseStep {
	task := strings.TrimSpace(f.Task)
	var steps []caseStep
	for i, s := range f.Steps {
		steps = append(steps, l.step(fmt.Sprintf("%s.steps[%d]", at, i), s))
	}
	switch {
	case task == "" && steps == nil:
		l.fail(at, `the case has no task: say in plain language what is to be done, or list its "steps:"`)
	case task != "" && steps != nil:
		l.fail(at+".task", "the case has both a task and steps: make the task one of the steps")
	}
	if steps == nil {
		steps = []caseStep{{at: at, task: task}}
	}
	last := &steps[len(steps)-1]
	last.checks = append(last.checks, l.checks(at, f.Checks)...)
	if !slices.ContainsFunc(steps, func(s caseStep) bool { return len(s.checks) > 0 }) {
		l.fail(at, `the case has no checks, so nothing could fail it: add "checks:", such as "- text: Welcome"`)
	}
	return steps
}

func (l *loader) step(at string, f stepFile) caseStep {
	s := caseStep{
		at: at, name: f.Name, task: strings.TrimSpace(f.Task), vars: f.Vars,
		keep: f.Keep, checks: l.checks(at, f.Checks),
	}
	switch {
	case s.task != "" && f.Flow != "":
		l.fail(at, "the step has both a task and a flow: begin each step with a dash")
	case strings.HasSuffix(s.task, ".yaml") && len(strings.Fields(s.task)) == 1:
		l.fail(at, `a file is no task for the model: write "flow: %s"`, s.task)
	case f.Flow != "":
		l.readSharedFlow(&s, f.Flow)
	case s.task == "" && len(s.checks)+len(s.keep) == 0:
		l.fail(at, `the step does nothing: give it a "task", a "flow", "checks" or "keep"`)
	}
	for _, name := range s.keptNames() {
		if !variableName.MatchString(name) || name == deviceVar {
			l.fail(at+".keep", "a value cannot be kept as %q: choose a name such as balance_before", name)
		}
	}
	return s
}

func (l *loader) checks(at string, written []check) []check {
	checks := slices.Clone(written)
	for i, k := range checks {
		checks[i].at = fmt.Sprintf("%s.checks[%d]", at, i)
		if err := k.validate(); err != nil {
			l.fail(checks[i].at, "%w", err)
		}
	}
	return checks
}

func (l *loader) readSharedFlow(s *caseStep, name string) {
	s.shared, s.flowPath = true, l.suite.resolve(name)
	if err := l.readFlow(s); err != nil {
		l.fail(s.at+".flow", "%w: name a flow, relative to the suite, such as one that --save-flow wrote", err)
	}
	if s.flow == nil {
		return
	}
	s.task = s.flow.Task
	for _, secret := range s.flow.Secrets() {
		if !slices.Contains(l.file.Secrets, secret) {
			l.fail(s.at+".flow", `the secret %q is not declared: add it to "secrets:"`, secret)
		}
	}
}

// readSavedFlows gives each task of a case the flow that was saved for it, if any.
func (l *loader) readSavedFlows(at string, f caseFile, steps []caseStep) {
	slug := text.Clip(strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(f.Name), "-"), "-"), 80)
	stem := l.suite.stem() + ".flows/" + cmp.Or(slug, "case")
	if l.flows[stem] && f.Name != "" {
		l.fail(at+".name", "an earlier case has this name, "+
			"or one that differs only in case and punctuation: rename one")
		return
	}
	l.flows[stem] = true
	for i := range steps {
		s := &steps[i]
		if s.shared || s.task == "" {
			continue
		}
		s.flowPath = stem + ".yaml"
		if len(f.Steps) > 0 {
			s.flowPath = fmt.Sprintf("%s.%d.yaml", stem, i+1)
		}
		if err := l.readFlow(s); err != nil && !errors.Is(err, fs.ErrNotExist) {
			l.errs = append(l.errs, err)
		}
	}
}

// readFlow returns why the step's flow cannot be opened. It notes a mistake
// inside the file itself, since that has its own line.
func (l *loader) readFlow(s *caseStep) error {
	data, err := l.read(s.flowPath)
	if err != nil {
		return err
	}
	s.flow, err = flow.Parse(s.flowPath, data)
	if err != nil {
		l.note(err)
	}
	return nil
}
