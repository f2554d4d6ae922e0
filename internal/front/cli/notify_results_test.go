package cli

import (
	"bufio"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestNotifiersPostResults(t *testing.T) {
	t.Parallel()
	home, w := t.TempDir(), newWorld(t.Cleanup)
	w.plug(phonetest.Options{Page: phonetest.PageConfirm, Bank: phonetest.Bank{Plain: true}})
	w.setModel(phonetest.NewScript(phonetest.Tap("Confirm"), phonetest.Say(`finish(message="Paid, @all")`)))

	posts := make(chan string, 10)
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var e struct{ Data struct{ Text string } }
		if err := json.NewDecoder(r.Body).Decode(&e); err != nil {
			t.Error(err)
		}
		posts <- r.URL.Path + " " + e.Data.Text
	}))
	defer hook.Close()
	settings := strings.ReplaceAll(`lang: en
notifiers:
  - {kind: webhook, url: HOOK/every, secret: whsec_c2lnbmluZy1rZXk=, results: true}
  - {kind: webhook, url: HOOK/plain, secret: whsec_c2lnbmluZy1rZXk=}
schedules: [{name: leap, cron: 0 8 29 2 *, task: open Settings, device_id: unplugged}]
`, "HOOK", hook.URL)
	file := filepath.Join(home, "config.yaml")
	if err := os.WriteFile(file, []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	command := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "phoneagent", append(args, "--config", file)...)
		cmd.Env = w.environ(home)
		return cmd
	}
	expect := func(parts ...string) {
		t.Helper()
		post := <-posts
		for _, part := range parts {
			if !strings.Contains(post, part) {
				t.Errorf("%q is not in the post:\n%s", part, post)
			}
		}
	}

	// Only the notifier that asks for results hears of an ordinary run.
	if out, err := command("--yes", "pay Alice").CombinedOutput(); err != nil || len(posts) != 1 {
		t.Fatalf("%d posts: %v\n%s", len(posts), err, out)
	}
	expect("/every", "ended: finished", "Answer: Paid, ＠all", "cannot be undone: Step 1", "Alice")

	// Both hear of a scheduled one, even if it cannot start.
	serve := command("serve")
	stdout, err := serve.StdoutPipe()
	if err == nil {
		err = serve.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = serve.Wait() }) // The end of the test has killed it.
	link, _ := bufio.NewReader(stdout).ReadString('\n')
	route := strings.Replace(strings.TrimSpace(link), "?", "api/v1/schedules/leap/control?", 1)
	resp, err := http.Post(route, "application/json", strings.NewReader(`{"command": "run"}`))
	if err != nil {
		t.Fatal(err)
	}
	resp.Body.Close()
	if resp.StatusCode != http.StatusAccepted {
		t.Fatal(resp.Status)
	}
	for range 2 {
		expect("ended: failed", "Schedule: leap", "is not connected", "cannot be undone: nothing")
	}
}
