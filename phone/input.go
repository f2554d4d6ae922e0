package phone

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	// Android's threshold for a long press is 400 to 500 ms, and can be raised.
	longPress    = 800 * time.Millisecond
	shortestHold = 600 * time.Millisecond

	// A swipe lifts at full speed, and a list glides on by about the square of
	// that. swipeSpeed, in widths of the screen a second, is a little over the
	// 400 dp a second that turn a pager, and sends a list 70 dp further.
	swipeSpeed = 1.35
	// A swipe of less than nudgeLength widths is a fine adjustment, and takes nudgeTime.
	nudgeLength = 0.15
	nudgeTime   = 300 * time.Millisecond
	// flickTime is for a swipe from the top or bottom edge. Those are the system's,
	// and a slow one opens the recent apps where a quick one goes home.
	flickTime = 300 * time.Millisecond
	edge      = 30 // In thousandths of the screen.
)

// inputFor returns what a sends to a screen of the given size. The package of a
// launch and the text of typing are filled in once they are known.
func inputFor(a actions.Action, size image.Point) Input {
	var points []image.Point
	if p, ok := actions.Target(a); ok {
		points = []image.Point{p.Pixel(size)}
	}
	switch a := a.(type) {
	case actions.Tap, actions.Interact:
		if points != nil {
			return Input{Kind: InputTap, Points: points}
		}
	case actions.DoubleTap:
		return Input{Kind: InputDoubleTap, Points: points}
	case actions.LongPress:
		hold := max(cmp.Or(a.Duration, longPress), shortestHold)
		return Input{Kind: InputSwipe, Points: append(points, points[0]), Duration: hold}
	case actions.Swipe:
		return Input{Kind: InputSwipe, Points: append(points, a.To.Pixel(size)), Duration: swipeTime(a, size)}
	case actions.Drag:
		return Input{Kind: InputDrag, Points: append(points, a.To.Pixel(size)), Duration: a.Duration}
	case actions.Type:
		return Input{Kind: InputText, Submit: a.Submit}
	case actions.Key:
		return Input{Kind: InputKey, Key: a.Name}
	case actions.Back:
		return Input{Kind: InputKey, Key: "back"}
	case actions.Home:
		return Input{Kind: InputKey, Key: "home"}
	case actions.Launch:
		return Input{Kind: InputLaunch}
	case actions.OpenLink:
		return Input{Kind: InputLink, Text: a.URL}
	}
	return Input{}
}

// needsTree reports whether what a does depends on what lies under it.
func needsTree(a actions.Action, size image.Point) bool {
	switch a := a.(type) {
	case actions.Tap, actions.DoubleTap, actions.LongPress, actions.Drag, actions.Type, actions.Key:
		return true
	case actions.Interact:
		return a.HasPoint
	case actions.Swipe:
		mayHold := a.Duration > time.Second
		return !scrolls(a, size) || mayHold || a.Message != ""
	}
	return false
}

// scrolls reports whether a swipe runs up or down, too far to be a touch.
func scrolls(a actions.Swipe, size image.Point) bool {
	return pixels.Scrolls(a.From.Pixel(size), a.To.Pixel(size), size)
}

func startsAtEdge(a actions.Swipe) bool { return a.From.Y < edge || a.From.Y > 1000-edge }

// swipeTime returns how long the finger takes, at an even speed.
func swipeTime(a actions.Swipe, size image.Point) time.Duration {
	d := a.To.Pixel(size).Sub(a.From.Pixel(size))
	widths := math.Hypot(float64(d.X), float64(d.Y)) / float64(max(min(size.X, size.Y), 1))
	switch {
	case a.Duration > 0:
		return a.Duration
	case widths < nudgeLength:
		return nudgeTime
	case startsAtEdge(a):
		return flickTime
	}
	return time.Duration(widths / swipeSpeed * float64(time.Second)).Round(time.Millisecond)
}

// scrollsList reports whether a swipe needs no speed as it lifts, which makes
// it both quicker and exact. A pager does need some, so this takes a tree that
// shows none under the finger.
func scrollsList(a actions.Swipe, size image.Point, tree *uitree.Tree) bool {
	if a.Duration > 0 || !scrolls(a, size) || startsAtEdge(a) {
		return false
	}
	from := a.From.Pixel(size)
	var speaks bool
	for n := range tree.All() {
		if from.In(n.Bounds) && mayPage(n, size) {
			return false
		}
		speaks = speaks || n.Text != ""
	}
	return speaks
}

// mayPage reports whether n scrolls one page at a time, or is a surface that
// does not tell what it holds.
func mayPage(n *uitree.Node, size image.Point) bool {
	if n.Bounds.Dy() < size.Y/2 {
		return false
	}
	if strings.Contains(n.Class, "SurfaceView") || strings.Contains(n.Class, "TextureView") ||
		strings.Contains(n.Class, "WebView") {
		return true
	}
	isPage := func(child *uitree.Node) bool { return child.Bounds.Dy() > n.Bounds.Dy()*3/4 }
	return n.Scrollable && !strings.HasSuffix(n.Class, "ScrollView") && slices.ContainsFunc(n.Children, isPage)
}

// checkKey says why the device cannot press a key, so that nobody is asked to approve it.
func (s *Session) checkKey(name string) error {
	if d, ok := s.cfg.Device.(interface{ CheckKey(name string) error }); ok {
		return d.CheckKey(name)
	}
	return nil
}
