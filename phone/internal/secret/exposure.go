package secret

import (
	"image"
	"slices"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Exposure follows the secrets and codes that a run has put on the screen. Its
// zero value has seen none.
type Exposure struct {
	fields  []field
	touched image.Point // Where the last touch landed.
}

// field is where a secret or a code was typed.
type field struct {
	pkg, window string // Both are empty if the field is not known.
	bounds      image.Rectangle
	// lasting means that a secret was typed in the clear, so that any later page
	// of the app may repeat it.
	lasting bool
}

func (f field) in(screen uitree.Screen) bool { return f.pkg == screen.Package || f.pkg == "" }

// Inherit notes that an earlier run may have left a secret on the screen.
func (e *Exposure) Inherit() { e.fields = append(e.fields, field{}) }

// Touched notes a touch, which may have given a field the focus.
func (e *Exposure) Touched(p image.Point) { e.touched = p }

// Typed notes that a secret or a code went into the field with the given
// bounds, which are empty if there was no tree.
func (e *Exposure) Typed(screen uitree.Screen, bounds image.Rectangle, lasting bool) {
	if bounds.Empty() {
		reach := screen.Size.Y / 25
		bounds = image.Rect(0, e.touched.Y-reach, screen.Size.X, e.touched.Y+reach)
	}
	f := field{pkg: screen.Package, window: screen.Focus, bounds: bounds, lasting: lasting}
	if !slices.Contains(e.fields, f) {
		e.fields = append(e.fields, f)
	}
}

// MayShow reports whether the screen has to be read before its image is shown.
func (e *Exposure) MayShow(screen uitree.Screen) bool {
	return slices.ContainsFunc(e.fields, func(f field) bool { return f.in(screen) })
}

// Boxes returns the parts of the screen to paint over. The tree may be nil.
func (e *Exposure) Boxes(v *Vault, screen uitree.Screen, tree *uitree.Tree) []image.Rectangle {
	var boxes []image.Rectangle
	for n := range tree.All() {
		// A password field shows its last character for a moment.
		echoes := n.Password && n.Focused && n.Text != ""
		if echoes || v.Holds(n.Text) || v.Holds(n.Description) {
			boxes = append(boxes, n.Bounds)
		}
	}
	if len(tree.Elements()) == 0 {
		for _, f := range e.fields {
			if f.window == screen.Focus {
				boxes = append(boxes, f.bounds)
			}
		}
	} else if len(boxes) == 0 {
		e.fields = slices.DeleteFunc(e.fields, func(f field) bool { return f.in(screen) && !f.lasting })
	}
	if len(boxes) == 0 {
		e.fields = slices.DeleteFunc(e.fields, func(f field) bool { return f == field{} })
	}
	return boxes
}
