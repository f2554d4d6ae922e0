package doctor

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/agnivade/levenshtein"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/model"
	"github.com/phoneagent/phoneagent/prompts"
)

// maxDetail is how much of a server's or a model's words is shown.
const maxDetail = 300

// interview is what a server made of two requests: for its list of models, and
// for one tap. The list alone proves little, since a server may show it to
// anyone, leave a model out of it, or have none.
type interview struct {
	Doctor
	client *model.Client

	names   []string
	listErr error
	reply   phone.Reply
	callErr error
	took    time.Duration
}

// Model checks the server, the key, the model's name and its aim, with one call
// to the model.
func (d Doctor) Model(ctx context.Context) []Check {
	if d.Settings.Demo {
		return d.skip(d.say("not used: the demo's model is simulated"), Endpoint, Key, ModelName, Aim)
	}
	client, err := host.NewModel(d.Settings)
	if err != nil {
		c := failed(d.say("not tried, since the model's settings have a mistake"),
			d.say("Correct it, or run `phoneagent setup`.")).because(err)
		return append([]Check{d.finish(Endpoint, c)}, d.skip(d.needsServer(), Key, ModelName, Aim)...)
	}
	defer client.Close()

	v := interview{Doctor: d, client: client}
	v.hold(ctx)
	endpoint := d.finish(Endpoint, v.endpoint().at(client.Address()))
	if endpoint.Status == Failed {
		return append([]Check{endpoint}, d.skip(d.needsServer(), Key, ModelName, Aim)...)
	}
	return []Check{endpoint, d.finish(Key, v.key()), d.finish(ModelName, v.name()), d.finish(Aim, v.aim())}
}

func (d Doctor) needsServer() string { return d.say("needs the server") }

func (v *interview) hold(ctx context.Context) {
	ctx, cancel := within(ctx, modelLimit)
	defer cancel()
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() { v.names, v.listErr = v.client.Models(ctx) })
	prompt, err := v.aimPrompt()
	v.callErr = err
	if err == nil {
		start := time.Now()
		v.reply, v.callErr = v.client.Next(ctx, prompt)
		v.took = time.Since(start)
	}
}

// answered reports whether the model itself spoke, sensibly or not.
func (v *interview) answered() bool {
	return v.callErr == nil || errors.Is(v.callErr, phone.ErrBadReply)
}

// turnedAway reports whether the call was refused for its key or its model's name.
func (v *interview) turnedAway() bool {
	return errors.Is(v.callErr, model.ErrKey) || errors.Is(v.callErr, model.ErrBilling) ||
		errors.Is(v.callErr, model.ErrUnknownModel)
}

func (v *interview) endpoint() Check {
	address := v.client.Address()
	switch {
	case v.answered(), v.turnedAway(), v.listErr == nil:
		return passed(address)
	case !errors.Is(v.callErr, model.ErrUnreachable):
		return v.refused(
			v.say("%s does not work as a model's API", address),
			v.say("Check --base-url, which often ends in /v1, or try again later."),
		)
	case address == model.DefaultBaseURL:
		return v.refused(
			v.say("nothing answers at %s, the default address", address),
			v.say("Run `phoneagent setup` to choose a provider, or start your own server."),
		)
	}
	return v.refused(
		v.say("%s cannot be reached", address),
		v.say("Start the server, or check --base-url (http or https), the network and any proxy."),
	)
}

func (v *interview) key() Check {
	key := strings.TrimSpace(v.Settings.APIKey)
	none := key == "" || key == config.NoAPIKey
	cure := v.say("Run `phoneagent setup`, or set PHONE_AGENT_API_KEY to a key for this server.")
	if !none && key == strings.TrimSpace(v.Getenv("PHONE_AGENT_API_KEY")) {
		cure = v.say("It comes from PHONE_AGENT_API_KEY: set that to a key for this server.")
	}
	switch {
	case errors.Is(v.callErr, model.ErrKey) && none:
		return v.refused(v.say("the server wants a key, and none is set"), cure)
	case errors.Is(v.callErr, model.ErrKey):
		return v.refused(v.say("the server refused it"), cure)
	case errors.Is(v.callErr, model.ErrBilling):
		return v.refused(
			v.say("its account has no balance or quota left"),
			v.say("Top the account up, or use another key."),
		)
	case !v.answered():
		return v.unproven()
	case none:
		return passed(v.say("none is needed"))
	}
	return passed(v.say("accepted"))
}

func (v *interview) unproven() Check {
	return Check{Status: Skipped, Summary: v.say("needs an answer from the model")}
}

func (v *interview) name() Check {
	name := v.client.String()
	listed := slices.Contains(v.names, name)
	summary := v.say("%s, in the %s dialect", name, v.client.Dialect())
	if v.client.DialectAssumed() {
		summary += v.say(" (assumed: the name does not tell)")
	}
	switch {
	case errors.Is(v.callErr, model.ErrUnknownModel):
		cure := v.say("Set --model to a name that this server has.")
		if len(v.names) > 0 {
			cure = v.say("Set --model to one that it lists, such as: %s", nearest(name, v.names))
		}
		return v.refused(v.say("the server does not have %s", name), cure)
	case v.answered() && !listed && len(v.names) > 0:
		return passed(summary + v.say("; the server does not list it, but answers"))
	case v.answered(), listed:
		return passed(summary)
	}
	return v.unproven()
}

// nearest lists the few names that are most like name.
func nearest(name string, names []string) string {
	const few = 3
	distance := func(other string) int {
		// The part before a slash is an organisation, which people leave out.
		return levenshtein.ComputeDistance(
			strings.ToLower(path.Base(name)),
			strings.ToLower(text.Clip(path.Base(other), maxDetail)),
		)
	}
	sorted := slices.SortedStableFunc(slices.Values(names), func(a, b string) int { return distance(a) - distance(b) })
	return text.Clip(strings.Join(sorted[:min(few, len(sorted))], ", "), maxDetail)
}

// quoter is an error of package model that has a server's words in it.
type quoter interface {
	error
	Quote(prompts.Lang) string
}

// refused is a failed check that quotes the server. The rest of the call's error would only repeat the check.
func (v *interview) refused(summary, cure string) Check {
	c := failed(summary, cure)
	quoted, ok := errors.AsType[quoter](v.callErr)
	if !ok {
		return c.because(v.callErr)
	}
	c.Detail = quoted.Quote(v.Settings.Display())
	return c
}
