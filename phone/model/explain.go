package model

import (
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
)

// The failures that a caller may want to tell apart, with [errors.Is].
var (
	ErrUnreachable  = say.Errorf("cannot reach the model's server")
	ErrKey          = say.Errorf("the model's server refused the API key")
	ErrUnknownModel = say.Errorf("the server does not have that model")
	ErrBilling      = say.Errorf("the model's account has no balance or quota left")
)

// explainedError is a failure in words for a person: what failed, where, what the server said, and the cure.
type explainedError struct {
	server  *server
	failure *failure
	what    error
	cure    say.Text
}

func (s *server) explain(f *failure) error {
	cure, what := f.diagnose()
	return &explainedError{server: s, failure: f, what: what, cure: cure}
}

func (e *explainedError) Error() string { return e.In(prompts.English) }
func (e *explainedError) Unwrap() error { return e.what }

func (e *explainedError) In(l prompts.Lang) string {
	s := e.server
	where := s.address
	if s.proxy != "" {
		where = say.In(l, "%s through the proxy %s", where, s.proxy)
	}
	return say.In(l, "%w (%s at %s): %s: %s", e.what, s.mask(s.model), s.mask(where), e.said(l), e.cure)
}

// Quote returns only what the server said, and the proxy if there is one.
func (e *explainedError) Quote(l prompts.Lang) string {
	if s := e.server; s.proxy != "" {
		return say.In(l, "%s, through the proxy %s", e.said(l), s.mask(s.proxy))
	}
	return e.said(l)
}

func (e *explainedError) said(l prompts.Lang) string {
	const maxDetail = 600
	f := e.failure
	said := f.detail
	if f.cause != nil {
		said = say.Error(l, f.cause)
	}
	said = text.Clip(e.server.mask(said), maxDetail)
	if f.status != 0 {
		said = strings.TrimSpace(fmt.Sprintf("HTTP %d %s", f.status, said))
	}
	return said
}

func (f *failure) diagnose() (cure say.Text, what error) {
	switch f.fault {
	case unreachable:
		return say.Textf("start the server, or check --base-url and the network"), ErrUnreachable
	case untrusted:
		return say.Textf("check whether --base-url should begin with http or https, " +
			"and name a private certificate in SSL_CERT_FILE"), ErrUnreachable
	case badKey:
		return say.Textf("set --apikey or PHONE_AGENT_API_KEY to a key for this address"), ErrKey
	case unknownModel:
		return say.Textf("set --model to a name that this server has"), ErrUnknownModel
	case billing:
		return say.Textf("top the account up, or use another key"), ErrBilling
	case wrongAddress:
		return say.Textf("check --base-url, which often ends in /v1"), say.Errorf("no model API answers there")
	case filtered:
		return say.Textf("reword the task, or use another provider"),
			say.Errorf("the provider's content filter stopped the call")
	case overflow:
		return say.Textf("give the server a larger context, or shorten the task"),
			say.Errorf("even the shortest request overflows the model's context")
	case imageTooLarge, tooManyImages, noVision:
		return say.Textf("serve a vision model with image input turned on"),
			say.Errorf("the model's server does not take the screen's image")
	case throttled:
		cure = say.Textf("try again later")
		if f.retryAfter > 0 {
			cure = say.Textf("try again in %v", f.retryAfter.Round(time.Second))
		}
		return cure, say.Errorf("the model's server is limiting requests")
	case transient, silent:
		return say.Textf("try again later, or look at the server's log"),
			say.Errorf("the model's server keeps failing")
	}
	return say.Textf("check --model and --dialect, and any extra_body in the config file"),
		say.Errorf("the model's server rejected the request")
}

// mask hides the key, and whatever in the base URL or the headers may be one. A
// very short one is a placeholder, and hiding it would only garble the text.
func (s *server) mask(text string) string {
	const shortest = 4
	password, _ := s.base.User.Password()
	secrets := []string{s.key, url.QueryEscape(s.key), password}
	for _, values := range s.base.Query() {
		secrets = append(secrets, values...)
	}
	for _, values := range s.headers {
		secrets = append(secrets, values...)
	}
	for _, secret := range secrets {
		if len(secret) >= shortest {
			text = strings.ReplaceAll(text, secret, "***")
		}
	}
	return text
}
