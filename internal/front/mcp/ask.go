package mcp

import (
	"context"
	"errors"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
)

// channel is what the record calls an answer that came through the client.
const channel = "mcp"

const nobodyAdvice = "This client cannot put questions to the user. Tell them that, to be asked, they can use a client with MCP elicitation, " +
	"start `phoneagent mcp` with --console (or --on-confirm and --on-takeover), or add a notifier to phoneagent's config file."

// elicitor puts questions to the person at the client.
type elicitor struct{ *server }

func (e elicitor) Ask(ctx context.Context, q phone.Question) (phone.Answer, error) {
	c := e.call.Load()
	if c == nil || q.Kind == phone.AskNotify {
		return phone.Answer{}, phone.ErrNobody
	}
	client := c.req.Session.InitializeParams()
	if !showsForms(client) {
		return phone.Answer{}, phone.ErrNobody
	}
	filled, err := c.req.Session.Elicit(ctx, &sdk.ElicitParams{Message: wording(q), RequestedSchema: form(q)})
	if err != nil {
		return phone.Answer{}, err
	}
	answer := readForm(q, filled)
	answer.Channel = channel
	if client.ClientInfo != nil {
		answer.By = client.ClientInfo.Name
	}
	return answer, nil
}

func showsForms(client *sdk.InitializeParams) bool {
	if client == nil || client.Capabilities == nil {
		return false
	}
	e := client.Capabilities.Elicitation
	return e != nil && (e.Form != nil || e.URL == nil) // Older clients name no mode.
}

// witness notes how each question ends, whichever channel ends it.
type witness struct {
	phone.Human
	server *server
}

// Wrap implements [host.Layer].
func (w witness) Wrap(seams host.Seams) host.Seams {
	w.Human = seams.Human
	seams.Human = w
	return seams
}

func (w witness) Ask(ctx context.Context, q phone.Question) (phone.Answer, error) {
	c := w.server.call.Load()
	answer, err := w.Human.Ask(ctx, q)
	switch {
	case c == nil, q.Kind == phone.AskNotify, q.Kind == phone.AskCountdown:
	case errors.Is(err, phone.ErrNobody):
		c.nobody.Store(true)
	case err == nil:
		c.answer.Store(&answer)
		w.server.keepSecrets(answer.Secrets)
		if q.Secret {
			w.server.keepSecrets(answer.Values)
		}
	}
	return answer, err
}

// advise adds to message how to set up a person, if the call needed one in vain.
func (c *call) advise(message string) string {
	if c.nobody.Load() {
		return message + " " + nobodyAdvice
	}
	return message
}
