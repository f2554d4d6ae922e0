package cli

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/phoneagent/phoneagent/internal/front/help"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// attachValues lets the flags whose value is optional take it after a space, as
// they do in Open-AutoGLM. Pflag would read that word as the task.
func attachValues(args []string) []string {
	args = slices.Clone(args)
	for i := 0; i+1 < len(args) && args[i] != "--"; i++ {
		if (args[i] == "--disconnect" || args[i] == "--enable-tcpip") && !strings.HasPrefix(args[i+1], "-") {
			args = slices.Replace(args, i, i+2, args[i]+"="+args[i+1])
		}
	}
	return args
}

// oneTask accepts a task in place of a command, unless it could be a mistyped
// command: that must never drive a phone.
func oneTask(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	first := strings.TrimSpace(args[0])
	endsWord := func(r rune) bool { return r >= utf8.RuneSelf || unicode.IsSpace(r) }
	word := first != "" && !strings.ContainsFunc(first, endsWord)
	switch {
	case word && len(args) == 1:
		return say.Errorf("%w\nIf it is the task, write: phoneagent run %s", unknownCommand(root, first), first)
	case word:
		return say.Errorf("%w\nIf these words are the task, put them in quotes", unknownCommand(root, first))
	case len(args) > 1:
		return say.Errorf("there are %d arguments, and a task is one: put it in quotes", len(args))
	}
	return nil
}

func unknownCommand(parent *cobra.Command, word string) error {
	names := []string{"help"}
	for _, cmd := range parent.Commands() {
		if cmd.IsAvailableCommand() {
			names = append(names, cmd.Name())
		}
	}
	if word == "version" {
		names = append(names, "--version")
	}
	return say.Errorf("unknown command %q: %s", word, text.Suggest(word, names))
}

// loosening has the flags that let a run do more without asking. None is ever
// suggested, since people and their scripts try what they are told.
var loosening = []string{
	"yes", "auto", "trust", "max-irreversible", "start-over", "insecure", "unlock", "codes-from-phone", "no-record",
}

// suggestFlag adds the nearest flag to the error about an unknown one.
func suggestFlag(cmd *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	if !errors.As(err, &unknown) || unknown.GetSpecifiedShortnames() != "" {
		return err
	}
	name := unknown.GetSpecifiedName()
	if slices.Contains([]string{"wda-url", "wda-status", "pair"}, name) {
		return say.Errorf("--%s is for iOS, which is not supported", name)
	}
	if cmd.Root().Flags().Lookup(name) != nil { // It is spelt rightly, so a flag that is near would mislead.
		return say.Errorf("%w: '%s' does not take it", help.Reword(err), cmd.CommandPath())
	}
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if !slices.Contains(loosening, f.Name) {
			names = append(names, f.Name)
		}
	})
	if nearest := text.Nearest(name, names); nearest != "" {
		return say.Errorf("%w: did you mean %q?", help.Reword(err), "--"+nearest)
	}
	return err
}
