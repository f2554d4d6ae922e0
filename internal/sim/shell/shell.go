// Package shell is the simulated phone's shell. Command lines are really parsed
// and run, so that a quoting mistake shows, but files are in memory and programs
// are Go funcs: it runs no program of the host and opens none of its files.
package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// Program is a command. It returns its exit code.
type Program func(ctx context.Context, c Call) int

// Call is one run of a [Program].
type Call struct {
	Args           []string // Without the program's name.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Printf writes to standard output, and returns the exit code for success.
func (c Call) Printf(format string, args ...any) int {
	_, _ = fmt.Fprintf(c.Stdout, format, args...) // The reader may have gone, as after "| head".
	return 0
}

// Failf writes a line to standard error, and returns code.
func (c Call) Failf(code int, format string, args ...any) int {
	_, _ = fmt.Fprintf(c.Stderr, format+"\n", args...)
	return code
}

// Option returns the argument that follows name, or "".
func (c Call) Option(name string) string {
	if i := slices.Index(c.Args, name); i >= 0 {
		return c.Arg(i + 1)
	}
	return ""
}

// Arg returns an argument, or "". A negative i counts from the end.
func (c Call) Arg(i int) string {
	if i < 0 {
		i += len(c.Args)
	}
	if i < 0 || i >= len(c.Args) {
		return ""
	}
	return c.Args[i]
}

// Has reports whether arg is among the arguments.
func (c Call) Has(arg string) bool { return slices.Contains(c.Args, arg) }

// Unsupported is the exit code by which a [Program] says that it does not
// simulate what it was asked for.
const Unsupported = -1

// Shell runs command lines, side by side if need be.
type Shell struct {
	Files Files

	programs map[string]Program
	memo     memo

	mu      sync.Mutex
	unknown []string
}

// New returns a shell that has the given programs and the usual tools, except
// those that are missing. "head -c" can be named as missing by itself.
func New(programs map[string]Program, missing ...string) *Shell {
	s := &Shell{}
	s.programs = s.tools(!slices.Contains(missing, "head -c"))
	maps.Copy(s.programs, programs)
	maps.DeleteFunc(s.programs, func(name string, _ Program) bool { return slices.Contains(missing, name) })
	return s
}

// Unknown returns each command that the shell could not run.
func (s *Shell) Unknown() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.unknown)
}

// Run runs a command line with the streams of c, and returns its exit code. It
// may go on reading c.Stdin in the background, until that ends.
func (s *Shell) Run(ctx context.Context, line string, c Call) int {
	script, err := parse(line)
	if err != nil {
		s.noteUnknown(line)
		return c.Failf(1, "/system/bin/sh: syntax error: %v", err)
	}
	if stages := s.stages(line, script); stages != nil {
		return s.runStages(ctx, stages, c)
	}
	return s.interpret(ctx, script, c)
}

func (s *Shell) interpret(ctx context.Context, script *syntax.File, c Call) int {
	stdin, feed, err := os.Pipe()
	if err != nil {
		return c.Failf(1, "/system/bin/sh: %v", err)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _, _ = feed.Close(), stdin.Close() })
	go func() {
		_, _ = io.Copy(feed, c.Stdin)
		_ = feed.Close()
	}()
	runner, err := interp.New(
		func(r *interp.Runner) error {
			r.Dir = "/"
			return nil
		},
		interp.Env(expand.ListEnviron("HOME=/", "PATH=/system/bin", "TMPDIR=/data/local/tmp")),
		interp.StdIO(stdin, c.Stdout, c.Stderr),
		interp.CallHandler(shunHost),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return s.exec }),
		interp.OpenHandler(s.Files.open),
		interp.StatHandler(s.Files.stat),
		interp.AccessHandler(func(ctx context.Context, name string, _ interp.AccessMode) error {
			_, err := s.Files.stat(ctx, name, true)
			return err
		}),
		interp.ReadDirHandler2(func(context.Context, string) ([]fs.DirEntry, error) { return nil, nil }),
	)
	if err == nil {
		err = runner.Run(ctx, script)
	}
	if status, ok := errors.AsType[interp.ExitStatus](err); ok || err == nil {
		return int(status)
	}
	return c.Failf(1, "/system/bin/sh: %v", err)
}

func parse(line string) (*syntax.File, error) {
	script, err := syntax.NewParser(syntax.Variant(syntax.LangMirBSDKorn)).Parse(strings.NewReader(line), "")
	if err != nil {
		return nil, err
	}
	for node := range syntax.Preorder(script) {
		if _, ok := node.(*syntax.ProcSubst); ok { // It would make a FIFO on the host.
			return nil, errors.New("'(' unexpected")
		}
	}
	return script, nil
}

// shunHost diverts the built-in commands that would look at the host's files,
// or run text that parse has not seen.
func shunHost(_ context.Context, args []string) ([]string, error) {
	switch args[0] {
	case "command":
		if len(args) > 1 && args[1] == "-v" {
			return append([]string{"which"}, args[2:]...), nil
		}
		fallthrough
	case "builtin", "type", "source", ".", "eval", "trap":
		return append([]string{"/system/bin/" + args[0]}, args[1:]...), nil
	}
	return args, nil
}

func (s *Shell) exec(ctx context.Context, args []string) error {
	h := interp.HandlerCtx(ctx)
	if code := s.call(ctx, args, Call{Stdin: h.Stdin, Stdout: h.Stdout, Stderr: h.Stderr}); code != 0 {
		return interp.ExitStatus(code)
	}
	return nil
}

func (s *Shell) call(ctx context.Context, args []string, c Call) int {
	if program, ok := s.programs[strings.TrimPrefix(args[0], "/system/bin/")]; ok {
		c.Args = args[1:]
		if code := program(ctx, c); code != Unsupported {
			return code
		}
	}
	s.noteUnknown(strings.Join(args, " "))
	return c.Failf(127, "/system/bin/sh: %s: inaccessible or not found", args[0])
}

func (s *Shell) noteUnknown(command string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unknown = append(s.unknown, command)
}

// Sleep waits, and reports whether it did so to the end.
func Sleep(ctx context.Context, d time.Duration) bool {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}
