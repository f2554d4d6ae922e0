package command

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

func shell(t *testing.T, script string) []string {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	return []string{"sh", "-c", script}
}

func TestRunPassesStdinAndKeepsSecretsBack(t *testing.T) {
	t.Setenv("PHONE_AGENT_SECRET_PIN", "135790")
	t.Setenv("PHONE_AGENT_API_KEY", "sk-1")
	t.Setenv("PHONE_AGENT_LANG", "en")
	out, err := Run(t.Context(), shell(t, `cat; echo "$PHONE_AGENT_SECRET_PIN$PHONE_AGENT_API_KEY$PHONE_AGENT_LANG"`),
		[]byte("in:"))
	if string(out) != "in:en\n" || err != nil {
		t.Errorf("Run = %q, %v; want the input and the language alone", out, err)
	}
}

func TestRunSaysWhyItFailed(t *testing.T) {
	_, err := Run(t.Context(), shell(t, "echo no database >&2; exit 7"), nil)
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok || exit.ExitCode() != 7 || !strings.Contains(err.Error(), "no database") {
		t.Errorf("error = %v, want exit 7 and its stderr", err)
	}
	_, err = Run(t.Context(), shell(t, "head -c 2000000 /dev/zero"), nil)
	if err == nil || !strings.Contains(err.Error(), "1 MiB") {
		t.Errorf("error = %v, want the limit", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := Run(ctx, shell(t, "sleep 600 & wait"), nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("error = %v, want the deadline", err)
	}
}

func TestSplit(t *testing.T) {
	for line, want := range map[string][]string{
		`code.sh --to "Test Bank"`:  {"code.sh", "--to", "Test Bank"},
		`C:\bin\code.exe '' a'|'$b`: {`C:\bin\code.exe`, "", "a|$b"},
		`a | b`:                     nil,
		`a "b`:                      nil,
		`  `:                        nil,
	} {
		if got, err := Split(line); !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("Split(%q) = %q, %v; want %q", line, got, err, want)
		}
	}
}
