package console

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
)

// phoneTimeout bounds a request that waits for a phone.
const phoneTimeout = 30 * time.Second

// getScreen shows a takeover's live screen, else what the running task saw
// last, else the idle phone. It never captures beside a run, which would slow
// the run and could show what the run masks.
func (c *Console) getScreen(w http.ResponseWriter, r *http.Request, _ caller) error {
	ctx, cancel := context.WithTimeout(r.Context(), phoneTimeout)
	defer cancel()
	view, v, err := c.screenSource(ctx, r.PathValue("id"))
	if v != nil {
		view, err = v.current(ctx)
	}
	if err != nil {
		return err
	}
	if view.ID == r.URL.Query().Get("seen") {
		view.Image = nil
	}
	return reply(w, http.StatusOK, view)
}

// screenSource returns a screen, or else the viewer to ask for one.
func (c *Console) screenSource(ctx context.Context, device string) (screenView, *viewer, error) {
	view, hands, busy := c.runScreen(device)
	switch {
	case hands != nil:
		return view, hands, nil
	case view.Image != nil:
		return view, nil, nil
	case busy || c.opts.Backend == nil:
		return view, nil, refuse(http.StatusNotFound, "no screen of this phone has been seen yet")
	}
	v, err := c.idleViewer(ctx, device)
	return view, v, err
}

// runScreen returns what a run has of the phone's screen. Without a backend to
// look at an idle phone, a run that has ended will do.
func (c *Console) runScreen(device string) (view screenView, hands *viewer, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if q := c.takeover(device); q != nil {
		hands = q.hands
	}
	t := c.active(device)
	for _, last := range slices.Backward(c.tasks) {
		if t == nil && c.opts.Backend == nil && last.view.Device == device {
			t = last
		}
	}
	if t == nil {
		return screenView{}, hands, false
	}
	return t.screen, hands, true
}

// actionRequest is an action on the screen that the person saw.
type actionRequest struct {
	Screen string        `json:"screen_id"`
	Action actions.Value `json:"action"`
}

func decodeAction(w http.ResponseWriter, r *http.Request) (actionRequest, error) {
	req, err := decode[actionRequest](w, r)
	if err != nil {
		return req, err
	}
	if req.Action.Action == nil || req.Screen == "" {
		return req, refuse(http.StatusBadRequest, `send the ID of the screen and an action, as in `+
			`{"screen_id":"ID","action":{"action":"Tap","element":[500,80]}}`)
	}
	if err := actions.Validate(req.Action.Action); err != nil {
		return req, refuse(http.StatusBadRequest, "%v", err)
	}
	return req, nil
}

// postDrill judges an action, and sends nothing.
func (c *Console) postDrill(w http.ResponseWriter, r *http.Request, _ caller) error {
	req, err := decodeAction(w, r)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(r.Context(), phoneTimeout)
	defer cancel()
	v, err := c.idleViewer(ctx, r.PathValue("id"))
	if err != nil {
		return err
	}
	var decision gate.Decision
	err = v.on(ctx, req.Screen, func(seen shownScreen) (err error) {
		decision, err = v.session.Judge(ctx, seen.obs, req.Action.Action)
		return err
	})
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, decision)
}
