package model

import (
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// The failures that a caller may want to tell apart, with [errors.Is].
var (
	ErrUnreachable  = say.Errorf("cannot reach the model's server")
	ErrKey          = say.Errorf("the model's server refused the API key")
	ErrUnknownModel = say.Errorf("the server does not have that model")
	ErrBilling      = say.Errorf("the model's account has no balance or quota left")
)

// explain words f for a person: what failed, where, what the server said, and the cure.
func (s *server) explain(f *failure) error {
	const maxDetail = 600
	cure, what := f.diagnose()
	where := s.address
	if s.proxy != "" {
		where += " through the proxy " + s.proxy
	}
	said := text.Clip(s.mask(f.detail), maxDetail)
	if f.status != 0 {
		said = strings.TrimSpace(fmt.Sprintf("HTTP %d %s", f.status, said))
	}
	return say.Errorf("%w (%s at %s): %s: %s", what, s.mask(s.model), s.mask(where), said, cure)
}

func (f *failure) diagnose() (cure string, what error) {
	switch f.fault {
	case unreachable:
		return "start the server, or check --base-url and the network", ErrUnreachable
	case untrusted:
		return "check whether --base-url should begin with http or https, " +
			"and name a private certificate in SSL_CERT_FILE", ErrUnreachable
	case badKey:
		return "set --apikey or PHONE_AGENT_API_KEY to a key for this address", ErrKey
	case unknownModel:
		return "set --model to a name that this server has", ErrUnknownModel
	case billing:
		return "top the account up, or use another key", ErrBilling
	case wrongAddress:
		return "check --base-url, which often ends in /v1", say.Errorf("no model API answers there")
	case filtered:
		return "reword the task, or use another provider",
			say.Errorf("the provider's content filter stopped the call")
	case overflow:
		return "give the server a larger context, or shorten the task",
			say.Errorf("even the shortest request overflows the model's context")
	case imageTooLarge, tooManyImages, noVision:
		return "serve a vision model with image input turned on",
			say.Errorf("the model's server does not take the screen's image")
	case throttled:
		cure = "try again later"
		if f.retryAfter > 0 {
			cure = fmt.Sprintf("try again in %v", f.retryAfter.Round(time.Second))
		}
		return cure, say.Errorf("the model's server is limiting requests")
	case transient, silent:
		return "try again later, or look at the server's log", say.Errorf("the model's server keeps failing")
	}
	return "check --model and --dialect, and any extra_body in the config file",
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
