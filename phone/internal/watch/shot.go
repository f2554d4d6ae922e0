package watch

import (
	"image"
	"iter"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Shot is the screen as it was captured, with nothing masked.
type Shot struct {
	At time.Time // When the capture began.
	Picture
	Screen uitree.Screen
	// Moving is the part of the frame that never held still, such as a video.
	Moving image.Rectangle

	after *uitree.Screen // The windows after the capture, if they have been read.
}

// ToFrame scales r from screen pixels to the frame's, which differ on a phone
// whose size is overridden.
func (s *Shot) ToFrame(r image.Rectangle) image.Rectangle {
	from, to := s.Screen.Size, s.Frame.Bounds().Size()
	if from == to || from.X == 0 || from.Y == 0 {
		return r
	}
	return image.Rect(r.Min.X*to.X/from.X, r.Min.Y*to.Y/from.Y, r.Max.X*to.X/from.X, r.Max.Y*to.Y/from.Y)
}

// content is the frame without the system bars.
func (s *Shot) content() image.Rectangle { return s.ToFrame(s.Screen.Content()) }

// width is the frame's shorter side, by which the sizes of things are reckoned.
func (s *Shot) width() int { return min(s.Frame.Bounds().Dx(), s.Frame.Bounds().Dy()) }

func (s *Shot) blank() (blank, black bool) {
	if s.Frame == nil {
		return false, false
	}
	return s.Frame.Blank(s.content())
}

// Protected reports whether the screen cannot be seen, or must not be.
func (s *Shot) Protected() bool {
	_, black := s.blank()
	return s.Frame == nil || black || s.Screen.Secure()
}

// Differs reports whether next shows other content than s, apart from system
// bars, carets and whatever lies within ignore.
func (s *Shot) Differs(next *Shot, ignore image.Rectangle) bool {
	if s.Frame == nil || next.Frame == nil {
		return s.Frame != next.Frame
	}
	return !union(s.changesTo(next)).In(ignore)
}

// changesTo returns a box around each thing that differs in next: a picture, or
// a run of words. It leaves out system bars, carets and scroll bars. Both shots
// must have a frame.
func (s *Shot) changesTo(next *Shot) []image.Rectangle { return slices.Collect(s.changes(next)) }

// changes is changesTo for a caller that may need only the first few.
func (s *Shot) changes(next *Shot) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for _, rows := range s.Frame.Changes(next.Frame, next.content()) {
			for _, box := range s.split(next, rows) {
				isScrollBar := box.Min.X >= s.Frame.Bounds().Max.X-3*s.caretWidth()
				if isScrollBar || s.isCaret(next, box) {
					continue
				}
				if !yield(box) {
					return
				}
			}
		}
	}
}

// split parts the changes in a run of rows into those that lie side by side.
func (s *Shot) split(next *Shot, rows image.Rectangle) []image.Rectangle {
	gap := max(s.width()/24, 1) // This is wider than the space between two words.
	var boxes []image.Rectangle
	for x := rows.Min.X; x < rows.Max.X; x += gap {
		strip := image.Rect(x, rows.Min.Y, x+gap, rows.Max.Y)
		for _, box := range s.Frame.Changes(next.Frame, strip) {
			boxes = join(boxes, box, gap)
		}
	}
	return boxes
}

// join adds box to boxes, as one with those that are at most gap beside it.
func join(boxes []image.Rectangle, box image.Rectangle, gap int) []image.Rectangle {
	for {
		i := slices.IndexFunc(boxes, widen(box, gap).Overlaps)
		if i < 0 {
			return append(boxes, box)
		}
		box = box.Union(boxes[i])
		boxes = slices.Delete(boxes, i, i+1)
	}
}

func (s *Shot) caretWidth() int { return max(s.width()/135, 3) }

// isCaret reports whether the change in box is one unbroken upright bar. The
// difference between two digits can be as thin, but it is short or has gaps.
func (s *Shot) isCaret(next *Shot, box image.Rectangle) bool {
	if box.Dx() > s.caretWidth() || box.Dy() < 4*s.caretWidth() {
		return false
	}
	x := (box.Min.X + box.Max.X) / 2
	for y := box.Min.Y; y < box.Max.Y; y++ {
		if s.Frame.At(x, y) == next.Frame.At(x, y) {
			return false
		}
	}
	return true
}

// Print is what is kept of a picture in order to know it again.
type Print struct {
	columns    []uint32
	caretWidth int
}

// Print returns the print of a shot that has a frame.
func (s *Shot) Print() Print { return Print{s.Frame.Columns(s.content()), s.caretWidth()} }

// Matches reports whether two pictures differ by a caret at most.
func (p Print) Matches(other Print) bool {
	if len(p.columns) != len(other.columns) {
		return false
	}
	differing := 0
	for i := range p.columns {
		if p.columns[i] != other.columns[i] {
			differing++
		}
	}
	return differing <= p.caretWidth
}

// SameWindow reports whether input would reach the same window on b as on a.
func SameWindow(a, b uitree.Screen) bool {
	return a.Focus == b.Focus && a.Package == b.Package && a.Activity == b.Activity && a.User == b.User &&
		a.Size == b.Size && a.Secure() == b.Secure() && a.Locked == b.Locked && a.Asleep == b.Asleep
}

func union(boxes []image.Rectangle) image.Rectangle {
	var all image.Rectangle
	for _, box := range boxes {
		all = all.Union(box)
	}
	return all
}

func widen(box image.Rectangle, by int) image.Rectangle {
	return image.Rect(box.Min.X-by, box.Min.Y, box.Max.X+by, box.Max.Y)
}

// share is how much of whole r is, from 0 to 1.
func share(r, whole image.Rectangle) float64 {
	return float64(r.Dx()*r.Dy()) / float64(max(whole.Dx()*whole.Dy(), 1))
}
