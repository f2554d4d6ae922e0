package console

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
)

// requests has one request for each route, with id in its path.
func requests(c *Console, id string) map[string]access {
	fill := strings.NewReplacer("{$}", "", "{file}", "main.js", "{id}", id, "{step}", "1")
	all := map[string]access{"GET /nowhere": ownerOnly, "DELETE /api/v1/state": ownerOnly}
	for _, rt := range c.routes() {
		all[fill.Replace(rt.pattern)] = rt.access
	}
	return all
}

func TestEveryRouteIsGuarded(t *testing.T) {
	c, other := start(t, Options{}), start(t, Options{})
	q := confirmation()
	me := owner(t, c)
	for request := range requests(c, q.ID) {
		for _, token := range []string{"", me.token[1:], owner(t, other).token, follow(t, other, other.Link(q)).token} {
			w := client{t, c, token}.want(401, request, "{}")
			h := w.Header()
			if h.Get("Content-Security-Policy") != contentPolicy || h.Get("Referrer-Policy") != "no-referrer" {
				t.Errorf("%s: headers %v", request, w.Header())
			}
		}
		me.want(403, request, "{}", "Host", "rebound.example")
		me.want(403, request, "{}", "Host", "127.0.0.1.example")
		for _, origin := range []string{"https://other.example", "null", "http://127.0.0.1:1"} {
			me.want(403, request, "{}", "Origin", origin)
		}
	}
	me.want(200, "GET /api/v1/state", "", "Host", "localhost:9", "Origin", "http://localhost:9") // Through a tunnel.
	me.want(404, "GET /nowhere", "")
	me.want(404, "GET /assets/..%2Findex.html", "")
}

func TestALinkOpensOnlyItsQuestion(t *testing.T) {
	c := start(t, Options{})
	mine, theirs := confirmation(), confirmation()
	link := follow(t, c, c.Link(mine)) // Made before the question is put.
	answer := ask(t.Context(), t, c, mine)
	ask(t.Context(), t, c, theirs)

	for request, a := range requests(c, theirs.ID) {
		if a != staticFile {
			link.want(403, request, `{"choice":"yes"}`)
		}
	}
	link.want(403, "POST /api/v1/questions/"+mine.ID+"/input", "{}")
	client{t, c, strings.Replace(link.token, mine.ID, theirs.ID, 1)}.want(401, answerPath(theirs), `{"choice":"yes"}`)
	link.want(400, answerPath(mine), `{"choice":"always"}`)
	link.want(200, answerPath(mine), `{"choice":"yes","by":" Li\nNa "}`)
	if a := <-answer; a.Choice != "yes" || a.Channel != "link" || a.By != "Li Na (192.0.2.1)" {
		t.Errorf("answer = %+v", a)
	}
}

func TestTheCookieOpensOnlyFiles(t *testing.T) {
	c := start(t, Options{})
	nobody := client{t: t, c: c}
	cookie := nobody.want(200, "GET /?token="+owner(t, c).token, "").Result().Cookies()[0]
	if !cookie.HttpOnly || strings.Contains(cookie.Value, owner(t, c).token) {
		t.Errorf("cookie = %v", cookie)
	}
	for request, a := range requests(c, "x") {
		status := 401
		if a == staticFile {
			status = 200
		}
		nobody.want(status, request, "", "Cookie", cookie.Name+"="+cookie.Value)
	}
	client{t, c, cookie.Value}.want(401, "GET /api/v1/state", "")
}

func TestNobodyCanUseUpAnothersAllowance(t *testing.T) {
	c := start(t, Options{})
	q, other := confirmation(), confirmation()
	ask(t.Context(), t, c, q)
	ask(t.Context(), t, c, other)
	me := owner(t, c)
	c.limits.reads.SetLimit(1) // A slow machine might never outrun the real rate.
	for _, flood := range []client{{t: t, c: c}, follow(t, c, c.Link(other)), me} {
		me.want(200, "GET /api/v1/state", "")
		for n := 0; flood.do("GET /api/v1/tasks/x", "").Code != http.StatusTooManyRequests; n++ {
			if n > 5000 {
				t.Fatalf("token %q was never limited", flood.token)
			}
		}
		me.want(200, "GET /", "")
		follow(t, c, c.Link(q)).want(200, "GET /api/v1/questions/"+q.ID, "")
	}
	me.want(200, answerPath(q), `{"choice":"no"}`)
}

func TestBadBodiesLeaveTheQuestionOpen(t *testing.T) {
	c := start(t, Options{})
	q := confirmation()
	ask(t.Context(), t, c, q)
	me := owner(t, c)
	for _, body := range []string{
		"", "null", "{}", "[]", "yes", `{"choice":"YES"}`, `{"choise":"yes"}`, `{"choice":true}`,
		`{"choice":"yes"}{"choice":"no"}`, `{"choice":"yes"`, `{"choice":"yes","values":{"a":"b"}}`,
	} {
		me.want(400, answerPath(q), body)
	}
	me.want(413, answerPath(q), `{"choice":"yes","note":"`+strings.Repeat("x", maxBody)+`"}`)
	if got := me.question(); got.ID != q.ID {
		t.Errorf("open question = %+v", got)
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		`{"choice":"yes"}`, `{"values":{"a":1}}`, `{"screen_id":"x","action":{"action":"Tap","element":[1,2]}}`, "null",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		request := func() *http.Request { return &http.Request{Body: io.NopCloser(strings.NewReader(body))} }
		if a, err := decode[answerRequest](httptest.NewRecorder(), request()); err == nil && !json.Valid([]byte(body)) {
			t.Errorf("took %+v from what is not JSON", a)
		}
		req, err := decodeAction(httptest.NewRecorder(), request())
		if err == nil && actions.Validate(req.Action.Action) != nil {
			t.Errorf("took the invalid action %v", req.Action)
		}
	})
}
