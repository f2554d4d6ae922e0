package page

import (
	"cmp"
	"image"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// view reads the nodes of a tree in proportion to their screen.
type view struct{ uitree.Screen }

// target reads the page around node touched, or the whole tree if that is nil.
func (v view) target(tree *uitree.Tree, touched *uitree.Node, at image.Point) Target {
	p := &Page{Screen: v.Screen}
	if touched != nil {
		var top *uitree.Node
		top, p.Dialog = v.panel(touched)
		tree = &uitree.Tree{Roots: []*uitree.Node{top}}
	}
	_, p.Keypad = tree.Keypad("")

	t := Target{Page: p}
	controls := map[*uitree.Node]*Control{}
	for n := range tree.All() {
		switch {
		case n.Bounds.Empty():
		case n.Editable():
			if n == touched {
				t.Field = v.field(n)
				p.Fields = append(p.Fields, t.Field)
			} else if len(p.Fields) < maxItems {
				p.Fields = append(p.Fields, v.field(n))
			}
		default:
			if n == touched || (v.isControl(n) && len(p.Controls) < maxItems) {
				controls[n] = v.control(n)
				p.Controls = append(p.Controls, controls[n])
			}
			p.addText(v, n, cmp.Or(controls[n], controls[v.holder(n)]))
		}
	}
	slices.SortStableFunc(p.Texts, func(a, b Text) int { return a.Bounds.Min.Y - b.Bounds.Min.Y })
	t.Control = controls[touched]
	if t.Control != nil {
		v.complete(t, touched, at)
		if card := controls[v.holder(touched.Parent)]; card != nil {
			card.Encloses = true
		}
	}
	return t
}

func (p *Page) addText(v view, n *uitree.Node, on *Control) {
	namesSurface := v.large(n) && len(n.Children) > 0
	if text := nodeText(n); text != "" && !namesSurface && len(p.Texts) < maxItems {
		p.Texts = append(p.Texts, Text{Text: text, Bounds: n.Bounds, On: on, InList: inList(n)})
	}
}

func (v view) field(n *uitree.Node) *Field {
	f := &Field{
		Hint: cmp.Or(n.Hint, n.Description), Text: strings.TrimSpace(n.Text), ID: n.ShortID(), Bounds: n.Bounds,
		Password: n.Password, Focused: n.Focused,
	}
	if n.Focused {
		f.readKeyboard(v.Screen)
	}
	return f
}

func (v view) control(n *uitree.Node) *Control {
	c := &Control{
		ID: n.ShortID(), Bounds: n.Bounds, class: n.Class,
		Button: isButton(n), Inert: !touchable(n), InList: inList(n), Selected: n.Selected,
	}
	written, extent := false, image.Rectangle{}
	for _, inner := range textsIn(n) {
		c.addLabels(inner)
		written = written || strings.ContainsFunc(inner.Text, unicode.IsLetter)
		c.Selected = c.Selected || inner.Selected
		if inner != n { // React Native repeats a label as the description of its whole box.
			extent = extent.Union(inner.Bounds)
		}
	}
	left, right := extent.Min.X-n.Bounds.Min.X, n.Bounds.Max.X-extent.Max.X
	c.centred = n.Text != "" || (left > n.Bounds.Dx()/5 && abs(left-right) < n.Bounds.Dx()/8)
	// Flutter gives every text as a description, so there only the size tells an icon.
	narrow := n.Bounds.Dx() < v.Size.X/6 || strings.Contains(n.Class, "Image")
	c.Icon = len(c.Labels) == 0 || (!written && narrow)
	if toggle := toggleOf(n); toggle != nil {
		c.Switch, c.On = true, toggle.Checked
	}
	return c
}

// addLabels adds what n says. Flutter gives a control's texts as the lines of one description.
func (c *Control) addLabels(n *uitree.Node) {
	for _, label := range append([]string{n.Text}, strings.Split(n.Description, "\n")...) {
		label = strings.TrimSpace(label)
		if strings.ContainsFunc(label, isAlphanumeric) && !slices.Contains(c.Labels, label) && len(c.Labels) < 12 {
			c.Labels = append(c.Labels, label)
		}
	}
}

// complete adds the facts that are needed only of the control that is touched.
func (v view) complete(t Target, n *uitree.Node, at image.Point) {
	c := t.Control
	c.Slider = named(n, "seekbar", "slide", "swipe_to")
	for depth, outer := 0, n; outer != nil; depth, outer = depth+1, outer.Parent {
		if id := outer.ShortID(); id != "" && outer != n {
			c.Within = append(c.Within, id)
		}
		strip := depth <= 3 && outer.Bounds.Dy() < v.Size.Y/8
		c.InTabs = c.InTabs || (strip && named(outer, "tablayout", "tab_layout", "tabs", "tabbar", "tab_bar", "$tab"))
		c.InWeb = c.InWeb || isWeb(outer)
	}
	for inner := range within(n) {
		c.ID = cmp.Or(c.ID, inner.ShortID())
	}
	if len(c.Labels) == 0 {
		for _, beside := range v.textsBeside(n, c.Switch) {
			c.addLabels(beside)
		}
		c.Borrowed = len(c.Labels) > 0
	}
	if t.Page.Role(c) == Row {
		v.narrowToText(c, n, at)
	}
}

// narrowToText takes a short text at the end of a row for the control, if it is
// under the finger. Apps often draw a row's button as plain text.
func (v view) narrowToText(c *Control, row *uitree.Node, at image.Point) {
	for i, n := range textsIn(row) {
		if i > 0 && at.In(n.Bounds.Inset(-16)) && n.Bounds.Min.X > Center(row.Bounds).X {
			c.Labels, c.Bounds = nil, n.Bounds
			c.addLabels(n)
		}
	}
}

// textsBeside finds the label of a control that has none: the text drawn over it,
// the text in a switch's row, or its caption. It looks only within the small
// views around the control, and so never at a page that lies beneath.
func (v view) textsBeside(n *uitree.Node, isSwitch bool) []*uitree.Node {
	var found []*uitree.Node
	for depth, outer := 0, n.Parent; outer != nil && depth < 2 && found == nil; depth, outer = depth+1, outer.Parent {
		small := share(outer.Bounds, v.Size) < 0.1
		if depth > 0 && !small {
			break
		}
		for _, text := range textsIn(outer) {
			a, b := n.Bounds, text.Bounds
			sibling := small || text.Parent == outer
			over := Center(b).In(a) && pixels.Area(b) <= 2*pixels.Area(a)
			below := small && b.Min.Y >= Center(a).Y && abs(Center(a).X-Center(b).X) < a.Dx()/2
			if (sibling && over) || below || (isSwitch && SameRow(a, b)) {
				found = append(found, text)
			}
		}
	}
	return found
}

// textsIn returns the nodes with text in n, leaving out other controls in it.
func textsIn(n *uitree.Node) []*uitree.Node {
	var nodes []*uitree.Node
	if nodeText(n) != "" && !n.Editable() {
		nodes = append(nodes, n)
	}
	for _, child := range n.Children {
		if !touchable(child) || child.Bounds == n.Bounds {
			nodes = append(nodes, textsIn(child)...)
		}
	}
	return nodes
}

// toggleOf returns the checkable node that a touch on n changes, or nil.
func toggleOf(n *uitree.Node) *uitree.Node {
	if row := n.Parent; !touchable(n) && row != nil && row.Bounds.Dy() < 4*n.Bounds.Dy() {
		n = row
	}
	for inner := range within(n) {
		checks := inner.Checkable && !strings.HasSuffix(inner.Class, ".Button") // Material buttons can be checkable.
		if checks || strings.HasSuffix(inner.Class, ".Switch") || strings.HasSuffix(inner.Class, ".RadioButton") {
			return inner
		}
	}
	return nil
}

// holder returns the control that a touch on n works, or nil.
func (v view) holder(n *uitree.Node) *uitree.Node {
	for ; n != nil && !v.large(n); n = n.Parent {
		if touchable(n) {
			return n
		}
	}
	return nil
}

// large reports whether n is a surface, too big to be one control. A labelled button may take half the screen.
func (v view) large(n *uitree.Node) bool {
	if len(n.Children) == 0 && isButton(n) && nodeText(n) != "" {
		return v.fills(n)
	}
	return share(n.Bounds, v.Size) > 0.25
}

func (v view) fills(n *uitree.Node) bool { return share(n.Bounds, v.Size) > 0.6 }

func (v view) isControl(n *uitree.Node) bool {
	return touchable(n) && !n.Bounds.Empty() && !v.large(n) && !n.Editable()
}

// isButton reports whether n has a button's class. Compose puts that on an empty node beside the label.
func isButton(n *uitree.Node) bool {
	marks := func(child *uitree.Node) bool {
		return strings.HasSuffix(child.Class, ".Button") && !touchable(child) && nodeText(child) == ""
	}
	return strings.HasSuffix(n.Class, "Button") || (n.Clickable && slices.ContainsFunc(n.Children, marks))
}

func inList(n *uitree.Node) bool {
	for n = n.Parent; n != nil; n = n.Parent {
		unnamed := n.Scrollable && n.Class == "android.view.View" // Compose and Flutter draw lists so.
		for _, class := range [...]string{"RecyclerView", "ListView", "GridView"} {
			if unnamed || strings.HasSuffix(n.Class, class) {
				return true
			}
		}
	}
	return false
}

func isWeb(n *uitree.Node) bool     { return strings.Contains(n.Class, "WebView") }
func touchable(n *uitree.Node) bool { return n.Clickable || n.LongClickable || n.Checkable }
func isAlphanumeric(r rune) bool    { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func nodeText(n *uitree.Node) string {
	return cmp.Or(strings.TrimSpace(n.Text), strings.TrimSpace(n.Description))
}

func within(n *uitree.Node) iter.Seq[*uitree.Node] {
	return (&uitree.Tree{Roots: []*uitree.Node{n}}).All()
}
