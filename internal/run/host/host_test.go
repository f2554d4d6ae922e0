package host

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

// simulated returns a host with two phones, whose model finishes at once.
func simulated(t *testing.T, change func(*config.Settings)) *Host {
	t.Helper()
	s := config.Defaults()
	s.Demo, s.Lang, s.Policy, s.Runs.Dir = true, prompts.English, os.DevNull, t.TempDir()
	change(&s)
	h, err := New(s, Options{DemoPhones: 2, Getenv: func(string) string { return "" }})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.Close)
	h.Model = phonetest.Do(actions.Finish{Message: "done"})
	return h
}

func job(id string) Job { return Job{Phone: id, State: phone.State{Task: "do nothing"}} }

func TestAPhoneIsHeldForOneJob(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		h := simulated(t, func(*config.Settings) {})
		session, err := h.Open(t.Context(), job("demo-1"))
		if err != nil {
			t.Fatal(err)
		}
		r, err := h.Run(t.Context(), job("demo-1"))
		if r.Outcome != phone.Failed || r.RunID != "" || !strings.Contains(r.Message, "in use") {
			t.Errorf("a second job on the phone: %+v, %v", r, err)
		}
		if r, err := h.Run(t.Context(), job("demo-2")); err != nil || r.Device != "demo-2" {
			t.Errorf("a job on the other phone: %+v, %v", r, err)
		}
		if r, err := session.Close(t.Context()); err != nil || r.RunID != session.Run.ID {
			t.Errorf("closing the session: %+v, %v", r, err)
		}
		if _, err := h.Run(t.Context(), job("demo-1")); err != nil {
			t.Errorf("a job on the released phone: %v", err)
		}
	})
}

func TestOldRunsArePruned(t *testing.T) {
	first := simulated(t, func(*config.Settings) {})
	if _, err := first.Run(t.Context(), job("demo-1")); err != nil {
		t.Fatal(err)
	}
	second := simulated(t, func(s *config.Settings) { s.Runs = config.Runs{Dir: first.Settings.Runs.Dir, MaxSize: 1} })
	latest, _ := second.Run(t.Context(), job("demo-1"))
	if runs, err := journal.List(first.Settings.Runs.Dir); err != nil || len(runs) != 1 || runs[0].ID != latest.RunID {
		t.Errorf("the runs are %+v, %v", runs, err)
	}
}

func TestATaskIsCheckedBeforeAPhoneIsOpened(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		h := simulated(t, func(*config.Settings) {})
		for _, task := range []string{" \n", strings.Repeat("x", text.MaxTask+1)} {
			r, err := h.Run(t.Context(), Job{Phone: "absent", State: phone.State{Task: task}})
			if exit.Of(r.Result, err) != exit.Usage {
				t.Errorf("a task of %d bytes: %v", len(task), err)
			}
		}
	})
}

func TestZeroSettingsMeanNone(t *testing.T) {
	h := simulated(t, func(s *config.Settings) { s.Reconnect, s.MaxImageSide = 0, 0 })
	cfg := h.Config(nil, h.Terms())
	if cfg.Reconnect >= 0 || cfg.MaxImageSide >= 0 || cfg.ApprovalTimeout != 5*time.Minute {
		t.Errorf("got %+v", cfg)
	}
}

func TestABadPackageNamesItsFlag(t *testing.T) {
	for want, s := range map[string]config.Settings{
		`--trust: "微信"`:          {Trust: []string{"com.example.bank", "微信"}},
		`--only-app: "Settings"`: {OnlyApps: []string{"Settings"}},
	} {
		if _, err := LoadPolicy(s); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTrustFlagKeepsAPin(t *testing.T) {
	file := gate.Policy{Trusted: []apps.Trust{{Package: "a.bank", SHA256: "ab", See: true}}, MaxIrreversible: new(3)}
	p := MergeFlags(file, config.Settings{Trust: []string{"a.bank"}, MaxIrreversible: new(0)})
	genuine := p.Grants("a.bank", map[string][]string{"a.bank": {"ab"}})
	lookAlike := p.Grants("a.bank", map[string][]string{"a.bank": {"cd"}})
	if !genuine.Credentials || !genuine.Irreversible || !genuine.See || lookAlike.Irreversible || *p.MaxIrreversible != 0 {
		t.Errorf("the genuine app gets %+v, a look-alike %+v, and the quota is %d", genuine, lookAlike, *p.MaxIrreversible)
	}
}

func TestSystemPromptAsEditorsSaveIt(t *testing.T) {
	for saved, want := range map[string]string{
		"\ufeffHi": "Hi", "\xff\xfeH\x00i\x00": "Hi", "\xc4\xe3\xba\xc3": "", "": "",
	} {
		path := filepath.Join(t.TempDir(), "prompt.txt")
		if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := readPrompt(path); got != want || (err == nil) != (want != "") {
			t.Errorf("%q reads as %q, %v", saved, got, err)
		}
	}
}
