package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

// With no terminal and no --console, the link that a notifier gets approves the payment.
func TestApprovingThroughANotifier(t *testing.T) {
	t.Parallel()
	home, w := t.TempDir(), newWorld(t.Cleanup)
	p := w.plug(phonetest.Options{Page: phonetest.PageConfirm, Bank: phonetest.Bank{Plain: true}})
	w.setModel(phonetest.NewScript(phonetest.Tap("Confirm")))

	events := make(chan string, 10)
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var e struct {
			Type string
			Data struct {
				Link     string
				Question phone.Question
				Answer   phone.Answer
			}
		}
		err := json.NewDecoder(r.Body).Decode(&e)
		events <- strings.TrimSpace(e.Type + " " + e.Data.Answer.By)
		if err == nil && e.Data.Link != "" {
			err = approveAt(e.Data.Link, e.Data.Question.ID)
		}
		if err != nil {
			t.Error(err)
		}
	}))
	defer hook.Close()
	settings := filepath.Join(home, "config.yaml")
	notifier := "notifiers:\n  - {kind: webhook, url_env: HOOK, secret: whsec_c2lnbmluZy1rZXk=}\n"
	if err := os.WriteFile(settings, []byte(notifier), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"notify", "test"}, {"--approval-timeout", "1m", "pay Alice"}} {
		cmd := exec.CommandContext(t.Context(), "phoneagent", append(args, "--config", settings)...)
		cmd.Env = append(w.environ(home), "HOOK="+hook.URL)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%q: %v\n%s", args, err, out)
		}
	}
	hook.Close()
	close(events)
	var got []string
	for e := range events {
		got = append(got, e)
	}
	if len(got) != 3 || !slices.Equal(got[:2], []string{"notifier.tested", "question.asked"}) ||
		!strings.HasPrefix(got[2], "question.closed treasurer") || len(p.Payments()) != 1 {
		t.Errorf("the webhook got %q, and the phone made %d payments", got, len(p.Payments()))
	}
}

// approveAt does what the page behind a link does when its button is pressed.
func approveAt(link, id string) error {
	u, err := url.Parse(link)
	if err != nil {
		return err
	}
	token := u.Query().Get("token")
	u.Path, u.RawQuery = "/api/v1/questions/"+id+"/answer", ""
	req, err := http.NewRequest(http.MethodPost, u.String(), strings.NewReader(`{"choice": "yes", "by": "treasurer"}`))
	if err != nil {
		return err
	}
	req.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if body, _ := io.ReadAll(resp.Body); resp.StatusCode != http.StatusOK {
		return fmt.Errorf("answering: %s %s", resp.Status, body)
	}
	return nil
}

// environ is the whole environment of a process that lives in w.
func (w *world) environ(home string) []string {
	env := []string{"PATH=" + os.Getenv("PATH"), "SYSTEMROOT=" + os.Getenv("SYSTEMROOT")}
	for _, v := range append(privateEnv(home), w.env()...) {
		env = append(env, v[0]+"="+v[1])
	}
	return env
}
