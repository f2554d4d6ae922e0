package ui

import (
	"cmp"
	"image"
	"math"

	"github.com/phoneagent/phoneagent/internal/sketch"
)

// Layout places root and all within it in r.
func Layout(root *View, r image.Rectangle, d Density) {
	root.box = r
	inner := root.inner(d)
	switch root.Axis {
	case Down:
		layoutDown(root, inner, d)
	case Across:
		x := inner.Min.X
		for i, width := range root.widths(inner.Dx(), d) {
			child := root.Children[i]
			height := min(child.HeightAt(width, d), inner.Dy())
			top := inner.Min.Y + (inner.Dy()-height)/2
			Layout(child, image.Rect(x, top, x+width, top+height), d)
			x += width + d.Px(root.Gap)
		}
	case Over:
		for _, child := range root.Children {
			Layout(child, inner, d)
		}
	}
}

func layoutDown(v *View, inner image.Rectangle, d Density) {
	heights := share(v, inner.Dy(), d, func(child *View) int { return child.HeightAt(child.widthIn(inner.Dx(), d), d) })
	y := inner.Min.Y
	if s := v.Scroll; s != nil {
		s.Offset = max(min(s.Offset, v.contentHeight(inner.Dx(), d)-inner.Dy()), 0)
		y -= s.Offset
	}
	for i, child := range v.Children {
		width := child.widthIn(inner.Dx(), d)
		left := inner.Min.X + (inner.Dx()-width)/2
		Layout(child, image.Rect(left, y, left+width, y+heights[i]), d)
		y += heights[i] + d.Px(v.Gap)
	}
}

// share gives each child its own length, and the growing ones what is left.
func share(v *View, room int, d Density, own func(*View) int) []int {
	lengths, growing := make([]int, len(v.Children)), 0
	room -= v.gaps(d)
	for i, child := range v.Children {
		if child.Grow {
			growing++
			continue
		}
		lengths[i] = own(child)
		room -= lengths[i]
	}
	for i, child := range v.Children {
		if child.Grow {
			lengths[i] = max(room, 0) / growing
		}
	}
	return lengths
}

func (v *View) widths(room int, d Density) []int {
	return share(v, room, d, func(child *View) int { return min(child.fitWidth(d), room) })
}

func (v *View) widthIn(room int, d Density) int { return min(cmp.Or(d.Px(v.Width), room), room) }

func (v *View) fitWidth(d Density) int {
	if v.Width > 0 {
		return d.Px(v.Width)
	}
	width := v.style(d).Width(v.Text)
	for _, child := range v.Children {
		width = max(width, child.fitWidth(d))
	}
	return width + 2*d.Px(v.PadX)
}

// HeightAt returns how tall v is, in pixels, when it has the given width.
func (v *View) HeightAt(width int, d Density) int {
	if v.Height > 0 {
		return d.Px(v.Height)
	}
	return v.contentHeight(width-2*d.Px(v.PadX), d) + 2*d.Px(v.PadY)
}

func (v *View) contentHeight(width int, d Density) int {
	style := v.style(d)
	height := len(style.Wrap(v.Text, width, cmp.Or(v.Lines, math.MaxInt))) * style.LineHeight()
	if v.Axis == Across {
		for i, own := range v.widths(width, d) {
			height = max(height, v.Children[i].HeightAt(own, d))
		}
		return height
	}
	for _, child := range v.Children {
		height += child.HeightAt(child.widthIn(width, d), d)
	}
	return height + v.gaps(d)
}

func (v *View) gaps(d Density) int { return max(len(v.Children)-1, 0) * d.Px(v.Gap) }

func (v *View) inner(d Density) image.Rectangle {
	pad := image.Pt(d.Px(v.PadX), d.Px(v.PadY))
	return image.Rectangle{Min: v.box.Min.Add(pad), Max: v.box.Max.Sub(pad)}
}

func (v *View) style(d Density) sketch.Style {
	return sketch.Style{
		Size: d.Px(cmp.Or(v.Size, 16)), Bold: v.Bold, Align: v.Align, Color: sketch.RGB(uint32(cmp.Or(v.Ink, Ink))),
	}
}
