// Package suite runs test cases on phones with nobody there. A case is a task
// in plain language and checks that code decides. Start with [Load].
//
// [Runner.RunAll] spreads cases over the phones of one host. A scheduler of
// another kind sends [Suite.Files] to wherever a phone is, reads them there with
// [Parse], calls [Runner.Run] for one case, and gathers the results in a [Report].
package suite

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
	"github.com/phoneagent/phoneagent/prompts"
)

// Suite is a suite file with everything that it names, read and found sound.
type Suite struct {
	Name string
	Path string
	// Lang is that of the model's prompt, or empty for the host's.
	Lang prompts.Lang
	// App is the one app that is trusted while the cases run.
	App apps.Trust
	// APK has the paths of the build that [Runner.RunAll] installs, if there is one. See [Suite.CheckBuild].
	APK []string
	// Secrets are the names that [Runner.Secrets] must have.
	Secrets []string
	// Cases has one entry for each case, or for each of its rows.
	Cases []Case
	// Files holds the suite, its CSV files and its flows, by path.
	Files map[string][]byte
	// Warnings are for whoever runs the suite. Each says what was guessed.
	Warnings []say.Text
}

// Case is one run: a case of the file, with one row's variables put in.
type Case struct {
	Suite *Suite
	Name  string // Unique in its suite.
	Line  int
	Row   int    // From 1, or 0 if the case has no rows.
	Skip  string // Why it is not to be run, if it is not.
	// RetrySafe allows another attempt after an irreversible action.
	RetrySafe bool
	Tags      []string

	vars            flow.Vars
	steps           []caseStep // All rows of a case share them.
	inSteps         bool       // The file lists its steps, in place of a task.
	setup, teardown []chore
	code            codeSource
	limits          limits
	device          string // The phone's id, once the case is bound to one.
}

const skippedWithoutReason say.Phrase = "the suite says so"

// SkipIn is [Case.Skip] for a reader of language l. A suite's own words stay as they are.
func (c Case) SkipIn(l prompts.Lang) string {
	if c.Skip == skippedWithoutReason.String() {
		return skippedWithoutReason.In(l)
	}
	return c.Skip
}

// Task returns what the model is told to do, with a line for each step.
func (c Case) Task() string {
	var tasks []string
	for _, s := range c.steps {
		if s.task != "" {
			tasks = append(tasks, c.bindStep(s, nil).instruction())
		}
	}
	return strings.Join(tasks, "\n")
}

// Flows returns the paths of the flows that its steps have.
func (c Case) Flows() []string {
	var paths []string
	for _, s := range c.steps {
		if s.flow != nil {
			paths = append(paths, s.flowPath)
		}
	}
	return paths
}

// CheckOneRun says what makes c anything but one run and its checks. A
// scheduler that resumes a case from a single journal can take no other.
func (c Case) CheckOneRun() error {
	var fault say.Phrase
	switch {
	case c.inSteps:
		fault = "%s:%d: the case has steps"
	case len(c.teardown) > 0:
		fault = "%s:%d: the case has a teardown"
	case slices.ContainsFunc(c.setup, func(step chore) bool { return !step.onApp() }):
		fault = "%s:%d: the case has a command or a link in its setup"
	default:
		return nil
	}
	return say.Errorf(fault, c.Suite.Path, c.Line)
}

// Load reads the suite at path, its CSV files and its flows. Its error names
// every mistake that it found, each with its file and line.
func Load(path string) (*Suite, error) { return load(path, yamlfile.ReadFile) }

// Parse is [Load] for files in memory, such as another suite's [Suite.Files].
func Parse(path string, files map[string][]byte) (*Suite, error) {
	return load(path, func(name string) ([]byte, error) {
		if data, ok := files[name]; ok {
			return data, nil
		}
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	})
}

// version is that of the suite format.
const version = 1

// suiteFile is the format of a suite.
type suiteFile struct {
	Version  int        `yaml:"version"`
	Name     string     `yaml:"name"`
	Lang     string     `yaml:"lang"`
	Encoding string     `yaml:"encoding"`
	App      appFile    `yaml:"app"`
	Secrets  []string   `yaml:"secrets"`
	Cases    []caseFile `yaml:"cases"`
	shared
}

type caseFile struct {
	Name      string     `yaml:"name"`
	Task      string     `yaml:"task"`
	Steps     []stepFile `yaml:"steps"`
	Rows      string     `yaml:"rows"`
	Checks    []check    `yaml:"checks"`
	RetrySafe bool       `yaml:"retry_safe"`
	Skip      string     `yaml:"skip"`
	shared
}

// shared is what a suite says for all cases, and a case may say for itself.
type shared struct {
	Vars     flow.Vars   `yaml:"vars"`
	Tags     []string    `yaml:"tags"`
	Setup    []choreFile `yaml:"setup"`
	Teardown []choreFile `yaml:"teardown"`
	Code     *codeSource `yaml:"code"`
	Limits   limits      `yaml:"limits"`
}

// limits count anew for each row and each attempt. Nil leaves one as it is.
type limits struct {
	Steps        *int           `yaml:"steps"`
	Time         *time.Duration `yaml:"time"`
	Irreversible *int           `yaml:"irreversible"`
	// Wait is how long a screen may take to satisfy the checks or a flow's step.
	Wait *time.Duration `yaml:"wait"`
}

// codeSource says where verification codes come from.
type codeSource struct {
	Value   string `yaml:"value,short"`
	Command argv   `yaml:"command"`
}
