package suite

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func payments(l *lab) (all []string) {
	for _, p := range l.phones {
		for _, e := range p.Payments() {
			all = append(all, fmt.Sprint(e.To, " ", e.Cents))
		}
	}
	slices.Sort(all)
	return all
}

// noSecrets looks through every form of a report, and the given files.
func noSecrets(t *testing.T, r Report, files ...string) {
	t.Helper()
	var out bytes.Buffer
	if err := errors.Join(r.WriteJUnit(&out), r.WriteHTML(&out, "en"), json.NewEncoder(&out).Encode(r)); err != nil {
		t.Fatal(err)
	}
	for _, name := range files {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		out.Write(data)
	}
	for _, secret := range []string{phonetest.BankPassword, phonetest.BankPIN, phonetest.BankCode} {
		// Whole words, since the digits of a time could be anything.
		if at := regexp.MustCompile(`\b` + secret + `\b`).FindIndex(out.Bytes()); at != nil {
			t.Errorf("a secret is in the output: %q", out.Bytes()[max(at[0]-200, 0):at[1]])
		}
	}
}

func TestTheBankSuitePassesAndThenReplaysWithNoModel(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		path := copyOfBank(t)
		allPass := slices.Repeat([]string{"passed"}, 6)
		wantPayments := []string{"0000400071 8800", "0012345678 1250", "6222000013570042 30000"}

		first := newLab(t, phonetest.Options{})
		first.SaveFlows = true
		report := first.run(t, path)
		expect(t, report, allPass...)
		if got := payments(first); !slices.Equal(got, wantPayments) {
			t.Errorf("paid %q", got)
		}
		if row1, row2 := report.Results[1].Last(), report.Results[2].Last(); row1.ModelCalls == 0 || row2.ModelCalls != 0 {
			t.Errorf("the first row made %d model calls and the second %d: its flow should serve both",
				row1.ModelCalls, row2.ModelCalls)
		}
		flows, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "bank.flows", "*"))
		if len(flows) != 4 {
			t.Errorf("saved %q", flows)
		}
		noSecrets(t, report, flows...)

		// The model is there to be asked. The phones are of other sizes, one has its
		// permission already, and the other is secure on every page.
		model := phonetest.NewScript()
		second := newLab(t, phonetest.Options{Size: image.Pt(240, 480), Bank: phonetest.Bank{Granted: true}},
			phonetest.Options{Size: image.Pt(200, 500), Bank: phonetest.Bank{Secure: true}})
		second.model = model
		expect(t, second.run(t, path, "transfer 88.00", "statement", "paying outside"), allPass[:3]...)
		if got := payments(second); len(model.Prompts()) > 0 || !slices.Equal(got, wantPayments[:1]) {
			t.Errorf("the replay made %d model calls, and paid %q", len(model.Prompts()), got)
		}
	})
}

func TestAPlantedBugFailsTheRightCase(t *testing.T) {
	t.Parallel()
	for bug, tt := range map[phonetest.Bug]struct {
		want  []string
		found string
	}{
		phonetest.BugDropsCents: {
			[]string{"failed check", "passed"}, `element: #amount = "¥12.50" — its value is "¥12.00"`,
		},
		phonetest.BugEmptyStatement: {[]string{"passed", "failed check"}, `no_text: No transactions — the screen shows`},
	} {
		t.Run(string(bug), testenv.OnFakeClock(func(t *testing.T) {
			l := newLab(t, phonetest.Options{Bank: phonetest.Bank{Plain: true, Bug: bug}})
			report := l.run(t, bankSuite, "transfer 12.50", "statement")
			expect(t, report, tt.want...)
			failed := report.Results[slices.Index(tt.want, "failed check")]
			contains(t, failed.Reason, tt.found)
			if failed.Last().Frame == nil {
				t.Error("the failure has no frame")
			}
			noSecrets(t, report)
		}))
	}
}

func TestALookAlikeAppGetsNothing(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, phonetest.Options{Bank: phonetest.Bank{LookAlike: true}})
		report := l.run(t, bankSuite, "sign in")
		expect(t, report, "broken device")
		contains(t, report.Results[0].Reason, "pinned certificate")
		if len(l.phones["A"].Inputs()) > 0 {
			t.Errorf("it was sent %v", l.phones["A"].Inputs())
		}
	})
}

func TestARefusalOfALookAlikeNamesTheCertificate(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, phonetest.Options{Page: phonetest.PageConfirm, Bank: phonetest.Bank{Plain: true, LookAlike: true}})
		l.policy.Trusted = []apps.Trust{{Package: phonetest.BankPackage, SHA256: phonetest.BankSHA256()}}
		l.model = phonetest.NewScript(phonetest.Tap("Confirm transfer"))
		report := l.run(t, writeSuite(t, "cases: [{name: a, task: pay, checks: [{text: Transfer complete}]}]"))
		expect(t, report, "failed refused")
		contains(t, report.Results[0].Reason, "not signed with the pinned certificate")
	})
}

func TestAChangedScreenIsMendedOrFailsUnderStrict(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		path := writeSuite(t, `setup: [clear, launch]
cases: [{name: pay, task: transfer 25 to Alice, checks: [{text: Transfer complete}]}]`)
		flowPath := filepath.Join(filepath.Dir(path), "suite.flows", "pay.yaml")
		strict := newLab(t, phonetest.Options{Bank: phonetest.Bank{Plain: true, Bug: phonetest.BugRedesign}})
		strict.Strict = true
		expect(t, strict.run(t, path), "failed flow") // There is none yet.

		old := newLab(t, plain)
		old.SaveFlows = true
		expect(t, old.run(t, path), "passed")
		saved, _ := os.ReadFile(flowPath)

		report := strict.run(t, path)
		expect(t, report, "failed flow")
		contains(t, report.Results[0].Reason, `step 1 (tap "Transfer" #transfer)`, "is not on the screen")
		if slices.ContainsFunc(strict.phones["A"].Inputs(), func(in phonetest.Input) bool { return in.Kind == "tap" }) {
			t.Errorf("it tapped blind: %v", strict.phones["A"].Inputs())
		}

		strict.Strict = false
		report = strict.run(t, path)
		expect(t, report, "passed")
		if now, _ := os.ReadFile(flowPath); report.Totals().ModelCalls != 1 || !bytes.Equal(now, saved) {
			t.Errorf("mending made %d model calls, and left the flow as\n%s", report.Totals().ModelCalls, now)
		}

		if err := os.Rename(flow.MendedPath(flowPath), flowPath); err != nil {
			t.Fatal(err)
		}
		strict.Strict = true
		expect(t, strict.run(t, path), "passed")
		if got := payments(strict); !slices.Equal(got, []string{"Alice 2500", "Alice 2500"}) {
			t.Errorf("two passes paid %q", got)
		}

		// A flow is no way around the gate.
		strict.policy.MaxIrreversible = new(0)
		expect(t, strict.run(t, path), "failed refused")
	})
}
