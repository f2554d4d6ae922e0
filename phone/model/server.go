package model

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/sashabaranov/go-openai"
	"golang.org/x/net/http/httpguts"
	"golang.org/x/net/http/httpproxy"

	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	dialTimeout   = 4 * time.Second
	listTimeout   = 10 * time.Second
	maxErrorBody  = 64 << 10
	maxListBody   = 16 << 20
	ollamaPort    = "11434"
	idleConnLimit = 64 // Enough for a farm of phones on one server.
)

// server is an endpoint and the way to it.
type server struct {
	base    *url.URL
	address string // The base without credentials or a query, to show.
	proxy   string // The proxy's host, if one is used.
	model   string
	key     string
	headers http.Header
	idle    time.Duration
	http    *http.Client
}

func newServer(cfg Config) (*server, error) {
	base, err := parseBaseURL(cmp.Or(strings.TrimSpace(cfg.BaseURL), DefaultBaseURL))
	if err != nil {
		return nil, err
	}
	s := &server{
		base: base, address: base.Scheme + "://" + base.Host + base.EscapedPath(),
		model: cfg.Name, key: strings.TrimSpace(cfg.APIKey), idle: cmp.Or(cfg.IdleTimeout, DefaultIdleTimeout),
	}
	if !httpguts.ValidHeaderFieldValue(s.key) {
		return nil, say.Errorf("the API key holds a line break or a control character: copy it again")
	}
	s.headers, err = cfg.Overrides.headers()
	if err != nil {
		return nil, err
	}
	if s.idle < 0 {
		return nil, say.Errorf("the idle time-out %v is negative: leave it out, or give a length of time", s.idle)
	}
	proxy, err := proxyFor(base)
	if err != nil {
		return nil, say.Errorf("a proxy variable is not a URL: mend or unset HTTPS_PROXY, HTTP_PROXY and ALL_PROXY")
	}
	if proxy != nil {
		s.proxy = proxy.Host
	}
	s.http = &http.Client{
		Transport: &http.Transport{
			Proxy:               http.ProxyURL(proxy),
			DialContext:         (&net.Dialer{Timeout: dialTimeout}).DialContext,
			TLSHandshakeTimeout: 2 * dialTimeout,
			ForceAttemptHTTP2:   true,
			MaxIdleConnsPerHost: idleConnLimit,
			IdleConnTimeout:     90 * time.Second,
		},
		// Screens and the key go to the address that was given and to no other.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return s, nil
}

func parseBaseURL(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || (u.Scheme != "http" && u.Scheme != "https") {
		// It is not repeated, since it may be the key in the wrong place.
		return nil, say.Errorf("the base URL is not an http:// or https:// address: write it like %s", DefaultBaseURL)
	}
	path := strings.TrimRight(u.Path, "/")
	u.Path, u.RawPath = strings.TrimSuffix(cmp.Or(path, "/v1"), "/chat/completions"), ""
	return u, nil
}

func proxyFor(base *url.URL) (*url.URL, error) {
	host := strings.ToLower(base.Hostname())
	if ip := net.ParseIP(host); ip.IsLoopback() || ip.IsUnspecified() || strings.HasSuffix("."+host, ".localhost") {
		return nil, nil
	}
	cfg := httpproxy.FromEnvironment()
	all := cmp.Or(os.Getenv("ALL_PROXY"), os.Getenv("all_proxy"))
	cfg.HTTPProxy, cfg.HTTPSProxy = cmp.Or(cfg.HTTPProxy, all), cmp.Or(cfg.HTTPSProxy, all)
	return cfg.ProxyFunc()(base)
}

// doer is the library's HTTP client for one call.
type doer func(*http.Request) (*http.Response, error)

func (d doer) Do(req *http.Request) (*http.Response, error) { return d(req) }

// api returns the library's client, which sends through do.
func (s *server) api(do doer) *openai.Client {
	cfg := openai.DefaultConfig(s.key)
	cfg.BaseURL, cfg.HTTPClient = s.address, do
	return openai.NewClientWithConfig(cfg)
}

// send returns a response of status 2xx or a *failure. The library's errors
// would lose the headers and parts of the body.
func (s *server) send(req *http.Request) (*http.Response, error) {
	req.URL.RawQuery = s.base.RawQuery
	if s.base.User != nil {
		password, _ := s.base.User.Password()
		req.SetBasicAuth(s.base.User.Username(), password)
	}
	req.Header.Set("User-Agent", "phoneagent")
	maps.Copy(req.Header, s.headers)
	resp, err := s.http.Do(req)
	if err != nil {
		return nil, connectionFailure(err)
	}
	if resp.StatusCode/100 == 2 {
		return resp, nil
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(resp.Body, maxErrorBody)) // The status is reason enough.
	if to, err := resp.Location(); err == nil {
		body = []byte("moved to " + to.Scheme + "://" + to.Host + to.Path)
	}
	f := serverFailure(resp.StatusCode, body)
	f.retryAfter = cmp.Or(retryAfter(resp.Header), f.retryAfter)
	return nil, f
}

func (s *server) models(ctx context.Context) ([]string, error) {
	limited, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	list, err := s.api(func(req *http.Request) (*http.Response, error) {
		resp, err := s.send(req)
		if err == nil {
			resp.Body = http.MaxBytesReader(nil, resp.Body, maxListBody)
		}
		return resp, err
	}).ListModels(limited)
	if err != nil {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if _, known := errors.AsType[*failure](err); !known {
			err = failed(wrongAddress, "its list of models is unreadable: %v", err)
		}
		return nil, err
	}
	names := make([]string, len(list.Models))
	for i, m := range list.Models {
		names[i] = m.ID
	}
	return names, nil
}

// stream makes one call and adds what arrives to into. Its error is a *failure,
// or wraps [phone.ErrBadReply], or is that of ctx.
func (s *server) stream(ctx context.Context, r request, into *collector) error {
	limited, cancel := context.WithTimeout(ctx, 5*s.idle)
	defer cancel()
	watch := newWatchdog(s.idle, cancel)
	defer watch.stop()

	stream, err := s.api(func(req *http.Request) (*http.Response, error) {
		encoded, err := io.ReadAll(req.Body)
		if err != nil {
			return nil, err
		}
		body := r.finish(s.model, encoded)
		req.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
		req.Body, req.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		resp, err := s.send(req)
		if err == nil {
			resp.Body = newEvents(resp.Body, watch)
		}
		return resp, err
	}).CreateChatCompletionStream(limited, openai.ChatCompletionRequest{Messages: r.messages, Tools: r.tools})
	if err == nil {
		defer stream.Close()
		err = into.read(stream, watch)
	}
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil && limited.Err() != nil:
		waited := watch.age().Round(time.Second)
		return failed(silent, "no complete reply after %v", waited)
	}
	return err
}
