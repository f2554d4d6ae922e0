//go:build unix

package farm_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/temporalproto"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/worker"

	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/phone"
)

// A task may wait for days, so today's workflows must read the histories of
// every release. Each folder of testdata has those that one release wrote.
func TestRecordedHistoriesReplay(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*/*.json")
	if len(paths) == 0 {
		t.Fatal("testdata has no histories")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		check(t, err)
		var h history.History
		check(t, temporalproto.CustomJSONUnmarshalOptions{}.Unmarshal(data, &h))
		id := strings.TrimSuffix(filepath.Base(path), ".json")
		if err := replay(id, &h); err != nil {
			t.Errorf("%s: %v", path, err)
		}

		// After an upgrade, the version of the input is not the compiled one.
		input := h.GetEvents()[0].GetWorkflowExecutionStartedEventAttributes().GetInput().GetPayloads()[0]
		before, after, found := bytes.Cut(input.GetData(), []byte(`"version":1`))
		input.Data = slices.Concat(before, []byte(`"version":0`), after)
		if err := replay(id, &h); err != nil || !found {
			t.Errorf("%s, with another version: %v", path, err)
		}
	}
}

func TestASuiteWhoseReportOutgrowsAPayloadEndsWithAllOfIt(t *testing.T) {
	const cases = 48
	l := newLab(t)
	step := suite.Step{Action: "Tap", Reasoning: strings.Repeat("想", 1000)}
	var result farm.Result
	result.SetCase(suite.Result{
		Verdict:  suite.Verdict{Status: suite.Passed},
		Attempts: []suite.Attempt{{Steps: slices.Repeat([]suite.Step{step}, 1000), Irreversible: []phone.Ruling{{}}}},
	})
	kept := len(result.Case.Attempts[0].Steps)
	if size := cases * kept * len(step.Reasoning); size <= 2<<20 || size > 3<<20 {
		t.Fatalf("each case keeps %d steps, which makes a report of %d bytes", kept, size)
	}

	workflows := worker.New(l.client.Client, farm.Queue, worker.Options{})
	farm.RegisterWorkflows(workflows)
	queue := farm.Target{}.Queue()
	phones := worker.New(l.client.Client, queue, worker.Options{DisableWorkflowWorker: true})
	claim := func(context.Context, farm.Ticket) (farm.Lease, error) { return farm.Lease{Queue: queue}, nil }
	follow := func(context.Context, farm.Order) (farm.Report, error) { return farm.Report{Result: &result}, nil }
	phones.RegisterActivityWithOptions(claim, activity.RegisterOptions{Name: farm.ClaimActivity})
	phones.RegisterActivityWithOptions(follow, activity.RegisterOptions{Name: farm.FollowActivity})
	for _, w := range []worker.Worker{workflows, phones} {
		check(t, w.Start())
		defer w.Stop()
	}

	large := farm.Suite{Terms: farm.Terms{Version: farm.Version}, Cases: make([]suite.Result, cases)}
	check(t, l.client.Submit(t.Context(), "large", large))
	results := l.ending("large", 0).Report.Results
	if len(results) != cases {
		t.Fatalf("the report has %d cases", len(results))
	}
	for i, c := range results {
		if len(c.Attempts) != 1 || len(c.Attempts[0].Steps) != kept || len(c.Attempts[0].Irreversible) != 1 {
			t.Fatalf("case %d lost a part: %s", i+1, c.Note)
		}
	}
}
