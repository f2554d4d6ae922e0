package console

import (
	"context"
	"image"
	"net/http"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
)

// postInput sends the person's own touch, text or key during a takeover.
func (c *Console) postInput(w http.ResponseWriter, r *http.Request, who caller) error {
	req, err := decodeAction(w, r)
	if err != nil {
		return err
	}
	v, hands, err := c.hands(r.PathValue("id"))
	if err != nil {
		return err
	}
	// A page that closes midway must not leave it unclear whether the input arrived.
	ctx, cancel := context.WithTimeout(c.ctx, phoneTimeout)
	defer cancel()
	var step phone.Step
	err = v.on(ctx, req.Screen, func(seen shownScreen) error {
		obs, err := c.carryOver(ctx, v, seen, req.Action.Action)
		if err != nil {
			return err
		}
		v.looked, v.touched = time.Time{}, v.looks
		step, err = hands.Do(ctx, obs, req.Action.Action, who.channel())
		return err
	})
	if err != nil {
		return refuse(http.StatusConflict, "%v", err)
	}
	return reply(w, http.StatusOK, stepIn(langOf(r), brief(step)))
}

func (c *Console) hands(id string) (*viewer, phone.Hands, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	q, err := c.openQuestion(id)
	if err != nil {
		return nil, nil, err
	}
	if q.hands == nil {
		return nil, nil, refuse(http.StatusConflict, "the phone takes a person's input only during a takeover")
	}
	return q.hands, q.asked.Hands, nil
}

// carryOver returns the observation on which to send a. A quick second input
// was aimed before the first had shown its effect, so it needs a fresh one.
func (c *Console) carryOver(
	ctx context.Context, v *viewer, seen shownScreen, a actions.Action,
) (*phone.Observation, error) {
	if seen.look > v.touched {
		return seen.obs, nil
	}
	now, err := v.look(ctx)
	if err != nil {
		return nil, err
	}
	if !stillFits(a, seen.obs, now) {
		return nil, refuse(http.StatusConflict, "the screen changed under that input, so it was not sent: look again")
	}
	return now, nil
}

// stillFits reports whether a means on one screen what it meant on an earlier one.
func stillFits(a actions.Action, then, now *phone.Observation) bool {
	sameWindow := then.Screen.Focus == now.Screen.Focus && then.Screen.Activity == now.Screen.Activity
	switch a := a.(type) {
	case actions.Back, actions.Home:
		return true
	case actions.Swipe:
		if dx, dy := a.To.X-a.From.X, a.To.Y-a.From.Y; dy*dy > dx*dx { // Scrolling goes on wherever the list is.
			return sameWindow
		}
	}
	at, touches := actions.Target(a)
	if !sameWindow || !touches {
		return sameWindow
	}
	// The whole row must be as it was, since a button's words may be far from the finger.
	size := then.Frame.Bounds().Size()
	y, reach := at.Pixel(size).Y, size.Y/32
	return len(then.Frame.Changes(now.Frame, image.Rect(0, y-reach, size.X, y+reach))) == 0
}
