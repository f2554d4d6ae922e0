package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// exit reports how cmd ended, and returns the exit code.
func (a *app) exit(ctx context.Context, cmd *cobra.Command, args []string, err error) int {
	if err == nil || errors.As(err, new(exit.Code)) {
		return int(exit.Of(phone.Result{}, err))
	}
	f := exit.Failure{Outcome: phone.Failed, Error: err.Error()}
	switch {
	case ctx.Err() != nil:
		f.Outcome = phone.Interrupted
	case !a.running:
		err = exit.Misusef("%w\nSee '%s --help'.", err, cmd.CommandPath())
	}
	f.ExitCode = exit.Of(phone.Result{Outcome: f.Outcome}, err)
	if f.ExitCode != exit.Interrupted {
		a.complain(err)
	}

	// After a bad flag, those behind it were never parsed.
	unparsedJSON := !a.running && slices.Contains(args, "--json")
	if !a.printedJSON && (wantsJSON(cmd) || unparsedJSON) {
		_ = a.printJSON(f) // The exit code already says that the command failed.
	}
	return int(f.ExitCode)
}

// complain prints an error, which may quote a model or a screen.
func (a *app) complain(err error) {
	fmt.Fprintln(a.Stderr, "phoneagent:", terminal.Defuse(text.Clean(say.Error(a.locale, err))))
}
