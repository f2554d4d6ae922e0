package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// codeOf returns the code that running e on this machine would have had. It is 0 until e ends.
func codeOf(e farm.Entry) exit.Code {
	if e.Report != nil {
		return suiteCode(e)
	}
	switch r := e.Result; {
	case r == nil:
		return exit.OK
	case r.Invalid:
		return exit.Usage
	}
	return exit.Of(e.Result.Result.Result, nil)
}

func suiteCode(e farm.Entry) exit.Code {
	code := exit.OK
	for _, c := range e.Report.Results {
		refused := c.Status == suite.Failed && c.Cause == suite.CauseRefused
		cancelled := c.Status == suite.Skipped && c.Note == farm.Cancelled
		switch {
		case c.Status == suite.Broken:
			return exit.Failed
		case refused, cancelled:
			code = exit.Refused
		case c.Status == suite.Failed && code == exit.OK:
			code = exit.Incomplete
		}
	}
	return code
}

// exit reports how cmd ended, and returns the exit code.
func (a *app) exit(ctx context.Context, cmd *cobra.Command, args []string, err error) int {
	if code, reported := errors.AsType[exit.Code](err); err == nil || reported {
		return int(code)
	}
	f := exit.Failure{Outcome: phone.Failed, Error: err.Error(), ExitCode: exit.Failed}
	message := say.Error(a.lang, err)
	switch {
	case ctx.Err() != nil:
		f.Outcome, f.ExitCode = phone.Interrupted, exit.Interrupted
	case !a.running:
		f.ExitCode, message = exit.Usage, say.In(a.lang, "%w\nSee '%s --help'.", err, cmd.CommandPath())
		a.json = a.json || slices.Contains(args, "--json") // Flags behind a bad one were never parsed.
	case exit.Of(phone.Result{}, err) == exit.Usage, errors.Is(err, farm.ErrUnknown), errors.Is(err, farm.ErrExists):
		f.ExitCode = exit.Usage
	}
	fmt.Fprintln(a.Stderr, "phonefarm:", text.Clean(message))
	_ = a.print(f, "") // The exit code already says that the command failed.
	return int(f.ExitCode)
}
