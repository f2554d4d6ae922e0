package cli

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/dev/compat"
	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/tool/doctor"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/phone/journal"
)

type policyFile struct {
	Version int
	gate.Policy
}

func TestCompatibility(t *testing.T) {
	compat.Check(t, "phoneagent", compat.Commands(new(app).root()))
	compat.Check(t, "exit-codes", exitCodes())
	compat.Check(t, "files", compat.YAML[config.File]("config"), compat.YAML[policyFile]("policy"),
		compat.YAML[flow.Flow]("flow"))
	compat.Check(t, "phoneagent-json",
		compat.JSON[runResult](t, "run"),
		compat.JSON[rowsResult](t, "run --rows"),
		compat.JSON[exit.Failure](t, "failure"),
		compat.JSON[doctor.Report](t, "doctor"),
		compat.JSON[[]android.Listing](t, "devices"),
		compat.JSON[[]apps.App](t, "apps"),
		compat.JSON[gate.Decision](t, "policy check"),
		compat.JSON[[]journal.Summary](t, "runs list"),
		compat.JSON[shownRun](t, "runs show"),
		compat.JSON[verification](t, "runs verify"),
		compat.JSON[[]journal.Pruned](t, "runs prune"),
		compat.JSON[testResult](t, "test"),
		compat.JSON[[]listedCase](t, "test --list"),
	)
}

func exitCodes() (lines []string) {
	add := func(when string, result phone.Result, err error) {
		lines = append(lines, fmt.Sprintf("%d %s", exit.Of(result, err), when))
	}
	for _, outcome := range []phone.Outcome{
		phone.Finished, phone.Refused, phone.Stopped, phone.Unanswered, phone.GaveUp, phone.Stuck,
		phone.OutOfSteps, phone.TimedOut, phone.Interrupted, phone.Failed, phone.Previewed,
	} {
		add("outcome "+string(outcome), phone.Result{Outcome: outcome}, nil)
	}
	add("a mistake in usage or configuration", phone.Result{}, exit.Misusef("no"))
	add("an interruption", phone.Result{}, context.Canceled)
	add("any other error", phone.Result{}, errors.New("no"))
	return lines
}
