package farm

import (
	"bytes"
	"encoding/json"
	"errors"
	"path"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// NewSuite readies s to be submitted. It refuses one that has a password or a
// code written in it, that names a command, or that has a case which [CheckCase] refuses.
// Why a case is skipped is said in language l.
func NewSuite(s *suite.Suite, terms Terms, l prompts.Lang) (Suite, error) {
	packed := Suite{Terms: terms, Name: s.Name, Files: Files{Path: s.Path, Files: s.Files}}
	if err := errors.Join(terms.Check(), checkCases(s), checkText(s)); err != nil {
		return Suite{}, err
	}
	for _, c := range s.Cases {
		var v suite.Verdict
		if c.Skip != "" {
			v = suite.Verdict{Status: suite.Skipped, Reason: c.SkipIn(l)}
		}
		packed.Cases = append(packed.Cases, suite.NewResult(c, v))
	}
	encoded, err := json.Marshal(packed)
	if len(s.Cases) > maxCases || len(encoded) > maxSuiteSize {
		return Suite{}, say.Errorf("%s is too large for one workflow, which takes %d cases and 1 MiB: split it",
			s.Path, maxCases)
	}
	return packed, err
}

// checkCases says what is wrong with the first case that cannot be submitted.
func checkCases(s *suite.Suite) error {
	for _, c := range s.Cases {
		if err := CheckCase(c); err != nil {
			return err
		}
		if phone.TaskHasPassword(c.Task()) || phone.TaskHasPassword(c.Name) {
			return say.Errorf("%s:%d: the case has a password or a code in it, %s", s.Path, c.Line, useSecret)
		}
	}
	return nil
}

// CheckCase refuses a case that a worker could not resume from one journal, or that needs a build installed.
func CheckCase(c suite.Case) error {
	if err := c.CheckOneRun(); err != nil {
		return say.Errorf("%w, and a worker runs a case as one task: use `phoneagent test` on the phone's machine", err)
	}
	if len(c.Suite.APK) > 0 {
		return say.Errorf(`%s: a worker installs no build: install it on the phones first, and remove "app.apk"`,
			c.Suite.Path)
	}
	return nil
}

// exposed is the parts of a suite file that may hold a code or a command.
type exposed struct {
	Code   source            `yaml:"code"`
	Vars   map[string]string `yaml:"vars"`
	Checks []source          `yaml:"checks"`
	Cases  []exposed         `yaml:"cases"`
}

// source is a code or a check, as far as it matters here.
type source struct {
	Value   string          `yaml:"value"`
	Command yaml.RawMessage `yaml:"command"`
}

// UnmarshalYAML reads a mapping, or a lone scalar as its Value.
func (s *source) UnmarshalYAML(data []byte) error {
	if yaml.Unmarshal(data, &s.Value) == nil {
		return nil
	}
	type mapping source
	return yaml.Unmarshal(data, (*mapping)(s))
}

var (
	secretAlone = regexp.MustCompile(`^\{\{secret:[^{}]+\}\}$`)
	columnName  = regexp.MustCompile(`[\pL_]+`)
)

// checkText looks at the files themselves, since all of them are stored.
func checkText(s *suite.Suite) error {
	for name, data := range s.Files {
		data = []byte(text.Decode(data))
		var err error
		switch {
		case name == s.Path:
			err = checkSuiteFile(data)
		case path.Ext(name) != ".yaml":
			err = checkColumns(data)
		}
		if err != nil {
			return say.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func checkSuiteFile(data []byte) error {
	var file exposed
	if err := yaml.Unmarshal(data, &file); err != nil {
		return err
	}
	return file.check()
}

func checkColumns(csv []byte) error {
	header, _, _ := bytes.Cut(csv, []byte("\n"))
	for _, column := range columnName.FindAllString(string(header), -1) {
		if namesSecret(column) {
			return say.Errorf("the column %q holds passwords or codes, %s", column, useSecret)
		}
	}
	return nil
}

func namesSecret(name string) bool {
	return phone.TaskHasPassword(name+": 0000") || phone.TaskHasPassword(strings.ReplaceAll(name, "_", " ")+": 0000")
}

var errCommand = say.Errorf("it names a command, and a worker runs none for a submitter: " +
	"use `phoneagent test` on that machine")

func (e exposed) check() error {
	if e.Code.Command != nil {
		return errCommand
	}
	if e.Code.Value != "" && !secretAlone.MatchString(e.Code.Value) {
		return say.Errorf(`"code:" is a verification code, %s`, useSecret)
	}
	for name, value := range e.Vars {
		if namesSecret(name) && !secretAlone.MatchString(value) {
			return say.Errorf("the variable %q is a password or a code, %s", name, useSecret)
		}
	}
	for _, check := range e.Checks {
		if check.Command != nil {
			return errCommand
		}
	}
	for _, c := range e.Cases {
		if err := c.check(); err != nil {
			return err
		}
	}
	return nil
}
