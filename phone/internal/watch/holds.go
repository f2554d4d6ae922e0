package watch

import (
	"context"
	"image"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// These limit the wait for something that has changed to change again.
const (
	quickWait = 1200 * time.Millisecond // A countdown ticks within it.
	turnWait  = 4500 * time.Millisecond // Most carousels turn within it.
	slowWait  = 6500 * time.Millisecond // A slow carousel or a hint does.
	maxWait   = 15 * time.Second
)

// Check says what an input relies on. Its places are in screen pixels.
type Check struct {
	// SameReceiver reports whether the input would still reach the same window and
	// field. The screen has its field only if Field is set.
	SameReceiver func(uitree.Screen) bool
	Field        bool

	// Finger is where the input touches, or nil, and Aim is what it is meant for.
	Finger *image.Point
	Aim    image.Rectangle
	// Risky means that the input relies on the whole page as it does on Aim.
	Risky bool

	// Rejudge reads the page as it is now, and reports whether the verdict stands.
	// It is nil if the page cannot be read.
	Rejudge func(ctx context.Context, now *Shot) bool
	// Thorough asks for Rejudge even if only a carousel has turned.
	Thorough bool
	// Cursor is where Rejudge alone answers for a small change, even for a risky input,
	// since a text cursor's handle fades there.
	Cursor image.Rectangle
}

// Holds reports whether the screen is still the one that was judged.
//
// A change to what the input relies on is excused only by seeing that place go
// on moving, which a sheet that has covered it or a total that has loaded does
// not. A change elsewhere is also excused if the verdict stands on the page as
// it is now, or if it is one more turn of a known carousel or hint.
func (w *Watcher) Holds(ctx context.Context, judged *Shot, check Check) (bool, error) {
	w.Pause()
	c := &comparison{Check: check, watcher: w, judged: judged}
	for {
		now, err := w.glance(ctx, c.Field)
		if err != nil || now.Protected() || !c.SameReceiver(now.Screen) {
			return false, err
		}
		c.shots = append(c.shots, now)
		changes := judged.changesTo(now)
		if c.Rejudge != nil && c.rejudged == nil && slices.ContainsFunc(changes, c.needsReading) {
			if !c.Rejudge(ctx, now) {
				return false, nil
			}
			c.rejudged = now
			continue // Reading takes seconds, so the screen is looked at again.
		}
		doubts := slices.DeleteFunc(changes, c.excused)
		if len(doubts) == 0 {
			return true, nil
		}
		if slices.ContainsFunc(doubts, c.hasStopped) {
			return false, nil
		}
		if err := async.Sleep(ctx, quiet); err != nil {
			return false, err
		}
	}
}

// comparison is one call of Holds. Its methods take a box in which the latest
// shot differs from the one that was judged.
type comparison struct {
	Check
	watcher  *Watcher
	judged   *Shot
	rejudged *Shot   // The shot on which the verdict was found to stand, if any.
	shots    []*Shot // Those taken since the call began.
}

func (c *comparison) now() *Shot { return c.shots[len(c.shots)-1] }

func (c *comparison) history(box image.Rectangle) history {
	return c.watcher.motion.history(c.judged, box)
}

func (c *comparison) reliedOn(box image.Rectangle) bool {
	return c.Risky || box.Overlaps(c.judged.ToFrame(c.Aim))
}

// needsReading is false only for a carousel's turn. Words are always read,
// since a line of status can turn a few times and end as a total.
func (c *comparison) needsReading(box image.Rectangle) bool {
	return c.Thorough || c.judged.isText(box) || c.reliedOn(box) || !c.isUsualTurn(box)
}

func (c *comparison) excused(box image.Rectangle) bool {
	if c.reliedOn(box) {
		atCursor := box.In(c.judged.ToFrame(c.Cursor)) && box.Dx() <= c.judged.width()/12
		return (atCursor && c.wasRead(box)) || c.goesOnMoving(box)
	}
	return c.wasRead(box) || c.isUsualTurn(box) || c.goesOnMoving(box)
}

// wasRead reports whether the verdict was found to stand on what box now shows.
func (c *comparison) wasRead(box image.Rectangle) bool {
	return c.rejudged != nil && len(c.rejudged.Frame.Changes(c.now().Frame, box)) == 0
}

// isUsualTurn reports whether something slow has changed as it did before.
func (c *comparison) isUsualTurn(box image.Rectangle) bool {
	h := c.history(box)
	if !h.slow() || c.watcher.motion.intruded(c.judged, box) {
		return false
	}
	if c.judged.isText(box) {
		return h.movesByItself()
	}
	return box.In(h.usualOutline().Inset(-c.judged.caretWidth()))
}

// goesOnMoving reports whether box moves by itself, and has been seen to do so
// since the check began.
func (c *comparison) goesOnMoving(box image.Rectangle) bool {
	moved := c.movedWithin(box)
	if moved.Empty() || !c.history(moved).movesByItself() {
		return false
	}
	if !c.judged.isText(box) {
		return box.In(moved.Inset(-c.judged.width()/50)) && !c.hasStillPatch(box)
	}
	// A countdown's tens change with its units, and a hint is as long as it likes.
	// Words further along the line than a few digits could be an amount.
	isOneLine := 2*moved.Dy() > box.Dy()
	return isOneLine && (!c.Risky || box.Dx() <= moved.Dx()+3*box.Dy())
}

// movedWithin returns the part of area that has changed since the check began.
func (c *comparison) movedWithin(area image.Rectangle) image.Rectangle {
	var moved image.Rectangle
	for _, shot := range c.shots[1:] {
		moved = moved.Union(union(c.shots[0].Frame.Changes(shot.Frame, area)))
	}
	return moved
}

// hasStillPatch reports whether something lies on a moving picture, as a card
// does on a video: it is new, and it stands still. A video has calm parts too,
// so a few are allowed away from the finger of a harmless input.
func (c *comparison) hasStillPatch(picture image.Rectangle) bool {
	isNew := func(area image.Rectangle) bool { return len(c.judged.Frame.Changes(c.now().Frame, area)) > 0 }
	if c.Finger != nil {
		tip, before := c.judged.fingertip(*c.Finger).Intersect(picture), c.shots[len(c.shots)-2]
		if isNew(tip) && len(before.Frame.Changes(c.now().Frame, tip)) == 0 {
			return true
		}
	}
	tiles, still := 0, 0
	side := max(c.judged.width()/8, 1)
	for y := picture.Min.Y; y < picture.Max.Y; y += side {
		for x := picture.Min.X; x < picture.Max.X; x += side {
			tile := image.Rect(x, y, x+side, y+side).Intersect(picture)
			tiles++
			if isNew(tile) && c.movedWithin(tile).Empty() {
				still++
			}
		}
	}
	if c.Risky {
		return still > 0
	}
	return still > tiles/5
}

// hasStopped reports whether box has had its time to change again. A long wait
// is worth it only for what is known to be slow, or to save a yes.
func (c *comparison) hasStopped(box image.Rectangle) bool {
	began, now := c.shots[0].At, c.now().At
	since, wait := began, quickWait
	h := c.history(box)
	if len(h) > 0 {
		since = h.latest()
	}
	switch {
	case h.slow():
		pause := h.latest().Sub(h[len(h)-2].at)
		wait = min(max(slowWait, pause+quickWait), maxWait)
	case c.Risky && !h.recurs():
		wait = slowWait
	case !c.judged.isText(box) && !c.reliedOn(box) && !h.recurs():
		wait = turnWait // It may be the first turn of a carousel.
	}
	if c.movedWithin(box).Empty() || !h.movesByItself() {
		return now.Sub(since) > wait || now.Sub(began) > maxWait
	}
	// It moves, but not all of it does. One more turn may yet stir the rest.
	return now.Sub(began) > min(2*wait, maxWait)
}
