// Package model is a [phone.Model] over an OpenAI-compatible API. Start with [New].
//
// A [Dialect] gives a family of models the grammar, the layout of history, the
// sampling and the coordinates that its makers publish. The prompts are this
// project's own. All dialects yield the same typed actions, in thousandths of
// the screen.
//
// Only a complete reply becomes an action, and never one taken from reasoning.
// No error holds the API key.
package model

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"strings"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// What the zero fields of a [Config] stand for.
const (
	DefaultBaseURL       = "http://localhost:8000/v1"
	DefaultName          = "autoglm-phone-9b"
	DefaultContextTokens = 25480
	DefaultIdleTimeout   = 2 * time.Minute
)

// Config says which model to ask, and where.
type Config struct {
	// BaseURL is the API's address without /chat/completions. One that has no
	// path gets /v1. Empty means DefaultBaseURL.
	BaseURL string
	Name    string // Empty means DefaultName.
	APIKey  string
	// Dialect is guessed from Name if empty. A name that gives no hint is AutoGLM.
	Dialect Dialect
	// SystemPrompt, if not empty, replaces the dialect's own.
	SystemPrompt string
	// Instructions are added to the system prompt.
	Instructions string
	// AppNotes, if not nil, has a file such as com.example.shop.md for each app
	// that the model is to be told about while that app is in front.
	AppNotes fs.FS
	// Overrides, if not nil, change the sampling, the body and the headers of requests.
	Overrides *Overrides
	// ContextTokens is what a request and its reply must fit in. Zero means
	// DefaultContextTokens. A server that has less is found out and obeyed.
	ContextTokens int
	// IdleTimeout is how long the server may stay silent. A whole reply may take
	// five times as long. Zero means DefaultIdleTimeout.
	IdleTimeout time.Duration

	_ struct{} // Callers name their fields, so that adding one is safe.
}

// Client asks one model on one server. It keeps nothing of a run, only what it
// has learnt about the server, so any number of runs may share it at once.
type Client struct {
	server  *server
	dialect Dialect
	assumed bool // Nothing spoke for the dialect.
	grammar grammar
	backoff time.Duration // The first pause before a retry.

	system, instructions string
	notes                fs.FS

	mu     sync.Mutex
	habits habits
}

var (
	_ phone.Model      = (*Client)(nil)
	_ phone.Summarizer = (*Client)(nil)
	_ phone.Verifier   = (*Client)(nil)
)

// New checks cfg and returns a client. It sends nothing. The proxy variables
// are read now, and never apply to loopback.
func New(cfg Config) (*Client, error) {
	cfg.Name = cmp.Or(strings.TrimSpace(cfg.Name), DefaultName)
	cfg.ContextTokens = cmp.Or(cfg.ContextTokens, DefaultContextTokens)
	if cfg.ContextTokens < minContext {
		return nil, say.Errorf("a context of %d tokens cannot hold a screen: give at least %d",
			cfg.ContextTokens, minContext)
	}
	dialect, assumed, err := dialectOf(cfg)
	if err != nil {
		return nil, err
	}
	g := dialect.grammar(cfg.Name)
	g.sampling, err = cfg.Overrides.apply(g.sampling, cfg.ContextTokens)
	if err != nil {
		return nil, err
	}
	s, err := newServer(cfg)
	if err != nil {
		return nil, err
	}
	return &Client{
		server: s, dialect: dialect, assumed: assumed, grammar: g, backoff: firstBackoff,
		system: cfg.SystemPrompt, instructions: strings.TrimSpace(cfg.Instructions), notes: cfg.AppNotes,
		habits: habits{context: cfg.ContextTokens, forgetful: s.base.Port() == ollamaPort},
	}, nil
}

// String returns the model's name.
func (c *Client) String() string { return c.server.model }

// Dialect returns the dialect in use, given or guessed.
func (c *Client) Dialect() Dialect { return c.dialect }

// DialectAssumed reports whether the dialect was neither given nor known from the model's name.
func (c *Client) DialectAssumed() bool { return c.assumed }

// Address returns the base URL without anything that could be a credential.
func (c *Client) Address() string { return c.server.address }

// Close drops the connections that are kept for reuse. The client stays usable.
func (c *Client) Close() { c.server.http.CloseIdleConnections() }

// Next implements [phone.Model].
func (c *Client) Next(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
	var req request
	got, err := c.complete(ctx, listener{p.OnReasoning, p.OnDelay}, func(h habits) (_ request, err error) {
		req, err = c.stepRequest(p, h)
		return req, err
	})
	reply := phone.Reply{Text: got.text, Reasoning: got.reasoningUpTo(got.callAt), Usage: got.usage}
	if err != nil {
		return reply, err
	}
	proposed, start, err := c.grammar.parse(got.text, req.canvas)
	if err != nil {
		return reply, say.Errorf("%w: %w", phone.ErrBadReply, err)
	}
	reply.Action, reply.Then, reply.Plan = proposed.action, proposed.then, proposed.plan
	reply.Reasoning = got.reasoningUpTo(start)
	if finish, ok := reply.Action.(actions.Finish); ok && finish.Message == "" {
		// Some dialects end a task without a word, and say why only in their reasoning.
		finish.Message = lastLine(reply.Reasoning)
		reply.Action = finish
	}
	return reply, nil
}

// Summarize implements [phone.Summarizer].
func (c *Client) Summarize(ctx context.Context, req phone.SummaryRequest) (phone.Reply, error) {
	got, err := c.complete(ctx, listener{}, func(h habits) (request, error) {
		task := say.In(req.Lang, "Task: ") + req.Task
		instruction := say.In(req.Lang, "Instruction: ") + req.Instruction
		notes := notesText(req.Notes, req.Lang, h.context/2-tokens(task+instruction))
		r := request{sampling: c.grammar.sampling.within(h)}
		r.add(system, prompts.Summary(req.Lang))
		r.add(user, paragraphs(task, notes, instruction))
		return r, nil
	})
	reply := phone.Reply{Text: answerOf(got.text), Usage: got.usage}
	if a, _ := actions.Parse(got.text); a != nil {
		// A model that was trained to act wraps even a summary in a call.
		if finish, ok := a.(actions.Finish); ok {
			reply.Text = finish.Message
		}
	}
	if err == nil && reply.Text == "" {
		err = say.Errorf("%w: the summary is empty", phone.ErrBadReply)
	}
	return reply, err
}

// Models returns the names that the server lists. It asks once. Some servers
// leave out a model that works, so only [ErrUnknownModel] from a call is proof.
func (c *Client) Models(ctx context.Context) ([]string, error) {
	names, err := c.server.models(ctx)
	if f, ok := errors.AsType[*failure](err); ok {
		return nil, c.server.explain(f)
	}
	return names, err
}
