// Package sketch draws boxes and legible Latin and CJK text, with fonts that are
// built in and loaded on first use. Start with [New] or [Wireframe].
package sketch

import (
	"image"
	"image/color"
	"math"
)

// Canvas is an opaque image to draw on. Nothing is drawn outside its bounds.
type Canvas struct{ *image.RGBA }

// New returns a white canvas.
func New(size image.Point) Canvas {
	c := Canvas{image.NewRGBA(image.Rectangle{Max: size})}
	c.Box(c.Rect, 0, RGB(0xffffff))
	return c
}

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// Clip returns the part of c inside r. It shares c's pixels and coordinates.
func (c Canvas) Clip(r image.Rectangle) Canvas {
	return Canvas{c.SubImage(r).(*image.RGBA)}
}

// Box fills r, with its corners rounded to the given radius.
func (c Canvas) Box(r image.Rectangle, radius int, fill color.RGBA) {
	radius = min(radius, r.Dx()/2, r.Dy()/2)
	c.fill(image.Rect(r.Min.X, r.Min.Y+radius, r.Max.X, r.Max.Y-radius), fill)
	c.fill(image.Rect(r.Min.X+radius, r.Min.Y, r.Max.X-radius, r.Min.Y+radius), fill)
	c.fill(image.Rect(r.Min.X+radius, r.Max.Y-radius, r.Max.X-radius, r.Max.Y), fill)
	c.corners(r, radius, radius+1, fill)
}

// Outline draws a line of the given width just inside the edge of a [Canvas.Box].
func (c Canvas) Outline(r image.Rectangle, radius, width int, ink color.RGBA) {
	radius = min(radius, r.Dx()/2, r.Dy()/2)
	c.fill(image.Rect(r.Min.X+radius, r.Min.Y, r.Max.X-radius, r.Min.Y+width), ink)
	c.fill(image.Rect(r.Min.X+radius, r.Max.Y-width, r.Max.X-radius, r.Max.Y), ink)
	c.fill(image.Rect(r.Min.X, r.Min.Y+radius, r.Min.X+width, r.Max.Y-radius), ink)
	c.fill(image.Rect(r.Max.X-width, r.Min.Y+radius, r.Max.X, r.Max.Y-radius), ink)
	c.corners(r, radius, width, ink)
}

// Line draws a straight stroke with round ends.
func (c Canvas) Line(from, to image.Point, width float64, ink color.RGBA) {
	stroke(from, to, width, func(x, y int, alpha uint8) { c.blend(x, y, ink, alpha) })
}

// stroke tells plot how much of each pixel near it a line covers.
func stroke(from, to image.Point, width float64, plot func(x, y int, alpha uint8)) {
	area := image.Rectangle{Min: from, Max: to}.Canon().Inset(-int(width/2) - 2)
	dx, dy := float64(to.X-from.X), float64(to.Y-from.Y)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			px, py := float64(x-from.X), float64(y-from.Y)
			along := unit((px*dx + py*dy) / max(dx*dx+dy*dy, 1))
			plot(x, y, coverage(width/2-math.Hypot(px-along*dx, py-along*dy)))
		}
	}
}

// Dim halves the brightness of the whole canvas, as behind a dialog.
func (c Canvas) Dim() {
	var before, after []byte
	for y := c.Rect.Min.Y; y < c.Rect.Max.Y; y++ {
		row := c.row(c.Rect, y)
		if string(row) == string(before) { // Most rows repeat the one above.
			copy(row, after)
			continue
		}
		before, after = append(before[:0], row...), row
		for i := 0; i < len(row); i += 4 {
			row[i], row[i+1], row[i+2] = row[i]/2, row[i+1]/2, row[i+2]/2
		}
	}
}

// fill works by copying, which stays quick under the race detector.
func (c Canvas) fill(r image.Rectangle, ink color.RGBA) {
	r = r.Intersect(c.Rect)
	if r.Empty() {
		return
	}
	first := c.row(r, r.Min.Y)
	for n := copy(first, []byte{ink.R, ink.G, ink.B, 0xff}); n < len(first); {
		n += copy(first[n:], first[:n])
	}
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(c.row(r, y), first)
	}
}

func (c Canvas) row(r image.Rectangle, y int) []byte {
	return c.Pix[c.PixOffset(r.Min.X, y):][:r.Dx()*4]
}

// corners draws the four arcs of r, each reaching width inwards.
func (c Canvas) corners(r image.Rectangle, radius, width int, ink color.RGBA) {
	for y := range radius {
		for x := range radius {
			depth := float64(radius) - math.Hypot(float64(radius-x)-0.5, float64(radius-y)-0.5)
			alpha := min(coverage(depth), coverage(float64(width)-depth))
			c.blend(r.Min.X+x, r.Min.Y+y, ink, alpha)
			c.blend(r.Max.X-1-x, r.Min.Y+y, ink, alpha)
			c.blend(r.Min.X+x, r.Max.Y-1-y, ink, alpha)
			c.blend(r.Max.X-1-x, r.Max.Y-1-y, ink, alpha)
		}
	}
}

func (c Canvas) blend(x, y int, ink color.RGBA, alpha uint8) {
	if alpha == 0 || !image.Pt(x, y).In(c.Rect) {
		return
	}
	p, a := c.Pix[c.PixOffset(x, y):][:3], uint32(alpha)
	mix := func(under, over uint8) uint8 { return uint8((uint32(under)*(0xff-a) + uint32(over)*a) / 0xff) }
	p[0], p[1], p[2] = mix(p[0], ink.R), mix(p[1], ink.G), mix(p[2], ink.B)
}

// coverage is how much of a pixel a shape covers, if the pixel's centre lies
// depth inside the shape's edge.
func coverage(depth float64) uint8 { return uint8(unit(depth+0.5) * 0xff) }

func unit(v float64) float64 { return min(max(v, 0), 1) }
