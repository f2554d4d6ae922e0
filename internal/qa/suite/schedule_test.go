package suite

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

const fourCases = `cases:
  - {name: a, task: open Settings, checks: &checks [{app: com.android.settings}]}
  - {name: b, task: open Settings, checks: *checks}
  - {name: c, task: open Settings, checks: *checks, skip: not today}
  - {name: d, task: open Settings, checks: *checks}
`

func TestTheCasesOfADeadPhoneGoToTheOthers(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, plain, plain, plain)
		l.Phones = append([]string{"unplugged"}, l.Phones...)
		l.phones["A"].Disconnect()
		l.phones["B"].Show(phonetest.PageLock)
		report := l.run(t, writeSuite(t, fourCases))
		expect(t, report, "passed", "passed", "skipped", "passed")
		if len(report.Lost) < 2 {
			t.Errorf("lost %v", report.Lost)
		}
	})
}

func TestAPhoneThatDiesBreaksOnlyTheCaseThatItHadBegun(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		for retries, want := range []string{"broken device", "flaky device"} {
			l := newLab(t, plain, plain)
			l.Retries = retries
			l.phones["A"].OnInput(func(phonetest.Input) { l.phones["A"].Disconnect() })
			report := l.run(t, writeSuite(t, fourCases))
			expect(t, report, want, "passed", "skipped", "passed")
			if len(report.Lost) != 1 || report.Lost[0].ID != "A" {
				t.Errorf("lost %v", report.Lost)
			}
		}
	})
}

func TestAPaymentOnADyingPhoneIsNotMadeOnAnother(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		confirming := phonetest.Options{Bank: plain.Bank, Page: phonetest.PageConfirm}
		l := newLab(t, confirming, confirming)
		l.Retries = 2
		l.phones["A"].OnInput(func(phonetest.Input) { l.phones["A"].Disconnect() })
		report := l.run(t,
			writeSuite(t, "cases: [{name: a, task: transfer 25 to Alice, checks: [{text: Transfer complete}]}]"))
		expect(t, report, "broken device")
		if len(payments(l)) != 1 || len(report.Results[0].Last().Irreversible) != 1 {
			t.Errorf("paid %q, and reported %+v", payments(l), report.Results[0])
		}
	})
}

func TestWithNoPhoneLeftEveryCaseIsBroken(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t)
		l.Phones = []string{"unplugged"}
		report := l.run(t, writeSuite(t, fourCases))
		expect(t, report, "broken device", "broken device", "skipped", "broken device")
		contains(t, report.Results[0].Reason, "there is no phone unplugged")
	})
}

func TestFailFastSkipsTheRest(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, plain)
		l.FailFast, l.model = true, phonetest.NewScript()
		expect(t, l.run(t, writeSuite(t, fourCases)), "failed check", "skipped", "skipped", "skipped")
	})
}

func TestAnInterruptedRunStillHasItsReport(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s, err := Load(writeSuite(t, fourCases))
		if err != nil {
			t.Fatal(err)
		}
		ctx, interrupt := context.WithCancel(t.Context())
		l := newLab(t, plain)
		l.Cases, l.Retries, l.model = s.Cases, 3, phonetest.Step(func(context.Context, phone.Prompt) (phone.Reply, error) {
			interrupt()
			return phone.Reply{}, ctx.Err()
		})
		report := l.RunAll(ctx, l.Plan)
		expect(t, report, "skipped", "skipped", "skipped", "skipped")
		if len(report.Lost) > 0 {
			t.Errorf("lost %v", report.Lost)
		}
	})
}
