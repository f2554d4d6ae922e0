package console

import (
	"os"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/dev/compat"
)

func TestCompatibility(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/console.md")
	if err != nil {
		t.Fatal(err)
	}
	var routes []string
	for _, rt := range new(Console).routes() {
		routes = append(routes, rt.pattern)
		if strings.Contains(rt.pattern, "/api/") && !strings.Contains(string(manual), "`"+rt.pattern+"`") {
			t.Errorf("docs/console.md lacks %s", rt.pattern)
		}
	}
	compat.Check(t, "console", routes,
		compat.JSON[Job](t, "task request"),
		compat.JSON[controlRequest](t, "control request"),
		compat.JSON[scheduleRequest](t, "schedule request"),
		compat.JSON[answerRequest](t, "answer request"),
		compat.JSON[actionRequest](t, "action request"),
		compat.JSON[stateView](t, "state"),
		compat.JSON[screenView](t, "screen"),
		compat.JSON[runsView](t, "runs"),
		compat.JSON[progressView](t, "progress event"),
		compat.JSON[lostView](t, "lost event"),
		compat.JSON[errorView](t, "error"),
	)
}
