package ocr

import (
	"context"
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Undescribed returns the parts of a screen that its tree says nothing about.
// That is all of it if the tree is nil, stale or without any text, and otherwise
// each large surface with nothing in it, such as a canvas or a web page.
func Undescribed(tree *uitree.Tree, screen uitree.Screen) []image.Rectangle {
	whole := image.Rectangle{Max: screen.Size}
	var surfaces []image.Rectangle
	hasText := false
	for n := range tree.All() {
		isText := n.Editable() || strings.HasSuffix(n.Class, "TextView")
		switch {
		case len(n.Children) == 0 && !isText && pixels.Area(n.Bounds) > pixels.Area(whole)/4:
			surfaces = append(surfaces, n.Bounds)
		case n.Text+n.Description+n.Hint != "":
			hasText = true
		}
	}
	if !hasText || stale(tree, screen) {
		return []image.Rectangle{whole}
	}
	return surfaces
}

// stale reports whether tree is that of another app than the one in front.
func stale(tree *uitree.Tree, screen uitree.Screen) bool {
	if tree == nil || len(tree.Roots) == 0 || screen.Package == "" {
		return false
	}
	return !slices.ContainsFunc(tree.Roots, func(root *uitree.Node) bool {
		return root.Package == "" || root.Package == screen.Package
	})
}

// Fill returns tree with a node added for each line in its [Undescribed] parts.
// It calls read only if there are such parts. If that fails, tree is returned as
// it is, with the error.
func Fill(
	ctx context.Context, tree *uitree.Tree, screen uitree.Screen, read func(context.Context) ([]uitree.Line, error),
) (*uitree.Tree, error) {
	parts := Undescribed(tree, screen)
	if len(parts) == 0 {
		return tree, nil
	}
	lines, err := read(ctx)
	if err != nil {
		return tree, err
	}
	known := &uitree.Tree{}
	if tree != nil && !stale(tree, screen) {
		known = tree
	}
	filled := &uitree.Tree{Roots: slices.Clone(known.Roots)}
	for _, line := range lines {
		middle := line.Bounds.Min.Add(line.Bounds.Max).Div(2)
		wanted := slices.ContainsFunc(parts, middle.In) && inFront(middle, screen)
		if wanted && !isSpeck(line.Text) && !spokenFor(middle, known) {
			filled.Roots = append(filled.Roots, &uitree.Node{
				Text: line.Text, Bounds: line.Bounds, Package: screen.Package, Enabled: true,
			})
		}
	}
	return filled, nil
}

// inFront reports whether p shows the focused window, as a tree does. The system
// bars, the keyboard and the page behind a dialog are not part of it.
func inFront(p image.Point, screen uitree.Screen) bool {
	window := screen.WindowAt(p)
	inside := window.Bounds.Empty() || p.In(window.Bounds)
	return window.ID == screen.Focus && inside && p.In(screen.Content())
}

// spokenFor reports whether the tree has its own text at p, or a password.
func spokenFor(p image.Point, tree *uitree.Tree) bool {
	for n := range tree.All() {
		hasText := n.Text != "" && len(n.Children) == 0
		if p.In(n.Bounds) && (hasText || n.Password) {
			return true
		}
	}
	return false
}

// isSpeck reports whether text is the lone letter or sign that an icon reads as.
func isSpeck(text string) bool {
	runes := []rune(text)
	return len(runes) == 1 && !unicode.In(runes[0], unicode.Digit, unicode.Han)
}
