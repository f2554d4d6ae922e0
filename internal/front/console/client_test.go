package console

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
)

// patience is only ever used up by a test that fails.
const patience = time.Minute

func start(t testing.TB, opts Options) *Console {
	t.Helper()
	c, err := Listen(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Error(err)
		}
	})
	return c
}

// client calls a console's handler with one token.
type client struct {
	t     testing.TB
	c     *Console
	token string
}

func owner(t testing.TB, c *Console) client { return follow(t, c, c.URL()) }

func follow(t testing.TB, c *Console, link string) client {
	t.Helper()
	u, err := url.Parse(link)
	if err != nil {
		t.Fatal(err)
	}
	return client{t: t, c: c, token: u.Query().Get("token")}
}

func (cl client) address(path string) string { return "http://" + cl.c.Addr().String() + path }

// do sends a request such as "GET /". Headers are names and values in turn.
func (cl client) do(request, body string, headers ...string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(request, " ")
	r := httptest.NewRequestWithContext(cl.t.Context(), method, cl.address(path), strings.NewReader(body))
	if cl.token != "" {
		r.Header.Set("Authorization", "Bearer "+cl.token)
	}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
		if headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	w := httptest.NewRecorder()
	cl.c.server.Handler.ServeHTTP(w, r)
	return w
}

func (cl client) want(status int, request, body string, headers ...string) *httptest.ResponseRecorder {
	cl.t.Helper()
	w := cl.do(request, body, headers...)
	if w.Code != status {
		cl.t.Fatalf("%s %.80s %q: status %d, want %d: %.300s", request, body, headers, w.Code, status, w.Body)
	}
	return w
}

func parse[T any](t testing.TB, w *httptest.ResponseRecorder) (v T) {
	t.Helper()
	if err := json.Unmarshal(w.Body.Bytes(), &v); err != nil {
		t.Fatalf("%v in %s", err, w.Body)
	}
	return v
}

func (cl client) state() stateView {
	cl.t.Helper()
	return parse[stateView](cl.t, cl.want(200, "GET /api/v1/state", ""))
}

func (cl client) task(id string) taskView {
	cl.t.Helper()
	return parse[taskView](cl.t, cl.want(200, "GET /api/v1/tasks/"+id, ""))
}

// question waits until one is open.
func (cl client) question() (q questionView) {
	cl.t.Helper()
	eventually(cl.t, "a question", func() bool {
		open := cl.state().Questions
		if len(open) > 0 {
			q = open[0]
		}
		return len(open) > 0
	})
	return q
}

// ended waits for a task's result.
func (cl client) ended(id string) phone.Result {
	cl.t.Helper()
	eventually(cl.t, "the task's end", func() bool { return cl.task(id).Status == taskEnded })
	return *cl.task(id).Result
}

// stream opens the event stream over a real connection.
func (cl client) stream() io.ReadCloser {
	cl.t.Helper()
	r, _ := http.NewRequestWithContext(cl.t.Context(), http.MethodGet,
		cl.address("/api/v1/events?token="+cl.token), nil)
	resp, err := http.DefaultClient.Do(r)
	if err != nil || resp.StatusCode != http.StatusOK {
		cl.t.Fatalf("open the stream: %v, %v", resp, err)
	}
	cl.t.Cleanup(func() { _ = resp.Body.Close() })
	return resp.Body
}

// readEvents calls f with each event until it returns false, or the stream ends.
func readEvents(stream io.Reader, f func(name string, data []byte) bool) {
	lines, name := bufio.NewScanner(stream), ""
	lines.Buffer(nil, 4<<20)
	for lines.Scan() {
		if text, ok := strings.CutPrefix(lines.Text(), "event: "); ok {
			name = text
		} else if text, ok := strings.CutPrefix(lines.Text(), "data: "); ok && !f(name, []byte(text)) {
			return
		}
	}
}

func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for limit := time.Now().Add(patience); !done(); time.Sleep(15 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// started attaches a run that has sent its first event.
func started(c *Console, device string) *Task {
	task := c.NewTask()
	given := &phone.Start{Task: "buy a mug", Device: phone.DeviceInfo{ID: device}}
	task.Event(phone.Event{Kind: phone.EventStarted, Start: given})
	return task
}

func confirmation() phone.Question {
	return phone.Question{
		ID: rand.Text(), Kind: phone.AskConfirm, Deadline: time.Now().Add(time.Hour), Device: "one", Task: "buy a mug",
		Action:   actions.Value{Action: actions.Tap{At: actions.Point{X: 500, Y: 900}}},
		Decision: gate.Decision{Verdict: gate.Ask, Risk: gate.Irreversible, Label: "Pay now", CanAlways: true},
	}
}

type asked struct {
	phone.Answer
	err error
}

// ask puts q to c, and returns once it is open.
func ask(ctx context.Context, t testing.TB, c *Console, q phone.Question) <-chan asked {
	t.Helper()
	done := make(chan asked, 1)
	go func() {
		a, err := c.Ask(ctx, q)
		done <- asked{a, err}
	}()
	eventually(t, "the question", func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		return c.question(q.ID) != nil
	})
	return done
}

func answerPath(q phone.Question) string { return "POST /api/v1/questions/" + q.ID + "/answer" }
