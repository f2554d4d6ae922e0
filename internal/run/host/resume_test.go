package host

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestAResumedRunKeepsItsTerms(t *testing.T) {
	first := simulated(t, func(s *config.Settings) { s.Yes, s.MaxIrreversible, s.MaxSteps = true, new(1), 7 })
	first.Model = phonetest.Do(actions.TakeOver{Message: "help"})
	began, err := first.Run(t.Context(), job("demo-2"))
	if began.Outcome != phone.Unanswered {
		t.Fatal(began, err)
	}

	second := simulated(t, func(s *config.Settings) {
		s.Runs.Dir, s.Trust = first.Settings.Runs.Dir, []string{phonetest.BankPackage}
	})
	second.Model = first.Model
	ended, _ := second.Run(t.Context(), Job{Resume: "last"})
	if ended.RunID != began.RunID || ended.Device != "demo-2" {
		t.Fatal(ended)
	}
	j, _, err := journal.Resume(ended.RunDir)
	if err != nil {
		t.Fatal(err)
	}
	defer j.Close()
	start := j.Start()
	if p := start.Policy; p.Yes || len(p.Trusted) > 0 || *p.MaxIrreversible != 1 || start.MaxSteps != 7 {
		t.Errorf("it went on with %+v and %d steps", p, start.MaxSteps)
	}
}

func TestResumed(t *testing.T) {
	allow := gate.Rule{Name: "allow", Verdict: gate.Allow}
	block := gate.Rule{Name: "block", Verdict: gate.Block}
	newBlock := gate.Rule{Name: "new", Verdict: gate.Block}
	own := gate.Policy{Rules: []gate.Rule{allow, block}, OnlyApps: []string{"a.a", "b.b"}, MaxIrreversible: new(2)}
	was := phone.Start{Policy: own, MaxSteps: 500}
	was.Policy.Yes = true

	for name, tt := range map[string]struct {
		today  Terms
		amend  *Amendment
		change func(*Terms) // How the terms differ from the run's own.
		err    string
	}{
		"today's defaults change nothing": {today: Terms{MaxSteps: phone.DefaultMaxSteps}, change: func(*Terms) {}},
		"today cannot loosen": {
			today: Terms{MaxSteps: 900, Policy: gate.Policy{
				Yes: true, MaxIrreversible: new(9), Rules: []gate.Rule{{Verdict: gate.Ask}},
				Trusted: []apps.Trust{{Package: "a.a", Irreversible: true}},
			}},
			change: func(*Terms) {},
		},
		"today tightens": {
			today: Terms{MaxSteps: 20, Policy: gate.Policy{
				MaxIrreversible: new(1), OnlyApps: []string{"b.b", "c.c"}, Rules: []gate.Rule{block, newBlock},
			}},
			change: func(want *Terms) {
				want.MaxSteps = 20
				want.Policy = gate.Policy{
					MaxIrreversible: new(1), OnlyApps: []string{"b.b"}, Rules: []gate.Rule{newBlock, allow, block},
				}
			},
		},
		"no app in common": {today: Terms{MaxSteps: 20, Policy: gate.Policy{OnlyApps: []string{"c.c"}}}, err: "--only-app"},
		"flags loosen": {
			amend: &Amendment{Flags: config.Settings{MaxIrreversible: new(5)}, MaxSteps: 900, Rehearse: new(true)},
			change: func(want *Terms) {
				want.Policy.MaxIrreversible, want.MaxSteps, want.Mode = new(5), 900, phone.Rehearse
			},
		},
		"a new policy keeps the bounds": {
			amend:  &Amendment{Policy: &gate.Policy{}},
			change: func(want *Terms) { want.Policy.Rules = nil },
		},
		"never as a dry run": {today: Terms{Mode: phone.DryRun}, amend: &Amendment{}, err: "--dry-run"},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := new(Host).Resumed(was, 3, tt.today, tt.amend)
			if tt.err != "" {
				if err == nil || !strings.Contains(err.Error(), tt.err) {
					t.Errorf("got %v, want an error that names %s", err, tt.err)
				}
				return
			}
			want := Terms{Policy: own, MaxSteps: was.MaxSteps}
			tt.change(&want)
			if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
				t.Errorf("%v\n%s", err, diff)
			}
		})
	}
}
