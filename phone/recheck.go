package phone

import (
	"context"
	"image"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/phone/internal/watch"
)

// A change that is small enough to be a countdown or a clock is watched: left
// for as long as a transition takes, and then for longer than one tick.
const (
	tickerShare = 0.02
	tickerRest  = 400 * time.Millisecond
	tickerWatch = 1100 * time.Millisecond
)

// recheck reports whether the screen is still the one that was judged. If it is
// not, the attempt has been dropped, or else called off.
func (s *Session) recheck(ctx context.Context, at *attempt) bool {
	defer measure(&at.step.Timings.Recheck)()
	same, err := s.newCheck(at).passes(ctx)
	switch {
	case ctx.Err() != nil:
	case err != nil:
		s.conclude(at, StatusDropped, sayUnchecked, err)
	case same:
		s.dropped = nil
		return true
	case at.approved:
		s.dropped = new(at.step.Decision)
		s.conclude(at, StatusDropped, sayYesVoid)
	default:
		s.dropped = new(at.step.Decision)
		s.conclude(at, StatusDropped, sayChanged)
	}
	return false
}

// check is one re-check. A first try is held to its pixels. Beside a carousel
// those would never match, so a second try is held to fewer of them, and a fresh
// tree answers for the rest.
type check struct {
	*attempt
	session *Session
	then    *watch.Shot
	risky   bool
	again   bool // It is a second try.
	// restless means that this very control, a harmless one, has changed before:
	// a search box that rotates its suggestions, or a "Skip 3".
	restless bool
	facts    facts
}

func (s *Session) newCheck(at *attempt) *check {
	d, before := at.step.Decision, s.dropped
	c := &check{attempt: at, session: s, then: at.obs.shot, risky: at.approved || d.Risk != gate.Write && d.Risk != gate.Read}
	if before != nil {
		c.again = !c.risky || before.SameFacts(d)
		c.restless = !c.risky && before.Target == d.Target
	}
	return c
}

func (c *check) passes(ctx context.Context) (bool, error) {
	obs, aimed := c.obs, needsTree(c.action, c.then.Screen.Size)
	if !c.risky && !aimed && len(c.input.Points) == 0 {
		return true, nil // Launch, Back and Home mean the same on any screen.
	}
	// The tree is slow, so it is read again only after a yes or where the pixels
	// cannot vouch for the facts, and first, so that the quick checks come last.
	needed := obs.Protected || c.risky && obs.Moving || !c.risky && c.again
	if aimed && (needed || c.approved || c.again) {
		if f := c.readFacts(ctx); f == factsDiffer || f == factsLost && needed {
			return false, nil
		}
	}
	if obs.Protected || !c.risky && !aimed {
		screen, err := c.session.cfg.Device.Screen(ctx, c.screenRequest())
		return err == nil && c.sameReceiver(screen), err
	}
	if c.risky && (!c.again || c.facts != factsSame) {
		return c.samePixels(ctx, c.then.Content())
	}
	return c.samePixels(ctx, c.then.ToFrame(c.surroundings(c.again && !c.risky)))
}

// samePixels reports whether area has changed in no way that matters.
func (c *check) samePixels(ctx context.Context, area image.Rectangle) (bool, error) {
	now, err := c.lookAt(ctx, area)
	if now == nil {
		return false, err
	}
	changes := c.then.ChangesTo(now, area)
	switch {
	case len(changes) == 0:
		return true, nil
	case watch.Within(changes, c.then.Moving):
		return c.stillMoves(ctx, now, area)
	case watch.Share(watch.Union(changes), c.then.Frame.Bounds()) > tickerShare:
		// A video may have begun to play. That excuses it only away from a harmless target.
		near := c.then.ToFrame(c.surroundings(false))
		if c.step.Decision.Risk != gate.Write || slices.ContainsFunc(changes, near.Overlaps) {
			return false, nil
		}
		return c.ticks(ctx, area, 1)
	}
	excused := c.excuses(changes)
	switch {
	case (excused || c.risky) && c.facts == factsUnread:
		if f := c.readFacts(ctx); f == factsDiffer || f == factsLost && c.risky {
			return false, nil
		}
		return c.samePixels(ctx, area) // That took seconds.
	case excused && c.facts == factsSame:
		return true, nil
	case c.risky && c.facts == factsLost:
		return false, nil
	}
	return c.ticks(ctx, area, tickerShare)
}

// excuses reports whether small changes are where pixels come and go by
// themselves: on a restless control, or at the focused field, whose cursor has a
// handle that fades after a few seconds.
func (c *check) excuses(changes []image.Rectangle) bool {
	if c.restless && watch.Within(changes, c.then.ToFrame(c.step.Decision.Target)) {
		return true
	}
	field := c.ev.Tree.Focused()
	if field == nil {
		return false
	}
	handle := min(c.obs.Screen.Size.X, c.obs.Screen.Size.Y) / 12
	zone := field.Bounds.Inset(-handle)
	zone.Min.Y = field.Bounds.Min.Y
	return watch.Within(changes, c.then.ToFrame(zone))
}

// stillMoves reports whether a video goes on playing in area, as it would not
// under a sheet. A video can also stand still by itself, so that drops one
// action and not the next.
func (c *check) stillMoves(ctx context.Context, now *watch.Shot, area image.Rectangle) (bool, error) {
	if c.again {
		return true, nil
	}
	if err := async.Sleep(ctx, time.Until(now.At.Add(watch.Quiet))); err != nil {
		return false, err
	}
	next, err := c.lookAt(ctx, area)
	if next == nil {
		return false, err
	}
	changes := now.ChangesTo(next, area)
	return len(changes) > 0 && watch.Within(changes, c.then.Moving), nil
}

// ticks reports whether all that has changed in area keeps on changing, in
// boxes of at most maxShare of the screen.
func (c *check) ticks(ctx context.Context, area image.Rectangle, maxShare float64) (bool, error) {
	var looks [3]*watch.Shot
	for i, pause := range []time.Duration{tickerRest, tickerWatch - watch.Quiet, watch.Quiet} {
		err := async.Sleep(ctx, pause)
		if err == nil {
			looks[i], err = c.lookAt(ctx, area)
		}
		if looks[i] == nil {
			return false, err
		}
	}
	then := c.then
	ticking := append(looks[0].ChangesTo(looks[1], area), looks[1].ChangesTo(looks[2], area)...)
	return !slices.ContainsFunc(then.ChangesTo(looks[2], area), func(box image.Rectangle) bool {
		return !slices.ContainsFunc(ticking, func(t image.Rectangle) bool {
			return watch.Share(t, then.Frame.Bounds()) <= maxShare && box.In(watch.Slack(t, then.Frame.Bounds()))
		})
	}), nil
}

// lookAt captures area again. It returns nil if the input would now go to
// another window or field, or if the screen has become protected.
func (c *check) lookAt(ctx context.Context, area image.Rectangle) (*watch.Shot, error) {
	now, err := c.session.watcher.Look(ctx, watch.Request{Previous: c.then.Frame, Area: area, Field: c.screenRequest().Field})
	if err != nil || now.Frame == nil || !c.sameReceiver(now.Screen) {
		return nil, err
	}
	return now, nil
}

// surroundings is the part of the screen that must not have changed under an
// ordinary touch: the target, and the words near it that give it its meaning.
// If narrow, it is no more than the target.
func (at *attempt) surroundings(narrow bool) image.Rectangle {
	screen, target := at.obs.Screen, at.step.Decision.Target
	var p image.Point
	switch {
	case len(at.input.Points) > 0:
		p = at.input.Points[0]
	case !target.Empty():
		p = target.Min.Add(target.Max).Div(2)
	default:
		return screen.Content()
	}
	area := around(p, screen.Size.X, screen.Size.Y/12)
	if narrow && at.ev.Tree != nil && p.In(target) {
		area = area.Intersect(target)
	}
	if inside := area.Intersect(screen.Content()); !inside.Empty() {
		return inside
	}
	return area
}
