package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/phoneagent/phoneagent/internal/dev/compat"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/phone"
)

func TestCompatibility(t *testing.T) {
	compat.Check(t, "phonefarm", compat.Commands(new(app).root()))
	compat.Check(t, "phonefarm-json",
		compat.JSON[shown](t, "status"),
		compat.JSON[[]farm.Offer](t, "devices"),
		compat.JSON[answered](t, "answer"),
		compat.JSON[cancelled](t, "cancel"),
		compat.JSON[farm.Schedule](t, "schedule"),
		compat.JSON[deleted](t, "schedule delete"),
		compat.JSON[exit.Failure](t, "failure"),
		compat.JSON[farm.Suite](t, "history suite"),
		compat.JSON[farm.Order](t, "history order"),
		compat.JSON[farm.Report](t, "history report"),
	)
}

func TestExitCodesArePhoneagents(t *testing.T) {
	listed, err := os.ReadFile(filepath.Join(testenv.Root(t), "testdata", "api", "exit-codes.txt"))
	outcomes := regexp.MustCompile(`(\d+) outcome (\w+)`).FindAllStringSubmatch(string(listed), -1)
	if err != nil || len(outcomes) == 0 {
		t.Fatal("no exit codes are listed:", err)
	}
	for _, m := range outcomes {
		outcome := phone.Outcome(m[2])
		if outcome == phone.Interrupted { // Such a task is resumed.
			continue
		}
		if got := codeOf(farm.Entry{Result: new(farm.Ended(outcome, "", nil))}); fmt.Sprint(int(got)) != m[1] {
			t.Errorf("%s: exit %d, want %s", outcome, got, m[1])
		}
	}
}
