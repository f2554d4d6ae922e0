package say

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/prompts"
)

// Errorf is [fmt.Errorf] for an error that [Error] can translate. The error's
// own text is always English, so that programs can rely on it.
func Errorf(format Phrase, args ...any) error {
	english := fmt.Errorf(format.String(), args...)
	cause := errors.Unwrap(english)
	if _, ok := english.(joined); ok {
		cause = english
	}
	return &translatable{text: Textf(format, args...), english: english.Error(), cause: cause}
}

type joined interface{ Unwrap() []error }

type translatable struct {
	text    Text
	english string
	cause   error
}

func (e *translatable) Error() string            { return e.english }
func (e *translatable) Unwrap() error            { return e.cause }
func (e *translatable) In(l prompts.Lang) string { return e.text.In(l) }

// Error returns the text of err in language l. An error that is no [Sayer] keeps
// its own words, and the errors that it wraps are translated where it quotes them.
func Error(l prompts.Lang, err error) string {
	said := err.Error()
	if l != prompts.Chinese {
		return said
	}
	if sayer, ok := err.(Sayer); ok {
		return sayer.In(l)
	}
	bad, isPattern := errors.AsType[*syntax.Error](err)
	if isPattern && bad.Error() == said && slices.Contains(patternMistakes, Phrase(bad.Code)) {
		return In(l, "error parsing regexp: %s: `%s`", Phrase(bad.Code), bad.Expr)
	}
	if slices.Contains(systemErrors, Phrase(said)) {
		return Phrase(said).In(l)
	}
	for _, cause := range causes(err) {
		said = strings.Replace(said, cause.Error(), Error(l, cause), 1)
	}
	return said
}

// causes returns the errors that err itself wraps.
func causes(err error) []error {
	if several, ok := err.(joined); ok {
		return several.Unwrap()
	}
	if cause := errors.Unwrap(err); cause != nil {
		return []error{cause}
	}
	return nil
}

// systemErrors are the commonest errors of the operating system and of Go's library.
var systemErrors = []Phrase{
	"no such file or directory", "file does not exist", "permission denied", "is a directory", "not a directory",
	"file exists", "no space left on device", "read-only file system", "executable file not found in $PATH",
	"connection refused", "connection reset by peer", "address already in use", "network is unreachable",
	"no route to host", "broken pipe", "i/o timeout", "unexpected EOF", "context deadline exceeded", "context canceled",
}

// patternMistakes are the commonest of package regexp's messages.
var patternMistakes = []Phrase{
	"missing closing )", "missing closing ]", "unexpected )", "missing argument to repetition operator",
	"invalid nested repetition operator", "invalid escape sequence", "invalid or unsupported Perl syntax",
}
