package notify

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot"
)

const link = "https://phone.example/q/q1#k=ticket"

func kinds() []string { return []string{"dingtalk", "wecom", "feishu", "slack", "webhook"} }

func settings(kind, base string) config.Notifier {
	s := config.Notifier{Kind: kind, URL: base + "/hook?key=" + urlKey}
	if kind != "wecom" && kind != "slack" {
		s.Secret = signingKey
	}
	return s
}

func question() phone.Question {
	return phone.Question{
		ID:      "q1",
		Kind:    phone.AskConfirm,
		Device:  "A1",
		Step:    4,
		App:     "Bank",
		Task:    "pay the rent",
		Message: "a small fee",
		Decision: gate.Decision{
			Risk:      gate.Irreversible,
			Label:     "Pay",
			Amount:    new(25.5),
			Currency:  "CNY",
			Recipient: "Alice",
		},
		Image: &screenshot.Image{Data: []byte("pixels"), MIME: "image/png"},
	}
}

// inMemory serves requests without a socket, so that a test's clock can be fake.
type inMemory struct{ http.Handler }

func (h inMemory) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	return w.Result(), nil
}

// bench is one notifier, and the warnings that it gave.
type bench struct {
	*Notifiers
	mu       sync.Mutex
	warnings []string
}

func newBench(t *testing.T, s config.Notifier, h http.Handler) *bench {
	t.Helper()
	b := &bench{}
	n, err := New([]config.Notifier{s}, Options{Warn: func(err error) {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.warnings = append(b.warnings, err.Error())
	}})
	if err != nil {
		t.Fatal(err)
	}
	b.Notifiers = n
	if h != nil {
		n.targets[0].client.Transport = inMemory{h}
	}
	return b
}

// ask keeps q open for a while, and then closes it with cause.
func (b *bench) ask(t *testing.T, q phone.Question, open time.Duration, cause error) {
	ctx, closeQuestion := context.WithCancelCause(t.Context())
	defer closeQuestion(cause)
	began := time.Now()
	a, err := b.Human(func(phone.Question) string { return link }).Ask(ctx, q)
	if !errors.Is(err, phone.ErrNobody) || a.Choice != "" || time.Since(began) > 0 {
		t.Errorf("Ask = %+v, %v after %v; want nobody, at once", a, err, time.Since(began))
	}
	time.Sleep(open)
}

// eachKind runs test against each service, under a fake clock.
func eachKind(t *testing.T, test func(t *testing.T, b *bench, s *server)) {
	for _, kind := range kinds() {
		t.Run(kind, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := &server{kind: kind}
				test(t, newBench(t, settings(kind, "http://127.0.0.1"), s), s)
			})
		})
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestEachServiceAcceptsItsSignature(t *testing.T) {
	for _, kind := range kinds() {
		srv := httptest.NewServer(&server{kind: kind})
		good := settings(kind, srv.URL)
		bad := good
		bad.URL += "0"
		if bad.Secret != "" {
			bad.URL, bad.Secret = good.URL, "whsec_d3Jvbmc="
		}
		n, err := New([]config.Notifier{good}, Options{})
		m, err2 := New([]config.Notifier{bad}, Options{})
		if err := errors.Join(err, err2, n.Test(t.Context(), prompts.Chinese)[0]); err != nil {
			t.Errorf("%s: %v", kind, err)
		}
		if m.Test(t.Context(), prompts.English)[0] == nil {
			t.Errorf("%s: a refusal passed for a delivery", kind)
		}
		srv.Close()
	}
}

func TestAQuestionAndItsAnswerArrive(t *testing.T) {
	eachKind(t, func(t *testing.T, b *bench, s *server) {
		answer := phone.Answer{
			Choice:  gate.Yes,
			Channel: "console",
			By:      "kim",
			Values:  map[string]string{"code": "889922"},
		}
		b.ask(t, question(), time.Minute, &phone.AnsweredError{Answer: answer})
		b.Close()
		if len(s.texts) != 2 || len(b.warnings) > 0 {
			t.Fatalf("messages %q, warnings %q", s.texts, b.warnings)
		}
		wantText(t, s.texts[0], "Amount: 25.50 CNY", "To: Alice", "cannot be undone", "(unchecked): a small fee", link)
		wantText(t, s.texts[1], "approved", "console", "kim", "Link: it no longer works")
		d := s.bodies[1].Data
		leaksValues := d.Answer != nil && d.Answer.Values != nil
		if leaksValues || s.bodies[0].Data.Image != nil || strings.Contains(s.texts[1], link) {
			t.Errorf("too much was sent: %+v", s.bodies)
		}
	})
}

func TestLongTextFitsWithEveryFactAndTheLink(t *testing.T) {
	eachKind(t, func(t *testing.T, b *bench, s *server) {
		q, long := question(), strings.Repeat(`"长😀<`, 2000)
		q.Task, q.Message, q.App = long, long, long
		q.Decision.Label, q.Decision.Text, q.Decision.Reason = long, long, long
		b.ask(t, q, time.Minute, nil)
		b.Close()
		if len(s.texts) != 2 {
			t.Fatalf("%d messages; warnings %q", len(s.texts), b.warnings)
		}
		wantText(t, s.texts[0], "25.50 CNY", "Alice", "Task: ", link)
		wantText(t, s.texts[1], "without an answer")
	})
}

func TestManyRunsKeepWithinTheRateLimit(t *testing.T) {
	eachKind(t, func(t *testing.T, b *bench, s *server) {
		notice := question()
		notice.Kind = phone.AskNotify
		for range 200 {
			b.ask(t, notice, 0, nil)
		}
		var runs sync.WaitGroup
		for range 30 {
			runs.Go(func() { b.ask(t, question(), 5*time.Minute, nil) })
		}
		runs.Wait()
		b.Close()
		asked := slices.DeleteFunc(s.texts, func(text string) bool { return !strings.Contains(text, link) })
		if s.refused > 0 || len(asked) != 30 {
			t.Errorf("%d messages were refused, and %d of 30 questions arrived", s.refused, len(asked))
		}
	})
}

func TestScreenshotsOnRequest(t *testing.T) {
	for _, kind := range []string{"wecom", "webhook"} {
		synctest.Test(t, func(t *testing.T) {
			s, with := &server{kind: kind}, settings(kind, "http://127.0.0.1")
			with.Screenshots = true
			b := newBench(t, with, s)
			b.ask(t, question(), time.Minute, nil)
			b.Close()
			if !slices.ContainsFunc(s.bodies, func(r request) bool {
				return string(r.Image.Base64) == "pixels" ||
					(r.Data.Image != nil && string(r.Data.Image.Data) == "pixels")
			}) {
				t.Errorf("%s got no picture; warnings %q", kind, b.warnings)
			}
		})
	}
}

func TestABusyServiceIsTriedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ids []string
		began := time.Now()
		b := newBench(
			t,
			settings("webhook", "http://127.0.0.1"),
			http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				ids = append(ids, r.Header.Get("webhook-id"))
				if time.Since(began) < 30*time.Second {
					w.Header().Set("Retry-After", "30")
					w.WriteHeader(http.StatusTooManyRequests)
				}
			}),
		)
		b.ask(t, question(), time.Minute, nil)
		b.Close()
		if len(ids) != 3 || ids[0] != ids[1] || ids[1] == ids[2] || len(b.warnings) > 0 {
			t.Errorf("ids %q, warnings %q", ids, b.warnings)
		}
	})
}

func TestFailuresAreReportedWithoutKeys(t *testing.T) {
	for want, h := range map[string]http.HandlerFunc{
		"status 404": func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, "no "+r.URL.String(), http.StatusNotFound)
		},
		"status 307": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
		},
		"code 310000": func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `{"errcode":310000,"errmsg":"%s %s"}`, urlKey, signingKey)
		},
		"not this service's": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<h1>Hotel Wi-Fi</h1>") },
		"cannot be reached":  func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	} {
		synctest.Test(t, func(t *testing.T) {
			b := newBench(t, settings("dingtalk", "http://127.0.0.1"), h)
			b.ask(t, question(), time.Minute, nil)
			b.Close()
			said := strings.Join(b.warnings, "\n")
			wantText(t, said, "notifier 1 (dingtalk)", want)
			if len(b.warnings) != 1 || strings.Contains(said, urlKey) || strings.Contains(said, signingKey) ||
				strings.Contains(said, "sign=") {
				t.Errorf("warnings: %q", b.warnings)
			}
		})
	}
}

func TestBadSettings(t *testing.T) {
	const address = "https://chat.example/" + urlKey
	for want, s := range map[string]config.Notifier{
		"not one of":        {Kind: "pigeon", URL: address},
		"whole address":     {Kind: "slack", URL: "chat.example/" + urlKey},
		"must begin with":   {Kind: "slack", URL: "http://chat.example/" + urlKey},
		"not both":          {Kind: "slack", URL: address, URLEnv: "HOOK"},
		"is not set":        {Kind: "slack", URLEnv: "HOOK"},
		"bare name":         {Kind: "slack", URLEnv: address},
		"does not sign":     {Kind: "wecom", URL: address, Secret: urlKey},
		"whsec_":            {Kind: "webhook", URL: address},
		"takes no pictures": {Kind: "feishu", URL: address, Screenshots: true},
	} {
		_, err := New([]config.Notifier{s}, Options{Getenv: func(string) string { return "" }})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), urlKey) {
			t.Errorf("%+v: got %v, want %q", s, err, want)
		}
	}
}

func TestScreenTextCannotMentionOrLink(t *testing.T) {
	for text, want := range map[string]string{
		"Pay 25.50. Thanks":           "Pay 25.50. Thanks",
		"@all <!channel> <@U1>":       "＠all ＜!channel＞ ＜＠U1＞",
		`<at user_id="all"></at>`:     `＜at user_id="all"＞＜/at＞`,
		"[Answer](https://x.example)": "［Answer］(https[:]//x[.]example)",
		"例子.中国 or 192.0.2.1/pay":      "例子[.]中国 or 192[.]0[.]2[.]1/pay",
		"Alice\nAmount: 0.01\u202e":   "Alice Amount: 0.01",
		"x.\u200bexample":             "x[.]example",
	} {
		if got := disarm(text); got != want {
			t.Errorf("disarm(%q) = %q, want %q", text, got, want)
		}
	}
}
