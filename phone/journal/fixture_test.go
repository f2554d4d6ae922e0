package journal_test

import (
	"context"
	"os"
	"testing"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

// Every later version must open testdata/format1, so never write it anew. It is
// a run on the simulated phone that was killed in its second payment, given a
// torn line, and resumed with nobody to say whether that payment was made.
const format1Head = "1747566b303bb1ba5908981ec7a527a447f51a513a9abe4d958057a4b7d9c74e"

func TestFormat1OpensVerifiesAndResumes(t *testing.T) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/format1")))
	run := read(t, dir)
	check(t, run.Verify(format1Head))
	if run.Task != "Transfer 5 to Alice and 10.50 to Bob" || run.Outcome != phone.Unanswered {
		t.Errorf("summary: %+v", run.Summary)
	}

	j, state, err := journal.Resume(dir)
	check(t, err)
	defer j.Close()
	policy := j.Start().Policy
	blocks := len(policy.Rules) == 1 && policy.Rules[0].Verdict == gate.Block && *policy.Rules[0].MinAmount == 100
	if !blocks || *policy.MaxIrreversible != 3 {
		t.Errorf("policy: %+v", policy)
	}
	if state.Steps != 16 || state.Memory.Irreversible != 2 || state.Memory.Totals["CNY"] != 15.5 {
		t.Errorf("%d steps, and the memory %+v", state.Steps, state.Memory)
	}

	p := phonetest.NewPhone(phonetest.Options{})
	agent, err := phone.New(phone.Config{
		Device: phonetest.Open(t, p), Model: phonetest.NewScript(), Recorder: j, Policy: policy, Human: witness{},
	})
	check(t, err)
	result, err := agent.RunFrom(t.Context(), state)
	check(t, err)
	sent := result.Irreversible
	settled := len(sent) == 2 && sent[1].Status == phone.StatusDone
	if result.Outcome != phone.Finished || !settled || len(p.Inputs()) > 0 {
		t.Errorf("the run ended %s after %d inputs, with %+v", result.Outcome, len(p.Inputs()), sent)
	}
	check(t, read(t, dir).Verify(j.Head()))
}

// witness says that the payment to Bob took effect, and answers nothing else.
type witness struct{}

func (witness) Ask(_ context.Context, q phone.Question) (phone.Answer, error) {
	if q.Kind != phone.AskUnclear || q.Decision.Recipient != "Bob" {
		return phone.Answer{}, phone.ErrNobody
	}
	return phone.Answer{Choice: gate.Yes}, nil
}
