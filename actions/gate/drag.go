package gate

import (
	"time"

	"github.com/phoneagent/phoneagent/actions"
)

// readDrag returns the gravest of a swipe along the drag's path and a press at
// either end of it.
func readDrag(a actions.Drag, ev Evidence) reading {
	from, to := a.From.Pixel(ev.Screen.Size), a.To.Pixel(ev.Screen.Size)
	worst := readSwipe(from, to, ev)
	for _, press := range []reading{readTouch(from, ev), readTouch(to, ev)} {
		unknown := press.blind && worst.Risk == Write
		if press.Risk.above(worst.Risk) || unknown {
			worst = press
		}
	}
	return worst
}

// readTimedSwipe also reads a slow swipe as a press where it begins, since the
// finger may stay on a button for long enough to hold it.
func readTimedSwipe(a actions.Swipe, ev Evidence) reading {
	from := a.From.Pixel(ev.Screen.Size)
	swipe := readSwipe(from, a.To.Pixel(ev.Screen.Size), ev)
	if a.Duration <= time.Second {
		return swipe
	}
	if press := readTouch(from, ev); !press.blind && press.Risk.above(swipe.Risk) {
		return press
	}
	return swipe
}
