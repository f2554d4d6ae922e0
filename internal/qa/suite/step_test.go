package suite

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

// journeys returns a copy of the suite in steps, beside which flows can be saved.
func journeys(t *testing.T) string {
	return filepath.Join(filepath.Dir(copyOfBank(t)), "journeys.yaml")
}

func TestEachPlantedBugFailsItsStepWithTheModelAndOnReplay(t *testing.T) {
	t.Parallel()
	needsShell(t)
	path := journeys(t)
	cases := []string{"a transfer", "the statement"}
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, phonetest.Options{})
		l.SaveFlows = true
		report := l.run(t, path, cases...)
		expect(t, report, "passed", "passed")
		a := report.Results[0].Last()
		if a.Kept["before"] != "¥12,800.00" || len(a.CaseSteps) != 4 || len(a.Mismatches) > 0 {
			t.Errorf("it kept %q in the steps %v, with the mismatches %v", a.Kept, a.CaseSteps, a.Mismatches)
		}
		if got := payments(l); !slices.Equal(got, []string{"0012345678 1250"}) {
			t.Errorf("paid %q", got)
		}
		noSecrets(t, report)
	})
	for bug, tt := range map[phonetest.Bug]struct{ name, reason string }{
		phonetest.BugDropsCents: {
			cases[0], `step 4, "balance": number: #balance = ¥12,800.00 - 12.50 — it is "¥12,788.00", and should be = 12787.5`,
		},
		phonetest.BugDropsZeros: {
			cases[0], `step 3, "confirm": element: #payee = "0012345678" — its value is "12345678"`,
		},
		phonetest.BugEmptyStatement: {cases[1], `step 2, "Open the statement": no_text: No transactions`},
	} {
		t.Run(string(bug), testenv.OnFakeClock(func(t *testing.T) {
			l := newLab(t, phonetest.Options{Bank: phonetest.Bank{Bug: bug}})
			for _, replay := range []bool{false, true} {
				l.Strict, l.NoReplay = replay, !replay
				report := l.run(t, path, tt.name)
				expect(t, report, "failed check")
				contains(t, report.Results[0].Reason, tt.reason)
				noSecrets(t, report)
			}
		}))
	}
}

func TestACaseEndsAtTheStepThatFails(t *testing.T) {
	t.Parallel()
	const two = "steps: [transfer 1 to Alice, transfer 2 to Bob], checks: [{text: Transfer complete}]"
	for name, tt := range map[string]struct {
		yaml, want, reason string
		paid               int
	}{
		"the review is wrong": {
			`steps: [{task: "transfer 5 to Bob, and stop at the review", checks: [{number: {id: amount, below: 5}}]},
			  confirm the transfer]`, "failed check", `it is "¥5.00", and should be < 5`, 0,
		},
		"the model gives up": {"steps: [sing, transfer 1 to Bob], checks: [{text: a}]", "failed check", "gave up", 0},
		"a value is not there": {
			"steps: [{keep: {a: fee}}, transfer 1 to Bob], checks: [{text: a}]", "failed check", "keep: a", 0,
		},
		"a value is one of many": {"steps: [{keep: {a: sum}}], checks: [{text: a}]", "failed check", "3 such values", 0},
		"the quota is shared":    {"limits: {irreversible: 1}, " + two, "failed refused", "step 2", 1},
		"the steps are shared":   {"limits: {steps: 10}, " + two, "failed limit", "step 2", 1},
		"a kept value is typed": {
			`steps: [{keep: {tail: {pattern: 'account\s+•\s+(\d+)'}}}, {task: "transfer 1 to {{to}}", vars: {to: "{{tail}}"}}],
			  checks: [{element: {id: payee, value: "4821"}}]`, "passed", "", 1,
		},
	} {
		t.Run(name, testenv.OnFakeClock(func(t *testing.T) {
			l := newLab(t, plain)
			yaml := "setup: [launch]\ncases: [{name: a, " + strings.ReplaceAll(tt.yaml, "\n\t\t\t", "") + "}]"
			report := l.run(t, writeSuite(t, yaml))
			expect(t, report, tt.want)
			contains(t, report.Results[0].Reason, tt.reason)
			if got := payments(l); len(got) != tt.paid {
				t.Errorf("paid %q", got)
			}
		}))
	}
}

func TestALinkOfTheSetupGoesThroughTheGate(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, plain)
		path := writeSuite(t, `cases:
  - {name: a, vars: {page: checkout}, setup: [{link: "shop://{{page}}"}], steps: [{checks: [{text: Merchant}]}]}
  - {name: b, setup: [{link: "none://here"}], steps: [{checks: [{text: Merchant}]}]}`)
		report := l.run(t, path)
		expect(t, report, "passed", "failed check")
		contains(t, report.Results[1].Reason, "setup: none://here did not open", "no app")
		l.policy.OnlyApps = []string{phonetest.BankPackage}
		expect(t, l.run(t, path, "a"), "failed refused")
	})
}

func TestTeardownRunsWhateverHappened(t *testing.T) {
	t.Parallel()
	const passes = "task: open Settings, checks: [{text: Bluetooth}]"
	for name, tt := range map[string]struct{ yaml, first, want, reason string }{
		"a failed check":  {"task: open Settings, checks: [{text: Absent}]", "true", "failed check", "Absent"},
		"a failed set-up": {"setup: [{command: 'false'}], " + passes, "true", "broken command", "setup: false"},
		"its own failure": {passes, "false", "broken command", "teardown: false"},
		"both":            {"task: open Settings, checks: [{text: Absent}]", "false", "failed check", "teardown: false"},
	} {
		t.Run(name, testenv.OnFakeClock(func(t *testing.T) {
			needsShell(t)
			l := newLab(t, plain)
			path := writeSuite(t, "teardown: [{command: '"+tt.first+"'}, stop, {command: 'touch {{device}}'}]\n"+
				"cases: [{name: a, "+tt.yaml+"}]")
			report := l.run(t, path)
			expect(t, report, tt.want)
			contains(t, report.Results[0].Reason, tt.reason)
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), "A")); err != nil {
				t.Errorf("the teardown did not reach its end: %v", err)
			}
		}))
	}
}

func TestTeardownRunsOnceTheTimeIsUp(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, plain)
		l.model = phonetest.Step(func(ctx context.Context, _ phone.Prompt) (phone.Reply, error) {
			<-ctx.Done()
			time.Sleep(time.Second)
			return phone.Reply{}, ctx.Err()
		})
		report := l.run(t, writeSuite(t, `limits: {time: 5s}
teardown: [stop, {link: "shop://checkout"}]
cases: [{name: a, task: b, checks: [{text: c}]}]`))
		expect(t, report, "failed limit")
		if reason := report.Results[0].Reason; strings.Contains(reason, "teardown") {
			t.Error(reason)
		}
	})
}

func TestTeardownRunsAfterAnInterrupt(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		needsShell(t)
		l := newLab(t, plain)
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		l.model = phonetest.Step(func(context.Context, phone.Prompt) (phone.Reply, error) {
			interrupt()
			return phone.Reply{}, context.Canceled
		})
		path := writeSuite(t, "teardown: [stop, {command: touch done}]\ncases: [{name: a, task: b, checks: [{text: c}]}]")
		s, err := Load(path)
		if err != nil {
			t.Fatal(err)
		}
		l.Cases = s.Cases
		report := l.RunAll(ctx, l.Plan)
		_, err = os.Stat(filepath.Join(filepath.Dir(path), "done"))
		if reason := report.Results[0].Reason; err != nil || reason != interrupted.String() {
			t.Errorf("the case ended with %q, and the teardown's file: %v", reason, err)
		}
	})
}

func needsShell(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the suite's commands are those of Unix")
	}
}

func TestMistakesInSteps(t *testing.T) {
	const check = ", checks: [{text: a}]"
	for written, want := range map[string]string{
		"task: a, steps: [b]" + check:                              "both a task and steps",
		"steps: [{task: a, flow: b}]" + check:                      "both a task and a flow",
		"steps: [{flow: b.yaml}]" + check:                          "qa/b.yaml: file does not exist",
		"steps: [{name: a}]" + check:                               "the step does nothing",
		"steps: [a, b]":                                            "the case has no checks",
		"steps: ['{{x}}', {keep: {x: id}}]" + check:                "only in the steps after",
		"steps: [flows/a.yaml]" + check:                            `write "flow: flows/a.yaml"`,
		"task: a, code: '{{secret:code}}'" + check:                 "choose another",
		"steps: [{keep: {x: {pattern: '('}}}]" + check:             "error parsing regexp",
		"task: a, checks: [{number: {id: a}}]":                     "compared with nothing",
		"task: a, checks: [{number: {id: a, equals: '2 * 3'}}]":    "is not a sum",
		"task: a, checks: [{number: {id: a, equals: '1,200'}}]":    "is not a sum",
		"task: a, setup: [{reboot: true}]" + check:                 `one of launch, stop, clear, "grant: PERMISSION"`,
		"task: a, teardown: [{command: 'sh -c {{x}}'}]" + check:    "a shell would read this variable",
		"task: a, setup: [{command: 'go {{secret:pin}}'}]" + check: "only a task or a code",
		"task: a, setup: [{link: pay}]" + check:                    "the link has no scheme",
		"task: a, tags: 'a, b'" + check:                            "a tag is one word",
	} {
		if _, err := parse(head+"cases: [{name: a, "+written+"}]", ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", written, err, want)
		}
	}
}
