package console

import (
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestAResumedRunIsHeldToTheServersTerms(t *testing.T) {
	for name, tt := range map[string]struct {
		server   phone.Config
		outcome  phone.Outcome
		payments int
		message  string
	}{
		"more steps": {server: phone.Config{MaxSteps: 50}, outcome: phone.Finished, payments: 1},
		"no more":    {server: phone.Config{MaxSteps: 1}, outcome: phone.Failed, message: "higher --max-steps"},
		"dry run":    {server: phone.Config{Mode: phone.DryRun}, outcome: phone.Failed, message: "without --dry-run"},
		"rehearsal": {
			server: phone.Config{Mode: phone.Rehearse}, outcome: phone.Failed, message: "without --rehearse",
		},
		"quota": {server: phone.Config{Policy: gate.Policy{MaxIrreversible: new(0)}}, outcome: phone.Refused},
		"only app": {
			server:  phone.Config{Policy: gate.Policy{OnlyApps: []string{phonetest.ChatPackage}}},
			outcome: phone.Refused,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := newLab(t, tt.server, phonetest.Options{Page: phonetest.PageCheckout})

			// The run trusts the shop, and spends its one step before it can pay.
			l.script(phonetest.Do(actions.Note{Message: "at the till"}))
			shop := apps.Trust{Package: phonetest.ShopPackage, Irreversible: true}
			terms := host.Terms{Policy: gate.Policy{Trusted: []apps.Trust{shop}}, MaxSteps: 1}
			began, err := l.host.Run(t.Context(), host.Job{State: phone.State{Task: "buy it"}, Terms: &terms})
			if began.Outcome != phone.OutOfSteps {
				t.Fatal(began.Outcome, err)
			}

			l.script(phonetest.Tap("pay"))
			task := l.begin(Job{Resume: began.RunID})
			l.ended(task.ID)
			result := l.task(task.ID).Result
			if result.Outcome != tt.outcome || !strings.Contains(result.Message, tt.message) {
				t.Errorf("it ended %s: %s", result.Outcome, result.Message)
			}
			if got := len(l.phones[0].Payments()); got != tt.payments {
				t.Errorf("%d payments, want %d", got, tt.payments)
			}
			if run, err := journal.Read(began.RunDir); err != nil || run.Resumable() != (tt.outcome == phone.Failed) {
				t.Errorf("the run is left as %+v, %v", run, err)
			}
		})
	}
}
