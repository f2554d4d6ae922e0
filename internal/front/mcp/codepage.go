package mcp

import (
	"context"
	"crypto/rand"
	_ "embed"
	"html/template"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

//go:embed codepage.html
var codePageHTML string

// codePage is a page on loopback at which a person gives the code or password
// for one takeover, so that it never passes through the client.
//
// The client learns its address. So the page shows nothing that the client was
// not told, and can do no more than a form in the client could.
type codePage struct {
	url      string
	question phone.Question
	template *template.Template
	server   *http.Server

	once   sync.Once
	answer chan phone.Answer
}

func openCodePage(ctx context.Context, q phone.Question) (*codePage, error) {
	translate := func(p say.Phrase) string { return p.In(q.Lang) }
	page, err := template.New("").Funcs(template.FuncMap{"t": translate}).Parse(codePageHTML)
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := listener.Addr().String()
	p := &codePage{
		url: "http://" + address + "/" + rand.Text(), question: q, template: page, answer: make(chan phone.Answer, 1),
	}

	// A pattern with a host turns away a name that merely resolves to loopback.
	route := strings.Replace(p.url, "http://"+address, "127.0.0.1", 1)
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+route, func(w http.ResponseWriter, _ *http.Request) { p.show(w, pageAsks) })
	mux.HandleFunc("POST "+route, p.take)
	const maxBody = 16 << 10
	p.server = &http.Server{
		Handler:           http.NewCrossOriginProtection().Handler(http.MaxBytesHandler(mux, maxBody)),
		ReadHeaderTimeout: 10 * time.Second,
	}
	go func() { _ = p.server.Serve(listener) }() // It fails when the page is closed.
	return p, nil
}

// close lets the browser have the last page first. The question is settled by
// then, so there is nobody to tell of a failure.
func (p *codePage) close() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = p.server.Shutdown(ctx)
	_ = p.server.Close()
}

func (p *codePage) take(w http.ResponseWriter, r *http.Request) {
	value := r.PostFormValue("value")
	var answer phone.Answer
	switch {
	case r.PostFormValue("choice") == "stop":
		answer.Choice = gate.Stop
	case r.PostFormValue("choice") == "entered":
	case strings.TrimSpace(value) == "":
		p.show(w, pageAsksAgain)
		return
	case wantsPassword(p.question):
		answer.Secrets = map[string]string{"password": value}
	default:
		// As a plain value it would reach the client after all, in the tool's result.
		answer.Secrets = map[string]string{"code": strings.TrimSpace(value)}
	}
	p.show(w, pageThanks)
	p.once.Do(func() { p.answer <- answer })
}

// pageState is what the page says.
type pageState string

const (
	pageAsks      pageState = "asks"
	pageAsksAgain pageState = "asks again"
	pageThanks    pageState = "thanks"
)

func (p *codePage) show(w http.ResponseWriter, state pageState) {
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
	header.Set("Cache-Control", "no-store")
	view := struct {
		phone.Question
		State    pageState
		Password bool
	}{p.question, state, wantsPassword(p.question)}
	_ = p.template.Execute(w, view) // It fails only if the browser has left.
}
