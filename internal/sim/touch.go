package sim

import (
	"context"
	"image"
	"math"
	"strconv"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
	"github.com/phoneagent/phoneagent/internal/sim/ui"
)

const (
	longPress    = 500 * time.Millisecond
	defaultSwipe = 300 * time.Millisecond
	stopTime     = 40 * time.Millisecond // A finger that is quiet for this long has stopped.
	touchSlop    = 8                     // In dp: a finger that moves less has not swiped.
	turnSpeed    = 400                   // In dp a second: a pager turns however short the swipe.
)

// stroke is a finger's path, from landing to lifting.
type stroke struct {
	from, to image.Point
	held     time.Duration // Before it first moved.
	speed    float64       // Upwards as it lifted, in pixels a second.
}

// finger is one that motionevent has put down.
type finger struct {
	stroke
	landed, moved time.Time
}

// parseNumbers returns nil unless every argument is a whole number.
func parseNumbers(args []string) []int {
	var numbers []int
	for _, arg := range args {
		n, err := strconv.Atoi(arg)
		if err != nil {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

func invalidArguments(c shell.Call) int {
	return throw(c, "IllegalArgumentException: Invalid arguments for command: "+c.Arg(0))
}

func (p *Phone) inputTouch(ctx context.Context, c shell.Call) int {
	n := parseNumbers(c.Args[1:])
	if c.Arg(0) == "tap" && len(n) == 2 {
		at := image.Pt(n[0], n[1])
		p.deliver(ctx, Input{Kind: "tap", Points: []image.Point{at}}, func() { p.touch(at, false) })
		return 0
	}
	if c.Arg(0) == "tap" || len(n) < 4 || len(n) > 5 {
		return invalidArguments(c)
	}
	s, lasts := stroke{from: image.Pt(n[0], n[1]), to: image.Pt(n[2], n[3])}, defaultSwipe
	if len(n) == 5 {
		lasts = time.Duration(max(n[4], 1)) * time.Millisecond
	}
	switch {
	case c.Arg(0) == "draganddrop":
		s.held = longPress
	case p.inPlace(s):
		s.held = lasts
	default:
		s.speed = float64(s.from.Y-s.to.Y) / lasts.Seconds()
	}
	if p.delays().Input > 0 { // A phone with no latency does not wait for the finger either.
		shell.Sleep(ctx, lasts)
	}
	p.lift(ctx, s)
	return 0
}

func (p *Phone) inputMotion(ctx context.Context, c shell.Call) int {
	n := parseNumbers(c.Args[2:])
	if len(n) != 2 {
		return invalidArguments(c)
	}
	at, now := image.Pt(n[0], n[1]), time.Now()
	var lifted *finger
	p.with(func() {
		switch event := c.Arg(1); {
		case event == "DOWN":
			p.finger = &finger{stroke: stroke{from: at, to: at}, landed: now, moved: now}
		case p.finger == nil:
		case event == "MOVE":
			p.finger.move(at, now)
		case event == "UP":
			lifted, p.finger = p.finger, nil
		default:
			p.finger = nil
		}
	})
	if lifted != nil {
		if now.Sub(lifted.moved) >= stopTime {
			lifted.move(at, now)
		}
		p.lift(ctx, lifted.stroke)
	}
	return 0
}

func (f *finger) move(to image.Point, now time.Time) {
	if f.to == f.from {
		f.held = now.Sub(f.landed)
	}
	f.speed = float64(f.to.Y-to.Y) / max(now.Sub(f.moved), time.Millisecond).Seconds()
	f.to, f.moved = to, now
}

func (p *Phone) inPlace(s stroke) bool {
	slop := p.density.Px(touchSlop)
	return s.to.Sub(s.from).In(image.Rect(-slop, -slop, slop, slop))
}

// lift delivers a stroke as the press, drag or swipe that it was.
func (p *Phone) lift(ctx context.Context, s stroke) {
	in := Input{Kind: "swipe", Points: []image.Point{s.from, s.to}}
	switch {
	case p.inPlace(s):
		p.deliver(ctx, in, func() { p.touch(s.from, s.held >= longPress) })
	case s.held >= longPress:
		in.Kind = "drag"
		p.deliver(ctx, in, func() { p.drag(s) })
	default:
		p.deliver(ctx, in, func() { p.swipe(s) })
	}
}

func tappable(v *ui.View) bool { return v.OnTap != nil }

func (p *Phone) touch(at image.Point, long bool) {
	w := p.actual().windowAt(at)
	switch v := w.root.At(at, tappable); {
	case w.dialog && !at.In(w.frame):
		p.apps.Back()
	case v == nil:
	case long && v.OnHold != nil:
		v.OnHold()
	default:
		v.OnTap()
	}
}

// drag moves one item to another's place. Where there is no item, it scrolls.
func (p *Phone) drag(s stroke) {
	movable := func(v *ui.View) bool { return v.OnDrop != nil }
	root := p.actual().windowAt(s.from).root
	switch item, place := root.At(s.from, movable), root.At(s.to, movable); {
	case item == nil:
		p.swipe(s)
	case place != nil:
		place.OnDrop(item)
	}
}

func (p *Phone) swipe(s stroke) {
	scrolls := func(v *ui.View) bool { return v.Scroll != nil || v.OnTurn != nil }
	v := p.actual().windowAt(s.from).root.At(s.from, scrolls)
	travel, speed := s.from.Y-s.to.Y, s.speed/float64(p.density)
	switch {
	case v == nil:
	case v.Scroll != nil:
		v.Scroll.OnMove(v.Scroll.Offset + travel + p.density.Px(glide(speed)))
	case math.Abs(speed) >= turnSpeed, max(travel, -travel) > p.config.Size.Y/2:
		v.OnTurn(travel > 0)
	}
}

// glide returns how many dp a list goes on after a finger has left it at a speed
// in dp a second. The constants are those of Android's OverScroller.
func glide(speed float64) int {
	const inflexion, deceleration, friction = 0.35, 2.358, 0.015 * 9.80665 * 39.37 * 160 * 0.84
	distance := friction * math.Pow(inflexion*math.Abs(speed)/friction, deceleration/(deceleration-1))
	return int(math.Copysign(distance, speed))
}
