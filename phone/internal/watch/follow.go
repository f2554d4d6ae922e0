package watch

import (
	"context"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
)

const (
	followEvery = 600 * time.Millisecond
	// followFor is long enough for two turns of a slow carousel. After it the
	// phone is left in peace, however long the next action takes to come.
	followFor = 12 * time.Second
	// maxMisses is how many hashes in a row may differ before hashing is given
	// up as a waste, until two captures agree again.
	maxMisses = 2
)

// Follow learns in the background what moves by itself on the screen that
// Settle last returned. It first gives the idle phone to chore. It goes on until
// ctx ends or the Watcher is next used.
func (w *Watcher) Follow(ctx context.Context, chore func(context.Context)) {
	w.Pause()
	ctx, cancel := context.WithCancel(ctx)
	following := async.Detach(func() (struct{}, error) {
		chore(ctx)
		return struct{}{}, w.follow(ctx)
	})
	w.stopFollowing = func() {
		cancel()
		_, _ = following.Result() // A failure only means that less was learnt.
	}
}

// Pause ends what Follow began, and waits for it.
func (w *Watcher) Pause() { w.stopFollowing() }

func (w *Watcher) follow(ctx context.Context) error {
	for end := time.Now().Add(followFor); time.Now().Before(end) && !w.last.Protected(); {
		if err := async.Sleep(ctx, followEvery); err != nil {
			return err
		}
		if _, err := w.glance(ctx, false); err != nil {
			return err
		}
	}
	return nil
}

// glance takes the next shot of a screen that no input has been sent to, and
// learns from whatever has changed. A hash spares it the capture if nothing has.
func (w *Watcher) glance(ctx context.Context, field bool) (*Shot, error) {
	last := w.last
	now, err := w.shoot(ctx, field, func() (Picture, error) {
		if last.Digest != "" && w.misses < maxMisses {
			digest, err := w.camera.Digest(ctx)
			if err == nil && digest == last.Digest {
				return last.Picture, nil
			}
		}
		return w.camera.Capture(ctx, last.Frame)
	})
	if err != nil {
		return nil, err
	}
	w.misses++
	if now.Digest == last.Digest {
		w.misses = 0
	}
	if SameWindow(last.Screen, now.Screen) && !last.Protected() && !now.Protected() {
		now.Moving = last.Moving
		w.motion.learn(last, now)
	}
	w.keep(now)
	return now, nil
}

// keep makes shot the latest. What was learnt lasts as long as the window.
func (w *Watcher) keep(shot *Shot) {
	if w.last == nil || !SameWindow(w.last.Screen, shot.Screen) {
		w.motion = nil
	}
	w.last = shot
}
