package gate

import (
	"cmp"
	"image"
	"iter"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// maxItems bounds the work on one page. A screen can show about 150 texts.
const maxItems = 600

// page is the dialog or page around a control: what a person would read before
// touching it. What lies behind a dialog is no part of it.
type page struct {
	screen uitree.Screen
	dialog bool
	texts  []shown // From the top down.
	fields []*uitree.Node
	// controls are the touchable nodes, other than fields and whole panels.
	controls []*uitree.Node
	pad      bool // It draws its own digit keys.

	// What has been worked out so far.
	read    []*control
	amounts *amounts
	to      *string
	named   map[*uitree.Node]field
}

type shown struct {
	node *uitree.Node
	raw  string
	fold string
}

// readPage reads the page around n, or the whole tree if n is nil.
func readPage(ev Evidence, n *uitree.Node) *page {
	p := &page{screen: ev.Screen, named: map[*uitree.Node]field{}}
	scope := ev.Tree
	if n != nil {
		var top *uitree.Node
		top, p.dialog = p.panelAround(n)
		scope = &uitree.Tree{Roots: []*uitree.Node{top}}
	}
	for n := range scope.All() {
		if n.Bounds.Empty() {
			continue
		}
		if n.Editable() {
			p.fields = appendBounded(p.fields, n)
			continue
		}
		if raw := nodeText(n); raw != "" && len(p.texts) < maxItems {
			p.texts = append(p.texts, shown{node: n, raw: raw, fold: fold(raw)})
		}
		if touchable(n) && !p.large(n) {
			p.controls = appendBounded(p.controls, n)
		}
	}
	slices.SortStableFunc(p.texts, func(a, b shown) int { return cmp.Compare(a.node.Bounds.Min.Y, b.node.Bounds.Min.Y) })
	_, p.pad = scope.Keypad("")
	return p
}

func appendBounded[T any](list []T, item T) []T {
	if len(list) >= maxItems {
		return list
	}
	return append(list, item)
}

// panelAround finds the dialog, sheet or layer that n is in, or else its root.
func (p *page) panelAround(n *uitree.Node) (top *uitree.Node, dialog bool) {
	for ; n.Parent != nil; n = n.Parent {
		if len(n.Children) == 0 || !hasProse(n) {
			continue
		}
		share := p.share(n.Bounds)
		named := words().DialogID.Match(phrase.Identifier(n.ShortID() + " " + n.Class))
		if named && share > 0.05 || share > 0.12 && coversText(n) {
			return n, share < 0.8 || p.share(p.extent(n)) < 0.5
		}
	}
	// The keyboard shortens a page's window, and Compose and Flutter give a dialog
	// one as large as the screen.
	b, size := p.extent(n), p.screen.Size
	fromTop := n.Bounds.Min.Y < size.Y/16 && n.Bounds.Dx() >= size.X
	return n, p.share(n.Bounds) < 0.75 && !fromTop || b.Min.Y > size.Y/4 && b.Max.Y < size.Y*4/5
}

// hasProse reports whether there is text in n apart from that of its buttons.
func hasProse(n *uitree.Node) bool {
	return anyOf(within(n), func(c *uitree.Node) bool {
		return nodeText(c) != "" && !touchable(c) && (c.Parent == nil || !touchable(c.Parent) || len(c.Parent.Children) > 1)
	})
}

// coversText reports whether n is drawn over the text of an earlier sibling.
func coversText(n *uitree.Node) bool {
	under := 0
	for _, sibling := range n.Parent.Children[:slices.Index(n.Parent.Children, n)] {
		if sibling.Bounds.Overlaps(n.Bounds) {
			under += countTexts(sibling, n.Bounds)
		}
	}
	// A list that runs under a toolbar or a floating button covers only one or two.
	return under > 2 || under > 0 && countTexts(n, n.Bounds) <= 8
}

// countTexts counts the texts in n that lie in r.
func countTexts(n *uitree.Node, r image.Rectangle) (count int) {
	for c := range within(n) {
		if !c.Bounds.Empty() && center(c.Bounds).In(r) && nodeText(c) != "" {
			count++
		}
	}
	return count
}

// extent returns the bounds of all the text and fields in n.
func (p *page) extent(n *uitree.Node) (r image.Rectangle) {
	for c := range within(n) {
		if (nodeText(c) != "" || c.Editable()) && !p.large(c) {
			r = r.Union(c.Bounds)
		}
	}
	return r
}

// share returns the part of the screen that r covers.
func (p *page) share(r image.Rectangle) float64 {
	return float64(pixels.Area(r)) / float64(max(p.screen.Size.X*p.screen.Size.Y, 1))
}

func (p *page) large(n *uitree.Node) bool { return p.share(n.Bounds) > 0.25 }

// holder returns the control that a touch on n works, or nil.
func (p *page) holder(n *uitree.Node) *uitree.Node {
	for ; n != nil && !p.large(n); n = n.Parent {
		if touchable(n) {
			return n
		}
	}
	return nil
}

// prose yields the texts that are not on a button.
func (p *page) prose() iter.Seq[shown] {
	return func(yield func(shown) bool) {
		for _, t := range p.texts {
			onButton := isButton(t.node) || t.node.Parent != nil && isButton(t.node.Parent)
			if !onButton && !t.node.Checkable && !yield(t) {
				return
			}
		}
	}
}

// headings yields the title: the first row of prose, and on a page all that is
// in the bar at its top.
func (p *page) headings() iter.Seq[shown] {
	return func(yield func(shown) bool) {
		var first *uitree.Node
		for t := range p.prose() {
			if t.node.Text == "" && touchable(t.node) || p.large(t.node) || words().Dismiss.Match(t.fold) {
				continue
			}
			first = cmp.Or(first, t.node)
			if !p.inBar(t.node) && !sameRow(first.Bounds, t.node.Bounds) || !yield(t) {
				return
			}
		}
	}
}

// inBar reports whether n is in the bar at the top of a page.
func (p *page) inBar(n *uitree.Node) bool {
	return !p.dialog && center(n.Bounds).Y < p.screen.Size.Y*14/100
}

func (p *page) headed(s *phrase.Set) bool {
	return anyOf(p.headings(), func(t shown) bool { return s.Match(t.fold) })
}

func (p *page) says(s *phrase.Set) bool {
	return slices.ContainsFunc(p.texts, func(t shown) bool { return s.Match(t.fold) })
}

// nameOf returns the text that stands left of n in its row, or just above it.
func (p *page) nameOf(n *uitree.Node) string {
	var left, above string
	r := n.Bounds
	for t := range p.prose() {
		switch b := t.node.Bounds; {
		case onlyWords(t.fold) == "" || p.apart(t.node, n):
		case sameRow(b, r) && center(b).X < r.Min.X:
			left = cmp.Or(left, t.raw)
		case b.Max.Y <= r.Min.Y+r.Dy()/4 && r.Min.Y-b.Max.Y < p.screen.Size.Y/16 && b.Min.X < r.Max.X:
			above = t.raw
		}
	}
	return cmp.Or(left, above)
}

// apart reports whether text t is on a control or in a list that n is not part
// of, as the last message of a chat is to the field below it.
func (p *page) apart(t, n *uitree.Node) bool {
	for a := range upFrom(t) {
		if isList(a) || touchable(a) && !p.large(a) {
			return !anyOf(upFrom(n), func(b *uitree.Node) bool { return a == b })
		}
	}
	return false
}

func isList(n *uitree.Node) bool {
	unnamed := n.Scrollable && n.Class == "android.view.View" // As in Compose and Flutter.
	return unnamed || strings.Contains(n.Class, "RecyclerView") || strings.Contains(n.Class, "ListView")
}

func nodeText(n *uitree.Node) string {
	return cmp.Or(strings.TrimSpace(n.Text), strings.TrimSpace(n.Description))
}

func touchable(n *uitree.Node) bool { return n.Clickable || n.LongClickable || n.Checkable }
func idWords(n *uitree.Node) string { return phrase.Identifier(n.ShortID()) }

// isButton reports whether n has a button's class. Compose puts that on an empty
// node beside the label.
func isButton(n *uitree.Node) bool {
	return strings.HasSuffix(n.Class, "Button") || n.Clickable && slices.ContainsFunc(n.Children, func(c *uitree.Node) bool {
		return strings.HasSuffix(c.Class, ".Button") && !touchable(c) && nodeText(c) == ""
	})
}

func within(n *uitree.Node) iter.Seq[*uitree.Node] {
	return (&uitree.Tree{Roots: []*uitree.Node{n}}).All()
}

// upFrom yields n and its ancestors.
func upFrom(n *uitree.Node) iter.Seq[*uitree.Node] {
	return func(yield func(*uitree.Node) bool) {
		for a := n; a != nil; a = a.Parent {
			if !yield(a) {
				return
			}
		}
	}
}

func anyOf[T any](all iter.Seq[T], test func(T) bool) bool {
	for item := range all {
		if test(item) {
			return true
		}
	}
	return false
}

func center(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }
func abs(x int) int                        { return max(x, -x) }

func sameRow(a, b image.Rectangle) bool {
	return 2*(min(a.Max.Y, b.Max.Y)-max(a.Min.Y, b.Min.Y)) > min(a.Dy(), b.Dy())
}
