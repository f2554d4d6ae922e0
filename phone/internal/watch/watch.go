// Package watch follows a phone's screen as pixels. It sends no input, and knows
// nothing of what the screen says. In each step of a run, a [Watcher]
//
//   - waits for the screen to come to rest ([Watcher.Settle]),
//   - learns what moves by itself while an action is chosen ([Watcher.Follow]),
//   - and checks that nothing else has changed ([Watcher.Holds]).
package watch

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Camera is a phone's screen. Its methods are called side by side.
type Camera interface {
	// Screen reads the windows, and the focused field too if field is set.
	Screen(ctx context.Context, field bool) (uitree.Screen, error)
	// Capture reads the pixels. They may share memory with previous, or it may be nil.
	Capture(ctx context.Context, previous *screenshot.Frame) (Picture, error)
	// Digest returns a hash of the pixels, or an error if none is to be had.
	Digest(ctx context.Context) (string, error)
}

// Picture is what a capture brings.
type Picture struct {
	Frame   *screenshot.Frame // Nil if the phone refused the capture.
	Digest  string            // Empty if the camera cannot tell.
	Refusal error             // Why there is no Frame.
}

// Cause is a kind of input. Each kind takes its own time to change the screen.
type Cause string

// The causes that a Watcher treats apart from the others.
const (
	Launch Cause = "launch"
	Text   Cause = "text"
)

// Watcher watches one phone. It is not safe for concurrent use.
type Watcher struct {
	camera Camera
	pace   pace
	motion motion

	last          *Shot // The latest shot, or nil before the first.
	restlessSince atomic.Pointer[time.Time]
	// misses counts the shots in a row whose hash was not that of the one before.
	misses int

	// cause is the input that was sent since last, if any, and sent is when.
	cause Cause
	sent  time.Time

	stopFollowing func()
}

// New returns a Watcher that has seen nothing yet.
func New(camera Camera) *Watcher {
	return &Watcher{camera: camera, stopFollowing: func() {}}
}

// Expect notes that an input was just sent.
func (w *Watcher) Expect(cause Cause) {
	w.cause, w.sent = cause, time.Now()
}

// Request says how to take a shot.
type Request struct {
	Previous *screenshot.Frame // An earlier frame to share memory with, or nil.
	Field    bool              // Also read the focused field.
}

// Look reads the pixels and the windows side by side. The Watcher learns
// nothing from it.
func (w *Watcher) Look(ctx context.Context, req Request) (*Shot, error) {
	return w.shoot(ctx, req.Field, func() (Picture, error) { return w.camera.Capture(ctx, req.Previous) })
}

func (w *Watcher) shoot(ctx context.Context, field bool, capture func() (Picture, error)) (*Shot, error) {
	var group sync.WaitGroup
	at := time.Now()
	windows := async.Start(&group, func() (uitree.Screen, error) { return w.camera.Screen(ctx, field) })
	picture, captureErr := async.Start(&group, capture).Result()
	screen, windowsErr := windows.Result()
	if err := cmp.Or(captureErr, windowsErr); err != nil {
		return nil, err
	}
	return &Shot{At: at, Picture: picture, Screen: screen}, nil
}

func (w *Watcher) lastFrame() *screenshot.Frame {
	if w.last == nil {
		return nil
	}
	return w.last.Frame
}
