package actions

import (
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/call"
	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	maxText = 16 << 10
	maxWait = time.Minute
)

// Validate reports why a cannot be performed on any phone, in words that a
// model can act on: a point off the screen, or an argument past its limit.
func Validate(a Action) error {
	if p, ok := Target(a); ok && !p.onScreen() {
		return offScreen(p)
	}
	switch a := a.(type) {
	case LongPress:
		return checkDuration("long press", a.Duration, call.MaxPress)
	case Swipe:
		return checkMove("swipe", a.To, a.Duration)
	case Drag:
		return checkMove("drag", a.To, a.Duration)
	case Launch:
		if strings.TrimSpace(a.App) == "" {
			return say.Errorf(`the app's name is empty: write app="name"`)
		}
	case OpenLink:
		return checkLink(a.URL)
	case Key:
		if a.Name == "" {
			return say.Errorf(`the key's name is empty: write key="enter"`)
		}
	case Type:
		if len(a.Text) > maxText {
			return say.Errorf("the text has %d bytes and the limit is %d: type less", len(a.Text), maxText)
		}
		if strings.ContainsRune(a.Text, 0) {
			return say.Errorf("the text holds a NUL character, which cannot be typed: leave it out")
		}
	case Wait:
		return checkDuration("wait", a.Duration, maxWait)
	default:
		if Verb(a) == "" {
			return say.Errorf("%T is not an action: pass a value such as actions.Back{}", a)
		}
	}
	return nil
}

func checkMove(what string, to Point, d time.Duration) error {
	if !to.onScreen() {
		return offScreen(to)
	}
	return checkDuration(what, d, call.MaxMove)
}

func checkDuration(what string, d, limit time.Duration) error {
	if d < 0 || d > limit {
		return say.Errorf("a %s of %g seconds is out of range: give 0 to %g seconds",
			what, d.Seconds(), limit.Seconds())
	}
	return nil
}

func offScreen(p Point) error {
	return say.Errorf("the point %v is outside the screen: x and y are thousandths, from 0 to %d", p, scale)
}
