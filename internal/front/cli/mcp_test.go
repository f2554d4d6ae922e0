package cli

import (
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/phoneagent/phoneagent/internal/run/exit"
)

func mcpCommand(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.Command("phoneagent", append([]string{"mcp", "--demo"}, args...)...)
	cmd.Env = os.Environ()
	for _, v := range privateEnv(t.TempDir()) {
		cmd.Env = append(cmd.Env, v[0]+"="+v[1])
	}
	return cmd
}

func TestMCPAsksOnTheConsoleAndKeepsItsLinkFromTheCaller(t *testing.T) {
	cmd := mcpCommand(t, "--console")
	stderr, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	if err != nil {
		t.Fatal(err)
	}
	defer stderr.Close()
	cmd.Stderr = stderr
	var wire bytes.Buffer
	transport := &sdk.LoggingTransport{
		Transport: &sdk.CommandTransport{Command: cmd, TerminateDuration: time.Minute}, Writer: &wire,
	}
	client, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	logged, _ := os.ReadFile(stderr.Name())
	link := regexp.MustCompile(`(http://\S+)\?token=(\S+)`).FindStringSubmatch(string(logged))
	if link == nil {
		t.Fatalf("no link in %q", logged)
	}
	base, token := link[1], link[2]

	results := make(chan *sdk.CallToolResult, 1)
	go func() {
		defer close(results)
		_, _ = client.CallTool(t.Context(), &sdk.CallToolParams{Name: "observe"}) // If it fails, so does act.
		act := &sdk.CallToolParams{
			Name: "act", Arguments: json.RawMessage(`{"observation_id": 1, "action": "home", "message": "risky"}`),
		}
		act.SetProgressToken(1)
		if r, err := client.CallTool(t.Context(), act); err == nil {
			results <- r
		}
	}()
	var state struct {
		Questions []struct{ ID string }
		Tasks     []struct{ Commands []string }
	}
	decode := func(r *http.Response, err error) {
		if err != nil {
			t.Fatal(err)
		}
		defer r.Body.Close()
		_ = json.NewDecoder(r.Body).Decode(&state) // An answer has none of its fields.
	}
	for deadline := time.Now().Add(time.Minute); len(state.Questions) == 0; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the console got no question")
		}
		decode(http.Get(base + "api/v1/state?token=" + token)) //nolint:bodyclose // decode does.
	}
	if len(state.Tasks) != 1 || len(state.Tasks[0].Commands) > 0 {
		t.Errorf("the page offers to steer a caller's actions: %+v", state.Tasks)
	}
	answer := base + "api/v1/questions/" + state.Questions[0].ID + "/answer?token=" + token
	yes := strings.NewReader(`{"choice": "yes"}`)
	decode(http.Post(answer, "application/json", yes)) //nolint:bodyclose // decode does.
	if r := <-results; r == nil || r.IsError {
		t.Errorf("act: %+v", r)
	}
	if err := client.Close(); err != nil {
		t.Errorf("the server ended with %v", err)
	}
	all := wire.String()
	if strings.Contains(all, token) || strings.Contains(all, base) || !strings.Contains(all, "Waiting for the user") {
		t.Errorf("the caller got the link, or no progress:\n%s", all)
	}
}

func TestMCPReadsNoSecretFromTheProtocol(t *testing.T) {
	cmd := mcpCommand(t, "--secret", "voucher")
	var stderr strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader("{}\n"), &stderr
	stdout, _ := cmd.Output()
	code := cmd.ProcessState.ExitCode()
	if code != int(exit.Usage) || len(stdout) > 0 || !strings.Contains(stderr.String(), "PHONE_AGENT_SECRET_VOUCHER") {
		t.Errorf("exit %d, stdout %q, stderr %q", code, stdout, &stderr)
	}
}
