package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/prompts"
)

func resolve(t *testing.T, file string, env map[string]string, args ...string) (Settings, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	fs := pflag.NewFlagSet("test", pflag.ContinueOnError)
	AddFlags(fs, Common|Task)
	if err := fs.Parse(append([]string{"--config", path}, args...)); err != nil {
		return Settings{}, err
	}
	return Resolve(fs, func(name string) string { return env[name] })
}

func TestDefaultsAreOpenAutoGLMs(t *testing.T) {
	s, err := resolve(t, "# nothing yet\n", nil)
	if err != nil || s.BaseURL != "http://localhost:8000/v1" || s.Model != "autoglm-phone-9b" || s.APIKey != "EMPTY" ||
		s.MaxSteps != 100 || s.Lang != prompts.Chinese || s.MaxIrreversible != nil {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestFlagBeatsVariableBeatsFile(t *testing.T) {
	got, err := resolve(t, `
version: 1
model: file
device_id: 0042
base_url: http://file
max_steps: 7
reconnect: 0
timeout: 90
policy: rules.yaml
runs: {max_age: 30d}
apps:
  - {package: com.example.notes, name: 笔记, aliases: memo}
`, map[string]string{"PHONE_AGENT_MODEL": "env", "PHONE_AGENT_BASE_URL": "http://env",
		"PHONE_AGENT_LANG": "ZH", "PHONE_AGENT_MAX_STEPS": "many"},
		"--model", "flag", "--max-steps", "100", "--trust", "a.b", "--trust", "c.d",
		"--auto", "--max-irreversible", "0", "--approval-timeout", "1m30s")
	want := Defaults()
	want.File, want.Policy = got.File, filepath.Join(filepath.Dir(got.File), "rules.yaml")
	want.Model, want.BaseURL, want.DeviceID = "flag", "http://env", "0042"
	want.Locale = prompts.Chinese
	want.Reconnect, want.Timeout, want.ApprovalTimeout = 0, Duration(90*time.Second), Duration(90*time.Second)
	want.Runs.MaxAge = Duration(30 * day)
	want.Apps = []apps.App{{Package: "com.example.notes", Name: "笔记", Aliases: []string{"memo"}}}
	want.Trust, want.Yes, want.MaxIrreversible = []string{"a.b", "c.d"}, true, new(0)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestMistakesNameTheirPlace(t *testing.T) {
	for _, tt := range []struct {
		file, variable, args string
		want                 []string
	}{
		{file: "model: m\nmax_step: 3", want: []string{"config.yaml:2", `"max_steps"`}},
		{file: "\n\nmax_steps: 0", want: []string{"config.yaml:3", "1 or more"}},
		{file: "lang: fr", want: []string{"config.yaml:1", "cn, zh or en"}},
		{file: "timeout: soon", want: []string{"config.yaml:1", "5m"}},
		{file: "apps:\n  - name: Notes", want: []string{"config.yaml:2", "package name"}},
		{file: "version: 2", want: []string{"newer"}},
		{file: "yes: true", want: []string{"unknown key"}},
		{variable: "PHONE_AGENT_MAX_STEPS=ten", want: []string{"PHONE_AGENT_MAX_STEPS", "whole number"}},
		{variable: "PHONE_AGENT_DEVICE_TYPE=hdc", want: []string{"PHONE_AGENT_DEVICE_TYPE", "not supported"}},
		{args: "--config missing.yaml", want: []string{"missing.yaml"}},
		{args: "--observe smell", want: []string{"--observe", "image, text or both"}},
		{args: "--timeout -3s", want: []string{"--timeout"}},
		{args: "--timeout 1e99", want: []string{"--timeout"}},
		{args: "--max-irreversible -1", want: []string{"0 or more"}},
		{args: "--dry-run --rehearse", want: []string{"choose one"}},
	} {
		name, value, _ := strings.Cut(tt.variable, "=")
		_, err := resolve(t, tt.file, map[string]string{name: value}, strings.Fields(tt.args)...)
		for _, want := range tt.want {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%+v: the error is %v", tt, err)
			}
		}
	}
}

func FuzzDuration(f *testing.F) {
	for _, seed := range []string{"0", "1.5", "90s", "1h 30m", "7d", "NaN", "-0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var d, again Duration
		if d.Set(text) != nil {
			return
		}
		if err := again.Set(d.String()); d < 0 || err != nil || (time.Duration(d-again)).Abs() > time.Millisecond {
			t.Errorf("%q is %v, which reads back as %v, %v", text, d, again, err)
		}
	})
}

func TestRequestSettings(t *testing.T) {
	got, err := resolve(t, `
temperature: 0
instructions: "@house.md"
extra_body: {top_k: 20, user: "007", stop: [a], thinking: {on: False}, top_p: null}
`, nil)
	const body = `{"top_k":20,"user":"007","stop":["a"],"thinking":{"on":false},"top_p":null}`
	if err != nil || string(got.ExtraBody) != body || got.Temperature == nil {
		t.Errorf("got the body %s and the temperature %v, %v", got.ExtraBody, got.Temperature, err)
	}
	if want := "@" + filepath.Join(filepath.Dir(got.File), "house.md"); got.Instructions != want {
		t.Errorf("the instructions are %q, want %q", got.Instructions, want)
	}
}

func TestTheLocaleIsFoundDespiteMistakes(t *testing.T) {
	for _, tt := range []struct {
		file, variable, system, args string
		want                         prompts.Lang
	}{
		{system: "C.UTF-8"},
		{system: "fr_FR.UTF-8", want: "en"},
		{system: "zh_TW.UTF-8", want: "cn"},
		{system: "zh_CN", file: "lang: en", want: "en"},
		{system: "C", file: "model: [\nlang: 'zh' # mine", want: "cn"},
		{file: "lang: cn", variable: "en", want: "en"},
		{variable: "en", args: "--what --lang zh --max-steps", want: "cn"},
		{args: "--lang en --lang=cn", want: "cn"},
		{variable: "cn", args: "--lang fr", want: "cn"},
		{system: "C", args: "-- --lang cn"},
	} {
		path := filepath.Join(t.TempDir(), "config.yaml")
		if err := os.WriteFile(path, []byte(tt.file), 0o600); err != nil {
			t.Fatal(err)
		}
		env := map[string]string{"PHONE_AGENT_LANG": tt.variable, "LANG": tt.system}
		args := append([]string{"--config", path}, strings.Fields(tt.args)...)
		if got := LocaleOf(args, func(name string) string { return env[name] }); got != tt.want {
			t.Errorf("%+v: got %q", tt, got)
		}
	}
}

func TestTheLocaleLeavesThePromptAlone(t *testing.T) {
	s, err := resolve(t, "", map[string]string{"LANG": "en_US.UTF-8"})
	if err != nil || s.Lang != prompts.Chinese || s.Display() != prompts.English {
		t.Errorf("the prompt is in %q and the display in %q, %v", s.Lang, s.Display(), err)
	}
}
