// Package exit has the exit codes that phoneagent and phonefarm share, and is
// the one place where errors and outcomes become one.
package exit

import (
	"context"
	"errors"
	"fmt"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// Code is an exit code. As an error, it is one that has been reported already.
type Code int

// The codes.
const (
	OK          Code = 0
	Failed      Code = 1
	Usage       Code = 2
	Refused     Code = 3
	Incomplete  Code = 4
	Interrupted Code = 130
)

func (c Code) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

type misuseError struct{ error }

func (e misuseError) Unwrap() error { return e.error }

// Misuse marks err, unless it is nil, as a mistake in the command line or in a
// file of settings, which is the user's to mend.
func Misuse(err error) error {
	if err == nil {
		return nil
	}
	return misuseError{err}
}

// Misusef is [Misuse] of a new error.
func Misusef(format say.Phrase, args ...any) error { return Misuse(say.Errorf(format, args...)) }

// Of returns the code for a result and its error. Where several apply, the
// first case wins. A command that ran no task has the zero result.
func Of(result phone.Result, err error) Code {
	var code Code
	switch outcome := result.Outcome; {
	case errors.As(err, &code):
		return code
	case outcome == phone.Interrupted, errors.Is(err, context.Canceled):
		return Interrupted
	case errors.As(err, new(misuseError)):
		return Usage
	case err != nil, outcome == phone.Failed:
		return Failed
	case outcome == phone.Previewed:
		return OK
	case outcome == phone.Refused, outcome == phone.Stopped, outcome == phone.Unanswered, len(result.Refused) > 0:
		return Refused
	case outcome == phone.Finished, outcome == "":
		return OK
	default:
		return Incomplete
	}
}

// Failure is what --json prints for a command that ended before it had a result.
type Failure struct {
	Outcome  phone.Outcome `json:"outcome"`
	Error    string        `json:"error"`
	ExitCode Code          `json:"exit_code"`
}
