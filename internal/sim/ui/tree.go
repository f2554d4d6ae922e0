package ui

import (
	"cmp"
	"image"
	"strings"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Tree returns what an accessibility service sees of root, which belongs to pkg.
func Tree(root *View, pkg string) *uitree.Tree {
	return &uitree.Tree{Roots: []*uitree.Node{node(root, nil, root.box, pkg)}}
}

func node(v *View, parent *uitree.Node, bounds image.Rectangle, pkg string) *uitree.Node {
	n := &uitree.Node{
		Text: v.Text, Description: v.Desc, ID: v.ID, Class: "android.widget." + v.class(), Package: pkg, Bounds: bounds,
		Clickable: v.OnTap != nil, LongClickable: v.OnHold != nil,
		Scrollable: v.Scroll != nil || v.OnTurn != nil, Enabled: true,
		Checkable: v.Checked != nil, Checked: v.Checked != nil && *v.Checked, Parent: parent,
	}
	if v.ID != "" && !strings.Contains(v.ID, ":") {
		n.ID = pkg + ":id/" + v.ID
	}
	if f := v.Field; f != nil {
		n.Text, n.Hint, n.Focused, n.Password = cmp.Or(f.shown(), f.Hint), f.Hint, f.Focused, f.Password()
	}
	for _, child := range v.Children {
		if shown := child.box.Intersect(bounds); !shown.Empty() && !child.blank() {
			n.Children = append(n.Children, node(child, n, shown, pkg))
		}
	}
	return n
}

// blank reports whether v is only a space or a line.
func (v *View) blank() bool {
	return v.Class == "" && v.Text == "" && v.Desc == "" && v.Field == nil && len(v.Children) == 0
}

func (v *View) class() string {
	switch {
	case v.Class != "":
		return v.Class
	case v.Field != nil:
		return "EditText"
	case v.Scroll != nil:
		return "ScrollView"
	case v.Text != "":
		return "TextView"
	case v.Axis == Over:
		return "FrameLayout"
	}
	return "LinearLayout"
}

// Find returns the node that a person would take a label to mean, or nil. The
// label is a text, a description or a resource id, or failing that a part of a
// text. What can be tapped comes before what cannot.
func Find(tree *uitree.Tree, label string) *uitree.Node {
	var best *uitree.Node
	top := 0
	for n := range tree.All() {
		rank := 0
		switch {
		case label == "":
		case n.Text == label || n.Description == label || n.Hint == label || strings.HasSuffix(n.ID, ":id/"+label):
			rank = 3
		case strings.Contains(n.Text, label):
			rank = 1
		}
		if rank > 0 && tappable(n) {
			rank++
		}
		if rank > top {
			best, top = n, rank
		}
	}
	return best
}

func tappable(n *uitree.Node) bool { return n != nil && (n.Clickable || tappable(n.Parent)) }

// Middle returns the centre of n.
func Middle(n *uitree.Node) image.Point { return n.Bounds.Min.Add(n.Bounds.Max).Div(2) }
