package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/phoneagent/phoneagent/internal/run/config"
)

const (
	helpWidth    = 100
	generalFlags = "General"
)

const rootHelpFooter = `
Exit codes:
  0  finished, nothing refused     3    stopped or refused, or nobody answered
  1  phone, model or disk error    4    out of steps or time, stuck, or the model gave up
  2  usage or configuration        130  interrupted

A flag beats its variable (PHONE_AGENT_BASE_URL, _MODEL, _API_KEY, _DEVICE_ID, _MAX_STEPS, _LANG),
which beats the config file, %s.
`

// printUsage is cobra's usage text, with the flags under their groups' titles.
func printUsage(cmd *cobra.Command) error {
	var b strings.Builder
	b.WriteString("Usage:\n")
	if !cmd.HasParent() || !cmd.HasAvailableSubCommands() {
		fmt.Fprintf(&b, "  %s\n", cmd.UseLine())
	}
	if cmd.HasAvailableSubCommands() {
		fmt.Fprintf(&b, "  %s COMMAND [flags]\n\nCommands:\n", cmd.CommandPath())
		for _, sub := range cmd.Commands() {
			if sub.IsAvailableCommand() {
				fmt.Fprintf(&b, "  %-*s %s\n", sub.NamePadding(), sub.Name(), sub.Short)
			}
		}
	}
	if cmd.HasExample() {
		fmt.Fprintf(&b, "\nExamples:\n%s\n", cmd.Example)
	}

	titles, groups := []string{"Phone", "Model", "Safety", "Run"}, map[string]*pflag.FlagSet{}
	cmd.InheritedFlags() // Merges them into Flags.
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		title := append(f.Annotations[config.GroupAnnotation], generalFlags)[0]
		if groups[title] == nil {
			groups[title] = pflag.NewFlagSet(title, pflag.ContinueOnError)
		}
		groups[title].AddFlag(f)
		if title != generalFlags && !slices.Contains(titles, title) {
			titles = append(titles, title)
		}
	})
	for _, title := range append(titles, generalFlags) {
		if flags := groups[title]; flags != nil && flags.HasAvailableFlags() {
			fmt.Fprintf(&b, "\n%s flags:\n%s", title, flags.FlagUsagesWrapped(helpWidth))
		}
	}
	if !cmd.HasParent() {
		fmt.Fprintf(&b, rootHelpFooter, config.Defaults().File)
	}
	_, err := fmt.Fprint(cmd.OutOrStderr(), b.String())
	return err
}

// completeFlags tells the shell the values of those of cmd's flags that have few.
func completeFlags(cmd *cobra.Command) {
	for name, values := range map[string][]string{
		"lang":        {"cn", "en"},
		"device-type": {"adb"},
		"observe":     {"image", "text", "both"},
		"dialect":     {"autoglm", "qwen", "qwen2.5", "mai-ui", "ui-tars", "tools"},
	} {
		// It fails only if cmd lacks the flag, or completes it already.
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
	}
}
