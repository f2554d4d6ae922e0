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
	"time"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// Suite is a suite file with everything that it names, read and found sound.
type Suite struct {
	Name string
	Path string
	// Lang is that of the model's prompt and the gate's reasons, or empty for the host's.
	Lang prompts.Lang
	// App is the one app that is trusted while the cases run.
	App apps.Trust
	// Secrets are the names that [Runner.Secrets] must have.
	Secrets []string
	// Cases has one entry for each case, or for each of its rows.
	Cases []Case
	// Files holds the suite, its CSV files and its flows, by path.
	Files map[string][]byte
	// Warnings are for whoever runs the suite. Each says what was guessed.
	Warnings []string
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

	// Flow is played in place of the model. It is nil if FlowPath has none.
	// All rows of a case share them.
	Flow     *flow.Flow
	FlowPath string

	task   string // With its placeholders.
	vars   flow.Vars
	setup  []phone.Setup
	code   codeSource
	checks []check
	limits limits
}

// Task returns what the model is told to do.
func (c Case) Task() string { return c.vars.Expand(c.task) }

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
	App      apps.Trust `yaml:"app"`
	Secrets  []string   `yaml:"secrets"`
	Cases    []caseFile `yaml:"cases"`
	shared
}

type caseFile struct {
	Name      string  `yaml:"name"`
	Task      string  `yaml:"task"`
	Rows      string  `yaml:"rows"`
	Checks    []check `yaml:"checks"`
	RetrySafe bool    `yaml:"retry_safe"`
	Skip      string  `yaml:"skip"`
	shared
}

// shared is what a suite says for all cases, and a case may say for itself.
type shared struct {
	Vars   flow.Vars   `yaml:"vars"`
	Setup  []setupStep `yaml:"setup"`
	Code   *codeSource `yaml:"code"`
	Limits limits      `yaml:"limits"`
}

// limits count anew for each row and each attempt. Nil leaves one as it is.
type limits struct {
	Steps        *int           `yaml:"steps"`
	Time         *time.Duration `yaml:"time"`
	Irreversible *int           `yaml:"irreversible"`
	// Wait is how long a screen may take to satisfy the checks or a flow's step.
	Wait *time.Duration `yaml:"wait"`
}

type setupStep struct {
	Do    string `yaml:"do,short"`
	Grant string `yaml:"grant"`
}

// codeSource says where verification codes come from.
type codeSource struct {
	Value   string `yaml:"value,short"`
	Command argv   `yaml:"command"`
}
