package watch

import (
	"image"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Shot is the screen as it was captured, with nothing masked.
type Shot struct {
	At time.Time // When the capture began.
	Picture
	Screen uitree.Screen
	after  *uitree.Screen // The windows after the capture, if they have been read.
	// Moving is the part of the frame that never held still, such as a video.
	Moving image.Rectangle
}

// ToFrame scales r from screen pixels to the frame's, which differ on a phone
// whose size is overridden.
func (v *Shot) ToFrame(r image.Rectangle) image.Rectangle {
	from, to := v.Screen.Size, v.Frame.Bounds().Size()
	if from == to || from.X == 0 || from.Y == 0 {
		return r
	}
	return image.Rect(r.Min.X*to.X/from.X, r.Min.Y*to.Y/from.Y, r.Max.X*to.X/from.X, r.Max.Y*to.Y/from.Y)
}

// Content is the frame without the system bars.
func (v *Shot) Content() image.Rectangle { return v.ToFrame(v.Screen.Content()) }

func (v *Shot) blank() (blank, black bool) {
	if v.Frame == nil {
		return false, false
	}
	return v.Frame.Blank(v.Content())
}

// Protected reports whether the screen cannot be seen, or must not be.
func (v *Shot) Protected() bool {
	_, black := v.blank()
	return v.Frame == nil || black || v.Screen.Secure()
}

// ChangesTo returns where next differs from v within area, leaving out carets
// and scroll bars. Both must have a frame.
func (v *Shot) ChangesTo(next *Shot, area image.Rectangle) []image.Rectangle {
	size, thin := v.Frame.Bounds().Size(), v.CaretWidth()
	return slices.DeleteFunc(v.Frame.Changes(next.Frame, area), func(box image.Rectangle) bool {
		return box.Dx() <= thin || box.Min.X >= size.X-3*thin
	})
}

// CaretWidth is the most that a caret takes up.
func (v *Shot) CaretWidth() int {
	size := v.Frame.Bounds().Size()
	return max(min(size.X, size.Y)/135, 3)
}

// Differs reports whether next shows other content than v, apart from system
// bars, carets and whatever lies within ignore.
func (v *Shot) Differs(next *Shot, ignore image.Rectangle) bool {
	if v.Frame == nil || next.Frame == nil {
		return v.Frame != next.Frame
	}
	return !Within(v.ChangesTo(next, next.Content()), ignore)
}

// SameWindow reports whether input would reach the same window on b as on a.
func SameWindow(a, b uitree.Screen) bool {
	return a.Focus == b.Focus && a.Package == b.Package && a.Activity == b.Activity && a.User == b.User &&
		a.Size == b.Size && a.Secure() == b.Secure() && a.Locked == b.Locked && a.Asleep == b.Asleep
}

// Within reports whether area holds all of boxes.
func Within(boxes []image.Rectangle, area image.Rectangle) bool {
	return Union(boxes).In(area)
}

// Union returns the smallest box that holds all of boxes.
func Union(boxes []image.Rectangle) image.Rectangle {
	var all image.Rectangle
	for _, box := range boxes {
		all = all.Union(box)
	}
	return all
}

// Share is how much of whole r is, from 0 to 1.
func Share(r, whole image.Rectangle) float64 {
	return float64(r.Dx()*r.Dy()) / float64(max(whole.Dx()*whole.Dy(), 1))
}

// Slack widens a box in which motion was seen: a digit is not always as wide
// as the one before it, nor does a video always move to its edges.
func Slack(box, frame image.Rectangle) image.Rectangle {
	if box.Empty() {
		return box
	}
	return box.Inset(-min(frame.Dx(), frame.Dy()) / 30)
}
