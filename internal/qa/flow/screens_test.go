package flow

import (
	"image"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// These screens are 1000 pixels square, so a pixel is a thousandth.

func page(activity string, nodes ...*uitree.Node) view {
	screen := uitree.Screen{Size: image.Pt(1000, 1000), Package: "app", Activity: "app." + activity}
	return newView(screen, &uitree.Tree{Roots: []*uitree.Node{box(image.Rect(0, 0, 1000, 1000), nodes...)}})
}

func box(r image.Rectangle, children ...*uitree.Node) *uitree.Node {
	return &uitree.Node{Class: "ViewGroup", Bounds: r, Enabled: true, Children: children}
}

func textNode(label string, y int) *uitree.Node {
	return &uitree.Node{Class: "TextView", Text: label, Bounds: image.Rect(0, y, 500, y+40), Enabled: true}
}

func button(id, label string, y int) *uitree.Node {
	n := &uitree.Node{Class: "Button", Text: label,
		Bounds: image.Rect(600, y, 1000, y+40), Enabled: true, Clickable: true}
	if id != "" {
		n.ID = "app:id/" + id
	}
	return n
}

func field(id string, y int, focused bool) *uitree.Node {
	n := button(id, "", y)
	n.Class, n.Focused = "EditText", focused
	return n
}

// card is a product with its own Buy button below its name.
func card(name string, y int) *uitree.Node {
	return box(image.Rect(0, y, 1000, y+100), textNode(name, y), button("buy", "Buy", y+55))
}

func onButton(y int) actions.Point { return actions.Point{X: 800, Y: y + 20} }

func with(n *uitree.Node, change func(*uitree.Node)) *uitree.Node {
	change(n)
	return n
}
