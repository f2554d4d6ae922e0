package cli

import (
	"encoding/json"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"

	"github.com/phoneagent/phoneagent/internal/run/exit"
)

// closedPort returns a loopback address at which nothing listens.
func closedPort(t *testing.T) string {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	return l.Addr().String()
}

func write(t *testing.T, name, text string) {
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestMistakesAreNamedAndSecretsNotRepeated(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("TEMPORAL_ADDRESS", closedPort(t))
	t.Setenv("TEMPORAL_CONFIG_FILE", "none.toml")
	t.Setenv("PHONE_AGENT_LANG", "en")
	const head, look = "version: 1\napp: {package: a.b}\n", "cases: [{name: n, task: look, checks: [text: x]}]\n"
	for name, text := range map[string]string{
		"good.yaml":     head + "secrets: [sms]\ncode: '{{secret:sms}}'\n" + look,
		"code.yaml":     head + "code: 889922\n" + look,
		"longcode.yaml": head + "cases: [{name: n, task: look, code: {value: '889922'}, checks: [text: x]}]",
		"fetch.yaml":    head + "code: {command: [sms]}\n" + look,
		"check.yaml":    head + "cases: [{name: n, task: look, checks: [command: [ls]]}]",
		"var.yaml":      head + "vars: {user_password: '889922'}\n" + look,
		"task.yaml":     head + "cases: [{name: n, task: use the PIN 889922, checks: [text: x]}]",
		"rows.yaml":     head + "cases: [{name: n, task: 'greet {{user}}', rows: rows.csv, checks: [text: x]}]",
		"rows.csv":      "user,password\nalice,889922\n",
		"quiet.yaml":    "no_record: true\n",
	} {
		write(t, name, text)
	}
	for _, tt := range []struct {
		line string
		code int
		want string
	}{
		{"status", 1, "temporal server start-dev"},
		{"submit --suite good.yaml", 1, "temporal server start-dev"},
		{"submit", 2, "the task is empty"},
		{"submit sign in with password 889922", 2, "{{secret:NAME}}"},
		{"schedule --name n --cron @daily 输入密码 889922", 2, "{{secret:NAME}}"},
		{"submit good.yaml", 2, "--suite good.yaml"},
		{"submit --suite good.yaml look", 2, "both"},
		{"submit --suite code.yaml", 2, "{{secret:NAME}}"},
		{"submit --suite longcode.yaml", 2, "{{secret:NAME}}"},
		{"submit --suite var.yaml", 2, "{{secret:NAME}}"},
		{"submit --suite task.yaml", 2, "task.yaml:3"},
		{"submit --suite rows.yaml", 2, `column "password"`},
		{"submit --suite fetch.yaml", 2, "names a command"},
		{"submit --suite check.yaml", 2, "names a command"},
		{"submit --yes look", 2, "unknown flag"},
		{"submit --trust a.b look", 2, "unknown flag"},
		{"submit --label= look", 2, "--label is empty"},
		{"submit --label a/b look", 2, "will not do as a name"},
		{"submit --max-steps -1 look", 2, "negative"},
		{"approve task", 2, "ID QUESTION"},
		{"worker --config quiet.yaml", 2, "no_record"},
		{"statsu", 2, "status"},
	} {
		var stdout, stderr strings.Builder
		code := Run(t.Context(), strings.Fields(tt.line+" --json"), Streams{Stdout: &stdout, Stderr: &stderr})
		var f exit.Failure
		err := json.Unmarshal([]byte(stdout.String()), &f)
		if err != nil || code != tt.code || int(f.ExitCode) != code ||
			!strings.Contains(stderr.String(), tt.want) || strings.Contains(stdout.String()+stderr.String(), "889922") {
			t.Errorf("phonefarm %s: exit %d, want %d and %q\n%s%s", tt.line, code, tt.code, tt.want, &stdout, &stderr)
		}
	}
}

func TestAnErrorFollowsTheLocaleAndItsJSONStaysEnglish(t *testing.T) {
	t.Setenv("LC_ALL", "zh_CN.UTF-8")
	t.Setenv("PHONE_AGENT_LANG", "")
	t.Setenv("PHONE_AGENT_CONFIG", os.DevNull)
	t.Setenv("TEMPORAL_ADDRESS", closedPort(t))
	for line, want := range map[string]string{
		"status --limit 0":           "--limit 至少为 1",
		"status --limit 0 --lang en": "--limit takes 1 or more",
	} {
		var stdout, stderr strings.Builder
		Run(t.Context(), strings.Fields(line+" --json"), Streams{Stdout: &stdout, Stderr: &stderr})
		if !strings.Contains(stderr.String(), want) || !strings.Contains(stdout.String(), "--limit takes 1 or more") {
			t.Errorf("phonefarm %s: want %q\n%s%s", line, want, &stdout, &stderr)
		}
	}
}

func TestFlagBeatsVariableBeatsProfile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "temporal.toml")
	write(t, file, "[profile.lab]\naddress = 'file:1'\nnamespace = 'file'\napi_key = 'k'\n")
	t.Setenv("TEMPORAL_ADDRESS", "variable:1")
	t.Setenv("TEMPORAL_NAMESPACE", "variable")
	var s server
	fs := pflag.NewFlagSet("", pflag.ContinueOnError)
	s.addFlags(fs)
	err := fs.Parse([]string{"--config-file", file, "--profile", "lab", "-n", "flag", "--tls-server-name", "lab"})
	if err != nil {
		t.Fatal(err)
	}
	o, err := s.options()
	tls := o.ConnectionOptions.TLS
	if err != nil || o.HostPort != "variable:1" || o.Namespace != "flag" || o.Credentials == nil || tls == nil ||
		tls.ServerName != "lab" {
		t.Errorf("options = %+v, %v", o, err)
	}
}

func TestLabels(t *testing.T) {
	opts, err := (&workerFlags{name: "w", labels: []string{"lab", "old=A, B", "old=C", "lab=A"}}).options(false)
	diff := cmp.Diff(map[string][]string{"lab": nil, "old": {"A", "B", "C"}}, opts.Labels)
	if err != nil || diff != "" {
		t.Error(err, diff)
	}
	if _, err := (&workerFlags{name: "w", labels: []string{"old="}}).options(false); err == nil {
		t.Error("a label for no phone was taken")
	}
}

func TestPhoneagentDoesNotLinkTemporal(t *testing.T) {
	deps, err := exec.Command("go", "list", "-deps", "github.com/phoneagent/phoneagent/cmd/phoneagent").Output()
	if err != nil || strings.Contains(string(deps), "temporal") {
		t.Errorf("go list: %v\n%s", err, deps)
	}
}
