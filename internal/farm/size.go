package farm

import (
	"context"
	"encoding/json"
	"slices"

	"go.temporal.io/sdk/client"

	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// Temporal takes 2 MiB in one payload, and 50 MiB in one history. A suite's
// history has its input, the result of each case, and its report.
const (
	maxCases      = 500
	maxSuiteSize  = 1 << 20
	maxCaseSize   = 64 << 10
	maxReportSize = 3 << 19
	// maxBriefReason is in characters, each of which may take six bytes.
	maxBriefReason = 150
)

func encodedSize[T Result | suite.Report](v T) int {
	data, _ := json.Marshal(v) // Neither type has a part that cannot be encoded.
	return len(data)
}

// SetCase makes r the result of a case. While that is too large, it leaves out
// the run's notes and rulings, and then the earliest steps. The journal has them.
func (r *Result) SetCase(c suite.Result) {
	c.Attempts = slices.Clone(c.Attempts)
	r.Case = &c
	if encodedSize(*r) > maxCaseSize {
		r.Notes, r.Decisions = nil, []phone.Ruling{}
	}
	for i := range c.Attempts {
		steps := &c.Attempts[i].Steps
		for len(*steps) > 0 && encodedSize(*r) > maxCaseSize {
			*steps = (*steps)[(len(*steps)+3)/4:]
		}
	}
}

// attemptsLeftOut is the note of a case that [fitReport] has shortened.
const attemptsLeftOut = "the report was too large to keep its attempts, which the case's own task has"

// fitReport keeps only the verdicts of a report that is too large for a payload.
func fitReport(report suite.Report) suite.Report {
	if encodedSize(report) <= maxReportSize {
		return report
	}
	report.Results = slices.Clone(report.Results)
	for i := range report.Results {
		c := &report.Results[i]
		c.Reason = text.Clip(c.Reason, maxBriefReason)
		if len(c.Attempts) > 0 {
			c.Attempts, c.Note = []suite.Attempt{}, attemptsLeftOut
		}
	}
	return report
}

// wholeReport returns the report of a suite that has ended, and takes what
// [fitReport] left out from the tasks of its cases.
func (c *Client) wholeReport(ctx context.Context, run client.WorkflowRun) (*suite.Report, error) {
	var report suite.Report
	if err := run.Get(ctx, &report); err != nil {
		return nil, err
	}
	for i, brief := range report.Results {
		if brief.Note != attemptsLeftOut {
			continue
		}
		var r Result
		err := c.GetWorkflow(ctx, caseID(run.GetID(), i), "").Get(ctx, &r)
		if isNotFound(err) { // The server forgets a case a little before its suite.
			continue
		}
		if err != nil {
			return nil, err
		}
		brief.Note = ""
		report.Results[i] = caseResult(brief, r, nil)
	}
	return &report, nil
}
