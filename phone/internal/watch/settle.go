package watch

import (
	"context"
	"image"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	// Quiet is how far apart two equal samples must be for the screen to count as
	// still: several frames of any animation.
	Quiet = 80 * time.Millisecond
	// patience is how long after an input a transition may still begin. It is
	// what a tap that changes nothing costs.
	patience       = time.Second
	launchPatience = 1500 * time.Millisecond
	// A screen that keeps moving is taken as it is after settleLimit, or after
	// spinnerLimit if only a small part of it moves.
	settleLimit  = 3500 * time.Millisecond
	spinnerLimit = 1500 * time.Millisecond
	spinnerShare = 0.02
)

// wait is one wait for the screen to settle.
type wait struct {
	*Watcher
	since    time.Time
	patience time.Duration // Zero if no change is expected.
}

// Settle returns the screen once it holds still. It calls early with the frame
// that it is about to return, so that work on it can overlap the last check.
func (e *Watcher) Settle(ctx context.Context, early func(*Shot)) (*Shot, error) {
	w := wait{Watcher: e, since: time.Now()}
	switch e.kind {
	case "":
	case Launch:
		w.since, w.patience = e.sent, launchPatience
	default:
		w.since, w.patience = e.sent, patience
	}
	v, err := w.run(ctx, early)
	if err == nil {
		e.last, e.kind = v, ""
	}
	return v, err
}

func (w wait) run(ctx context.Context, early func(*Shot)) (*Shot, error) {
	began := time.Now()
	v, still, err := w.probe(ctx)
	var motion []image.Rectangle // One box for each pair of captures.
	for ; err == nil; v, still, motion, err = w.again(ctx, v, motion) {
		limit := settleLimit
		if len(motion) > 1 && Share(v.Moving, v.Frame.Bounds()) < spinnerShare {
			limit = spinnerLimit
		}
		late := v.At.Sub(began) >= limit
		if !late && !v.Screen.Asleep && (!still || !w.arrived(v) && !w.impatient(v.At)) {
			continue
		}
		early(v)
		after, err := w.windowsAfter(ctx, v)
		if err != nil {
			return nil, err
		}
		steady := SameWindow(v.Screen, after) && (after.Focus != "" || after.Asleep || time.Since(began) > patience)
		if !steady && v.Screen.Secure() {
			v.Frame = nil
		}
		v.Screen = after
		if steady || late {
			return v, nil
		}
	}
	return nil, err
}

// windowsAfter reads the flags again, since they count on both sides of a capture.
func (w wait) windowsAfter(ctx context.Context, v *Shot) (uitree.Screen, error) {
	if v.after != nil {
		return *v.after, nil
	}
	return w.camera.Screen(ctx, false)
}

// again captures once more, and reports whether the screen has held still since
// previous. What was already moving before the input does not count.
func (w wait) again(ctx context.Context, previous *Shot, motion []image.Rectangle) (*Shot, bool, []image.Rectangle, error) {
	if err := async.Sleep(ctx, time.Until(previous.At.Add(Quiet))); err != nil {
		return nil, false, nil, err
	}
	v, err := w.Look(ctx, Request{Previous: previous.Frame})
	if err != nil {
		return nil, false, nil, err
	}
	if v.Frame == nil || previous.Frame == nil {
		return v, v.Frame == previous.Frame, nil, nil
	}
	box := Union(previous.ChangesTo(v, v.Content()))
	if box.Empty() {
		return v, true, nil, nil
	}
	if w.last != nil && SameWindow(w.last.Screen, v.Screen) && box.In(w.last.Moving) {
		v.Moving = w.last.Moving
		return v, true, nil, nil
	}
	motion = append(motion, box)
	v.Moving = Slack(Union(motion[len(motion)/2:]), v.Frame.Bounds()) // The first half may be a transition.
	return v, false, motion, nil
}

// arrived reports whether v is what an input led to, and not the screen from
// before it or an empty page that is about to be drawn.
func (w wait) arrived(v *Shot) bool {
	blank, _ := v.blank()
	switch {
	case (v.Frame == nil || v.Screen.Secure()) && (w.last == nil || !SameWindow(w.last.Screen, v.Screen)):
		return true
	case blank || w.last == nil:
		return !blank
	}
	return w.last.Differs(v, w.last.Moving)
}

func (w wait) impatient(at time.Time) bool { return at.Sub(w.since) >= w.patience }

func (e *Watcher) lastFrame() *screenshot.Frame {
	if e.last == nil {
		return nil
	}
	return e.last.Frame
}
