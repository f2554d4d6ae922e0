package phone

import (
	"context"
	"strings"
	"sync"

	"github.com/phoneagent/phoneagent/internal/text"
)

// controls are a person's requests to a run, waiting to be taken up.
type controls struct {
	mu           sync.Mutex
	instructions []string
	paused       bool
	takeOver     bool
	stopped      bool
	callOff      context.CancelFunc // It calls off the current step.
	stop         func()
}

// Steer makes content the model's top instruction from its next step on, and drops
// an action that has been chosen but not sent. It cannot loosen the gate.
//
// Steer, Pause, Continue, TakeOver and Stop may be called from any goroutine.
// Between runs they apply to the next one.
func (a *Agent) Steer(content string) {
	instruction := text.ClipMiddle(strings.TrimSpace(content), text.ForModel)
	if instruction != "" {
		a.controls.change(func(c *controls) { c.instructions = append(c.instructions, instruction) })
	}
}

// Pause drops an action that has not been sent, and holds the run until
// [Agent.Continue].
func (a *Agent) Pause() { a.controls.change(func(c *controls) { c.paused = true }) }

// Continue lets a paused run look at the screen again and go on.
func (a *Agent) Continue() {
	c := &a.controls
	c.mu.Lock()
	paused := c.paused
	c.mu.Unlock()
	if paused {
		c.change(func(c *controls) { c.paused = false })
	}
}

// TakeOver drops an action that has not been sent, and opens a takeover that
// the model did not ask for.
func (a *Agent) TakeOver() {
	a.controls.change(func(c *controls) { c.takeOver, c.paused = true, false })
}

// Stop ends the run at once, with the outcome [Stopped].
func (a *Agent) Stop() { a.controls.change(func(c *controls) { c.stopped = true }) }

func (c *controls) change(f func(*controls)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f(c)
	if c.stopped && c.stop != nil {
		c.stop()
	}
	if c.callOff != nil {
		c.callOff()
	}
}

// attach connects the controls to a run, until the returned func is called.
func (c *controls) attach(stop func()) (detach func()) {
	c.change(func(c *controls) { c.stop = stop })
	return func() {
		c.change(func(c *controls) {
			c.instructions, c.paused, c.takeOver, c.stopped, c.stop = nil, false, false, false, nil
		})
	}
}

// requests is what a person has asked for since the step before.
type requests struct {
	instruction      string
	paused, takeOver bool
}

// next takes the waiting requests, and returns a context that the next one ends.
func (c *controls) next(ctx context.Context) (context.Context, requests) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.callOff != nil {
		c.callOff()
	}
	ctx, c.callOff = context.WithCancel(ctx)
	r := requests{instruction: strings.Join(c.instructions, "\n"), paused: c.paused, takeOver: c.takeOver}
	c.instructions, c.takeOver = nil, false
	return ctx, r
}
