package ocr

import (
	"context"
	"image"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func TestPixelsSpeakOnlyWhereTheTreeDoesNot(t *testing.T) {
	screen := uitree.Screen{Size: phoneSize, Package: "shop", Focus: "app", Windows: []uitree.Window{
		{ID: "bar", Kind: uitree.BarWindow, Bounds: image.Rect(0, 0, 1080, 80)},
		{ID: "keys", Kind: uitree.KeyboardWindow, Bounds: image.Rect(0, 1800, 1080, 2400)},
		{ID: "app", Kind: uitree.AppWindow, Bounds: image.Rect(0, 0, 1080, 2400)},
	}}
	row := func(top int) image.Rectangle { return image.Rect(100, top, 500, top+50) }
	read := func(context.Context) ([]uitree.Line, error) {
		return []uitree.Line{
			{Text: "12:30", Bounds: row(10)}, {Text: "Cart?", Bounds: row(100)}, {Text: "Q", Bounds: row(600)},
			{Text: "Pay", Bounds: row(900)}, {Text: "qwerty", Bounds: row(2000)},
		}, nil
	}
	tree := func(pkg string, children ...*uitree.Node) *uitree.Tree {
		return &uitree.Tree{Roots: []*uitree.Node{{Package: pkg,
			Bounds: image.Rect(0, 0, 1080, 2400), Children: children}}}
	}
	title := &uitree.Node{Text: "Cart", Bounds: row(100)}
	canvas := &uitree.Node{Class: "android.webkit.WebView",
		Description: "Web View", Bounds: image.Rect(0, 200, 1080, 2400)}
	for name, tt := range map[string]struct {
		tree *uitree.Tree
		want string
	}{
		"no tree":       {nil, "Cart? Pay"},
		"a bare tree":   {tree("shop"), "Cart? Pay"},
		"a stale tree":  {tree("launcher", title), "Cart? Pay"},
		"a web page":    {tree("shop", title, canvas), "Cart Web View Pay"},
		"a proper tree": {tree("shop", title), "Cart"},
	} {
		filled, err := Fill(t.Context(), tt.tree, screen, read)
		var labels []string
		for _, e := range filled.Elements() {
			labels = append(labels, e.Label)
		}
		if got := strings.Join(labels, " "); got != tt.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, tt.want)
		}
	}
}
