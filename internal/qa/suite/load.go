package suite

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
)

const maxErrors = 20

const codeIsReserved say.Phrase = "the name %q is kept for verification codes: choose another"

// loader builds a Suite, and gathers mistakes on the way.
type loader struct {
	suite *Suite
	yaml  *yamlfile.File
	file  suiteFile
	read  func(path string) ([]byte, error)
	errs  []error
	names map[string]bool // Of the cases so far.
	flows map[string]bool // Their flows' paths, without the ending.

	setup, teardown []chore // The suite's own.

	encoding encoding.Encoding // It is nil if the suite names none for its CSV files.
}

func load(name string, read func(string) ([]byte, error)) (*Suite, error) {
	s := &Suite{Path: filepath.ToSlash(name), Files: map[string][]byte{}}
	l := loader{suite: s, names: map[string]bool{}, flows: map[string]bool{}}
	l.read = func(name string) ([]byte, error) {
		data, err := read(name)
		if err == nil {
			s.Files[name] = data
		}
		return data, err
	}
	if path.Ext(s.Path) == ".apk" { // As from --apk splits/*.apk.
		return nil, say.Errorf("%s is a build, not a suite: write --apk before each APK, or before their folder", name)
	}
	data, err := l.read(s.Path)
	if err != nil {
		return nil, err
	}
	if l.yaml, err = yamlfile.Parse(name, data); err != nil {
		return nil, err
	}
	// A newer format may have keys that this one lacks, so the version comes first.
	err = l.yaml.Decode(&l.file)
	if l.file.Version > version {
		return nil, l.yaml.Errorf("version",
			"this suite has format version %d, and %d is the newest known: update phoneagent", l.file.Version, version)
	} else if err != nil {
		return nil, err
	}
	l.header()
	for i, c := range l.file.Cases {
		l.addCase(fmt.Sprintf("cases[%d]", i), c)
	}
	if more := len(l.errs) - maxErrors; more > 0 {
		l.errs = append(l.errs[:maxErrors], say.Errorf("and %d more", more))
	}
	if len(l.errs) > 0 {
		return nil, errors.Join(l.errs...)
	}
	return s, nil
}

func (l *loader) fail(at string, format say.Phrase, args ...any) {
	l.note(l.yaml.Errorf(at, format, args...))
}

// note keeps a mistake once, though several cases may inherit it.
func (l *loader) note(err error) {
	same := func(e error) bool { return e.Error() == err.Error() }
	if !slices.ContainsFunc(l.errs[:min(len(l.errs), maxErrors)], same) {
		l.errs = append(l.errs, err)
	}
}

func (l *loader) warn(format say.Phrase, args ...any) {
	warning := say.Textf(format, args...)
	same := func(w say.Text) bool { return w.String() == warning.String() }
	if !slices.ContainsFunc(l.suite.Warnings, same) {
		l.suite.Warnings = append(l.suite.Warnings, warning)
	}
}

var (
	secretName   = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	variableName = regexp.MustCompile(`^[\pL\pN_-]+$`)
	tagName      = regexp.MustCompile(`^[^\s,，、;]+$`)
	notInSlug    = regexp.MustCompile(`[^\pL\pN]+`)
)

func (l *loader) header() {
	f, s := l.file, l.suite
	s.Name, s.App, s.Secrets = cmp.Or(f.Name, path.Base(s.stem())), f.App.Trust, f.Secrets
	for _, name := range f.App.APK {
		s.APK = append(s.APK, s.resolve(name))
	}
	if f.Version < 1 {
		l.fail("version", `a suite begins with "version: %d"`, version)
	}
	if f.Lang != "" {
		var err error
		if s.Lang, err = say.ParseLang(f.Lang); err != nil {
			l.fail("lang", "%w", err)
		}
	}
	if f.Encoding != "" {
		var err error
		if l.encoding, err = htmlindex.Get(f.Encoding); err != nil {
			l.fail("encoding", "the encoding %q is unknown: write one such as utf-8, gbk or windows-1252", f.Encoding)
		}
	}
	if f.App.Package == "" {
		l.fail("app", `the suite names no app: add "app:", and "package: com.example.app" under it`)
	} else if err := (gate.Policy{Trusted: []apps.Trust{s.App}}).Validate(); err != nil {
		key, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "policy: trusted[0]."), ": ")
		l.fail("app."+key, "%w", errors.Unwrap(err))
	}
	for i, name := range f.Secrets {
		// The name is left out of the message, since it may be a value by mistake.
		if at := fmt.Sprintf("secrets[%d]", i); !secretName.MatchString(name) {
			l.fail(at, "list only the secret's name, in letters, digits and _, "+
				"and put its value in PHONE_AGENT_SECRET_NAME")
		} else if name == flow.CodeSecret {
			l.fail(at, codeIsReserved, name)
		}
	}
	if len(f.Cases) == 0 {
		l.fail("cases", `the suite has no cases: add "cases:", each with a name, a task and checks`)
	}
	l.setup, l.teardown = l.chores("setup", f.Setup, nil), l.chores("teardown", f.Teardown, nil)
	l.checkShared("", f.shared)
}

func (s *Suite) stem() string { return strings.TrimSuffix(s.Path, path.Ext(s.Path)) }

// resolve returns the path of a file that the suite names.
func (s *Suite) resolve(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if filepath.IsAbs(name) {
		return name
	}
	return path.Join(path.Dir(s.Path), name)
}

func (l *loader) checkShared(at string, s shared) {
	for i, tag := range s.Tags {
		if !tagName.MatchString(tag) {
			l.fail(fmt.Sprintf("%s.tags[%d]", at, i), "a tag is one word: write several as [smoke, payments]")
		}
	}
	if s.Code != nil && (s.Code.Value == "") == (s.Code.Command == nil) {
		l.fail(at+".code", `write either the code itself, or "command:" under it`)
	} else if s.Code != nil && s.Code.Command != nil {
		if err := s.Code.Command.validate(); err != nil {
			l.fail(at+".code.command", "%w", err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Vars)) {
		if name == deviceVar {
			l.fail(at+".vars."+name, "{{%s}} is the phone's id: choose another name", name)
		}
	}
	if n := s.Limits.Steps; n != nil && *n < 1 {
		l.fail(at+".limits.steps", "allow at least one step")
	}
	if n := s.Limits.Irreversible; n != nil && *n < 0 {
		l.fail(at+".limits.irreversible", "write 0 or more")
	}
	if d := s.Limits.Time; d != nil && *d <= 0 {
		l.fail(at+".limits.time", "write a time above zero, such as 5m")
	}
	if d := s.Limits.Wait; d != nil && *d <= 0 {
		l.fail(at+".limits.wait", "write a time above zero, such as 5s")
	}
}

// addCase adds the case at this place in the file, once for each of its rows.
func (l *loader) addCase(at string, f caseFile) {
	c := l.inherit(at, f)
	c.Line = l.yaml.Line(at)
	l.checkShared(at, f.shared)
	if strings.TrimSpace(f.Name) == "" {
		l.fail(at, "the case has no name: add one")
	}
	c.steps, c.inSteps = l.steps(at, f), len(f.Steps) > 0
	l.readSavedFlows(at, f, c.steps)

	for _, a := range c.commands() {
		if slices.Contains(a, "&&") {
			l.warn("%s: no shell reads the command %s, so what follows && is not run: put the line in a script",
				l.suite.Path, a[0])
		}
	}

	rows := []row{{}}
	uses := templates(at, f, c)
	if f.Rows != "" {
		rows = l.rows(at, f.Rows, uses, c.vars)
		if rows == nil {
			return
		}
	}
	if !l.checkTemplates(uses, c.vars.With(rows[0].vars)) {
		return
	}
	for i, r := range rows {
		c := c
		c.vars = c.vars.With(r.vars)
		if f.Rows != "" {
			c.Row = i + 1
		}
		c.Name = strings.Join(strings.Fields(c.vars.Expand(f.Name)), " ")
		if c.Row > 0 && (len(flow.VarNames(f.Name)) == 0 || l.names[c.Name]) {
			c.Name += fmt.Sprintf(" (row %d)", c.Row)
		}
		l.checkValues(at, r.place, c)
		l.names[c.Name] = true
		l.suite.Cases = append(l.suite.Cases, c)
	}
}

// inherit returns the case with what it leaves out taken from the suite.
func (l *loader) inherit(at string, f caseFile) Case {
	all := l.file.shared
	c := Case{
		Suite: l.suite, Skip: f.Skip, RetrySafe: f.RetrySafe,
		Tags: slices.Concat(all.Tags, f.Tags), vars: all.Vars.With(f.Vars),
		setup: l.chores(at+".setup", f.Setup, l.setup), teardown: l.chores(at+".teardown", f.Teardown, l.teardown),
		code: *cmp.Or(f.Code, all.Code, &codeSource{}),
		limits: limits{
			Steps:        cmp.Or(f.Limits.Steps, all.Limits.Steps),
			Irreversible: cmp.Or(f.Limits.Irreversible, all.Limits.Irreversible),
			Time:         cmp.Or(f.Limits.Time, all.Limits.Time),
			Wait:         cmp.Or(f.Limits.Wait, all.Limits.Wait),
		},
	}
	switch strings.ToLower(c.Skip) {
	case "false", "no", "off":
		c.Skip = ""
	case "true", "yes", "on":
		c.Skip = skippedWithoutReason.String()
	}
	return c
}

func (l *loader) rows(at, name string, uses []templated, defaults flow.Vars) []row {
	name = l.suite.resolve(name)
	data, err := l.read(name)
	if err != nil {
		l.fail(at+".rows", "%w: name a CSV file, relative to the suite", err)
		return nil
	}
	decoded, err := l.decodeCSV(name, data)
	if err != nil {
		l.errs = append(l.errs, err)
		return nil
	}
	var wanted []string
	for _, t := range uses {
		wanted = append(wanted, t.variables()...)
	}
	slices.Sort(wanted)
	rows, errs := readRows(name, decoded, slices.Compact(wanted), defaults)
	l.errs = append(l.errs, errs...)
	return rows
}
