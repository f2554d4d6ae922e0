package android

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

const (
	defaultSwipe = 300 * time.Millisecond
	// restTime is longer than the 40 ms after which Android takes a finger as stopped.
	restTime = 50 * time.Millisecond
	// firstLeg, in pixels, takes a finger past the distance at which a list starts
	// to follow it. A list ignores some or all of that first move.
	firstLeg = 48

	pickUpTime = 800 * time.Millisecond // Longer than a long press.
	carryTime  = 400 * time.Millisecond
	hoverTime  = 300 * time.Millisecond // For the place under the finger to make room.
)

// touch sends a tap, a swipe, a drag or the keys of a pad.
func (d *Device) touch(ctx context.Context, in phone.Input) error {
	for _, p := range in.Points {
		if p.X < 0 || p.Y < 0 {
			return notSent(say.Errorf("a point is off the screen"))
		}
	}
	count := len(in.Points)
	isPath := count == 2 && in.Duration >= 0
	switch {
	case in.Kind == phone.InputTap && count == 1:
		return d.inject(ctx, adb.Command{Line: "input tap " + coordinates(in.Points[0])})
	case in.Kind == phone.InputDoubleTap && count == 1:
		return d.doubleTap(ctx, in.Points[0])
	case in.Kind == phone.InputSwipe && isPath:
		return d.swipe(ctx, in)
	case in.Kind == phone.InputDrag && isPath:
		return d.drag(ctx, in)
	case in.Kind == phone.InputKeypad && count > 0:
		var keys []string
		for _, p := range in.Points {
			keys = append(keys, coordinates(p))
		}
		return d.inject(ctx, withLines("while read -r x y; do input tap $x $y || exit; done", keys))
	}
	return notSent(say.Errorf("a %s cannot have %d points and last %s", in.Kind, count, in.Duration))
}

// doubleTap sends the second touch 40 to 300 ms after the first.
func (d *Device) doubleTap(ctx context.Context, at image.Point) error {
	line := "input tap %[1]s && sleep 0.05 && input tap %[1]s"
	if d.props.sdk < android12 {
		line = "input tap %[1]s & sleep 0.1; input tap %[1]s; wait"
	}
	return d.inject(ctx, adb.Command{Line: fmt.Sprintf(line, coordinates(at))})
}

// swipe halts only from Android 12. Before that an event takes so long to send
// that the first would be a long press.
func (d *Device) swipe(ctx context.Context, in phone.Input) error {
	from, to := in.Points[0], in.Points[1]
	if !in.Halt || d.props.sdk < android12 {
		return d.stroke(ctx, "swipe", from, to, cmp.Or(in.Duration, defaultSwipe))
	}
	length := max(to.X-from.X, from.X-to.X, to.Y-from.Y, from.Y-to.Y, 2*firstLeg)
	// Some versions notice that the finger has stopped only at its next move.
	return d.gesture(ctx, from, to, restTime,
		motion("MOVE", along(from, to, firstLeg, length)), motion("MOVE", to), pause(restTime), motion("MOVE", to))
}

func (d *Device) drag(ctx context.Context, in phone.Input) error {
	from, to, carry := in.Points[0], in.Points[1], cmp.Or(in.Duration, carryTime)
	switch {
	case d.props.sdk < android8:
		return notSent(say.Errorf("a phone with Android 7 cannot drag and drop: use Swipe, or hand the phone over"))
	case d.props.sdk < android10:
		// In some builds the time includes the long press.
		return d.stroke(ctx, "draganddrop", from, to, max(carry, 2*pickUpTime))
	}
	legs := 8
	if d.props.sdk < android12 {
		legs = 3
	}
	steps := []string{pause(pickUpTime)}
	for i := range legs {
		steps = append(steps, motion("MOVE", along(from, to, i+1, legs)), pause(carry/time.Duration(legs)))
	}
	return d.gesture(ctx, from, to, pickUpTime+carry+hoverTime, append(steps, pause(hoverTime))...)
}

// stroke has the phone move the finger at an even speed, and lift it.
func (d *Device) stroke(ctx context.Context, verb string, from, to image.Point, lasts time.Duration) error {
	line := fmt.Sprintf("input %s %s %s %d", verb, coordinates(from), coordinates(to), max(lasts.Milliseconds(), 1))
	return d.inject(ctx, adb.Command{Line: line, Timeout: inputTimeout + lasts})
}

// gesture puts a finger down, takes steps that pause for the given time in all,
// and lifts the finger even if one of them fails.
func (d *Device) gesture(ctx context.Context, from, to image.Point, pauses time.Duration, steps ...string) error {
	line := fmt.Sprintf("%s || exit; %s; %s", motion("DOWN", from), strings.Join(steps, "; "), motion("UP", to))
	err := d.inject(ctx, adb.Command{Line: line, Timeout: inputTimeout + pauses})
	if err != nil && !errors.Is(err, phone.ErrNotSent) && !errors.Is(err, phone.ErrInputBlocked) {
		d.finger.Store(&from)
		d.releaseFinger(ctx)
	}
	return err
}

// releaseFinger calls off a gesture that was cut short, so that nothing is
// pressed or dropped. If the link is down, Reconnect calls it again.
func (d *Device) releaseFinger(ctx context.Context) {
	at := d.finger.Load()
	if at == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
	defer cancel()
	if _, err := d.shell(ctx, motion("CANCEL", *at)); err == nil {
		d.finger.Store(nil)
	}
}

// along returns the point that is n parts in total of the way.
func along(from, to image.Point, n, total int) image.Point {
	return from.Add(to.Sub(from).Mul(n).Div(total))
}

func motion(event string, at image.Point) string {
	return "input motionevent " + event + " " + coordinates(at)
}

func pause(d time.Duration) string { return fmt.Sprintf("sleep %.3f", d.Seconds()) }

func coordinates(p image.Point) string { return fmt.Sprintf("%d %d", p.X, p.Y) }
