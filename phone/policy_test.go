package phone_test

import (
	"context"
	"encoding/json"
	"errors"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
)

var deletePage = page{title: "Photo", button: "Delete"}

func needShell(t *testing.T) string {
	t.Helper()
	sh, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("there is no sh")
	}
	return sh
}

func TestHookCommandsOnlyTighten(t *testing.T) {
	sh := needShell(t)
	type test struct {
		script string
		want   phone.Status
		reason string
	}
	within(t, map[string]test{
		"silent":   {`true`, phone.StatusDone, ""},
		"blocks":   {`echo '{"verdict":"block","reason":"not today"}'`, phone.StatusRefused, "not today"},
		"fails":    {`exit 3`, phone.StatusRefused, "a hook failed"},
		"misspelt": {`echo '{"verdit":"block"}'`, phone.StatusRefused, "must print nothing"},
		"two":      {`echo '{}{"verdict":"block"}'`, phone.StatusRefused, "must print nothing"},
	}, func(t *testing.T, tt test) {
		f, hooks := &fakePhone{page: listPage}, gate.Hooks{Before: [][]string{{sh, "-c", tt.script}}}
		s := open(t, phone.Config{Device: f, Policy: gate.Policy{Hooks: hooks}})
		step := act(t, s, observe(t, s), tapButton, tt.want)
		received := len(f.sent()) == 1
		if !strings.Contains(step.Feedback, tt.reason) || step.Sent != received {
			t.Errorf("the feedback is %q, and the phone got %v", step.Feedback, f.sent())
		}
	})
}

func TestHookCommandsReadTheStepWithoutItsPassword(t *testing.T) {
	sh, log := needShell(t), filepath.Join(t.TempDir(), "log")
	synctest.Test(t, func(t *testing.T) {
		keep := [][]string{{sh, "-c", `cat >>"$0"`, log}}
		policy := gate.Policy{Yes: true, Hooks: gate.Hooks{Before: keep, After: keep}}
		s := open(t, phone.Config{Device: &fakePhone{page: loginPage}, Policy: policy})
		act(t, s, observe(t, s), actions.Type{Text: "tulips"}, phone.StatusDone)
	})
	data, _ := os.ReadFile(log)
	var got []string
	for line := range strings.Lines(string(data)) {
		var in struct {
			Hook string
			Step phone.Step
		}
		if err := json.Unmarshal([]byte(line), &in); err != nil || strings.Contains(line, "tulips") {
			t.Errorf("a hook read %s (%v)", line, err)
		}
		got = append(got, in.Hook, string(in.Step.Decision.Kind), string(in.Step.Status))
	}
	if want := []string{"before", "password", "", "after", "password", "done"}; !slices.Equal(got, want) {
		t.Errorf("the hooks read %q, want %q", got, want)
	}
}

func TestRulesThatNotifyOrCountDown(t *testing.T) {
	type test struct {
		verdict gate.Verdict
		human   phone.Human
		want    phone.Status
		wait    time.Duration
	}
	broken := humanFunc(func(context.Context, phone.Question) (phone.Answer, error) {
		return phone.Answer{}, errors.New("broken")
	})
	within(t, map[string]test{
		"a notice to nobody":      {gate.Notify, nil, phone.StatusDone, 0},
		"a notice takes no no":    {gate.Notify, says(gate.No), phone.StatusDone, 0},
		"a countdown to nobody":   {gate.Countdown, nil, phone.StatusDone, 8 * time.Second},
		"a countdown in silence":  {gate.Countdown, absent, phone.StatusDone, 8 * time.Second},
		"a countdown cut short":   {gate.Countdown, says(gate.Yes), phone.StatusDone, 0},
		"an objection":            {gate.Countdown, says(gate.No), phone.StatusRefused, 0},
		"no way to object to one": {gate.Countdown, broken, phone.StatusRefused, 0},
	}, func(t *testing.T, tt test) {
		rule := gate.Rule{Kind: []gate.Kind{gate.Password}, Verdict: tt.verdict}
		if tt.verdict == gate.Countdown {
			rule.Countdown = 8 * time.Second
		}
		policy := gate.Policy{Rules: []gate.Rule{rule}}
		s := open(t, phone.Config{Device: &fakePhone{page: loginPage}, Human: tt.human, Policy: policy})
		if step := act(t, s, observe(t, s), actions.Type{Text: "tulips"}, tt.want); step.Timings.Human != tt.wait {
			t.Errorf("it waited %v, want %v", step.Timings.Human, tt.wait)
		}
	})
}

func TestAlwaysLastsForTheRunAndNeverPays(t *testing.T) {
	type test struct {
		page  page
		asked int
	}
	within(t, map[string]test{"delete": {deletePage, 1}, "pay": {payPage, 2}}, func(t *testing.T, tt test) {
		f, owner := &fakePhone{page: tt.page, respond: ignoreInput}, says(gate.Always)
		cfg := phone.Config{Device: f, Model: plays(tapButton, tapButton, finish), Human: owner}
		result := run(t, cfg, phone.Finished)
		if len(owner.asked) != tt.asked || len(result.Irreversible) != 2 {
			t.Errorf("%d questions for %d inputs, want %d for 2", len(owner.asked), len(result.Irreversible), tt.asked)
		}
		cfg.Model = plays(tapButton, finish)
		if _, err := newAgent(t, cfg).RunFrom(t.Context(), result.State); err != nil || len(owner.asked) != tt.asked+1 {
			t.Errorf("the resumed run did not ask again (%v)", err)
		}
	})
}

func TestNoYesLiftsTheQuota(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, owner := &fakePhone{page: deletePage, respond: ignoreInput}, says(gate.Yes)
		onlyOne := gate.Policy{MaxIrreversible: new(1)}
		cfg := phone.Config{Device: f, Model: plays(tapButton, tapButton, finish), Human: owner, Policy: onlyOne}
		result := run(t, cfg, phone.Refused)
		cfg.Model = plays(tapButton, finish)
		result, _ = newAgent(t, cfg).RunFrom(t.Context(), result.State)
		wantInputs(t, f, phone.InputTap)
		if len(owner.asked) != 1 || len(result.Refused) != 2 || result.Refused[1].Decision.Rule != "quota" {
			t.Errorf("%d questions, and refused: %+v", len(owner.asked), result.Refused)
		}
	})
}

func TestAPINIsEnteredOnTheKeysThatWereJudged(t *testing.T) {
	pad := page{title: "Enter your payment PIN", text: "Total ¥25.00", keys: "1234567890"}
	within(t, map[string]change{
		"as it was": {pad, nothing, phone.StatusDone},
		"shuffled":  {pad, func(p *page) { p.keys = "0987654321" }, phone.StatusDropped},
	}, func(t *testing.T, c change) {
		f, rec, owner := &fakePhone{page: pad}, &recorder{}, says(gate.Yes)
		owner.during = func(phone.Question) { c.apply(f) }
		s := open(t, phone.Config{Device: f, Human: owner, Recorder: rec, Secrets: secrets{"PIN": "1590"}})
		step := act(t, s, observe(t, s), actions.Type{Text: "{{secret:PIN}}"}, c.want)
		if c.want == phone.StatusDropped {
			wantInputs(t, f)
			return
		}
		wantInputs(t, f, phone.InputKeypad)
		keys := []image.Point{{40, 268}, {100, 284}, {160, 300}, {40, 316}}
		if got := f.sent()[0]; !slices.Equal(got.Points, keys) || got.Text != "" || step.Decision.Risk != gate.Irreversible {
			t.Errorf("the phone got %+v, judged as %s", got, step.Decision.Risk)
		}
	})
}
