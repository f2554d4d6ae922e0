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
		if w.hashAgrees(ctx) || ctx.Err() != nil {
			continue
		}
		now, err := w.Look(ctx, Request{Previous: w.last.Frame})
		if err != nil {
			return err
		}
		w.learn(now)
	}
	return nil
}

// glance takes the next shot, and learns from it. A hash spares it the capture
// if nothing has changed.
func (w *Watcher) glance(ctx context.Context, field bool) (*Shot, error) {
	now, err := w.shoot(ctx, field, func() (Picture, error) {
		if w.hashAgrees(ctx) {
			return w.last.Picture, nil
		}
		return w.camera.Capture(ctx, w.last.Frame)
	})
	if err == nil {
		w.learn(now)
	}
	return now, err
}

// hashAgrees reports whether a hash shows that the screen is as it was last seen.
func (w *Watcher) hashAgrees(ctx context.Context) bool {
	if w.last.Digest == "" || w.misses >= maxMisses {
		return false
	}
	digest, err := w.camera.Digest(ctx)
	if err != nil || digest != w.last.Digest {
		return false
	}
	w.misses = 0
	return true
}

// learn notes what has changed by itself between the last shot and now.
func (w *Watcher) learn(now *Shot) {
	last := w.last
	w.misses++
	if now.Digest == last.Digest {
		w.misses = 0
	}
	if SameWindow(last.Screen, now.Screen) && !last.Protected() && !now.Protected() {
		now.Moving = last.Moving
		changes := last.changesTo(now)
		w.motion.add(changes, now.At)
		if len(changes) > 0 {
			w.restlessSince.CompareAndSwap(nil, &now.At)
		}
	}
	w.keep(now)
}

// keep makes shot the latest. What was learnt lasts as long as the window.
func (w *Watcher) keep(shot *Shot) {
	if w.last == nil || !SameWindow(w.last.Screen, shot.Screen) {
		w.motion = nil
	}
	w.last = shot
}

// Restless returns for how long the screen has been known to change by itself
// since it settled, or zero. It is safe to call at any time.
func (w *Watcher) Restless() time.Duration {
	if since := w.restlessSince.Load(); since != nil {
		return time.Since(*since)
	}
	return 0
}
