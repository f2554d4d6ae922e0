package gate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions/gate/internal/deed"
)

// example is a line of a language's examples.txt.
type example struct{ want, screen string }

// examples returns the examples of each language, by its folder's name.
func examples(t testing.TB) map[string][]example {
	t.Helper()
	folders, _ := filepath.Glob("internal/deed/languages/*")
	all := map[string][]example{}
	for _, folder := range folders {
		data, err := os.ReadFile(filepath.Join(folder, "examples.txt"))
		if err != nil {
			t.Fatal(err)
		}
		name := filepath.Base(folder)
		for line := range strings.Lines(string(data)) {
			want, screen, found := strings.Cut(strings.TrimSpace(line), ": ")
			if found && !strings.HasPrefix(want, "#") {
				all[name] = append(all[name], example{want, screen})
			}
		}
	}
	return all
}

func TestExamples(t *testing.T) {
	for language, list := range examples(t) {
		t.Run(language, func(t *testing.T) {
			for _, e := range list {
				d := judgeFlat(Policy{}, e.screen)
				got := d.Rule
				if d.Verdict == Allow {
					got = "allow"
				}
				want, wantSum, _ := strings.Cut(e.want, " ")
				sum := strings.TrimSpace(amountOf(d) + " " + d.Currency)
				if got != want || (wantSum != "" && sum != wantSum) {
					t.Errorf("%s: got %s %s, want %s", e.screen, got, sum, e.want)
				}
			}
		})
	}
}

func TestEachRuleHasAReasonAndAnExample(t *testing.T) {
	shown := map[string]bool{}
	for _, list := range examples(t) {
		for _, e := range list {
			shown[e.want] = true
		}
	}
	for _, r := range deed.Rules() {
		if r.Reason == "" || !shown[r.Name] {
			t.Errorf("%s lacks a reason or an example", r.Name)
		}
	}
}

func judgeFlat(p Policy, screen string) Decision {
	a, ev := flat(screen)
	return p.Judge(a, ev, Memory{})
}
