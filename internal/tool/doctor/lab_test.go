package doctor

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

const testKey = "sk-test-0123456789"

// newDoctor returns a doctor whose every address and file is the test's own.
func newDoctor(t *testing.T, phones ...*phonetest.Phone) Doctor {
	server, dir := phonetest.NewServer(phones...), t.TempDir()
	t.Cleanup(server.Close)
	s := config.Defaults()
	s.Lang, s.APIKey, s.BaseURL = prompts.English, testKey, "http://"+deadAddress()+"/v1"
	s.Observe = phone.ViewText // Drawing a screen is slow under the race detector.
	s.File, s.Runs.Dir = filepath.Join(dir, "config.yaml"), filepath.Join(dir, "state", "runs")
	s.Policy = writeFile(t, "version: 1\n", 0o600)
	return Doctor{
		Settings: s,
		Adb:      android.Options{Server: server.Addr(), Dir: dir},
		System:   Debian,
		Getenv:   func(string) string { return "" },
	}
}

// deadAddress returns that of a server which has stopped.
func deadAddress() string {
	server := httptest.NewServer(http.NotFoundHandler())
	server.Close()
	return server.Listener.Addr().String()
}

func writeFile(t *testing.T, text string, mode os.FileMode) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.yaml")
	if err := os.WriteFile(path, []byte(text), mode); err != nil {
		t.Fatal(err)
	}
	if err := os.Chmod(path, mode); err != nil { // Whatever the umask.
		t.Fatal(err)
	}
	return path
}

// endpoint is a model's server.
type endpoint struct {
	names  []string                       // If nil, it has no list.
	status int                            // Of a call; zero means that it succeeds.
	reply  func(shown image.Point) string // The model's words, or the error's.
}

func says(text string) func(image.Point) string { return func(image.Point) string { return text } }

var dataURL = regexp.MustCompile(`base64,([^"]+)`)

func (e endpoint) start(t *testing.T) (baseURL string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/models") {
			e.list(w, r)
			return
		}
		body, _ := io.ReadAll(r.Body)
		var shown image.Config
		if m := dataURL.FindSubmatch(body); m != nil {
			shown, _, _ = image.DecodeConfig(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(m[1])))
		}
		text, _ := json.Marshal(e.reply(image.Pt(shown.Width, shown.Height)))
		if e.status != 0 {
			http.Error(w, fmt.Sprintf(`{"error":{"message":%s}}`, text), e.status)
			return
		}
		fmt.Fprintf(
			w,
			"data: {\"choices\":[{\"delta\":{\"content\":%s},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n",
			text,
		)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/v1"
}

func (e endpoint) list(w http.ResponseWriter, r *http.Request) {
	if e.names == nil {
		http.NotFound(w, r)
		return
	}
	fmt.Fprintf(w, `{"data":[{"id":"%s"}]}`, strings.Join(e.names, `"},{"id":"`))
}

// expect checks one result: its status, and a pattern in its texts.
func expect(t *testing.T, checks []Check, id ID, status Status, pattern string) Check {
	t.Helper()
	for _, c := range checks {
		if c.ID != id {
			continue
		}
		if text := c.Summary + " | " + c.Detail + " | " + c.Cure; c.Status != status ||
			!regexp.MustCompile("(?s)"+pattern).MatchString(text) {
			t.Errorf("%s is %s: %s\nwant %s: %s", id, c.Status, text, status, pattern)
		}
		return c
	}
	t.Fatalf("no check %s in %+v", id, checks)
	return Check{}
}

func statuses(checks []Check) string {
	var all []string
	for _, c := range checks {
		all = append(all, string(c.Status))
	}
	return strings.Join(all, " ")
}
