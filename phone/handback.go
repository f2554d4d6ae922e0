package phone

import (
	"context"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/phone/internal/watch"
)

const (
	watchEvery = 500 * time.Millisecond
	// resumeAfter is how long an ordinary screen must stay as it is before a
	// takeover on a protected one ends by itself.
	resumeAfter = 5 * time.Second
)

// errScreenIsBack closes a takeover that has ended by itself.
var errScreenIsBack = &AnsweredError{Answer: Answer{Channel: "screen"}}

// watch closes the question once the screen has been ordinary and still for
// resumeAfter, so that a person who is holding the phone need not press Enter.
func (m *manualInput) watch(closeQuestion context.CancelCauseFunc) {
	s := m.session
	m.watching.Go(func() {
		var (
			calm  *watch.Shot // The ordinary screen that the countdown began on.
			until time.Time
		)
		for async.Sleep(m.open, watchEvery) == nil {
			now := m.glance(calm)
			switch {
			case m.open.Err() != nil:
			case !samePage(calm, now):
				calm = now
				if !until.IsZero() {
					until = time.Time{}
					s.events.send(Event{Kind: EventResuming})
				}
			case until.IsZero():
				until = time.Now().Add(resumeAfter)
				s.events.send(Event{Kind: EventResuming, Until: until})
			case time.Now().After(until):
				closeQuestion(errScreenIsBack)
			}
		}
	})
}

// samePage reports whether there are two shots, and they show the same page.
func samePage(before, now *watch.Shot) bool {
	if before == nil || now == nil {
		return false
	}
	return watch.SameWindow(before.Screen, now.Screen) && !before.Differs(now, before.Moving)
}

// glance returns the screen if it is ordinary, or else nil. While the flags say
// that it is protected, it costs no capture.
func (m *manualInput) glance(previous *watch.Shot) *watch.Shot {
	device := m.session.cfg.Device
	var req watch.Request
	if previous != nil {
		req.Previous = previous.Frame
	} else {
		screen, err := device.Screen(m.open, ScreenRequest{})
		if err != nil || screen.Secure() || screen.Locked || screen.Asleep {
			return nil
		}
	}
	v, err := watch.New(camera{device}).Look(m.open, req)
	if err != nil || v.Protected() || v.Screen.Locked || v.Screen.Asleep {
		return nil
	}
	return v
}
