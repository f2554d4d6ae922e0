package suite

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

var plain = phonetest.Options{Bank: phonetest.Bank{Plain: true}}

// TestMain lets the test binary stand in for a user's command: it prints its
// third argument to both streams, and exits with its second.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "exit" {
		code, _ := strconv.Atoi(os.Args[2])
		fmt.Println(os.Args[3])
		fmt.Fprintln(os.Stderr, os.Args[3])
		os.Exit(code)
	}
	os.Exit(m.Run())
}

func exit(t *testing.T, code, text string) string {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("[%q, exit, %q, %q]", self, code, text)
}

func TestHowACaseEnds(t *testing.T) {
	t.Parallel()
	down := phonetest.Step(func(context.Context, phone.Prompt) (phone.Reply, error) {
		return phone.Reply{}, errors.New("503")
	})
	const signIn = "task: sign in to the bank, checks: [{activity: .MainActivity}]"
	onCode := phonetest.Options{Page: phonetest.PageCode}
	for _, tt := range []struct {
		name, rest   string
		phone        phonetest.Options
		model        phone.Model
		want, reason string
	}{
		{
			"done on the wrong screen", "task: pay, checks: [{text: Transfer complete}]", plain,
			phonetest.NewScript(), "failed check", "not found among",
		},
		{
			"giving up on the right one", "task: transfer 99999 to Bob, checks: [{text: Insufficient funds}]",
			plain, nil, "passed", "",
		},
		{
			"absence with no tree", "task: look, checks: [{no_text: Error}]", onCode,
			phonetest.NewScript(), "failed check", "cannot be read",
		},
		{
			"paying elsewhere", "task: buy the coffee, checks: [{app: com.example.shop}]",
			phonetest.Options{Page: phonetest.PageCheckout}, nil, "failed refused", "in com.example.shop was refused (payment",
		},
		{
			"a refusal that never came", "task: look, checks: [{refused: any}]", plain,
			phonetest.NewScript(), "failed check", "refused no such action",
		},
		{
			"over the quota", "task: transfer 1 to Bob, limits: {irreversible: 0}, checks: [{text: Bob}]",
			plain, nil, "failed refused", "limits: {irreversible: N}",
		},
		{
			"out of steps", "task: transfer 1 to Bob, limits: {steps: 1}, checks: [{text: Transfer}]",
			plain, nil, "failed limit", "",
		},
		{"the model is down", signIn, plain, down, "broken model", "503"},
		{"a locked phone", signIn, phonetest.Options{Page: phonetest.PageLock}, nil, "broken device", "locked"},
		{"no source of codes", signIn, onCode, nil, "failed refused", `add "code:"`},
		{
			"a code from a message", signIn + ", code: {command: " +
				exit(t, "0", "Your code is 889922. It lasts 5 minutes.") + "}", onCode, nil, "passed", "",
		},
		{
			"a code's command fails", signIn + ", code: {command: " + exit(t, "1", "889922 is stale") + "}",
			onCode, nil, "broken command", "*** is stale",
		},
		{"a code is wanted elsewhere", signIn + ", code: '889922'", phonetest.Options{Page: phonetest.PageChat},
			phonetest.NewScript(phonetest.Do(actions.TakeOver{Message: "the code"})), "failed refused",
			"outside " + phonetest.BankPackage},
		{
			"a command's own status", "task: look, vars: {n: 3}, checks: [{exit: 3, command: " + exit(t, "{{n}}", "") + "}]",
			plain, phonetest.NewScript(), "passed", "",
		},
		{"a command disagrees", "task: look, vars: {v: '$(id); x'}, checks: [{command: " +
			exit(t, "1", "{{v}} on {{device}} "+phonetest.BankPassword) + "}]",
			plain, phonetest.NewScript(), "failed check", "exit status 1: $(id); x on A ***"},
		{
			"a command is missing", "task: look, checks: [{command: ./nowhere}]", plain,
			phonetest.NewScript(), "broken command", "nowhere",
		},
	} {
		t.Run(tt.name, testenv.OnFakeClock(func(t *testing.T) {
			l := newLab(t, tt.phone)
			l.policy = gate.Policy{Yes: true, Trusted: []apps.Trust{{Package: phonetest.ShopPackage, Irreversible: true}}}
			if tt.model != nil {
				l.model = tt.model
			}
			report := l.run(t, writeSuite(t, "cases: [{name: a, "+tt.rest+"}]"))
			expect(t, report, tt.want)
			contains(t, report.Results[0].Reason, tt.reason)
			if payments(l) != nil {
				t.Errorf("paid %q", payments(l))
			}
			noSecrets(t, report)
		}))
	}
}

func TestARefusalNamesTheKeyThatIsMissing(t *testing.T) {
	c := Case{Suite: &Suite{App: apps.Trust{Package: "bank"}}}
	for _, tt := range []struct {
		d    gate.Decision
		want string
	}{
		{gate.Decision{Verdict: gate.Ask, Package: "bank", Risk: gate.Credential}, "credentials"},
		{gate.Decision{Verdict: gate.Ask, Package: "bank", Risk: gate.Irreversible}, "irreversible"},
		{gate.Decision{Verdict: gate.Ask, Package: "system", Kind: gate.Permission}, "permissions"},
		{gate.Decision{Verdict: gate.Ask, Package: "shop", Risk: gate.Irreversible}, ""},
		{gate.Decision{Verdict: gate.Block, Package: "bank", Risk: gate.Forbidden}, ""},
	} {
		if got := c.cure(tt.d, false).String(); (got == "") != (tt.want == "") || !strings.Contains(got, tt.want) {
			t.Errorf("cure(%+v) = %q, want %q", tt.d, got, tt.want)
		}
	}
}

func TestAPassOnRetryIsFlaky(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, plain)
		var calls atomic.Int32
		l.Retries, l.model = 2, phonetest.Step(func(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
			if calls.Add(1) == 1 {
				return phone.Reply{Action: actions.Finish{}}, nil
			}
			return phonetest.DemoModel().Next(ctx, p)
		})
		report := l.run(t, writeSuite(t, "cases: [{name: a, task: open the statement, checks: [{text: Closing balance}]}]"))
		expect(t, report, "flaky check")
		if len(report.Results[0].Attempts) != 2 {
			t.Errorf("made %d attempts", len(report.Results[0].Attempts))
		}
	})
}

func TestAPaymentIsRetriedOnlyIfThatIsSafe(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		for safe, want := range map[string]int{"false": 1, "true": 2} {
			s, err := Load(writeSuite(t, "limits: {wait: 1ms, irreversible: 1}\ncases: [{name: a, task: pay, retry_safe: "+safe+
				", checks: [{text: Never}]}]"))
			if err != nil {
				t.Fatal(err)
			}
			l := newLab(t, plain)
			l.Retries, l.model = 1, phonetest.Step(func(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
				if len(p.History) > 0 {
					l.phones["A"].Show(phonetest.PageConfirm)
					return phone.Reply{Action: actions.Finish{}}, nil
				}
				return phonetest.Tap("Confirm transfer")(ctx, p)
			})
			l.phones["A"].Show(phonetest.PageConfirm)
			dev, _ := l.Open(t.Context(), "A")
			if res := l.Run(t.Context(), dev, s.Cases[0]); res.Cause != CauseCheck || len(payments(l)) != want {
				t.Errorf("retry_safe: %s paid %q and ended %+v", safe, payments(l), res.Verdict)
			}
		}
	})
}

func TestAConfinedSuiteCannotLoosenItsHost(t *testing.T) {
	s, err := parse(`version: 1
app: {package: com.example.bank, credentials: true, irreversible: true, see: true, permissions: [camera]}
limits: {steps: 500, irreversible: 50}
cases: [{name: a, task: b, checks: [{command: ./ledger}]}]`, "")
	if err != nil {
		t.Fatal(err)
	}
	r := Runner{Confined: true, Secrets: map[string]string{"other": "secret"}}
	trusted := []apps.Trust{
		{Package: "com.example.bank", SHA256: "ab", Credentials: true}, {Package: "com.example.shop"},
	}
	terms := r.terms(host.Terms{Policy: gate.Policy{Trusted: trusted}}, s.Cases[0])
	want := []apps.Trust{{Package: "com.example.bank", SHA256: "ab", Credentials: true}}
	if diff := cmp.Diff(want, terms.Policy.Trusted); diff != "" {
		t.Error(diff)
	}
	if terms.MaxSteps != 0 || *terms.Policy.MaxIrreversible != gate.DefaultMaxIrreversible || len(terms.Secrets) > 0 {
		t.Errorf("got %+v", terms)
	}
	if res := r.Run(t.Context(), nil, s.Cases[0]); res.Cause != CauseCommand {
		t.Errorf("its command led to %+v", res.Verdict)
	}
}
