//go:build unix

package farm_test

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

// readable returns data, and all that is written in base64 in it, however deep.
func readable(data []byte) string {
	text := string(data)
	for _, run := range regexp.MustCompile(`[A-Za-z0-9+/]{8,}`).FindAllString(text, -1) {
		for skip := range 4 {
			decoded, _ := base64.RawStdEncoding.DecodeString(run[skip:])
			text += "\n" + readable(decoded)
		}
	}
	return text
}

func TestHistoryHoldsNoSecretCodeOrScreenshot(t *testing.T) {
	l := newLab(t)
	l.machine("worker", "--demo", "--lang", "en", "--max-image-side", "400").start()
	l.submit("tour", phonetest.DemoTask(prompts.English))
	password := l.question("tour", phone.AskConfirm, "")
	l.run(0, "", "approve", "tour", password.ID)
	code := l.question("tour", phone.AskTakeOver, password.ID)
	if exit, _, stderr := l.try(phonetest.BankCode+"\n", "answer", "tour", code.ID, "-"); exit != 0 {
		t.Fatal(stderr)
	}
	l.run(0, "", "approve", "tour", l.question("tour", phone.AskConfirm, code.ID).ID)
	if r := l.ending("tour", 0).Result; len(r.Irreversible) != 1 {
		t.Fatalf("the tour did not pay: %+v", r)
	}

	data, err := l.history("tour").Marshal()
	check(t, err)
	stored := readable(data)
	if !strings.Contains(stored, "Alice") {
		t.Fatal("the search cannot read the history")
	}
	for _, secret := range []string{
		phonetest.BankCode, phonetest.BankPassword, phonetest.BankPIN, "\x89PNG", "\xff\xd8\xff\xdb", "JFIF",
	} {
		if strings.Contains(stored, secret) {
			t.Errorf("the history holds %q", secret)
		}
	}
}

func (l *lab) suiteFile(text string) string {
	path := filepath.Join(l.TempDir(), "bank.yaml")
	check(l, os.WriteFile(path, []byte(text), 0o600))
	return path
}

const payingSuite = `version: 1
app: {package: ` + phonetest.BankPackage + `, credentials: true, irreversible: true}
cases:
  - {name: pays, task: pay 7, checks: [text: Transfer complete]}
  - {name: later, task: look, skip: not yet, checks: [text: x]}
`

func TestSuiteGetsOnlyWhatTheWorkerAllows(t *testing.T) {
	l := newLab(t)
	wary, trusting := l.payers("wary", 1).start(), l.payers("trusting", 1, phonetest.BankPackage).start()
	junit := filepath.Join(t.TempDir(), "out", "junit.xml")
	l.submit("refused", "-l", "wary", "--suite", l.suiteFile(payingSuite))
	l.submit("passes", "-l", "trusting", "--suite", l.suiteFile(payingSuite))
	l.run(3, "in the worker's policy", "status", "refused", "--wait")
	if got := l.ending("passes", 0).Report.Totals(); got.Passed != 1 || got.Skipped != 1 {
		t.Errorf("totals: %v", got)
	}
	l.run(0, "1 passed", "status", "passes", "--junit", junit)
	if xml, _ := os.ReadFile(junit); !strings.Contains(string(xml), `name="pays"`) {
		t.Errorf("JUnit: %s", xml)
	}

	for extra, want := range map[string]string{
		"secrets: [unshared]":      "has no secret unshared",
		"setup: [stop]":            "needs a worker whose policy trusts",
		"setup: [clear]":           "needs a worker whose policy trusts",
		"setup: [{grant: camera}]": "needs a worker whose policy trusts",
	} {
		l.run(1, want, "submit", "--wait", "-l", "wary", "--suite", l.suiteFile(payingSuite+extra))
	}

	for extra, want := range map[string]string{
		"teardown: [stop]":              "has a teardown",
		"setup: [{command: ./reset}]":   "has a command or a link",
		"setup: [{link: 'bank://pay'}]": "has a command or a link",
	} {
		l.run(2, want, "submit", "--suite", l.suiteFile(payingSuite+extra))
	}

	// What the command would refuse, the worker refuses too.
	marker := filepath.Join(t.TempDir(), "ran")
	text := strings.Replace(payingSuite, "text: Transfer complete", "command: [touch, "+marker+"]", 1)
	check(t, l.client.Submit(t.Context(), "suite", farm.Suite{
		Terms: farm.Terms{Version: farm.Version}, Cases: make([]suite.Result, 1),
		Files: farm.Files{Path: "s.yaml", Files: map[string][]byte{"s.yaml": []byte(text)}},
	}))
	l.run(1, "runs no command", "status", "suite", "--wait")
	if _, err := os.Stat(marker); err == nil {
		t.Error("the worker ran the suite's command")
	}
	l.keep("suite")
	check(t, l.client.Submit(t.Context(), "newer", farm.Task{
		Terms: farm.Terms{Version: farm.Version + 1}, Text: "pay 8",
	}))
	l.run(2, "upgrade the workers", "status", "newer", "--wait")
	l.wantPaid(map[int][]string{7: {"trusting-1"}}, wary, trusting)
}

func TestCaseResumesAfterItsWorkerDies(t *testing.T) {
	l := newLab(t)
	a := l.payers("a", 1, phonetest.BankPackage)
	killed := a.atFirstInput(a.kill)
	a.start()
	l.submit("suite", "--suite", l.suiteFile(payingSuite))
	<-killed
	a.start()
	l.ending("suite", 0)
	if !strings.Contains(a.log(), "resumed=true") {
		t.Error("the case started afresh")
	}
	l.wantPaid(map[int][]string{7: {"a-1"}}, a)

	l.submit("waiting", "-l", "nowhere", "--suite", l.suiteFile(payingSuite))
	l.run(0, "being stopped", "cancel", "waiting")
	if got := l.ending("waiting", 3).Report.Totals(); got.Skipped != 2 {
		t.Errorf("totals: %v", got)
	}
}
