package suite

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestACrashFailsItsOwnCaseWithTheModelAndOnReplay(t *testing.T) {
	t.Parallel()
	for bug, want := range map[phonetest.Bug][]string{
		phonetest.BugCrashes:       {"crashed: java.lang.IllegalStateException", "Ledger.post(Ledger.kt:88)"},
		phonetest.BugCrashesNative: {"crashed in native code: signal 11 (SIGSEGV)", "ledger_post+44"},
		phonetest.BugHangs:         {"stopped responding (ANR): Input dispatching", "Ledger.post(Ledger.kt:88)"},
		phonetest.BugExits:         {"ended by itself"},
	} {
		t.Run(string(bug), testenv.OnFakeClock(func(t *testing.T) {
			path := writeSuite(t, `setup: [clear, launch]
cases:
  - {name: pay, task: transfer 25 to Alice, checks: [{no_text: Error}]}
  - {name: after, task: open the statement, checks: [{text: Closing balance}]}`)
			buggy := newLab(t, phonetest.Options{Bank: phonetest.Bank{Plain: true, Bug: bug}})
			for _, replay := range []bool{false, true} {
				if replay {
					sound := newLab(t, plain)
					sound.SaveFlows = true
					expect(t, sound.run(t, path), "passed", "passed")
				}
				buggy.Strict = replay
				report := buggy.run(t, path)
				expect(t, report, "failed crash", "passed")
				failed := report.Results[0].Last()
				contains(t, failed.Reason, append(want, "after: ", "Confirm transfer")...)
				contains(t, fmt.Sprint(failed.Log), "D Transfer: confirming ¥25.00")
				slides := failed.slides()
				opening := slides[slices.IndexFunc(slides, func(s slide) bool { return s.Opens })]
				contains(t, opening.Action, "Confirm transfer")
				var junit, page bytes.Buffer
				_, _ = report.WriteJUnit(&junit), report.WriteHTML(&page, "en") // What they wrote is checked.
				contains(t, junit.String(), want[0], "confirming ¥25.00")
				contains(t, page.String(), want[0], "confirming ¥25.00")
				if log := report.Results[1].Last().Log; log != nil {
					t.Errorf("a case that passed kept %v", log)
				}
			}
			launches := slices.DeleteFunc(buggy.phones["A"].Inputs(), func(in phonetest.Input) bool {
				return in.Kind != "launch"
			})
			if len(launches) != 4 {
				t.Errorf("four set-ups made the launches %v", launches)
			}
		}))
	}
}

func TestALogHasOnlyItsOwnCaseAndNoSecret(t *testing.T) {
	testenv.OnFakeClock(func(t *testing.T) {
		l := newLab(t, phonetest.Options{Bank: phonetest.Bank{Granted: true}})
		report := l.run(t, writeSuite(t, `setup: [clear, launch]
code: "889922"
cases:
  - {name: a, task: "Sign in to Test Bank as ann with the password {{secret:password}}", checks: [{text: Nothing}]}
  - {name: b, task: "Sign in to Test Bank as bob with the password {{secret:password}}", checks: [{text: Nothing}]}`))
		expect(t, report, "failed check", "failed check")
		log := fmt.Sprint(report.Results[1].Last().Log)
		if !strings.Contains(log, "trying bob") || strings.Contains(log, "trying ann") {
			t.Errorf("the second case's log is %s", log)
		}
		noSecrets(t, report)
	})(t)
}
