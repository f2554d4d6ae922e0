package model

import (
	"errors"
	"image"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// listed returns a prompt for a screen of 1000 by 2000 pixels with three elements.
func listed(t *testing.T) phone.Prompt {
	p := promptOf(t, image.Pt(1000, 2000), 0)
	p.Observation.Screen = uitree.Screen{Size: image.Pt(1000, 2000), Package: "com.example.shop"}
	p.Listed = []uitree.Element{
		{Role: uitree.RoleField, Label: "Search", Bounds: image.Rect(0, 100, 1000, 300)},
		{Role: uitree.RoleList, Bounds: image.Rect(0, 500, 1000, 1500)},
		{Role: uitree.RoleButton, Label: "More", Bounds: image.Rect(0, 1600, 400, 1800)},
	}
	return p
}

func TestElementsAreTargets(t *testing.T) {
	for _, tt := range []struct {
		dialect      Dialect
		reply        string
		action, then actions.Action // A nil action means that the reply is refused.
	}{
		{Tools, called("tap", `{"element":3}`), actions.Tap{At: at(200, 850)}, nil},
		{AutoGLM, `do(action="Tap", element=3)`, actions.Tap{At: at(200, 850)}, nil},
		{Qwen, mobile(`"action":"long_press","index":3`), actions.LongPress{At: at(200, 850)}, nil},
		{
			Tools, called("type", `{"element":1,"text":"tea","message":"m"}`),
			actions.Tap{At: at(500, 100)}, actions.Type{Text: "tea", Message: "m"},
		},
		{
			Tools, called("scroll", `{"element":2,"direction":"down"}`),
			actions.Swipe{From: at(500, 650), To: at(500, 350)}, nil,
		},
		{Tools, called("scroll", `{"element":3}`), actions.Swipe{From: at(200, 850), To: at(200, 500)}, nil},
		{Tools, called("tap", `{"element":4}`), nil, nil},
		{Tools, called("tap", `{"element":3,"x":1,"y":2}`), nil, nil},
		// Typing begins with a tap, which must not land on a button.
		{Tools, called("type", `{"element":3,"text":"tea"}`), nil, nil},
	} {
		got, err := serve(t, says(tt.reply)).client(t, Config{Dialect: tt.dialect}).Next(t.Context(), listed(t))
		if got.Action != tt.action || got.Then != tt.then {
			t.Errorf("%s: got %v then %v, %v; want %v then %v", tt.reply, got.Action, got.Then, err, tt.action, tt.then)
		}
	}
}

func TestEverythingIsInTheSpaceThatTheModelPointsIn(t *testing.T) {
	for _, tt := range []struct {
		name, centre string
		size         image.Point
		says         []string
	}{
		{"us.anthropic.claude-x", `{"x":379,"y":758}`, image.Pt(758, 1516),
			[]string{"pixels of the image", "(758, 1516)", `"More" [152,1289]`, "tap(x=379, y=152)"}},
		{"gemini-x", `{"x":500,"y":500}`, image.Pt(1000, 2000),
			[]string{"never pixels", `"More" [200,850]`, "tap(x=500, y=100)"}},
	} {
		p := listed(t)
		p.Lang = "en"
		p.History = []phone.Turn{{Action: actions.Value{Action: actions.Tap{At: at(500, 100)}}}}
		e := serve(t, says(called("tap", tt.centre)))
		got, err := e.client(t, Config{Name: tt.name}).Next(t.Context(), p)
		if got.Action != (actions.Tap{At: at(500, 500)}) || e.last().sizes()[0] != tt.size {
			t.Errorf("%s: got %v, %v on an image of %v", tt.name, got.Action, err, e.last().sizes())
		}
		for _, want := range tt.says {
			if !strings.Contains(e.last().text(), want) {
				t.Errorf("%s: the request lacks %q:\n%s", tt.name, want, e.last().text())
			}
		}
	}
}

func TestWhatTheModelIsTaught(t *testing.T) {
	cfg := Config{Dialect: Tools, Instructions: "Prefer pickup.", AppNotes: fstest.MapFS{
		"com.example.shop.md": {Data: []byte("\ufeffOrders are under Me.")},
		"com.example.bank.md": {Data: []byte("Not this one.")},
	}}
	p := listed(t)
	p.Plan, p.Apps = "[ ] Find it", func() []string { return []string{"Clock", "Shop"} }
	e := serve(t, says(called("back", `{"plan":"[x] Find it"}`)))
	got, err := e.client(t, cfg).Next(t.Context(), p)
	if err != nil || got.Plan != "[x] Find it" {
		t.Errorf("got the plan %q, %v", got.Plan, err)
	}
	all := e.last().text()
	wanted := []string{"{{secret:NAME}}", "Prefer pickup.", "\nOrders are under Me.", "[ ] Find it", "Clock, Shop"}
	for _, want := range wanted {
		if !strings.Contains(all, want) {
			t.Errorf("the request lacks %q", want)
		}
	}
	if strings.Contains(all, "Not this one.") || strings.Contains(sent(t, Config{}, p).text(), "Clock, Shop") {
		t.Error("another app's notes were sent, or AutoGLM got a list that it was not trained on")
	}
}

func TestOverrides(t *testing.T) {
	overrides := &Overrides{
		Temperature: new(0.7), MaxTokens: 9000, Headers: http.Header{"x-team-key": {"team-secret"}},
		ExtraBody: []byte(`{"top_p": null, "thinking": {"type":"disabled"}}`),
	}
	r := sent(t, Config{Overrides: overrides}, small(t))
	for name, want := range map[string]string{
		"temperature": "0.7", "max_tokens": "9000", "top_p": "", "thinking": `{"type":"disabled"}`,
	} {
		if got := string(r.members[name]); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
	if got := r.http.Header.Get("X-Team-Key"); got != "team-secret" {
		t.Errorf("the header is %q", got)
	}

	e := serve(t, sends(400, `{"error":"temperature is not allowed for team-secret"}`))
	_, err := e.client(t, Config{Overrides: overrides}).Next(t.Context(), small(t))
	if err == nil || strings.Contains(err.Error(), "team-secret") || len(e.requests()) != 1 {
		t.Errorf("a rejected override gave %v after %d calls", err, len(e.requests()))
	}

	for why, bad := range map[string]Overrides{
		"0 to 2": {Temperature: new(3.0)}, "context_tokens": {MaxTokens: 20000}, "JSON object": {ExtraBody: []byte("[]")},
		`"messages"`: {ExtraBody: []byte(`{"messages":[]}`)}, "one word": {Headers: http.Header{"a b": {"c"}}},
	} {
		if _, err := New(Config{Overrides: &bad}); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("got %v, want an error with %q", err, why)
		}
	}
}

func TestVerify(t *testing.T) {
	req := phone.VerifyRequest{Task: "Turn on Wi-Fi", Done: []string{"opened the shop"}, Image: small(t).Image}
	for reply, want := range map[string]phone.Verification{
		"COMPLETE: the switch is on":                                 {Complete: true, Reason: "the switch is on"},
		"<think>\nComplete?\n</think>**INCOMPLETE**: this is a shop": {Reason: "this is a shop"},
		"未完成：还在商店里":                                                  {Reason: "还在商店里"},
		`finish(message="INCOMPLETE: no")`:                           {Reason: "no"},
		`finish(message="It is on.")`:                                {Complete: true, Reason: "It is on."},
		"This is a shop.\n" + goBack:                                 {Reason: "This is a shop."},
	} {
		e := serve(t, says(reply))
		got, err := e.client(t, Config{}).Verify(t.Context(), req)
		got.Usage = phone.Usage{}
		if err != nil || got != want {
			t.Errorf("%q: got %+v, %v; want %+v", reply, got, err, want)
		}
		if r := e.last(); len(r.Messages) != 2 || len(r.sizes()) != 1 || !strings.Contains(r.text(), "opened the shop") {
			t.Errorf("the request was %s", r.text())
		}
	}
	_, err := serve(t, says("Complete the form first.")).client(t, Config{}).Verify(t.Context(), req)
	if !errors.Is(err, phone.ErrBadReply) {
		t.Errorf("an unclear answer gave %v", err)
	}
}

func TestThrottlingIsWaitedOut(t *testing.T) {
	const body = `{"error":{"message":"You exceeded your quota","details":[{"retryDelay": "37s"}]}}`
	gemini := serverFailure(429, []byte(body))
	if gemini.fault != throttled || gemini.retryAfter != 37*time.Second {
		t.Errorf("got %+v, want a pause of 37 s", *gemini)
	}
	var (
		r     retrier
		total time.Duration
	)
	for {
		pause, again := r.next(&failure{fault: throttled}, firstBackoff, true)
		if !again {
			break
		}
		total += pause
	}
	if total < 2*time.Minute {
		t.Errorf("it gave up after %v", total)
	}
}
