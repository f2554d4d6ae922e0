// Package command runs the programs that a user names as hooks, code sources
// and checks. No shell reads their arguments.
package command

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
)

const maxOutput = 1 << 20

// Run runs argv with stdin and returns what it printed. The program does not
// inherit phoneagent's secrets or API key. It is killed, with whatever it
// started, when ctx ends. A failure quotes its stderr, and wraps an
// [*exec.ExitError] if it ran.
func Run(ctx context.Context, argv []string, stdin []byte) ([]byte, error) {
	return RunIn(ctx, "", argv, stdin)
}

// RunIn is [Run] in the folder dir.
func RunIn(ctx context.Context, dir string, argv []string, stdin []byte) ([]byte, error) {
	if len(argv) == 0 || argv[0] == "" {
		return nil, say.Errorf("the command is empty: name a program and its arguments")
	}
	var stdout, stderr capped
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = dir, slices.DeleteFunc(os.Environ(), isSecret)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(stdin), &stdout, &stderr
	cmd.WaitDelay = 200 * time.Millisecond // A child that it left behind may hold the pipes.
	killGroup(cmd)
	err := cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		err = statusError{exit}
	}
	switch said := text.Clip(strings.TrimSpace(stderr.buf.String()), 300); {
	case err != nil && ctx.Err() != nil:
		return nil, say.Errorf("%s did not finish: %w", argv[0], context.Cause(ctx))
	case stdout.over:
		return nil, say.Errorf("%s printed more than 1 MiB: print only the answer", argv[0])
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return stdout.buf.Bytes(), nil
	case said != "":
		return stdout.buf.Bytes(), say.Errorf("%s: %w: %s", argv[0], err, said)
	}
	return stdout.buf.Bytes(), say.Errorf("%s: %w", argv[0], err)
}

// statusError is a program's exit status, in words that can be translated.
type statusError struct{ *exec.ExitError }

func (e statusError) Unwrap() error            { return e.ExitError }
func (e statusError) In(l prompts.Lang) string { return say.In(l, "exit status %d", e.ExitCode()) }

func isSecret(variable string) bool {
	name := strings.ToUpper(variable)
	return strings.HasPrefix(name, "PHONE_AGENT_SECRET_") || strings.HasPrefix(name, "PHONE_AGENT_API_KEY=")
}

// capped keeps the first maxOutput bytes written to it.
type capped struct {
	buf  bytes.Buffer
	over bool
}

func (c *capped) Write(p []byte) (int, error) {
	room := maxOutput - c.buf.Len()
	c.over = c.over || len(p) > room
	c.buf.Write(p[:min(len(p), room)])
	return len(p), nil
}
