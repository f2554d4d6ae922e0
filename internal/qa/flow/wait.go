package flow

import "time"

// waits adds up the Waits before one step. It goes by the clock where that says
// more, since a run draws out a Wait that follows another on the same screen.
type waits struct {
	began time.Time
	asked time.Duration
}

func (w *waits) add(d time.Duration) {
	if w.asked == 0 {
		w.began = time.Now()
	}
	w.asked += d
}

func (w waits) total() time.Duration {
	if w.asked == 0 {
		return 0
	}
	return max(w.asked, time.Since(w.began).Truncate(time.Second))
}
