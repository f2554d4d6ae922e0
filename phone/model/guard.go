package model

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// guardTokens leaves room for a model that thinks before it answers.
const guardTokens = 1024

// guardKinds are the answers that the guard's prompt offers.
var guardKinds = []gate.Kind{
	gate.Navigate, gate.Payment, gate.Transfer, gate.Send, gate.Call, gate.Delete,
	gate.Install, gate.Permission, gate.SignIn, gate.System, gate.Unknown,
}

// Guard is a [phone.Guard] over an OpenAI-compatible API. Any vision model that
// can write JSON will do. Each request is a conversation of its own, so any
// number of runs may share it.
type Guard struct{ client *Client }

var _ phone.Guard = (*Guard)(nil)

// NewGuard checks cfg and returns a guard. It sends nothing. The Name is
// needed; Dialect and SystemPrompt are not used.
func NewGuard(cfg Config) (*Guard, error) {
	if strings.TrimSpace(cfg.Name) == "" {
		return nil, say.Errorf("the guard has no model: give the name of a vision model")
	}
	cfg.Dialect = Tools
	client, err := New(cfg)
	if err != nil {
		return nil, err
	}
	return &Guard{client}, nil
}

// String returns the model's name.
func (g *Guard) String() string { return g.client.String() }

// Close drops the connections that are kept for reuse. The guard stays usable.
func (g *Guard) Close() { g.client.Close() }

// Assess implements [phone.Guard]. An answer that cannot be read is an error
// that wraps [phone.ErrBadReply].
func (g *Guard) Assess(ctx context.Context, req phone.GuardRequest) (phone.GuardReply, error) {
	if req.Image == nil || req.Action == nil {
		return phone.GuardReply{}, say.Errorf("the guard needs an image and an action")
	}
	got, err := g.client.complete(ctx, listener{}, func(h habits) (request, error) { return g.request(req, h) })
	reply := phone.GuardReply{Usage: got.usage}
	if err != nil {
		return reply, err
	}
	reply.Opinion, err = parseOpinion(g.client.server.mask(answerOf(got.text)))
	return reply, err
}

func (g *Guard) request(req phone.GuardRequest, h habits) (request, error) {
	grammar := g.client.grammar
	picture, err := grammar.fitImage(phone.Prompt{Image: req.Image}, h)
	if err != nil {
		return request{}, err
	}
	steady := sampling{maxTokens: guardTokens, params: []param{{"temperature", "0"}}}
	r := request{sampling: steady.within(h), canvas: canvas{size: picture.Size}, patch: grammar.patch}
	r.add(system, prompts.Guard(req.Lang))
	r.addParts(user, part{image: picture}, part{text: fmt.Sprint(req.Action)})
	return r, nil
}

// opinionError is an answer that is no opinion.
type opinionError struct{ answer string }

func (e opinionError) Error() string { return e.In(prompts.English) }

func (e opinionError) In(l prompts.Lang) string {
	return say.In(l, "the answer is not one JSON object with a known kind: %q", text.Clip(e.answer, 120))
}

func (opinionError) Unwrap() error { return phone.ErrBadReply }

// parseOpinion reads the one JSON object in an answer, whatever is around it.
func parseOpinion(answer string) (gate.Opinion, error) {
	var written struct {
		Kind, Currency, Payee, Reason string
		Amount                        json.RawMessage
	}
	start, end := strings.IndexByte(answer, '{'), strings.LastIndexByte(answer, '}')
	if start < 0 || end < start || json.Unmarshal([]byte(answer[start:end+1]), &written) != nil {
		return gate.Opinion{}, opinionError{answer}
	}
	kind := gate.Kind(strings.ToLower(strings.TrimSpace(written.Kind)))
	if kind == "none" {
		kind = gate.Navigate
	}
	if !slices.Contains(guardKinds, kind) {
		return gate.Opinion{}, opinionError{answer}
	}
	o := gate.Opinion{Kind: kind, Payee: written.Payee, Reason: written.Reason}
	// The amount is only shown, so one that is no plain number is left out.
	const largest = 1e15
	amount, err := strconv.ParseFloat(strings.Trim(string(written.Amount), `"`), 64)
	if err == nil && amount > 0 && amount < largest {
		o.Amount, o.Currency = &amount, written.Currency
	}
	return o, nil
}
