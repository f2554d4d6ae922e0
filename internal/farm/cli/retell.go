package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// This file puts what Temporal has stored in English into the reader's language.

func stateName(l prompts.Lang, s farm.State) string {
	names := map[farm.State]say.Phrase{
		farm.Queued: "farm::queued", farm.Running: "farm::running", farm.Asking: "farm::asking",
		farm.Stalled: "farm::stalled", farm.Done: "farm::ended",
	}
	return cmp.Or(names[s].In(l), string(s))
}

func title(l prompts.Lang, stored string) string {
	if name, isSuite := strings.CutPrefix(stored, farm.SuiteTitle); isSuite {
		return say.In(l, "suite %s", name)
	}
	return stored
}

// detail says more of how e stands. Once it has ended, that is an outcome, a
// case's status or a suite's totals.
func detail(l prompts.Lang, e farm.Entry) string {
	if l != prompts.Chinese {
		return e.Detail
	}
	if retold := farm.Retell(l, e.Detail); retold != e.Detail || e.State != farm.Done {
		return retold
	}
	if totals, ok := parseTotals(e.Detail); ok {
		return totals.In(l)
	}
	status := suite.Status(e.Detail)
	if isCase := strings.Contains(e.ID, "/"); isCase && status.In(l) != e.Detail {
		return status.In(l)
	}
	return words.Outcome(l, phone.Outcome(e.Detail))
}

// parseTotals undoes [suite.Totals.String].
func parseTotals(stored string) (t suite.Totals, ok bool) {
	counts := map[suite.Status]int{}
	for part := range strings.SplitSeq(stored, ", ") {
		var n int
		var status suite.Status
		if _, err := fmt.Sscan(part, &n, &status); err != nil {
			return t, false
		}
		counts[status] = n
	}
	t = suite.Totals{
		Passed: counts[suite.Passed], Flaky: counts[suite.Flaky], Failed: counts[suite.Failed],
		Broken: counts[suite.Broken], Skipped: counts[suite.Skipped],
	}
	return t, t.String() == stored
}

func retellReport(l prompts.Lang, r suite.Report) suite.Report {
	r.Lang, r.Results = l, slices.Clone(r.Results)
	for i := range r.Results {
		c := &r.Results[i]
		c.Reason, c.Note = farm.Retell(l, c.Reason), farm.Retell(l, c.Note)
	}
	return r
}
