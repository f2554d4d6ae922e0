// Package guard decides which actions deserve a second opinion, and prepares
// what a guard model is shown. Start with [Case].
package guard

import (
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Case is an action as the rules alone have judged it.
type Case struct {
	Action   actions.Action // With secrets and codes masked.
	Evidence gate.Evidence
	Decision gate.Decision
	Frame    image.Image // The screen, with secrets masked.
}

// Android's numbers for the keyboard's action keys that commit to nothing.
const (
	imeActionMask   = 0xff
	imeActionSearch = 3
	imeActionNext   = 5
)

// Unsure reports whether the action presses something that no rule recognised,
// in a place where that proves little: the control shows no words, the screen
// or its language cannot be read, or the control is a page's main button.
func (c Case) Unsure() bool {
	d := c.Decision
	recognised := d.Kind != gate.Navigate && d.Kind != gate.Typing && d.Kind != gate.Unknown && d.Kind != gate.Flagged
	if recognised || d.Verdict.Stricter(gate.Ask) {
		return false
	}
	switch a := c.Action.(type) {
	case actions.Type:
		return a.Submit && !c.submitsHarmlessly()
	case actions.Key:
		enters := strings.HasSuffix(strings.ToLower(a.Name), "enter")
		return d.Kind == gate.Unknown || (enters && !c.submitsHarmlessly())
	case actions.Swipe:
		if d.Target.Empty() && d.Kind != gate.Unknown {
			return false // The gate found nothing pressed, so this is a scroll.
		}
	}
	at, touches := c.point()
	switch {
	case !touches || d.Kind == gate.Typing:
		return false
	case d.Kind == gate.Unknown:
		return true
	case c.isField(at):
		return false
	}
	return !c.showsWords() || c.isMainButton()
}

// target returns the control that the gate judged, unless a smaller one with no
// words lies under the finger. Of controls that overlap, either may be on top.
func (c Case) target() image.Rectangle {
	target := c.Decision.Target
	at, touches := c.point()
	for n := range c.Evidence.Tree.All() {
		smaller := pixels.Area(n.Bounds) < pixels.Area(target)
		if touches && smaller && n.Clickable && at.In(n.Bounds) && !n.Editable() && !holdsWords(n) {
			target = n.Bounds
		}
	}
	return target
}

func holdsWords(n *uitree.Node) bool {
	return hasWords(n) || slices.ContainsFunc(n.Children, holdsWords)
}

// point returns the pixel at which the action first touches the screen.
func (c Case) point() (image.Point, bool) {
	at, touches := actions.Target(c.Action)
	return at.Pixel(c.Evidence.Screen.Size), touches
}

func (c Case) submitsHarmlessly() bool {
	field := c.Evidence.Screen.Field
	if field == nil {
		return false
	}
	key := field.Options & imeActionMask
	return key == imeActionSearch || key == imeActionNext
}

func (c Case) isField(at image.Point) bool {
	n := c.Evidence.Tree.At(at)
	return n != nil && n.Editable() && n.Bounds == c.Decision.Target
}

// showsWords reports whether words are drawn on the control. An icon's
// description is not drawn, and a count or a symbol is no word.
func (c Case) showsWords() bool {
	if c.target() != c.Decision.Target {
		return false
	}
	for n := range c.Evidence.Tree.All() {
		if hasWords(n) && !n.Bounds.Empty() && n.Bounds.In(c.Decision.Target) {
			return !c.Decision.Unlabelled
		}
	}
	return false
}

func hasWords(n *uitree.Node) bool { return strings.ContainsFunc(n.Text, unicode.IsLetter) }

// isMainButton reports whether the control is where apps put the button that
// commits: in a dialog, at the end of the top bar, at the foot, or last on a page.
func (c Case) isMainButton() bool {
	target, size := c.Decision.Target, c.Evidence.Screen.Size
	endsTopBar := target.Max.Y < size.Y/8 && target.Min.X > size.X*3/5
	widerThanTab := target.Dx() > size.X/4
	atFoot := target.Min.Y > size.Y*3/4 && widerThanTab && !c.inList()
	return endsTopBar || atFoot || c.inDialog() || c.isLastButton()
}

func (c Case) inList() bool {
	at, _ := c.point()
	for n := c.Evidence.Tree.At(at); n != nil; n = n.Parent {
		if n.Scrollable && !strings.Contains(n.Class, "Scroll") && !strings.Contains(n.Class, "WebView") {
			return true
		}
	}
	return false
}

func (c Case) inDialog() bool {
	var window image.Rectangle
	for _, root := range c.Evidence.Tree.Roots {
		window = window.Union(root.Bounds)
	}
	return pixels.Area(window) < pixels.Area(image.Rectangle{Max: c.Evidence.Screen.Size})*3/4
}

func (c Case) isLastButton() bool {
	var last *uitree.Node
	for n := range c.Evidence.Tree.All() {
		if strings.HasSuffix(n.Class, ".Button") && (last == nil || n.Bounds.Min.Y >= last.Bounds.Min.Y) {
			last = n
		}
	}
	return last != nil && last.Bounds.In(c.Decision.Target)
}
