package watch

import (
	"image"
	"slices"
	"time"
)

const (
	maxChanges = 128 // Older ones are forgotten.
	// A page that loads in stages changes a place once or twice. A place that has
	// changed minChanges times, for longer than a transition, moves by itself.
	minChanges = 3
	minSpan    = time.Second
	// A place that changes three times within quickSpan is quick, as a video, a
	// spinner or a countdown is. A carousel or a rotating hint is slow.
	quickSpan = 2500 * time.Millisecond
)

// change is something that changed with no input, and when that was seen.
type change struct {
	box image.Rectangle
	at  time.Time
}

// motion is what has changed by itself in one window, oldest first.
type motion []change

func (m *motion) add(boxes []image.Rectangle, at time.Time) {
	for _, box := range boxes {
		*m = append(*m, change{box, at})
	}
	*m = (*m)[max(len(*m)-maxChanges, 0):]
}

// history returns the changes that had the outline of box, one for each time.
// Whatever covers a moving area has another outline, and so has no history.
func (m motion) history(shot *Shot, box image.Rectangle) history {
	var h history
	for _, c := range m {
		switch {
		case !shot.sameOutline(c.box, box):
		case len(h) > 0 && h.latest().Equal(c.at):
			h[len(h)-1].box = h[len(h)-1].box.Union(c.box)
		default:
			h = append(h, c)
		}
	}
	return h
}

// intruded reports whether, since shot, something of another outline has changed
// within box, as a card that opens on a carousel does.
func (m motion) intruded(shot *Shot, box image.Rectangle) bool {
	return slices.ContainsFunc(m, func(c change) bool {
		return c.at.After(shot.At) && c.box.Overlaps(box) && !shot.sameOutline(c.box, box)
	})
}

// isText reports whether box is no taller than a line of text.
func (s *Shot) isText(box image.Rectangle) bool { return box.Dy() <= s.width()/10 }

// sameOutline reports whether two changes are of one thing. A picture keeps its
// size, and a line of text only its rows.
func (s *Shot) sameOutline(a, b image.Rectangle) bool {
	both, either := a.Intersect(b), a.Union(b)
	if s.isText(a) && s.isText(b) {
		return 2*both.Dy() > either.Dy()
	}
	return share(both, either) >= 0.7
}

// history is the changes of one place, oldest first.
type history []change

func (h history) latest() time.Time { return h[len(h)-1].at }

// recurs reports whether the place changed again once a transition was over.
func (h history) recurs() bool { return len(h) > 1 && h.latest().Sub(h[0].at) >= minSpan }

func (h history) movesByItself() bool { return len(h) >= minChanges && h.recurs() }

// slow reports whether the place changes again and again, and rests between.
func (h history) slow() bool {
	for i := 2; i < len(h); i++ {
		if h[i].at.Sub(h[i-2].at) < quickSpan {
			return false
		}
	}
	return h.recurs()
}

// usualOutline is the box within which all changes but the latest have stayed.
func (h history) usualOutline() image.Rectangle {
	var outline image.Rectangle
	for _, c := range h[:len(h)-1] {
		outline = outline.Union(c.box)
	}
	return outline
}

// Differs reports whether after shows other content than before, apart from
// what is known to move by itself. A change at a touched point, which is in
// screen pixels, always counts, since the touch may have caused it.
func (w *Watcher) Differs(before, after *Shot, touched ...image.Point) bool {
	w.Pause()
	if before.Frame == nil || after.Frame == nil {
		return before.Frame != after.Frame
	}
	for box := range before.changes(after) {
		moves := box.In(before.Moving.Union(after.Moving)) || w.motion.history(after, box).recurs()
		isTouched := func(p image.Point) bool { return after.fingertip(p).Overlaps(box) }
		if !moves || slices.ContainsFunc(touched, isTouched) {
			return true
		}
	}
	return false
}

// fingertip returns the part of the frame under a touch at p, in screen pixels.
func (s *Shot) fingertip(p image.Point) image.Rectangle {
	return s.ToFrame(image.Rectangle{Min: p, Max: p}).Inset(-s.width() / 24)
}
