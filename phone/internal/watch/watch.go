// Package watch follows a phone's screen as pixels. A [Watcher] waits for it to
// settle after an input, and tells a change from what keeps moving by itself.
// It sends no input, and knows nothing of what the screen says.
package watch

import (
	"cmp"
	"context"
	"image"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Camera is a phone's screen. Its methods are called side by side.
type Camera interface {
	// Screen reads the windows, and the focused field if field is set.
	Screen(ctx context.Context, field bool) (uitree.Screen, error)
	// Capture reads the pixels. Unless area is empty, those outside it may be
	// copied from previous.
	Capture(ctx context.Context, previous *screenshot.Frame, area image.Rectangle) (Picture, error)
	// Digest returns a hash of the pixels, or an error if none is to be had.
	Digest(ctx context.Context) (string, error)
}

// Picture is what a capture brings.
type Picture struct {
	Frame  *screenshot.Frame // Nil if the phone refused the capture.
	Digest string            // Empty if the camera cannot tell.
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
	last   *Shot

	// The input that was sent since last, if any, and when.
	kind Cause
	sent time.Time

	pace pace
}

// New returns a Watcher that has seen nothing yet.
func New(camera Camera) *Watcher { return &Watcher{camera: camera} }

// Expect notes that an input was just sent.
func (e *Watcher) Expect(kind Cause) { e.kind, e.sent = kind, time.Now() }

// Request says how much of the screen to read.
type Request struct {
	Previous *screenshot.Frame
	Area     image.Rectangle
	Field    bool
}

// Look reads the pixels and the windows side by side.
func (e *Watcher) Look(ctx context.Context, req Request) (*Shot, error) {
	var wg sync.WaitGroup
	at := time.Now()
	windows := async.Start(&wg, func() (uitree.Screen, error) { return e.camera.Screen(ctx, req.Field) })
	pixels := async.Start(&wg, func() (Picture, error) { return e.camera.Capture(ctx, req.Previous, req.Area) })
	screen, windowsErr := windows.Result()
	picture, pixelsErr := pixels.Result()
	if err := cmp.Or(pixelsErr, windowsErr); err != nil {
		return nil, err
	}
	return &Shot{At: at, Picture: picture, Screen: screen}, nil
}
