package screenshot

import (
	"bytes"
	"encoding/binary"
	"image"
)

// Changes returns where, within area, g differs from f: one box for each run
// of changed rows. Frames of different sizes differ everywhere.
func (f *Frame) Changes(g *Frame, area image.Rectangle) []image.Rectangle {
	if f.size != g.size {
		return []image.Rectangle{f.Bounds().Union(g.Bounds())}
	}
	area = area.Intersect(f.Bounds())
	var boxes []image.Rectangle
	for y := area.Min.Y; y < area.Max.Y; y++ {
		a, b := f.row(y)[area.Min.X*4:area.Max.X*4], g.row(y)[area.Min.X*4:area.Max.X*4]
		if bytes.Equal(a, b) { // Instant for a shared band.
			continue
		}
		left, right := differingSpan(a, b)
		line := image.Rect(area.Min.X+left, y, area.Min.X+right, y+1)
		if n := len(boxes) - 1; n >= 0 && y-boxes[n].Max.Y < bandRows {
			boxes[n] = boxes[n].Union(line)
		} else {
			boxes = append(boxes, line)
		}
	}
	return boxes
}

// differingSpan returns the first pixel in which two unequal rows differ, and the
// one after the last.
func differingSpan(a, b []byte) (left, right int) {
	const stride = 64 // Bytes are skipped this many at a time, and then by the pixel.
	left, right = 0, len(a)
	for _, step := range []int{stride, 4} {
		for left+step <= right && bytes.Equal(a[left:left+step], b[left:left+step]) {
			left += step
		}
		for right-step >= left && bytes.Equal(a[right-step:right], b[right-step:right]) {
			right -= step
		}
	}
	return left / 4, right / 4
}

// Columns returns a hash of each column of pixels in area, from every third
// row. It is small enough to keep for many frames, and shows when two differ
// only by a caret.
func (f *Frame) Columns(area image.Rectangle) []uint32 {
	const prime = 16777619 // FNV's.
	area = area.Intersect(f.Bounds())
	sums := make([]uint32, area.Dx())
	for y := area.Min.Y; y < area.Max.Y; y += 3 {
		row := f.row(y)[area.Min.X*4:]
		for x := range sums {
			sums[x] = (sums[x] ^ binary.LittleEndian.Uint32(row[x*4:])) * prime
		}
	}
	return sums
}

// Blank reports whether area is all one colour, and whether that is black. A
// dark theme is not blank, however dim its text.
func (f *Frame) Blank(area image.Rectangle) (blank, black bool) {
	const noise = 2 // Of 255: what dithering and colour correction add.
	area = area.Intersect(f.Bounds())
	if area.Empty() {
		return false, false
	}
	first := f.row(area.Min.Y)[area.Min.X*4:][:3]
	var checked []byte
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := f.row(y)[area.Min.X*4 : area.Max.X*4]
		if bytes.Equal(row, checked) {
			continue
		}
		for i, v := range row {
			if c := i % 4; c < 3 && max(v, first[c])-min(v, first[c]) > noise {
				return false, false
			}
		}
		checked = row
	}
	return true, max(first[0], first[1], first[2]) <= noise
}
