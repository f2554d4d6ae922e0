package mcp

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// heartbeat is how often a long call repeats its progress, since some clients
// give up on one that is silent for a minute.
const heartbeat = 15 * time.Second

// call is a tool call that needs a phone to itself.
type call struct {
	ctx context.Context
	req *sdk.CallToolRequest

	nobody atomic.Bool                  // A question found nobody to ask.
	answer atomic.Pointer[phone.Answer] // The latest, as the person gave it.

	mu      sync.Mutex
	reports int
	doing   string
}

// reply is a tool's result. Its content says what its fields do, in the form
// that is easiest for a model to read.
type reply interface{ result() *sdk.CallToolResult }

// inTurn makes a tool of work, which runs while no other call has the turn.
func inTurn[In any, Out reply](s *server, work func(*call, In) (Out, error)) sdk.ToolHandlerFor[In, Out] {
	return func(ctx context.Context, req *sdk.CallToolRequest, in In) (_ *sdk.CallToolResult, out Out, err error) {
		ctx, cancel := context.WithCancel(ctx)
		defer context.AfterFunc(s.life, cancel)()
		c := &call{ctx: ctx, req: req, doing: say.In(s.host.Settings.Display(), "Working")}
		var beating sync.WaitGroup
		beating.Go(c.beat)
		defer func() {
			c.mu.Lock() // No report may follow the result.
			cancel()
			c.mu.Unlock()
			beating.Wait()
		}()

		if err := s.turn.Acquire(ctx, 1); err != nil {
			return nil, out, err
		}
		defer s.endTurn()
		s.call.Store(c)
		out, err = work(c, in)
		if err != nil {
			return nil, out, err
		}
		return out.result(), out, nil
	}
}

// direct makes a tool of work, which needs no turn.
func direct[In, Out any](work func(context.Context, In) (Out, error)) sdk.ToolHandlerFor[In, Out] {
	return func(ctx context.Context, _ *sdk.CallToolRequest, in In) (*sdk.CallToolResult, Out, error) {
		out, err := work(ctx, in)
		return nil, out, err
	}
}

// unstructured leaves a tool's result its content alone. The SDK takes the output
// type any to mean that there is no structure.
func unstructured[In, Out any](tool sdk.ToolHandlerFor[In, Out]) sdk.ToolHandlerFor[In, any] {
	return func(ctx context.Context, req *sdk.CallToolRequest, in In) (*sdk.CallToolResult, any, error) {
		result, _, err := tool(ctx, req, in)
		return result, nil, err
	}
}

// endTurn also sees to it that a client which stays open all day does not keep
// the phone from other programs.
func (s *server) endTurn() {
	s.call.Store(nil)
	if s.idle != nil {
		s.idle.Stop()
	}
	s.idle = time.AfterFunc(cmp.Or(s.opts.Idle, defaultIdle), func() {
		if s.turn.TryAcquire(1) {
			defer s.turn.Release(1)
			s.closeSession()
		}
	})
	s.turn.Release(1)
}

func (c *call) beat() {
	tick := time.NewTicker(heartbeat)
	defer tick.Stop()
	for {
		select {
		case <-tick.C:
			c.report("")
		case <-c.ctx.Done():
			return
		}
	}
}

// report tells the client what the call is doing, if it asked to be told. An
// empty text repeats the last.
func (c *call) report(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	token := c.req.Params.GetProgressToken()
	if token == nil || c.ctx.Err() != nil {
		return
	}
	c.reports++
	c.doing = cmp.Or(text, c.doing)
	progress := &sdk.ProgressNotificationParams{ProgressToken: token, Progress: float64(c.reports), Message: c.doing}
	_ = c.req.Session.NotifyProgress(c.ctx, progress) // A client that has left cancels the call.
}

// show turns a run's events into the progress of the call that has the turn.
func (s *server) show(e phone.Event) {
	c, lang := s.call.Load(), s.host.Settings.Display()
	switch {
	case c == nil:
	case e.Kind == phone.EventAsked && e.Question.Kind != phone.AskNotify:
		c.report(say.In(lang, "Waiting for the user"))
	case e.Kind == phone.EventStep && e.Step.Action.Action != nil:
		c.report(describeStep(lang, e.Step))
	}
}

func describeStep(lang prompts.Lang, st *phone.Step) string {
	label := st.Decision.Label
	if st.Protected {
		label = ""
	}
	action := words.Action(lang, st.Action.Action, label)
	return say.In(lang, "%d. %s: %s (%s)", st.Number, words.App(lang, st.App), action, words.Status(lang, st.Status))
}
