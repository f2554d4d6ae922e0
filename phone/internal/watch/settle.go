package watch

import (
	"context"
	"image"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	// quiet is how far apart two equal samples must be for the screen to count as
	// still: several frames of any animation.
	quiet = 80 * time.Millisecond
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

// Settle returns the screen once it holds still. It calls early with the shot
// that it is about to return, so that work on it can overlap the last check.
func (w *Watcher) Settle(ctx context.Context, early func(*Shot)) (*Shot, error) {
	w.Pause()
	s := &settling{Watcher: w, began: time.Now(), since: w.sent, patience: patience}
	switch w.cause {
	case "":
		s.since, s.patience = s.began, 0
	case Launch:
		s.patience = launchPatience
	}
	shot, err := s.run(ctx, early)
	if err != nil {
		return nil, err
	}
	w.restlessSince.Store(nil)
	w.keep(shot)
	w.cause, w.misses = "", 0
	if !shot.Moving.Empty() {
		w.misses = maxMisses
		w.restlessSince.Store(&shot.At)
	}
	return shot, nil
}

// settling is one wait for the screen to settle.
type settling struct {
	*Watcher
	began    time.Time
	since    time.Time         // When the input was sent, or else began.
	patience time.Duration     // Zero if no change is expected.
	moved    []image.Rectangle // One box for each pair of captures that differed.
}

func (s *settling) run(ctx context.Context, early func(*Shot)) (*Shot, error) {
	shot, still, err := s.firstShot(ctx)
	for ; err == nil; shot, still, err = s.nextShot(ctx, shot) {
		late := s.isLate(shot)
		atRest := still && (s.arrived(shot) || s.impatient(shot.At))
		if !atRest && !late && !shot.Screen.Asleep {
			continue
		}
		early(shot)
		steady, err := s.confirmWindows(ctx, shot)
		if err != nil {
			return nil, err
		}
		if steady || late {
			return shot, nil
		}
	}
	return nil, err
}

func (s *settling) isLate(shot *Shot) bool {
	limit := settleLimit
	if len(s.moved) > 1 && shot.Frame != nil && share(shot.Moving, shot.Frame.Bounds()) < spinnerShare {
		limit = spinnerLimit
	}
	return shot.At.Sub(s.began) >= limit
}

func (s *settling) impatient(at time.Time) bool { return at.Sub(s.since) >= s.patience }

// confirmWindows reads the windows again, since their flags count on both sides
// of a capture, and reports whether they have stayed as they were.
func (s *settling) confirmWindows(ctx context.Context, shot *Shot) (steady bool, err error) {
	after, err := s.windowsAfter(ctx, shot)
	if err != nil {
		return false, err
	}
	awaitsFocus := after.Focus == "" && !after.Asleep && time.Since(s.began) <= patience
	steady = SameWindow(shot.Screen, after) && !awaitsFocus
	if !steady && shot.Screen.Secure() {
		shot.Frame = nil
	}
	shot.Screen = after
	return steady, nil
}

func (s *settling) windowsAfter(ctx context.Context, shot *Shot) (uitree.Screen, error) {
	if shot.after != nil {
		return *shot.after, nil
	}
	return s.camera.Screen(ctx, false)
}

// nextShot captures once more, and reports whether the screen has held still
// since previous. What was already moving before the input does not count.
func (s *settling) nextShot(ctx context.Context, previous *Shot) (shot *Shot, still bool, err error) {
	if err := async.Sleep(ctx, time.Until(previous.At.Add(quiet))); err != nil {
		return nil, false, err
	}
	shot, err = s.Look(ctx, Request{Previous: previous.Frame})
	if err != nil {
		return nil, false, err
	}
	if shot.Frame == nil || previous.Frame == nil {
		return shot, shot.Frame == previous.Frame, nil
	}
	box := union(previous.changesTo(shot))
	if box.Empty() {
		return shot, true, nil
	}
	if s.inLastWindow(shot) && box.In(s.last.Moving) {
		shot.Moving = s.last.Moving
		return shot, true, nil
	}
	s.moved = append(s.moved, box)
	// The first half may be a transition, and a video does not always move to its edges.
	shot.Moving = union(s.moved[len(s.moved)/2:]).Inset(-shot.width() / 30)
	return shot, false, nil
}

func (s *settling) inLastWindow(shot *Shot) bool {
	return s.last != nil && SameWindow(s.last.Screen, shot.Screen)
}

// arrived reports whether shot is what an input led to, and not the screen from
// before it or an empty page that is about to be drawn.
func (s *settling) arrived(shot *Shot) bool {
	hidden := shot.Frame == nil || shot.Screen.Secure()
	if hidden && !s.inLastWindow(shot) {
		return true
	}
	if blank, _ := shot.blank(); blank {
		return false
	}
	return !s.inLastWindow(shot) || s.Differs(s.last, shot)
}
