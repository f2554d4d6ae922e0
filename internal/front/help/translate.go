package help

import (
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
)

// builtInHelp is the help that cobra and pflag write themselves.
var builtInHelp = []say.Phrase{
	"(default %s)",
	"help for %s",
	"version for %s",
	"Help about any command",
	"disable completion descriptions",
	"Generate the autocompletion script for the specified shell",
	"Generate the autocompletion script for %s",
}

// loadCompletions has, for each shell, the line that loads a program's completions.
var loadCompletions = map[string]string{
	"bash":       "source <(PROGRAM completion bash)",
	"zsh":        "source <(PROGRAM completion zsh)",
	"fish":       "PROGRAM completion fish | source",
	"powershell": "PROGRAM completion powershell | Out-String | Invoke-Expression",
}

// translate replaces the English in cmd, in its flags and in the commands below it.
func (p Page) translate(cmd *cobra.Command) {
	if p.Lang != prompts.Chinese {
		return
	}
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	cmd.Short = p.text(cmd.Short)
	cmd.Long = p.long(cmd)
	cmd.Example = p.text(cmd.Example)
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) { f.Usage = p.text(f.Usage) })
	for _, sub := range cmd.Commands() {
		p.translate(sub)
	}
}

// long returns cmd's description. Cobra's own commands get a shorter one than their English.
func (p Page) long(cmd *cobra.Command) string {
	program := cmd.Root().Name()
	switch {
	case cmd.Name() == "help", cmd.Name() == "completion":
		return ""
	case cmd.HasParent() && cmd.Parent().Name() == "completion":
		line := strings.ReplaceAll(loadCompletions[cmd.Name()], "PROGRAM", program)
		return say.In(p.Lang, "To load the completions, run this line, or add it to the file that %s reads "+
			"when it starts:\n\n  %s", cmd.Name(), line)
	}
	return p.text(cmd.Long)
}

// text translates a piece of help, whoever wrote it.
func (p Page) text(english string) string {
	if translated := say.Phrase(english).In(p.Lang); translated != english {
		return translated
	}
	if phrase, args, ok := recognise(english, builtInHelp); ok {
		return say.In(p.Lang, phrase, args...)
	}
	return english
}

// recognise returns the first of the phrases that text was made from, and what stands for each %s.
func recognise(text string, phrases []say.Phrase) (_ say.Phrase, args []any, ok bool) {
	for _, phrase := range phrases {
		pattern := strings.ReplaceAll(regexp.QuoteMeta(phrase.String()), "%s", "(.*)")
		match := regexp.MustCompile("(?s)^" + pattern + "$").FindStringSubmatch(text)
		if match == nil {
			continue
		}
		for _, arg := range match[1:] {
			args = append(args, arg)
		}
		return phrase, args, true
	}
	return "", nil, false
}
