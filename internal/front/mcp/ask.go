package mcp

import (
	"cmp"
	"context"
	"errors"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// channel is what the record calls an answer that came through the client.
const channel = "mcp"

const nobodyAdvice = "This client cannot put questions to the user. Tell them that, to be asked, they can use a " +
	"client with MCP elicitation, start `phoneagent mcp` with --console (or --on-confirm and --on-takeover), " +
	"or add a notifier to phoneagent's config file."

// elicitor puts questions to the person at the client.
type elicitor struct{ *server }

func (e elicitor) Ask(ctx context.Context, q phone.Question) (phone.Answer, error) {
	c := e.call.Load()
	if c == nil || q.Kind == phone.AskNotify {
		return phone.Answer{}, phone.ErrNobody
	}
	client := c.req.Session.InitializeParams()
	if client == nil || client.Capabilities == nil || client.Capabilities.Elicitation == nil {
		return phone.Answer{}, phone.ErrNobody
	}
	answer, err := elicit(ctx, c.req.Session, *client.Capabilities.Elicitation, q)
	if err != nil {
		return phone.Answer{}, err
	}
	answer.Channel = channel
	if client.ClientInfo != nil {
		answer.By = client.ClientInfo.Name
	}
	return answer, nil
}

// elicit asks for a code on a page, and for everything else in a form. A person
// who does not open the page gets the form, to say that they used the phone.
func elicit(
	ctx context.Context, session *sdk.ServerSession, can sdk.ElicitationCapabilities, q phone.Question,
) (phone.Answer, error) {
	if can.URL != nil && wantsCode(q) {
		answer, err := askOnPage(ctx, session, q)
		if err == nil || ctx.Err() != nil {
			return answer, err
		}
	}
	showsForms := can.Form != nil || can.URL == nil // Older clients name no mode.
	if !showsForms {
		return phone.Answer{}, phone.ErrNobody
	}
	request := &sdk.ElicitParams{Message: wording(q), RequestedSchema: form(q)}
	filled, err := session.Elicit(ctx, request)
	if err != nil {
		return phone.Answer{}, err
	}
	return readForm(q, filled), nil
}

var errNotOpened = say.Errorf("the page was not opened")

func askOnPage(ctx context.Context, session *sdk.ServerSession, q phone.Question) (phone.Answer, error) {
	page, err := openCodePage(ctx, q)
	if err != nil {
		return phone.Answer{}, err
	}
	defer page.close()

	// The client may say that the person agreed before or after the page is answered.
	open, closeRequest := context.WithCancelCause(ctx)
	var asking sync.WaitGroup
	defer asking.Wait()
	defer closeRequest(nil)
	asking.Go(func() {
		lead := say.In(q.Lang, "Please give the code or password on this page.")
		request := &sdk.ElicitParams{Mode: "url", ElicitationID: q.ID, URL: page.url, Message: lead + details(q)}
		consent, err := session.Elicit(open, request)
		if err != nil || consent.Action != "accept" {
			closeRequest(cmp.Or(err, errNotOpened))
		}
	})
	select {
	case answer := <-page.answer:
		// The answer stands even if the client does not hear of it.
		_ = session.NotifyElicitationComplete(ctx, &sdk.ElicitationCompleteParams{ElicitationID: q.ID})
		return answer, nil
	case <-open.Done():
		return phone.Answer{}, context.Cause(open)
	}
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
