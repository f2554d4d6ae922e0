package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/model"
	"github.com/phoneagent/phoneagent/prompts"
)

// Help that is put together at run time is not in the catalogue.
func TestAllHelpIsInTheCatalogue(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		check := func(english string) {
			if english != "" && say.Phrase(english).In(prompts.Chinese) == english {
				t.Errorf("%s: %q has no translation", cmd.CommandPath(), english)
			}
		}
		check(cmd.Short)
		check(cmd.Long)
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) { check(f.Usage) })
		for _, sub := range cmd.Commands() {
			if sub.Name() != "completion" { // Package help words that one.
				visit(sub)
			}
		}
	}
	visit(new(app).root())
}

func TestHelpAgreesWithTheCode(t *testing.T) {
	root := new(app).root()
	prune, _, _ := root.Find([]string{"runs", "prune"})
	limits := config.Defaults().Runs
	if want := limits.MaxAge.String() + " and " + limits.MaxSize.String(); !strings.Contains(prune.Long, want) {
		t.Errorf("the help of runs prune lacks %q", want)
	}
	parse, _, _ := root.Find([]string{"parse"})
	for _, dialect := range model.Dialects() {
		if !strings.Contains(parse.Flag("dialect").Usage, string(dialect)) {
			t.Errorf("the help of parse lacks %s", dialect)
		}
	}
}

func TestTheStarterIsOnePolicyInBothLanguages(t *testing.T) {
	example := regexp.MustCompile(`(?m)^( *)# ( *(- |\w+: ))`)
	parse := func(lang prompts.Lang, withExamples bool) gate.Policy {
		starter := starterPolicy(lang)
		if withExamples {
			starter = example.ReplaceAllString(starter, "$1$2")
		}
		policy, err := gate.ParsePolicy("starter", []byte(starter))
		if err != nil || (len(policy.Rules) > 0) != withExamples {
			t.Fatalf("in %s, it has %d rules: %v", lang, len(policy.Rules), err)
		}
		return policy
	}
	for _, withExamples := range []bool{false, true} {
		if diff := cmp.Diff(parse(prompts.English, withExamples), parse(prompts.Chinese, withExamples)); diff != "" {
			t.Error(diff)
		}
	}
}
