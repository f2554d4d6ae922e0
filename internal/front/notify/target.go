package notify

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
)

const (
	attempts       = 3
	requestTimeout = 10 * time.Second
	maxReply       = 64 << 10
	minKey         = 6 // A shorter part of a URL, such as "send", is no key.
)

var errNoTurn = say.Errorf("a message was dropped to keep within the service's rate limit")

// target is one configured notifier.
type target struct {
	service
	name        say.Text
	url         url.URL
	secret      string
	screenshots bool
	results     bool
	limiter     *rate.Limiter
	client      *http.Client
}

func newTarget(s config.Notifier, getenv func(string) string) (*target, error) {
	svc, err := serviceNamed(s.Kind)
	if err != nil {
		return nil, err
	}
	address, err1 := setting("url", s.URL, s.URLEnv, getenv)
	secret, err2 := setting("secret", s.Secret, s.SecretEnv, getenv)
	if err := cmp.Or(err1, err2); err != nil {
		return nil, err
	}
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Hostname() == "" || (u.Scheme != "https" && u.Scheme != "http"):
		return nil, say.Errorf("url must be the webhook's whole address, beginning with https://")
	case u.Scheme == "http" && u.Hostname() != "localhost" && !net.ParseIP(u.Hostname()).IsLoopback():
		return nil, say.Errorf("url must begin with https://, since the link in a message can approve a payment")
	case s.Screenshots && !svc.takesPictures:
		return nil, say.Errorf(
			"a %s webhook takes no pictures: remove screenshots, and see the screen through the link",
			s.Kind,
		)
	}
	if err := svc.checkSecret(secret); err != nil {
		return nil, err
	}
	return &target{
		service: svc, url: *u, secret: secret, screenshots: s.Screenshots, results: s.Results,
		limiter: rate.NewLimiter(rate.Every(svc.every), svc.burst),
		client: &http.Client{
			Timeout:       requestTimeout,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}, nil
}

// setting returns a value that is given either in the file or in a variable.
func setting(key, value, variable string, getenv func(string) string) (string, error) {
	switch {
	case variable == "":
	case value != "":
		return "", say.Errorf("give %s or %[1]s_env, not both", key)
	case strings.ContainsAny(variable, ":/$"):
		return "", say.Errorf("%s_env takes the bare name of a variable", key)
	default:
		value = getenv(variable)
		if value == "" {
			return "", say.Errorf("the variable that %s_env names is not set", key)
		}
	}
	return strings.TrimSpace(value), nil
}

// busyError is a failure that may pass.
type busyError struct {
	error
	wait time.Duration // What the service asked for, if it did.
}

func (e *busyError) Unwrap() error { return e.error }

// send delivers m. Until wanted ends it waits its turn, and tries again after a
// failure that may pass. A request that has begun lasts as long as ctx.
func (t *target) send(wanted, ctx context.Context, m message) error {
	m.id, m.time = "msg_"+rand.Text(), time.Now()
	var err error
	for attempt := 1; ; attempt++ {
		if t.limiter.Wait(wanted) != nil {
			return cmp.Or(err, errNoTurn)
		}
		err = t.post(ctx, m)
		busy, ok := errors.AsType[*busyError](err)
		if !ok || attempt == attempts {
			return err
		}
		select {
		case <-time.After(max(busy.wait, time.Duration(attempt)*time.Second)):
		case <-wanted.Done():
			return err
		}
	}
}

func (t *target) post(ctx context.Context, m message) error {
	p, err := t.encode(t, m)
	if err != nil {
		return err
	}
	u := t.url
	u.RawQuery = strings.Trim(u.RawQuery+"&"+p.query.Encode(), "&")
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, u.String(), bytes.NewReader(p.body))
	if err != nil {
		return say.Errorf("its url is not valid")
	}
	for name, value := range p.header {
		req.Header.Set(name, value)
	}
	req.Header.Set("Content-Type", "application/json; charset=utf-8")
	resp, err := t.client.Do(req)
	if err != nil {
		// The outer error quotes the URL.
		cause := cmp.Or(errors.Unwrap(err), err)
		return &busyError{error: say.Errorf("it cannot be reached: %s", redacted{t, cause})}
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(resp.Body, maxReply)) // What is missing fails the check.

	busy, problem := t.check(t, body)
	if resp.StatusCode/100 != 2 {
		problem = say.Errorf("status %d %s", resp.StatusCode, t.redact(string(body)))
		busy = busy || resp.StatusCode == http.StatusTooManyRequests || resp.StatusCode >= 500
	}
	if problem == nil {
		return nil
	}
	err = say.Errorf("it refused the message: %w", problem)
	if !busy {
		return err
	}
	seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After"))
	return &busyError{err, time.Duration(seconds) * time.Second}
}

// redacted is an error's text, made fit to show in any language.
type redacted struct {
	target *target
	err    error
}

func (r redacted) In(l prompts.Lang) string { return r.target.redact(say.Error(l, r.err)) }
func (r redacted) String() string           { return r.In(prompts.English) }

// redact makes what a server said fit to show. Some repeat the request, and the
// key to a webhook is a part of its URL.
func (t *target) redact(content string) string {
	parts := strings.FieldsFunc(
		strings.Join([]string{t.url.Path, t.url.EscapedPath(), t.url.RawQuery, t.url.User.String()}, "/"),
		func(r rune) bool { return strings.ContainsRune("/&=:", r) },
	)
	if t.secret != "" {
		content = strings.ReplaceAll(content, t.secret, "…")
	}
	for _, part := range parts {
		if len(part) >= minKey {
			content = strings.ReplaceAll(content, part, "…")
		}
	}
	content, _, _ = strings.Cut(content, "sign=")
	return text.Clip(text.Line(content), 200)
}
