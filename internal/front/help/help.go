// Package help puts what cobra and pflag print into the reader's language.
//
// A command's Short, Long and Example and a flag's usage are phrases of the
// catalogue, so each must be a constant. Start with [Page.Execute].
package help

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
)

// Page says how a program's help is printed.
type Page struct {
	Lang   prompts.Lang
	Footer say.Text // Ends the help of the root command.
}

// Execute runs a command line, and returns the command that it named. If cobra
// refuses the line, the error is one that [say.Error] translates.
func (p Page) Execute(ctx context.Context, root *cobra.Command, args []string) (*cobra.Command, error) {
	printHelp := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		p.translate(cmd)
		printHelp(cmd, args)
	})
	root.SetUsageFunc(p.printUsage)
	if len(args) > 0 && args[0] == cobra.ShellCompRequestCmd {
		// The shell shows a description beside each choice.
		root.InitDefaultHelpCmd()
		root.InitDefaultCompletionCmd()
		p.translate(root)
	}
	root.SetArgs(append([]string{}, args...)) // Never nil, for which cobra reads os.Args.
	cmd, err := root.ExecuteContextC(ctx)
	return cmd, Reword(err)
}

func (p Page) printUsage(cmd *cobra.Command) error {
	var b strings.Builder
	fmt.Fprintln(&b, say.In(p.Lang, "Usage:"))
	takesArguments := strings.Contains(cmd.Use, " ")
	if takesArguments || !cmd.HasAvailableSubCommands() {
		fmt.Fprintf(&b, "  %s\n", cmd.UseLine())
	}
	if cmd.HasAvailableSubCommands() {
		fmt.Fprintf(&b, "  %s COMMAND [flags]\n\n", cmd.CommandPath())
		fmt.Fprintln(&b, say.In(p.Lang, "Commands:"))
	}
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			fmt.Fprintf(&b, "  %-*s %s\n", sub.NamePadding(), sub.Name(), sub.Short)
		}
	}
	if cmd.HasExample() {
		fmt.Fprintf(&b, "\n%s\n%s\n", say.In(p.Lang, "Examples:"), cmd.Example)
	}
	b.WriteString(p.flagSections(cmd))
	if footer := p.Footer.In(p.Lang); footer != "" && !cmd.HasParent() {
		fmt.Fprintf(&b, "\n%s\n", footer)
	}
	_, err := fmt.Fprint(cmd.OutOrStderr(), b.String())
	return err
}
