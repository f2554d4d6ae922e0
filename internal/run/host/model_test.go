package host

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func TestSettingsReachTheModel(t *testing.T) {
	requests := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		requests <- r.Header.Get("X-Title") + string(body)
		fmt.Fprint(w, `{"choices":[{"message":{"content":"finish(message=\"ok\")"},"finish_reason":"stop"}]}`)
	}))
	defer server.Close()
	dir := t.TempDir()
	for name, content := range map[string]string{"house.md": "Prefer pickup.", "a.shop.md": "Orders are under Me."} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	client, err := NewModel(config.Settings{
		BaseURL: server.URL, File: filepath.Join(dir, "config.yaml"), Instructions: "@" + filepath.Join(dir, "house.md"),
		MaxTokens: 77, Headers: map[string]string{"X-Title": "my-title"},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	inShop := &phone.Observation{Screen: uitree.Screen{Package: "a.shop"}}
	if _, err := client.Next(t.Context(), phone.Prompt{Task: "buy", Observation: inShop}); err != nil {
		t.Fatal(err)
	}
	request := <-requests
	for _, want := range []string{"my-title", "Prefer pickup.", "Orders are under Me.", `"max_tokens":77`, "Take_over"} {
		if !strings.Contains(request, want) {
			t.Errorf("the request lacks %q", want)
		}
	}
}

func TestTheModelsNameDecidesTheViewAndTheWarning(t *testing.T) {
	for _, tt := range []struct {
		model         string
		observe, view phone.View
		warnings      int
	}{
		{"kimi-k2.5", "", phone.ViewBoth, 0},
		{"kimi-k2.5", phone.ViewImage, phone.ViewImage, 0},
		{"my-own", "", "", 1},
	} {
		h := simulated(t, func(s *config.Settings) { s.Model, s.Observe = tt.model, tt.observe })
		client, err := NewModel(h.Settings)
		if err != nil {
			t.Fatal(err)
		}
		h.Model = client
		cfg, warnings := h.Config(nil, h.Terms()), 0
		cfg.OnEvent = func(phone.Event) { warnings++ }
		h.warnOfDialect(cfg)
		h.warnOfDialect(cfg)
		if cfg.Observe != tt.view || warnings != tt.warnings {
			t.Errorf("%+v: the view is %q, with %d warnings", tt, cfg.Observe, warnings)
		}
	}
}

func TestAResumedRunKeepsItsGuard(t *testing.T) {
	h := simulated(t, func(*config.Settings) {})
	terms, err := h.Resumed(phone.Start{Guard: "watchful", MaxSteps: 9}, 1, h.Terms(), nil)
	if got := fmt.Sprint(h.Config(nil, terms).Guard); err != nil || got != "watchful" {
		t.Errorf("the guard is %s, %v", got, err)
	}
}
