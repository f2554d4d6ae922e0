package help

import (
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
)

func program() *cobra.Command {
	root := &cobra.Command{Use: "tool", Version: "1", SilenceErrors: true, SilenceUsage: true}
	for name, args := range map[string]cobra.PositionalArgs{
		"none": cobra.NoArgs, "one": cobra.ExactArgs(1), "few": cobra.MaximumNArgs(1),
		"some": cobra.MinimumNArgs(1), "range": cobra.RangeArgs(1, 2), "either": nil, "both": nil, "needs": nil,
	} {
		cmd := &cobra.Command{Use: name, Args: args, Run: func(*cobra.Command, []string) {}}
		cmd.Flags().IntP("steps", "s", 100, strings.Repeat("很长的说明", 20))
		cmd.Flags().Bool("json", false, "")
		switch name {
		case "either":
			cmd.MarkFlagsOneRequired("steps", "json")
			cmd.MarkFlagsMutuallyExclusive("steps", "json")
		case "both":
			cmd.MarkFlagsRequiredTogether("steps", "json")
		case "needs":
			_ = cmd.MarkFlagRequired("steps")
		}
		root.AddCommand(cmd)
	}
	return root
}

func execute(t *testing.T, line string) (string, error) {
	var out strings.Builder
	root := program()
	root.SetOut(&out)
	root.SetErr(&out)
	_, err := Page{Lang: prompts.Chinese}.Execute(t.Context(), root, strings.Fields(line))
	return out.String(), err
}

// This fails if a new release of cobra or pflag words an error otherwise.
func TestEachRefusalIsTranslatedAndKeepsItsEnglish(t *testing.T) {
	for _, line := range []string{
		"none --what", "none -x", "none -s", "none --steps", "none ---x", "needz", "elsewhere", "none a",
		"one", "few a b", "some", "range", "needs", "either", "either --json -s 1", "both --json",
	} {
		plain := program()
		plain.SetArgs(strings.Fields(line))
		english := plain.Execute().Error()
		_, err := execute(t, line)
		if err.Error() != english || say.Error(prompts.Chinese, err) == english {
			t.Errorf("%s: %q became %q and %q", line, english, err, say.Error(prompts.Chinese, err))
		}
	}
}

func TestABadValueIsToldWhatIsWanted(t *testing.T) {
	_, err := execute(t, "none --steps many")
	if want := `invalid argument "many" for "-s, --steps" flag: it must be a whole number`; err.Error() != want {
		t.Errorf("got %q, want %q", err, want)
	}
	if got := say.Error(prompts.Chinese, err); !strings.HasSuffix(got, "应为整数") {
		t.Errorf("got %q", got)
	}
}

func TestHelpIsTranslatedAndFitsItsWidth(t *testing.T) {
	for line, want := range map[string]string{
		"--help":                "显示 tool 的版本",
		"help none":             "（默认 100）",
		"completion zsh --help": "source <(tool completion zsh)",
		"__complete compl":      "补全脚本",
	} {
		out, err := execute(t, line)
		if err != nil || !strings.Contains(out, want) {
			t.Errorf("%s: %v, and no %q in:\n%s", line, err, want, out)
		}
		for printed := range strings.Lines(out) {
			if uniseg.StringWidth(printed) > width {
				t.Errorf("%s: too wide: %s", line, printed)
			}
		}
	}
}
