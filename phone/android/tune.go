package android

import (
	"context"
	"io"
	"time"

	"github.com/phoneagent/phoneagent/phone"
)

// Tune implements [phone.Tuner]. It times the ways to capture, one at a time, and
// gives up on one as soon as it has clearly lost. Once that is done it does nothing.
func (d *Device) Tune(ctx context.Context) {
	if !d.camera.tuning.TryLock() {
		return
	}
	defer d.camera.tuning.Unlock()
	for ctx.Err() == nil {
		m, limit, ok := d.camera.next()
		if !ok {
			break
		}
		took, err := d.race(ctx, m, limit)
		if err != nil { // Cancelled, or a protected screen, which says nothing of speed.
			d.camera.interrupted()
			return
		}
		d.camera.record(m, took)
	}
	if ctx.Err() != nil {
		return
	}
	alreadySought := d.keyboard.sought.Swap(true)
	if !alreadySought {
		_, _ = d.findHelper(ctx) // Saves the first typing a round trip.
	}
}

func (d *Device) race(ctx context.Context, m method, limit time.Duration) (time.Duration, error) {
	if limit == 0 {
		return d.timeMethod(ctx, m)
	}
	lap, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	took, err := d.timeMethod(lap, m)
	if lap.Err() != nil && ctx.Err() == nil {
		return never, nil
	}
	return took, err
}

// timeMethod runs one capture. It unpacks the frame, which is part of the cost,
// but keeps none of it.
func (d *Device) timeMethod(ctx context.Context, m method) (time.Duration, error) {
	p, _ := d.lastPanel()
	start := time.Now()
	if m == viaDigest {
		sum, err := d.digest(ctx, p)
		if sum == emptySum {
			err = phone.ErrCaptureRefused
		}
		return time.Since(start), err
	}
	var size int64
	out, unreadable, err := d.stream(ctx, p.screencap()+m.suffix(), m == viaGzip, func(r io.Reader) (err error) {
		size, err = io.Copy(io.Discard, r)
		return err
	})
	if err == nil && (unreadable != nil || out.Exit != 0 || size < minCapture) {
		err = phone.ErrCaptureRefused
	}
	return time.Since(start), err
}
