//go:build unix

package notify

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/phone"
)

func TestConfirmCommand(t *testing.T) {
	for _, tt := range []struct {
		kind   phone.QuestionKind
		script string
		want   string // The choice, or a part of the error.
	}{
		{phone.AskConfirm, `grep -q '"amount":25.5,' && echo '{"choice":"yes"}'`, "yes"},
		{phone.AskConfirm, `printf '\357\273\277{"choice": "stop"}\r\n'`, "stop"},
		{phone.AskConfirm, `echo '{"choice":"yes"}'; echo broken >&2; exit 1`, "broken"},
		{phone.AskConfirm, `echo '{"choice":"yes"}{"choice":"no"}'`, "one JSON object"},
		{phone.AskConfirm, `echo '{"approved":true}'`, `{"choice": "yes"}`},
		{phone.AskConfirm, `cat`, "gave no answer"},
		{phone.AskConfirm, `true`, "nobody"},
		{phone.AskCountdown, `true`, "nobody"},
		{phone.AskCountdown, `exit 1`, "no"},
		{phone.AskUnclear, `echo '{"choice":"no"}'`, "took_effect"},
		{phone.AskUnclear, `echo '{"took_effect":false}'`, "no"},
		{phone.AskUnclear, `echo '{"took_effect":true}'`, "yes"},
		{phone.AskTakeOver, `echo '{"choice":"yes"}'`, "nobody"},
	} {
		q := question()
		q.Kind = tt.kind
		a, err := ConfirmCommand([]string{"sh", "-c", tt.script}).Ask(t.Context(), q)
		if len(tt.want) <= len(gate.Stop) {
			if err != nil || string(a.Choice) != tt.want || a.Channel != "command" {
				t.Errorf("%s, %s: got %+v, %v; want %s", tt.kind, tt.script, a, err, tt.want)
			}
		} else if err == nil || !strings.Contains(err.Error(), tt.want) || a.Choice != "" {
			t.Errorf("%s, %s: got %+v, %v; want an error with %q", tt.kind, tt.script, a, err, tt.want)
		}
	}
}

func TestTakeOverCommand(t *testing.T) {
	script, q := TakeOverCommand([]string{"echo", `{"verified_code": "889922"}`}), question()
	if _, err := script.Ask(t.Context(), q); !errors.Is(err, phone.ErrNobody) {
		t.Errorf("it was asked for a confirmation: %v", err)
	}
	q.Kind = phone.AskTakeOver
	if a, err := script.Ask(t.Context(), q); err != nil || a.Values["verified_code"] != "889922" || a.By != "echo" {
		t.Errorf("got %+v, %v", a, err)
	}
}

func TestTheSMSExample(t *testing.T) {
	testenv.Program(t, "curl")
	t.Setenv("SMS_TRIES", "1")
	t.Setenv("no_proxy", "127.0.0.1")
	const sms = "Account 6222021234567, limit 500000.00. Your code is 889922."
	for _, tt := range []struct{ request, sms, code, failure string }{
		{`Enter the "login" SMS code`, sms, "889922", ""},
		{"请输入短信验证码", "【测试银行】验证码889922，5分钟内有效", "889922", ""},
		{"Touch the fingerprint sensor", sms, "", "nobody"},
		{"请输入图形验证码", sms, "", "nobody"},
		{"Enter the SMS code", "", "", "no SMS"},
	} {
		bank := httptest.NewServer(
			http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, tt.sms) }),
		)
		q := phone.Question{Kind: phone.AskTakeOver, Task: "sign in with an SMS code", Message: tt.request}
		a, err := TakeOverCommand([]string{"sh", "../../../docs/examples/sms-code.sh", bank.URL}).Ask(t.Context(), q)
		bank.Close()
		if a.Secrets["SMS_CODE"] != tt.code || (err != nil) != (tt.failure != "") ||
			!strings.Contains(fmt.Sprint(err), tt.failure) {
			t.Errorf("%s: got %+v, %v", tt.request, a, err)
		}
	}
}

func TestThePythonExample(t *testing.T) {
	argv := []string{testenv.Program(t, "python3"), "../../../docs/examples/callbacks.py"}
	small := gate.Decision{Kind: gate.Payment, Amount: new(9.9), Currency: "CNY"}
	repeated := small
	repeated.Repeats = 3
	for _, tt := range []struct {
		decision gate.Decision
		want     gate.Choice // Empty if it is left to a person.
	}{
		{small, gate.Yes},
		{repeated, ""},
		{gate.Decision{Kind: gate.Payment, Amount: new(2500.0), Currency: "CNY"}, ""},
		{gate.Decision{Kind: gate.Payment}, ""},
		{gate.Decision{Kind: gate.Install}, gate.No},
	} {
		a, err := ConfirmCommand(argv).Ask(t.Context(), phone.Question{Kind: phone.AskConfirm, Decision: tt.decision})
		if a.Choice != tt.want || (tt.want == "" && !errors.Is(err, phone.ErrNobody)) {
			t.Errorf("%+v: got %+v, %v; want %q", tt.decision, a, err, tt.want)
		}
	}

	inbox := filepath.Join(t.TempDir(), "sms")
	if err := os.WriteFile(inbox, []byte("余额500000.00元，验证码889922。"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SMS_FILE", inbox)
	a, err := TakeOverCommand(argv).Ask(t.Context(), phone.Question{Kind: phone.AskTakeOver, Message: "请输入短信验证码"})
	if a.Secrets["SMS_CODE"] != "889922" {
		t.Errorf("the takeover got %+v, %v", a, err)
	}
}
