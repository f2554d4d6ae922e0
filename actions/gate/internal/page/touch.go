package page

import (
	"image"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// maxTargets is the most overlapping controls that one touch is read as.
const maxTargets = 4

// At returns what a touch at a pixel may work, the smallest last. A tree does
// not say what is drawn on top, so overlapping controls are all returned. A
// touch on no control may work those that it just misses.
func At(screen uitree.Screen, tree *uitree.Tree, at image.Point) []Target {
	if tree == nil {
		return nil
	}
	v := view{screen}
	nodes := v.controlsAt(tree.Roots, at)
	onControl := len(nodes) > 0
	if text := v.inertTextAt(tree, at); text != nil && (!onControl || len(textsIn(nodes[0])) == 0) {
		nodes = append(nodes, text)
	}
	if !onControl {
		nodes = append(v.controlsNear(tree, at), nodes...)
	}
	slices.SortStableFunc(nodes, func(a, b *uitree.Node) int { return pixels.Area(b.Bounds) - pixels.Area(a.Bounds) })
	var targets []Target
	for _, n := range nodes[max(len(nodes)-maxTargets, 0):] {
		targets = append(targets, v.target(tree, n, at))
	}
	return targets
}

// Whole returns all of a tree as one page.
func Whole(screen uitree.Screen, tree *uitree.Tree) *Page {
	return view{screen}.target(tree, nil, image.Point{}).Page
}

// Focused returns what the keys go to: a field, or else a control that has the focus.
func Focused(screen uitree.Screen, tree *uitree.Tree) Target {
	v := view{screen}
	if n := tree.Focused(); n != nil {
		return v.target(tree, n, Center(n.Bounds))
	}
	t := v.target(tree, nil, image.Point{})
	for n := range tree.All() {
		if n.Focused && touchable(n) && !v.large(n) {
			t.Control = v.control(n)
		}
	}
	switch {
	case len(t.Page.Fields) == 1: // Web pages and drawn pads often report no focus.
		t.Field = t.Page.Fields[0]
	case screen.Field != nil:
		t.Field = &Field{}
	default:
		return t
	}
	t.Field.readKeyboard(screen)
	return t
}

// Blind reports whether the tree says nothing of what is at a pixel.
func Blind(screen uitree.Screen, tree *uitree.Tree, at image.Point) bool {
	v := view{screen}
	n := tree.At(at)
	switch {
	case n == nil:
		beside := func(root *uitree.Node) bool { return v.beside(root, at) }
		return tree == nil || !slices.ContainsFunc(tree.Roots, beside)
	case !v.large(n) || n.Editable():
		return false
	case len(n.Children) == 0: // The text of an empty web view is only its page's title.
		return n.Text == "" || isWeb(n)
	}
	return !v.speaks(n)
}

// Speaks reports whether a tree has any text or field.
func Speaks(screen uitree.Screen, tree *uitree.Tree) bool {
	return tree != nil && slices.ContainsFunc(tree.Roots, view{screen}.speaks)
}

// beside reports whether a touch is outside a dialog, which only closes it. Below
// a window as wide as the screen is instead what older phones clip from the tree.
func (v view) beside(root *uitree.Node, at image.Point) bool {
	clipped := root.Bounds.Dx() >= v.Size.X && at.Y >= root.Bounds.Max.Y
	return v.floats(root) && v.speaks(root) && !clipped
}

// speaks reports whether n holds a text or a field, apart from the names of whole surfaces.
func (v view) speaks(n *uitree.Node) bool {
	for inner := range within(n) {
		if inner.Editable() || (nodeText(inner) != "" && !v.large(inner)) {
			return true
		}
	}
	return false
}

// controlsAt returns the innermost controls and fields at a pixel. A later layer
// that fills the screen and has a labelled control there hides an earlier one.
func (v view) controlsAt(nodes []*uitree.Node, at image.Point) []*uitree.Node {
	var found []*uitree.Node
	afterLayer := false
	for _, n := range nodes {
		hits := v.controlsAt(n.Children, at)
		if len(hits) == 0 && at.In(n.Bounds) && (v.isControl(n) || n.Editable()) {
			hits = []*uitree.Node{n}
		}
		if len(hits) == 0 {
			continue
		}
		layer := v.fills(n)
		if layer && afterLayer && len(textsIn(hits[0])) > 0 {
			found = slices.DeleteFunc(found, func(earlier *uitree.Node) bool { return !inSheet(earlier) })
		}
		found = append(found, hits...)
		afterLayer = afterLayer || layer
	}
	return found
}

// inSheet reports whether a view around n is named as a dialog is. A dump may list
// such a view before the page that it covers.
func inSheet(n *uitree.Node) bool {
	return n != nil && (isSheet(n) || inSheet(n.Parent))
}

func isSheet(n *uitree.Node) bool { return named(n, "dialog", "sheet", "popup", "modal") }

// inertTextAt returns the smallest text at a pixel that is on no control, or nil.
// Web pages and custom views take touches on text that claims to take none.
func (v view) inertTextAt(tree *uitree.Tree, at image.Point) *uitree.Node {
	var smallest *uitree.Node
	for n := range tree.All() {
		if !at.In(n.Bounds) || nodeText(n) == "" || n.Editable() || v.large(n) || v.holder(n) != nil {
			continue
		}
		if smallest == nil || pixels.Area(n.Bounds) <= pixels.Area(smallest.Bounds) {
			smallest = n
		}
	}
	return smallest
}

func (v view) controlsNear(tree *uitree.Tree, at image.Point) []*uitree.Node {
	var near []*uitree.Node
	for n := range tree.All() {
		if v.isControl(n) && at.In(Reach(n.Bounds, v.Size)) {
			near = append(near, n)
		}
	}
	return near
}

// panel returns the dialog, sheet or layer that n is in, or else its window.
func (v view) panel(n *uitree.Node) (top *uitree.Node, dialog bool) {
	inset := false // A view on the way up is a box that stops short of the top of the screen.
	for ; n.Parent != nil; n = n.Parent {
		part := share(n.Bounds, v.Size)
		if part < 0.12 || len(n.Children) == 0 {
			continue
		}
		inset = inset || n.Bounds.Min.Y > v.Size.Y/4
		if v.isOverlay(n) && hasProse(n) {
			return n, inset
		}
	}
	return n, v.floats(n)
}

// isOverlay reports whether n is drawn over a page: it is named so, or it covers
// controls, or it follows the empty view that dims them.
func (v view) isOverlay(n *uitree.Node) bool {
	if isSheet(n) {
		return true
	}
	covered, dimmed := 0, v.fills(n)
	for _, sibling := range n.Parent.Children[:slices.Index(n.Parent.Children, n)] {
		dimmed = dimmed || (v.fills(sibling) && touchable(sibling) && len(sibling.Children) == 0)
		for inner := range within(sibling) {
			if v.isControl(inner) && inner.Bounds.Overlaps(n.Bounds) {
				covered++
			}
		}
	}
	return dimmed && covered > 0
}

// hasProse reports whether n holds a text beside those of its buttons.
func hasProse(n *uitree.Node) bool {
	for inner := range within(n) {
		if nodeText(inner) == "" || touchable(inner) {
			continue
		}
		if !touchable(inner.Parent) || len(inner.Parent.Children) > 2 {
			return true
		}
	}
	return false
}

// floats reports whether a window is a dialog. One that the keyboard has shortened is not.
func (v view) floats(root *uitree.Node) bool {
	fromTop := root.Bounds.Min.Y < v.Size.Y/16 && root.Bounds.Dx() >= v.Size.X
	return share(root.Bounds, v.Size) < 0.75 && !fromTop
}

// named reports whether the id or the class of n contains one of the parts.
func named(n *uitree.Node, parts ...string) bool {
	name := strings.ToLower(n.ShortID() + " " + n.Class)
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
}
