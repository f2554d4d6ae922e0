//go:build unix

package setup

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/phoneagent/phoneagent/internal/dev/ptytest"
	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/prompts"
)

// offerReader holds the reader's step alone. The server has each model's path as
// its content, but the first answer for the recognizer is a hotel's login page.
func offerReader(t *testing.T) (s *sitting, dir string, requests *atomic.Int32) {
	dir, requests = filepath.Join(t.TempDir(), "ocr"), new(atomic.Int32)
	t.Setenv(ocr.DirVariable, dir)
	t.Setenv("PATH", "")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) == 2 {
			_, _ = io.WriteString(w, "Please sign in")
			return
		}
		_, _ = io.WriteString(w, r.URL.Path)
	}))
	t.Cleanup(server.Close)
	file := func(path string) Download {
		return Download{URL: server.URL + path, SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(path)))}
	}

	s = &sitting{Person: ptytest.New(t, 100), t: t, ended: make(chan error, 1)}
	getenv := func(name string) string { return map[string]string{"TERM": "dumb"}[name] }
	term := terminal.Open(t.Context(), terminal.Options{Stdin: s.TTY, Stderr: s.TTY, Getenv: getenv})
	t.Cleanup(term.Close)
	d := &dialogue{
		term: term, layout: terminal.LayoutFor(s.TTY, getenv),
		models: &Models{Detector: file("/det.onnx"), Recognizer: file("/rec.onnx")},
	}
	d.Getenv, d.Settings.Lang = getenv, prompts.English
	go func() { s.ended <- d.reader(t.Context()) }()
	return s, dir, requests
}

func TestOnlyAModelWithTheRightSumIsKept(t *testing.T) {
	s, dir, requests := offerReader(t)
	s.answers("Download", "y")
	s.Expect(`(?s)Saved det.onnx.*thrown\s+away.*/rec.onnx.*Try again.*?› `)
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("the folder has %v", left)
	}
	s.Type("y\r")
	s.Expect(`(?s)Saved rec.onnx.*tar -xf onnxruntime-.*Check again.*?› `)
	must(t, os.WriteFile(filepath.Join(dir, strings.ReplaceAll(ocr.RuntimePattern(), "*", "")), nil, 0o600))
	s.Type("y\r")
	s.Expect(`Put phoneagent-ocr beside`)
	must(t, <-s.ended)
	if got := read(filepath.Join(dir, "rec.onnx")); got != "/rec.onnx" || requests.Load() != 3 {
		t.Errorf("the recognizer is %q after %d requests", got, requests.Load())
	}
}

func TestEnterDownloadsNothing(t *testing.T) {
	s, dir, requests := offerReader(t)
	s.answers("Download", "")
	must(t, <-s.ended)
	if _, err := os.Stat(dir); err == nil || requests.Load() > 0 {
		t.Errorf("there were %d requests, and the folder gives %v", requests.Load(), err)
	}
}

func TestProgressBar(t *testing.T) {
	for total, want := range map[int64]string{10e6: "[#####---------------]  2.5/10.0 MB", -1: "2.5 MB", 0: "2.5 MB"} {
		if got := progressBar(2.5e6, total); got != want {
			t.Errorf("of %d: got %q, want %q", total, got, want)
		}
	}
}
