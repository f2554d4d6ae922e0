package layout

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/dev/testenv"
)

func TestPhoneagentLinksNothingThatItNeverUses(t *testing.T) {
	testenv.Sources(t) // So that a change to any of them is a change to this test.
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", testenv.Module+"cmd/phoneagent").Output()
	linked := strings.Fields(string(out))
	if err != nil || !slices.Contains(linked, testenv.Module+"phone") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	for unwanted, cure := range map[string]string{
		"testing":                           "use internal/sim/stage in place of phonetest",
		"github.com/hajimehoshi/bitmapfont": "it embeds six fonts, and internal/sketch has the one that is drawn",
	} {
		if slices.ContainsFunc(linked, func(pkg string) bool { return within(pkg, unwanted) }) {
			t.Errorf("phoneagent links %s: %s", unwanted, cure)
		}
	}
}
