package help

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
)

// width is the most columns that a line about a flag fills.
const width = 100

// flagSections lists cmd's flags under their titles.
func (p Page) flagSections(cmd *cobra.Command) string {
	titles := []say.Phrase{config.PhoneTitle, config.ModelTitle, config.SafetyTitle, config.RunTitle}
	sections := map[say.Phrase]*pflag.FlagSet{}
	cmd.InheritedFlags() // Merges them into Flags.
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		title := config.TitleOf(f)
		if sections[title] == nil {
			sections[title] = pflag.NewFlagSet("", pflag.ContinueOnError)
		}
		sections[title].AddFlag(f)
		if title != config.GeneralTitle && !slices.Contains(titles, title) {
			titles = append(titles, title)
		}
	})
	var b strings.Builder
	for _, title := range append(titles, config.GeneralTitle) {
		if flags := sections[title]; flags != nil && flags.HasAvailableFlags() {
			fmt.Fprintf(&b, "\n%s\n%s", title.In(p.Lang), p.flagLines(flags))
		}
	}
	return b.String()
}

// flagLines has pflag lay out the flags. For Chinese, the usages are wrapped
// here, since pflag counts bytes and breaks only at spaces.
func (p Page) flagLines(flags *pflag.FlagSet) string {
	if p.Lang != prompts.Chinese {
		return flags.FlagUsagesWrapped(width)
	}
	const mark = "\x01" // Stands on both sides of a usage.
	marked := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.VisitAll(func(f *pflag.Flag) {
		twin := *f
		twin.Usage = mark + p.text(f.Usage) + mark
		marked.AddFlag(&twin)
	})
	var b strings.Builder
	for line := range strings.Lines(marked.FlagUsages()) {
		names, rest, _ := strings.Cut(line, mark)
		usage, byDefault, _ := strings.Cut(rest, mark)
		usage += p.text(strings.TrimSpace(byDefault))
		margin := strings.Repeat(" ", len(names))
		fmt.Fprintln(&b, names+strings.Join(terminal.Wrap(usage, width-len(names)), "\n"+margin))
	}
	return b.String()
}
