package guard

import (
	"cmp"
	"context"
	"image"
	"image/draw"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/sketch"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/screenshot"
)

// Limit is how long a guard model has for its answer.
const Limit = 15 * time.Second

const (
	maxImageSide = 1280
	maxPayee     = 80
	maxReason    = 300
)

// Asker puts one marked screen and its action to a guard model.
type Asker func(context.Context, *screenshot.Image, actions.Action) (gate.Opinion, error)

// Consult returns the guard's opinion, made fit to show. If there is none within
// [Limit], the opinion says that it failed, and why.
func (c Case) Consult(ctx context.Context, ask Asker) gate.Opinion {
	ctx, cancel := context.WithTimeoutCause(ctx, Limit, say.Errorf("no answer within %v", Limit))
	defer cancel()
	var o gate.Opinion
	picture, err := c.Picture()
	if err == nil {
		o, err = ask(ctx, picture, withoutMessage(c.Action))
	}
	if err = cmp.Or(context.Cause(ctx), err); err != nil {
		o = gate.Opinion{Kind: gate.Unknown, Failed: true, Reason: say.Error(c.Evidence.Lang, err)}
	}
	o.Currency = text.Clip(text.Line(o.Currency), maxPayee)
	o.Payee = text.Clip(text.Line(o.Payee), maxPayee)
	o.Reason = text.ClipMiddle(text.Line(o.Reason), maxReason)
	return o
}

// withoutMessage leaves out what the agent says of its action, which could sway the guard.
func withoutMessage(a actions.Action) actions.Action {
	switch a := a.(type) {
	case actions.Type:
		return actions.Type{Text: a.Text, Submit: a.Submit}
	case actions.Key:
		return actions.Key{Name: a.Name}
	case actions.Interact:
		return actions.Tap{At: a.At}
	}
	return actions.MapText(a, func(string) string { return "" })
}

// Picture returns the screen with a magenta box around the target. The box lies
// outside it, so that it covers nothing of an icon.
func (c Case) Picture() (*screenshot.Image, error) {
	size := c.Frame.Bounds().Size()
	canvas := sketch.New(size)
	draw.Draw(canvas.RGBA, canvas.Bounds(), c.Frame, c.Frame.Bounds().Min, draw.Src)
	if area := c.toFrame(c.area()); !area.Empty() {
		width := max(min(size.X, size.Y)/120, 2)
		canvas.Outline(area.Inset(-width).Intersect(canvas.Bounds()), 0, width, sketch.RGB(0xff00ff))
	}
	return screenshot.New(canvas.RGBA).Encode(screenshot.Fit(size, maxImageSide))
}

// area returns the control, or the place of the touch if no control is known.
func (c Case) area() image.Rectangle {
	if c.knowsControl() {
		return c.target()
	}
	if at, touches := c.point(); touches {
		size := c.Evidence.Screen.Size
		reach := min(size.X, size.Y) / 14
		return image.Rect(at.X-reach, at.Y-reach, at.X+reach, at.Y+reach)
	}
	if field := c.Evidence.Tree.Focused(); field != nil {
		return field.Bounds
	}
	return image.Rectangle{}
}

// knowsControl reports whether the target is one control, and not a whole panel.
func (c Case) knowsControl() bool {
	target := c.target()
	return !target.Empty() && target.Dy() < c.Evidence.Screen.Size.Y/4
}

// toFrame scales an area of the screen to the frame, which may have another size.
func (c Case) toFrame(r image.Rectangle) image.Rectangle {
	from, to := c.Evidence.Screen.Size, c.Frame.Bounds().Size()
	scale := func(p image.Point) image.Point { return image.Pt(p.X*to.X/max(from.X, 1), p.Y*to.Y/max(from.Y, 1)) }
	return image.Rectangle{Min: scale(r.Min), Max: scale(r.Max)}
}
