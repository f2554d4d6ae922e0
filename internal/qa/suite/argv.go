package suite

import (
	"context"
	"errors"
	"io/fs"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/command"
	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/say"
)

const commandTimeout = time.Minute

// argv is a program and its arguments. A line is split before any variable is
// put in, so that a value is always within one argument.
type argv []string

// UnmarshalText implements [encoding.TextUnmarshaler].
func (a *argv) UnmarshalText(line []byte) (err error) {
	*a, err = command.Split(string(line))
	return err
}

var (
	// After these, a word is a script: sh -c, pwsh -Command, python -c, node -e.
	interpreter = regexp.MustCompile(`^((ba|da|a|z|k|c|tc|fi|pw)?sh|powershell|su|python[\d.]*|node|perl|ruby)$`)
	scriptFlag  = regexp.MustCompile(`(?i)^(-[a-z]{0,3}c|-e|--?command|--eval)$`)
	// These join all the words after them, and hand them to a shell.
	joiner = regexp.MustCompile(`^(ssh|cmd|.*\.(bat|cmd))$`)
)

// validate refuses the usual ways in which a variable would be read as code.
func (a argv) validate() error {
	if len(a) == 0 || a[0] == "" {
		return say.Errorf("the command is empty: name a program and its arguments")
	}
	hasVariable := func(arg string) bool { return len(flow.VarNames(arg)) > 0 }
	if hasVariable(a[0]) {
		return say.Errorf("a variable cannot choose the program: name it, and pass the variable as an argument")
	}
	running := ""
	for i, arg := range a {
		name, rest := strings.TrimSuffix(strings.ToLower(path.Base(strings.ReplaceAll(arg, `\`, "/"))), ".exe"), a[i+1:]
		if name == "adb" || interpreter.MatchString(name) {
			running = name
		}
		var code []string
		switch flag := running != "" && running != "adb" && scriptFlag.MatchString(arg); {
		case joiner.MatchString(name), running == "adb" && (arg == "shell" || arg == "exec-out"):
			code = rest
		case flag && (running == "powershell" || running == "pwsh"):
			code = rest
		case flag:
			code = rest[:min(len(rest), 1)]
		}
		if slices.ContainsFunc(code, hasVariable) {
			return say.Errorf(`a shell would read this variable as code: ` +
				`pass it to a script as an argument, as in [sh, -c, 'grep -F -- "$1" log', sh, "{{name}}"]`)
		}
	}
	return nil
}

func (a argv) mapText(f func(string) string) argv {
	out := slices.Clone(a)
	for i, arg := range out {
		out[i] = f(arg)
	}
	return out
}

// run runs a in the suite's folder.
func (a argv) run(ctx context.Context, s *Suite) ([]byte, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, commandTimeout, say.Errorf("it took over a minute"))
	defer cancel()
	return command.RunIn(ctx, s.dir(), a, nil)
}

func (s *Suite) dir() string { return filepath.Dir(filepath.FromSlash(s.Path)) }

func (c Case) commands() []argv {
	all := []argv{c.code.Command}
	for _, step := range slices.Concat(c.setup, c.teardown) {
		all = append(all, step.command)
	}
	for _, s := range c.steps {
		for _, k := range s.checks {
			all = append(all, k.Command)
		}
	}
	return slices.DeleteFunc(all, func(a argv) bool { return a == nil })
}

// FindPrograms reports a program that c would run and that this host lacks.
// [Load] leaves that out, since a suite may be read on one host and run on another.
func (c Case) FindPrograms() error {
	for _, a := range c.commands() {
		program := filepath.FromSlash(a[0])
		if filepath.Base(program) != program && !filepath.IsAbs(program) {
			program = c.Suite.dir() + string(filepath.Separator) + program
		}
		switch _, err := exec.LookPath(program); {
		case errors.Is(err, fs.ErrPermission):
			return say.Errorf("%s:%d: %s may not be run: make it executable with chmod +x", c.Suite.Path, c.Line, a[0])
		case err != nil:
			return say.Errorf("%s:%d: there is no program %s: "+
				"name one on PATH, or one relative to the suite, such as ./check",
				c.Suite.Path, c.Line, a[0])
		}
	}
	return nil
}
