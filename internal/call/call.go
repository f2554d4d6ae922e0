// Package call reads the function calls that models write, in Python's syntax,
// JSON or XML. It evaluates nothing: an argument is a literal or an error.
//
// It forgives whatever leaves one reading, such as full-width punctuation and
// unescaped quotes. Its errors are addressed to the model, and say what to mend.
package call

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/internal/say"
)

// MaxReply is the size in bytes of the longest reply that is read.
const MaxReply = 256 << 10

// Call is one function call.
type Call struct {
	Name       string // In the form that [Fold] gives.
	Start, End int    // Where it stands in the reply.
	args       []argument
}

type argument struct {
	name string // In lower case; empty for a leading positional argument.
	kind kind
	text string // A string's content; otherwise the literal as it was written.
}

type kind int

const (
	kindString kind = iota
	kindNumber
	kindWord // A bare name, such as True.
	kindList
)

// maxArguments bounds how often a call is scanned, which keeps the time linear.
const maxArguments = 16

var (
	errCut       = say.Errorf("the call is cut short: write it whole, up to its closing parenthesis")
	errArguments = say.Errorf("the call has too many arguments: give each one once")
)

// check reports why a reply cannot hold a call, whatever its syntax.
func check(reply string) error {
	switch {
	case len(reply) > MaxReply:
		return say.Errorf("the reply is longer than %d KiB: think briefly, then write one call", MaxReply>>10)
	case strings.TrimSpace(reply) == "":
		return say.Errorf("the reply is empty: write one call")
	case !utf8.ValidString(reply):
		return say.Errorf("the reply is not valid UTF-8")
	}
	return nil
}

// Fold reduces a name to what all its spellings share: "Long Press",
// "long_press" and "LongPress" fold alike.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		r = narrow(r)
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}
