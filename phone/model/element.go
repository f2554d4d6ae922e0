package model

import (
	"image"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/call"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// element reads an argument such as element=5, and reports whether there was one.
func (on canvas) element(args *call.Args) (uitree.Element, bool) {
	number, named := args.Index("element", "index", "element_id")
	switch {
	case !named:
		return uitree.Element{}, false
	case len(on.elements) == 0:
		args.Fail("no elements are listed for this screen: aim at a point")
	case number < 1 || number > len(on.elements):
		args.Fail("there is no element %d: this screen has %d, numbered from 1", number, len(on.elements))
	default:
		return on.elements[number-1], true
	}
	return uitree.Element{}, true
}

func (on canvas) centreOf(e uitree.Element) actions.Point {
	return actions.PointAt(e.Center(), on.screen)
}

// scroll returns the finger's path that scrolls e in the direction that args
// names or, without a direction, brings e to the middle of the screen.
func (on canvas) scroll(args *call.Args, e uitree.Element) (from, to actions.Point) {
	middle := on.centreOf(e)
	if !args.Has("direction") {
		// The finger keeps clear of the edges, where a swipe is the system's own gesture.
		const edge, least = 120, 80
		from = actions.Point{X: middle.X, Y: min(max(middle.Y, edge), call.Scale-edge)}
		to = actions.Point{X: middle.X, Y: centre().Y}
		if max(from.Y-to.Y, to.Y-from.Y) < least {
			args.Fail("that element is in the middle of the screen already: give a direction to scroll on")
		}
		return from, to
	}
	reach := image.Pt(scrollReach, scrollReach).Div(2)
	if e.Role == uitree.RoleList {
		reach = image.Point(actions.PointAt(e.Bounds.Size(), on.screen)).Mul(3).Div(10)
	}
	// The finger passes through the middle, against the view's direction.
	to = stroke(args, middle, reach.Mul(-1))
	return onScreen(actions.Point{X: 2*middle.X - to.X, Y: 2*middle.Y - to.Y}), to
}

// describeElements lists the elements with their centres in the model's own space.
func (on canvas) describeElements() string {
	// Describe counts in thousandths of the size that it is given.
	size := image.Pt(on.screen.X*call.Scale/on.extent.X, on.screen.Y*call.Scale/on.extent.Y)
	return uitree.Describe(on.elements, size)
}
