package model

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sashabaranov/go-openai"
	"go.uber.org/goleak"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	testKey = "sk-test/key-0123456789"
	goBack  = `do(action="Back")`
)

// received is a request as the server saw it.
type received struct {
	openai.ChatCompletionRequest
	members map[string]json.RawMessage
	http    *http.Request
}

// contentOf returns what one message says, with "[image]" for each image.
func contentOf(m openai.ChatCompletionMessage) string {
	s := m.Content
	for _, p := range m.MultiContent {
		s += cmp.Or(p.Text, "[image]")
	}
	return s
}

func (r received) text() string {
	var all []string
	for _, m := range r.Messages {
		all = append(all, contentOf(m))
	}
	return strings.Join(all, "\n")
}

// sizes returns the size of each image, or zero for one that does not decode.
func (r received) sizes() []image.Point {
	var sizes []image.Point
	for _, m := range r.Messages {
		for _, p := range m.MultiContent {
			if p.ImageURL != nil {
				_, data, _ := strings.Cut(p.ImageURL.URL, ";base64,")
				cfg, _, _ := image.DecodeConfig(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
				sizes = append(sizes, image.Pt(cfg.Width, cfg.Height))
			}
		}
	}
	return sizes
}

type answer func(w http.ResponseWriter, r received)

// endpoint is a local server that gives its answers in turn, and then the last again.
type endpoint struct {
	*httptest.Server
	mu   sync.Mutex
	seen []received
}

func serve(t testing.TB, answers ...answer) *endpoint {
	e := &endpoint{}
	e.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		r := received{http: req}
		if body, _ := io.ReadAll(req.Body); req.Method == http.MethodPost {
			if err := cmp.Or(json.Unmarshal(body, &r.ChatCompletionRequest), json.Unmarshal(body, &r.members)); err != nil {
				t.Errorf("the request is not JSON: %v", err)
			}
		}
		e.mu.Lock()
		next := answers[min(len(e.seen), len(answers)-1)]
		e.seen = append(e.seen, r)
		e.mu.Unlock()
		next(w, r)
	}))
	t.Cleanup(e.Close)
	return e
}

func (e *endpoint) requests() []received {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Clone(e.seen)
}

func (e *endpoint) last() received { return e.requests()[len(e.requests())-1] }

// client returns a client of e that hardly pauses between retries.
func (e *endpoint) client(t testing.TB, cfg Config) *Client {
	cfg.BaseURL, cfg.APIKey = cmp.Or(cfg.BaseURL, e.URL+"/v1"), testKey
	c, err := New(cfg)
	if err != nil {
		t.Fatal(err)
	}
	c.backoff = time.Millisecond
	t.Cleanup(c.Close)
	return c
}

func event(delta string) string { return `data: {"choices":[{"delta":` + delta + "}]}\n\n" }

func content(s string) string { return event(`{"content":` + compactJSON(s) + `}`) }

func ending(reason string) string {
	return `data: {"choices":[{"delta":{},"finish_reason":"` + reason + "\"}]}\n\n"
}

const done = "data: [DONE]\n\n"

// streamed is a whole stream that spells reply out a few characters at a time.
func streamed(reply string) string {
	var b strings.Builder
	for piece := range slices.Chunk([]rune(reply), 3) {
		b.WriteString(content(string(piece)))
	}
	return b.String() + ending("stop") + done
}

func says(reply string) answer { return sends(http.StatusOK, streamed(reply)) }

func sends(status int, body string, header ...string) answer {
	return func(w http.ResponseWriter, _ received) {
		for pair := range slices.Chunk(header, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

// stalls sends body and then nothing, until the client hangs up.
func stalls(body string) answer {
	return func(w http.ResponseWriter, r received) {
		fmt.Fprint(w, body)
		w.(http.Flusher).Flush()
		<-r.http.Context().Done()
	}
}

// promptOf returns a prompt with a black screen and the given number of past steps.
func promptOf(t testing.TB, size image.Point, steps int) phone.Prompt {
	frame := screenshot.Black(size)
	img, err := frame.Encode(size)
	if err != nil {
		t.Fatal(err)
	}
	p := phone.Prompt{Task: "打开设置", App: "设置", Image: img, Observation: &phone.Observation{Frame: frame, Image: img}}
	for i := range steps {
		p.History = append(p.History, phone.Turn{
			App: "Clock", Reasoning: strings.Repeat("列表里还没有要找的那一项，继续看。", 15), Image: img,
			Action: actions.Value{Action: actions.Tap{At: actions.Point{X: 500, Y: i}}}, Feedback: fmt.Sprintf("outcome-%d.", i),
		})
	}
	return p
}

func small(t testing.TB) phone.Prompt { return promptOf(t, image.Pt(56, 112), 0) }
