package model

import (
	"image"
	"slices"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/call"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// canvas relates a model's points to the screen.
type canvas struct {
	size   image.Point // Of the image in pixels; zero if unknown.
	extent image.Point // The far corner as the model counts.

	// The elements that the model was given by number, on a screen of that size.
	elements []uitree.Element
	screen   image.Point
}

func thousandths() image.Point { return image.Pt(call.Scale, call.Scale) }

// point reads a point in the model's space, or an element's number.
func (on canvas) point(args *call.Args, names []string) actions.Point {
	if slices.Contains(names, "element") {
		if e, named := on.element(args); named {
			return on.centreOf(e)
		}
	}
	if on.extent.X <= 0 || on.extent.Y <= 0 {
		args.Fail("%w", ErrNoSize)
		return actions.Point{}
	}
	return actions.Point(args.Point(on.extent, names...))
}

// own returns p in the model's space.
func (on canvas) own(p actions.Point) [2]int {
	return [2]int{(p.X*on.extent.X + call.Scale/2) / call.Scale, (p.Y*on.extent.Y + call.Scale/2) / call.Scale}
}

// stroke returns where a finger ends that moves in the direction that args names,
// by reach or up to the screen's edge. A negative reach moves it the other way.
func stroke(args *call.Args, from actions.Point, reach image.Point) actions.Point {
	to := from
	switch args.Name("direction") {
	case "up":
		to.Y -= reach.Y
	case "down":
		to.Y += reach.Y
	case "left":
		to.X -= reach.X
	case "right":
		to.X += reach.X
	default:
		args.Fail("direction must be up, down, left or right")
	}
	to = onScreen(to)
	if to == from {
		args.Fail("there is no room to move in that direction: start nearer the middle")
	}
	return to
}

func onScreen(p actions.Point) actions.Point {
	return actions.Point{X: min(max(p.X, 0), call.Scale), Y: min(max(p.Y, 0), call.Scale)}
}

// direction names the way from one point to another, or returns "" unless that
// is straight up, down, left or right.
func direction(from, to actions.Point) string {
	switch dx, dy := to.X-from.X, to.Y-from.Y; {
	case dx == 0 && dy < 0:
		return "up"
	case dx == 0 && dy > 0:
		return "down"
	case dy == 0 && dx < 0:
		return "left"
	case dy == 0 && dx > 0:
		return "right"
	}
	return ""
}

func centre() actions.Point { return actions.Point(thousandths().Div(2)) }
