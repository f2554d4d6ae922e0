package console

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/phone"
)

// inspectIdle is how long a read-only session outlives the last look through it.
const inspectIdle = 30 * time.Second

var errBusy = refuse(http.StatusConflict, "a task is running on this phone: wait for it to end, or stop it")

// idleViewer returns the viewer of a phone that no task is using.
func (c *Console) idleViewer(ctx context.Context, device string) (*viewer, error) {
	if c.opts.Backend == nil {
		return nil, errNoBackend
	}
	c.awaitPhones(ctx)
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, err := c.choosePhone(device); err != nil {
		return nil, err
	}
	switch {
	case c.ctx.Err() != nil:
		return nil, errClosing
	case c.active(device) != nil:
		return nil, errBusy
	}
	v := c.viewers[device]
	if v == nil {
		v = newViewer(nil)
		v.look = func(ctx context.Context) (*phone.Observation, error) { return c.inspect(ctx, v, device) }
		v.idle = time.AfterFunc(inspectIdle, func() { c.closeViewer(device) })
		c.viewers[device] = v
	}
	v.idle.Reset(inspectIdle)
	return v, nil
}

// inspect opens the session at need, and afresh after a failure, so that a
// phone that was unplugged comes back by itself. It is v's turn.
func (c *Console) inspect(ctx context.Context, v *viewer, device string) (obs *phone.Observation, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.ctx, cancel)()
	if v.session == nil {
		if v.session, err = c.opts.Backend.Inspect(ctx, device); err != nil {
			return nil, err
		}
	}
	if obs, err = v.session.Look(ctx); err != nil {
		v.closeSession()
	}
	return obs, err
}

func (v *viewer) closeSession() {
	if v.session != nil {
		v.session.Close()
	}
	v.session, v.seen, v.looked = nil, nil, time.Time{}
}

// closeViewer waits until the console has let go of an idle phone.
func (c *Console) closeViewer(device string) {
	c.mu.Lock()
	v := c.viewers[device]
	delete(c.viewers, device)
	c.mu.Unlock()
	if v == nil {
		return
	}
	v.idle.Stop()
	_ = v.turn.Acquire(context.Background(), 1)
	defer v.turn.Release(1)
	v.closeSession()
	v.look = func(context.Context) (*phone.Observation, error) { return nil, errBusy }
}

func (c *Console) closeViewers() {
	c.mu.Lock()
	devices := slices.Collect(maps.Keys(c.viewers))
	c.mu.Unlock()
	for _, device := range devices {
		c.closeViewer(device)
	}
}
