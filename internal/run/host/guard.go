package host

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/guard"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/model"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot"
)

// NewGuard returns the guard model that s names, or nil if it names none. Its
// address is the main model's by default. So are its key and headers, unless that
// would send them to another host.
func NewGuard(s config.Settings) (phone.Guard, error) {
	if strings.TrimSpace(s.Guard.Model) == "" {
		return nil, nil //nolint:nilnil // To have no guard is no error.
	}
	cfg := model.Config{Name: s.Guard.Model, BaseURL: cmp.Or(s.Guard.BaseURL, s.BaseURL), APIKey: s.Guard.APIKey}
	if cfg.APIKey == "" && sameHost(cfg.BaseURL, s.BaseURL) {
		cfg.APIKey, cfg.Overrides = s.APIKey, &model.Overrides{Headers: headers(s)}
	}
	cfg.APIKey = cmp.Or(cfg.APIKey, config.NoAPIKey)
	client, err := model.NewGuard(cfg)
	if err != nil {
		return nil, say.Errorf("the guard model: %w", err)
	}
	return client, nil
}

// CloseGuard drops the connections of a guard from [NewGuard], which may be nil.
func CloseGuard(g phone.Guard) {
	if client, ok := g.(*model.Guard); ok {
		client.Close()
	}
}

func sameHost(a, b string) bool {
	hostOf := func(address string) string {
		u, err := url.Parse(address)
		if err != nil || u.Hostname() == "" {
			return address
		}
		return u.Hostname()
	}
	return strings.EqualFold(hostOf(a), hostOf(b))
}

// guardAgain returns the guard for a resumed run: today's, or failing that the
// one that the run began with.
func (h *Host) guardAgain(name string) (phone.Guard, error) {
	if h.Guard != nil {
		return h.Guard, nil
	}
	s := h.Settings
	s.Guard.Model = name
	return NewGuard(s)
}

// AskGuard lets a [guard.Case] consult a guard outside any run.
func AskGuard(g phone.Guard, lang prompts.Lang) guard.Asker {
	return func(ctx context.Context, picture *screenshot.Image, a actions.Action) (gate.Opinion, error) {
		reply, err := g.Assess(ctx, phone.GuardRequest{Image: picture, Action: a, Lang: lang})
		return reply.Opinion, err
	}
}
