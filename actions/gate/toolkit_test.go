package gate

import (
	"cmp"
	"strings"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// A toolkit reshapes a screen of classic views as another way of building apps
// would show it to uiautomator. The verdicts must not depend on which was used.
type toolkit struct {
	name    string
	hasIDs  bool
	reshape func(n *uitree.Node)
}

const plainView = "android.view.View"

var toolkits = []toolkit{
	{"views", true, func(*uitree.Node) {}},
	// The layout differs, and not the views: see layout.inline.
	{"inline", true, func(*uitree.Node) {}},
	// A button is a touchable box with its label and an empty Button inside.
	{"compose", false, func(n *uitree.Node) {
		if strings.HasSuffix(n.Class, ".Button") || strings.HasSuffix(n.Class, ".ImageView") {
			n.Children = []*uitree.Node{
				{
					Class: "android.widget.TextView", Text: n.Text, Description: n.Description,
					Bounds: n.Bounds.Inset(20), Parent: n, Enabled: true,
				},
				{Class: "android.widget.Button", Bounds: n.Bounds, Parent: n, Enabled: true},
			}
			n.Class, n.Text, n.Description = plainView, "", ""
		}
		dropLayoutClass(n)
	}},
	// All text is a description, and a control's texts are merged into one.
	{"flutter", false, func(n *uitree.Node) {
		if n.Editable() {
			return
		}
		n.Description, n.Text = cmp.Or(n.Text, n.Description), ""
		if n.Clickable && len(n.Children) > 0 {
			var lines []string
			for _, c := range n.Children {
				if c.Checkable {
					n.Class, n.Checkable, n.Checked = c.Class, true, c.Checked
				} else {
					lines = append(lines, c.Description)
				}
			}
			n.Description, n.Children = strings.Join(lines, "\n"), nil
		}
		if strings.HasSuffix(n.Class, ".TextView") {
			n.Class = plainView
		}
		dropLayoutClass(n)
	}},
	// A page's buttons are often plain elements, known only by being touchable.
	{"web", false, func(n *uitree.Node) {
		switch {
		case n.Parent == nil:
			n.Class = "android.webkit.WebView"
		case strings.HasSuffix(n.Class, ".Button"):
			n.Class = "android.widget.TextView"
		default:
			dropLayoutClass(n)
		}
	}},
}

func dropLayoutClass(n *uitree.Node) {
	if strings.HasSuffix(n.Class, "Layout") || strings.HasSuffix(n.Class, "RecyclerView") {
		n.Class = plainView
	}
}

func (k toolkit) redraw(n, parent *uitree.Node) *uitree.Node {
	c := *n
	c.Parent, c.Children = parent, nil
	for _, child := range n.Children {
		c.Children = append(c.Children, k.redraw(child, &c))
	}
	k.reshape(&c)
	return &c
}
