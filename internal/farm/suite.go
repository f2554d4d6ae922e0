package farm

import (
	"cmp"
	"fmt"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// Suite is the input of a suite's workflow. See [NewSuite].
type Suite struct {
	Terms
	Name string `json:"name"`
	Files
	// Cases has what is known of each case before it runs. One with a status is not run.
	Cases []suite.Result `json:"cases"`
}

// Files is a suite as text. A worker reads no path of its own on its word.
type Files struct {
	Path  string            `json:"path"`
	Files map[string][]byte `json:"files"`
}

// SuiteTitle begins the title of a suite, whose name follows.
const SuiteTitle = "suite "

// Queued implements [Work].
func (s Suite) Queued() Status {
	return Status{State: Queued, Title: text.Clip(SuiteTitle+s.Name, maxTitle)}
}

// runSuite makes each case a task, and leaves the order to the task queue.
func runSuite(ctx workflow.Context, s Suite) (suite.Report, error) {
	if err := workflow.SetQueryHandler(ctx, filesQuery, func() (Files, error) { return s.Files, nil }); err != nil {
		return suite.Report{}, err
	}
	report := suite.Report{Started: workflow.Now(ctx), Results: s.Cases}
	self := workflow.GetInfo(ctx).WorkflowExecution
	endings, open := workflow.NewSelector(ctx), 0
	for i, c := range s.Cases {
		if c.Status != "" {
			continue
		}
		child := workflow.WithChildOptions(ctx, workflow.ChildWorkflowOptions{
			WorkflowID: caseID(self.ID, i), WaitForCancellation: true,
			Memo: memo(Task{Terms: s.Terms, Text: c.Name}.Queued()),
		})
		task := Task{Terms: s.Terms, Text: c.Name, Case: &CaseRef{Suite: self.ID, Run: self.RunID, Index: i}}
		endings.AddFuture(workflow.ExecuteChildWorkflow(child, taskWorkflow, task), func(f workflow.Future) {
			var r Result
			err := f.Get(ctx, &r)
			report.Results[i] = caseResult(c, r, err)
		})
		open++
	}
	status := s.Queued()
	for total := open; open > 0; open-- {
		status.State, status.Detail = Running, english(sayCasesEnded, total-open, total)
		publish(ctx, status)
		endings.Select(ctx)
	}
	status.State, status.Detail = Done, report.Totals().String()
	publish(ctx, status)
	report.Elapsed = workflow.Now(ctx).Sub(report.Started)
	return fitReport(report), nil
}

// caseID names the task of the case at an index of a suite.
func caseID(suiteID string, index int) string { return fmt.Sprint(suiteID, "/", index+1) }

// caseResult gives c a verdict, even if no worker did.
func caseResult(c suite.Result, r Result, err error) suite.Result {
	switch {
	case r.Case != nil:
		return *r.Case
	case temporal.IsCanceledError(err), r.Outcome == phone.Stopped:
		c.Verdict, c.Note = suite.Verdict{Status: suite.Skipped, Reason: cmp.Or(r.Message, Cancelled)}, Cancelled
	case err != nil:
		c.Verdict = suite.Verdict{Status: suite.Broken, Cause: suite.CausePhone, Reason: err.Error()}
	case r.Invalid:
		c.Verdict = suite.Verdict{Status: suite.Broken, Cause: suite.CauseCommand, Reason: r.Message}
	default:
		c.Verdict = suite.Verdict{Status: suite.Broken, Cause: suite.CausePhone, Reason: r.Message}
	}
	if r.Device != "" {
		c.Attempts = []suite.Attempt{{
			Verdict: c.Verdict, Device: r.Device, RunID: r.RunID, Irreversible: r.Irreversible,
			Checks: []suite.CheckResult{}, Steps: []suite.Step{},
		}}
	}
	return c
}
