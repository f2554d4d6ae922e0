package command

import (
	"strings"
	"unicode"

	"github.com/phoneagent/phoneagent/internal/say"
)

// Split cuts a command line into arguments at spaces outside quotes. Nothing is
// expanded, and a backslash is an ordinary character, as Windows paths need.
func Split(line string) ([]string, error) {
	var (
		args  []string
		arg   strings.Builder
		quote rune
		begun bool
	)
	for _, r := range line + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, begun = r, true
		case quote == 0 && unicode.IsSpace(r):
			if begun {
				args = append(args, arg.String())
			}
			arg.Reset()
			begun = false
		case quote == 0 && strings.ContainsRune("|<>", r):
			return nil, say.Errorf(
				"no shell reads this command, so %q does nothing: quote it, or put the line in a script", r)
		default:
			arg.WriteRune(r)
			begun = true
		}
	}
	if quote != 0 {
		return nil, say.Errorf("the command has an unclosed %c quote", quote)
	}
	if len(args) == 0 {
		return nil, say.Errorf("the command is empty: name a program and its arguments")
	}
	return args, nil
}
