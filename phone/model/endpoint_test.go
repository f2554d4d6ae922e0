package model

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

const ok = http.StatusOK

func TestStreamsOfEveryShape(t *testing.T) {
	const whole = `{"choices":[{"message":{"reasoning":"Hm.","content":"do(action=\"Back\")"},"finish_reason":"stop"}]}`
	rest := content(goBack) + ending("stop")
	thought := event(`{"reasoning":"Hm.","content":null}`)
	noChoices := "data: {\"choices\":[],\"error\":null}\n\ndata: {\"choices\":null}\n\n"
	reframe := strings.NewReplacer("\n", "\r\n", "data: ", "event: m\r\ndata:").Replace
	addEmptyMessage := strings.NewReplacer(`{"delta"`, `{"message":{"content":""},"delta"`).Replace
	moveToMessage := strings.NewReplacer(`{"delta"`, `{"delta":{},"message"`).Replace
	for name, a := range map[string]answer{
		"reasoning":                sends(ok, thought+rest+done),
		"reasoning_content":        sends(ok, event(`{"reasoning_content":"Hm."}`)+rest+done),
		"both fields":              sends(ok, event(`{"reasoning":"Hm.","reasoning_content":"Hm."}`)+rest+done),
		"keep-alives":              sends(ok, strings.Repeat(": PROCESSING\n\n", 1000)+thought+rest+done),
		"empty and null choices":   sends(ok, noChoices+thought+rest+done),
		"no [DONE] or last break":  sends(ok, strings.TrimSpace(thought+rest)),
		"CRLF, names and no space": sends(ok, reframe(thought+rest+done)),
		"a ping as data":           sends(ok, "data: ping\n\n"+thought+rest+done),
		"[DONE] with no reason":    sends(ok, thought+content(goBack)+done),
		"eos_token":                sends(ok, thought+content(goBack)+ending("eos_token")),
		"an empty message":         sends(ok, addEmptyMessage(thought+rest)),
		"messages for deltas":      sends(ok, moveToMessage(thought+streamed(goBack))),
		"plain JSON":               sends(ok, whole),
		"indented JSON":            sends(ok, strings.NewReplacer("{", "{\n ", "}", "\n}\n").Replace(whole)),
		"left open after [DONE]":   stalls(thought + rest + done),
		"left open after the end":  stalls(thought + rest),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e, p, heard := serve(t, a), small(t), ""
			p.OnReasoning = func(s string) { heard += s }
			got, err := e.client(t, Config{}).Next(t.Context(), p)
			if err != nil || got.Action != (actions.Back{}) || got.Reasoning != "Hm." || heard != "Hm." || got.Usage.Calls != 1 {
				t.Errorf("got %+v, %v, and heard %q", got, err, heard)
			}
		})
	}
}

func TestPassingFaultsAreRetriedAndNeverActedOn(t *testing.T) {
	const (
		tokenLimit    = `{"error":{"code":"insufficient_quota","message":"See error-code#token-limit"}}`
		errorSecond   = `data: {"id":"1","error":"boom","choices":[{"finish_reason":"stop"}]}` + "\n\n"
		errorInChoice = `data: {"choices":[{"error":{"code":502},"finish_reason":"stop"}]}` + "\n\n"
	)
	home := content(`do(action="Home")`)
	for name, a := range map[string]answer{
		"408":                    sends(408, ""),
		"rate limit":             sends(429, `{"error":{"code":"1302","message":"并发过高"}}`),
		"still loading":          sends(503, `{"error":{"message":"Loading model"}}`),
		"server busy":            sends(503, `{"error":"server busy, please try again"}`),
		"no end at all":          sends(ok, home),
		"nothing but [DONE]":     sends(ok, done),
		"DashScope's rate limit": sends(429, tokenLimit),
		"an empty last chunk":    sends(ok, home+event(`{"content":""}`)),
		"cut inside an event":    sends(ok, home+`data: {"choices":[{"del`),
		"network_error":          sends(ok, home+ending("network_error")+done),
		"an error event":         sends(ok, home+`data: {"error":{"message":"boom"}}`+"\n\n"+ending("stop")+done),
		"an error as second key": sends(ok, home+errorSecond+done),
		"an error in a choice":   sends(ok, home+errorInChoice+done),
		"an error field":         sends(ok, home+"error: {\"message\":\"boom\"}\n\n"+ending("stop")+done),
		"a reset": func(w http.ResponseWriter, _ received) {
			fmt.Fprint(w, home)
			w.(http.Flusher).Flush()
			panic(http.ErrAbortHandler)
		},
	} {
		got, err := serve(t, a, says(goBack)).client(t, Config{}).Next(t.Context(), small(t))
		if err != nil || got.Action != (actions.Back{}) || got.Usage.Calls != 2 {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestLastingFaultsAreExplained(t *testing.T) {
	for _, tt := range []struct {
		status int
		body   string
		is     error
		says   string
		calls  int
	}{
		{401, `{"error":{"message":"Incorrect API key: sk-test\/key-0123456789"}}`, ErrKey, "--apikey", 1},
		{404, "{\"object\":\"error\",\"message\":\"The model `x` does not exist.\"}", ErrUnknownModel, "does not exist", 1},
		{400, `{"error":{"code":"1211","message":"\u6a21\u578b"}}`, ErrUnknownModel, "模型", 1},
		{429, `{"error":{"code":"1113","message":"请充值"}}`, ErrBilling, "请充值", 1},
		{429, `{"error":{"code":"insufficient_quota"}}`, ErrBilling, "top the account up", 1},
		{429, `{"errors":{"message":"You have exceeded today's quota"}}`, ErrBilling, "today's quota", 1},
		{402, `{"error":{"message":"No credit"}}`, ErrBilling, "No credit", 1},
		{ok, ": hello\n\ndata: {\"error\":{\"code\":402,\"message\":\"No credit\"}}\n\n", ErrBilling, "No credit", 1},
		{ok, `{"error":{"code":"1301","message":"unsafe"}}`, nil, "content filter", 1},
		{400, `{"error":{"code":"data_inspection_failed"}}`, nil, "content filter", 1},
		{403, `{"error":{"message":"Input was flagged"}}`, nil, "content filter", 1},
		{500, `{"error":{"message":"image input is not supported - provide the mmproj"}}`, nil, "vision model", 1},
		{404, `{"detail":"Not Found"}`, nil, "--base-url", 1},
		{ok, `<html><style>a{}</style>Sign in to Wi-Fi</html>`, nil, "Sign in to Wi-Fi", 1},
		{400, `nonsense`, nil, "nonsense", 1},
		{502, `<h1>Bad Gateway</h1>`, nil, "Bad Gateway", 1 + maxRetries},
		{ok, `data: {"object":"error","message":"engine dead"}`, nil, "engine dead", 1 + maxRetries},
	} {
		e := serve(t, sends(tt.status, tt.body))
		_, err := e.client(t, Config{}).Next(t.Context(), small(t))
		wrongKind := tt.is != nil && !errors.Is(err, tt.is)
		if err == nil || wrongKind || errors.Is(err, phone.ErrBadReply) || len(e.requests()) != tt.calls {
			t.Errorf("%s: got %v after %d calls; want %v after %d", tt.body, err, len(e.requests()), tt.is, tt.calls)
			continue
		}
		chinese := say.Error(prompts.Chinese, err)
		if !strings.Contains(chinese, "：请") || strings.Contains(chinese, "0123456789") {
			t.Errorf("%q lacks its cure in Chinese, or shows the key", chinese)
		}
		for _, want := range []string{tt.says, e.URL, fmt.Sprint("HTTP ", tt.status)} {
			if !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "0123456789") {
				t.Errorf("%q lacks %q, or shows the key", err, want)
			}
		}
	}
}

func TestBadReplies(t *testing.T) {
	endless := func(delta string) answer {
		return func(w http.ResponseWriter, r received) {
			for i := 0; r.http.Context().Err() == nil; i++ {
				fmt.Fprint(w, strings.ReplaceAll(delta, "#", fmt.Sprint(i)))
			}
		}
	}
	for why, a := range map[string]answer{
		"no call":            says("Let me see."),
		"outside the screen": says(`do(action="Tap", element=[540,1860])`),
		"empty":              sends(ok, ending("stop")),
		"reasoning field":    sends(ok, event(`{"reasoning":"do(action=\"Back\")"}`)+ending("stop")),
		"was cut off":        sends(ok, content(goBack)+ending("length")),
		"repeated itself":    endless(content("我再点一下空白处。\n")),
		"without end":        endless(event(`{"reasoning":"Wait, let me look again. "}`)),
		"too long":           endless(content(strings.Repeat("# ", 200))),
	} {
		got, err := serve(t, a).client(t, Config{}).Next(t.Context(), small(t))
		explained := errors.Is(err, phone.ErrBadReply) && strings.Contains(err.Error(), why)
		empty, wantEmpty := got.Text+got.Reasoning == "", why == "empty"
		if !explained || got.Action != nil || empty != wantEmpty || got.Usage.Calls != 1 {
			t.Errorf("%s: got %v, %v after %d calls", why, got.Action, err, got.Usage.Calls)
		}
	}
}

func TestRetryAfter(t *testing.T) {
	inAnHour := time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)
	for _, header := range [][]string{
		{"Retry-After", "3600"}, {"Retry-After-Ms", "3600000"}, {"Retry-After", inAnHour},
	} {
		got, err := serve(t, sends(429, "", header...)).client(t, Config{}).Next(t.Context(), small(t))
		if err == nil || !strings.Contains(err.Error(), "try again in") || got.Usage.Calls != 1 {
			t.Errorf("%v: got %v after %d calls", header, err, got.Usage.Calls)
		}
	}
	busy := &failure{fault: throttled, retryAfter: 30 * time.Second}
	if pause, again := new(retrier).next(busy, firstBackoff, true); pause != 30*time.Second || !again {
		t.Errorf("asked to wait 30 s, it waits %v, %v", pause, again)
	}
}

func TestSilence(t *testing.T) {
	c := serve(t, stalls(content("Hm"))).client(t, Config{IdleTimeout: 20 * time.Millisecond})
	_, err := c.Next(t.Context(), small(t))
	if err == nil || !strings.Contains(err.Error(), "no complete reply") {
		t.Errorf("got %v", err)
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p := small(t)
	p.OnReasoning = func(string) { cancel() }
	got, err := serve(t, stalls(content("Hm. "+goBack)+ending("stop"))).client(t, Config{}).Next(ctx, p)
	if !errors.Is(err, context.Canceled) || got.Action != nil {
		t.Errorf("in a stream: got %v, %v", got.Action, err)
	}

	ctx, cancel = context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	busy := serve(t, sends(429, "", "Retry-After", "50"))
	if _, err := busy.client(t, Config{}).Next(ctx, small(t)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("in a pause: got %v", err)
	}
}

func TestUnreachable(t *testing.T) {
	e := serve(t, says(goBack))
	c := e.client(t, Config{})
	e.Close()
	got, err := c.Next(t.Context(), small(t))
	if !errors.Is(err, ErrUnreachable) || !strings.Contains(err.Error(), e.URL) || got.Usage.Calls != 1 {
		t.Errorf("got %v after %d calls", err, got.Usage.Calls)
	}
	if _, err := c.Models(t.Context()); !errors.Is(err, ErrUnreachable) {
		t.Errorf("Models: got %v", err)
	}
}

func TestRedirectIsNotFollowed(t *testing.T) {
	elsewhere := serve(t, says(goBack))
	_, err := serve(t, sends(307, "", "Location", elsewhere.URL)).client(t, Config{}).Next(t.Context(), small(t))
	if err == nil || !strings.Contains(err.Error(), "moved to "+elsewhere.URL) || len(elsewhere.requests()) > 0 {
		t.Errorf("got %v", err)
	}
}

func TestProxy(t *testing.T) {
	proxy, direct := serve(t, says(goBack)), serve(t, says(goBack))
	t.Setenv("HTTP_PROXY", proxy.URL)
	t.Setenv("NO_PROXY", "other.invalid")
	remote := direct.client(t, Config{BaseURL: "http://model.invalid/v1"})
	if remote.server.proxy == "" {
		t.Fatal("HTTP_PROXY is not used")
	}
	for _, c := range []*Client{remote, direct.client(t, Config{})} {
		if _, err := c.Next(t.Context(), small(t)); err != nil {
			t.Fatal(err)
		}
	}
	if len(proxy.requests()) != 1 || proxy.last().http.Host != "model.invalid" || len(direct.requests()) != 1 {
		t.Errorf("the proxy got %d requests and loopback %d; want one each", len(proxy.requests()), len(direct.requests()))
	}
}

func TestBaseURL(t *testing.T) {
	e := serve(t, says(goBack))
	for given, want := range map[string]string{
		"": "/v1/chat/completions", "/openai/": "/openai/chat/completions", "/v4/chat/completions": "/v4/chat/completions",
		"/v1?api-version=2": "/v1/chat/completions?api-version=2",
	} {
		_, err := e.client(t, Config{BaseURL: e.URL + given}).Next(t.Context(), small(t))
		got := e.last().http
		if err != nil || got.RequestURI != want || got.Header.Get("Authorization") != "Bearer "+testKey {
			t.Errorf("%q went to %q, %v; want %q with the key", given, got.RequestURI, err, want)
		}
	}
}

func TestModels(t *testing.T) {
	c := serve(t, sends(ok, `{"data":[{"id":"a"},{"id":"b"}]}`), sends(401, "no"), sends(ok, "<html>")).client(t, Config{})
	if names, err := c.Models(t.Context()); err != nil || !slices.Equal(names, []string{"a", "b"}) {
		t.Errorf("got %v, %v", names, err)
	}
	if _, err := c.Models(t.Context()); !errors.Is(err, ErrKey) {
		t.Errorf("got %v, want ErrKey", err)
	}
	if _, err := c.Models(t.Context()); err == nil || !strings.Contains(err.Error(), "--base-url") {
		t.Errorf("got %v for a web page", err)
	}
}

func TestSharedClientReusesConnections(t *testing.T) {
	const runs, steps = 4, 10
	usage := `data: {"choices":[],"usage":{"prompt_tokens":70,"completion_tokens":5}}` + "\n\n"
	e := serve(t, sends(ok, content(goBack)+ending("stop")+usage+done))
	c, p := e.client(t, Config{}), small(t)
	var wg sync.WaitGroup
	for range runs {
		wg.Go(func() {
			for range steps {
				want := phone.Usage{Calls: 1, InputTokens: 70, OutputTokens: 5, ImageBytes: len(p.Image.Data)}
				if got, err := c.Next(t.Context(), p); err != nil || got.Usage != want {
					t.Errorf("got %+v, %v; want %+v", got.Usage, err, want)
				}
			}
		})
	}
	wg.Wait()
	from := map[string]bool{}
	for _, r := range e.requests() {
		from[r.http.RemoteAddr] = true
	}
	if len(from) > runs*steps/2 {
		t.Errorf("%d requests took %d connections", runs*steps, len(from))
	}
}
