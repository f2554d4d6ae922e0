// Package ui is the simulated phone's view system. One tree of views gives the
// pixels, the accessibility tree and the target of a touch, so the three always
// agree. Lengths are in dp until [Layout] turns them into pixels.
package ui

import (
	"image"
	"iter"
	"math"

	"github.com/phoneagent/phoneagent/internal/sketch"
)

// Color is 0xRRGGBB. Zero means none, so black is written 0x000001.
type Color uint32

// Axis is how a view arranges its children.
type Axis int

// The axes.
const (
	Down   Axis = iota // In a column, each as wide as the parent unless it has a width.
	Across             // In a row, centred from top to bottom.
	Over               // On top of one another.
)

// View is one element of a screen. It is a snapshot: an app builds new views
// whenever its state changes.
type View struct {
	Class string // Without "android.widget."; inferred if empty.
	ID    string // Without the package.
	Text  string
	Desc  string

	Axis          Axis
	Children      []*View
	Width, Height int  // Zero fits the content.
	Grow          bool // Takes a share of the room left along the parent's axis.
	PadX, PadY    int
	Gap           int

	Fill, Border Color
	Radius       int
	Ink          Color
	Size         int // Of the text.
	Lines        int // The most lines of text; zero means as many as it takes.
	Bold         bool
	Align        sketch.Align
	// Draw paints what the tree does not tell of, such as an icon or a video.
	Draw func(p Painter, r image.Rectangle)

	OnTap, OnHold func()
	OnTurn        func(forward bool) // Makes the view a pager that turns up and down.
	OnDrop        func(item *View)   // Makes the view an item that can be dragged, and dropped on.
	Checked       *bool
	Field         *Field
	Scroll        *Scroll

	box image.Rectangle
}

// Field makes a view a text field.
type Field struct {
	Hint      string
	InputType uint32
	Action    uint32 // One of the Action constants.
	Focused   bool
	Value     string
	OnChange  func(text string)
	OnSubmit  func()
}

// Android's input types and editor actions.
const (
	TypeText     = 0x1
	TypeNumber   = 0x2
	TypeDecimal  = 0x2002
	TypePassword = 0x81

	ActionSearch = 3
	ActionSend   = 4
	ActionNext   = 5
	ActionDone   = 6
)

// Password reports whether f hides what it holds. A nil Field does not.
func (f *Field) Password() bool { return f != nil && f.InputType == TypePassword }

// Scroll makes a column scroll.
type Scroll struct {
	Offset int // In pixels. Layout brings it within range.
	OnMove func(offset int)
}

// Density is the number of pixels in a dp.
type Density float64

// Px converts dp to pixels.
func (d Density) Px(dp int) int { return int(math.Round(float64(dp) * float64(d))) }

// Visible yields v and each descendant that shows, parents first, with the part
// of it that shows.
func (v *View) Visible() iter.Seq2[*View, image.Rectangle] {
	return func(yield func(*View, image.Rectangle) bool) { v.visit(v.box, yield) }
}

func (v *View) visit(clip image.Rectangle, yield func(*View, image.Rectangle) bool) bool {
	clip = clip.Intersect(v.box)
	if clip.Empty() {
		return true
	}
	if !yield(v, clip) {
		return false
	}
	for _, child := range v.Children {
		if !child.visit(clip, yield) {
			return false
		}
	}
	return true
}

// At returns the topmost view at p that is wanted, or nil.
func (v *View) At(p image.Point, wanted func(*View) bool) *View {
	var top *View
	for view, area := range v.Visible() {
		if p.In(area) && wanted(view) {
			top = view
		}
	}
	return top
}

// Label returns the first text, hint or description in v. A nil View has none.
func (v *View) Label() string {
	if v == nil {
		return ""
	}
	for view := range v.Visible() {
		switch {
		case view.Field != nil:
			return view.Field.Hint
		case view.Desc != "":
			return view.Desc
		case view.Text != "":
			return view.Text
		}
	}
	return ""
}
