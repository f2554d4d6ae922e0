package suite

import (
	"testing"
	"testing/synctest"

	"github.com/phoneagent/phoneagent/actions/gate"
)

func TestACaseThatPaysTwiceNeedsARuleThatSaysSo(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		path := writeSuite(t, `setup: [clear, launch]
cases: [{name: twice, task: transfer 5 to Alice and 5 to Alice, checks: [{text: Transfer complete}]}]`)
		trusted := newLab(t, plain)
		report := trusted.run(t, path)
		expect(t, report, "failed refused")
		contains(t, report.Results[0].Reason, "already paid at step", "repeated-payment")
		if got := payments(trusted); len(got) != 1 {
			t.Errorf("trust alone paid %q", got)
		}

		ruled := newLab(t, plain)
		const rules = "rules: [{rule: repeated-payment, max_total: 10, verdict: allow}]"
		var err error
		ruled.policy, err = gate.ParsePolicy("policy.yaml", []byte(rules))
		if err != nil {
			t.Fatal(err)
		}
		report = ruled.run(t, path)
		expect(t, report, "passed")
		if got, listed := payments(ruled), report.Results[0].Last().Irreversible; len(got) != 2 || len(listed) != 2 {
			t.Errorf("the rule paid %q, and the report lists %d", got, len(listed))
		}
	})
}
