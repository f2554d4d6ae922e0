// Package screenshot holds a phone's screen as pixels: it decodes what
// screencap writes, compares frames, masks parts of them, and encodes them for
// a model. Start with [Decode] and [Frame.Encode].
package screenshot

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
)

// bandRows is the height of the bands that frames share with one another.
const bandRows = 16

// Frame is one opaque picture of the screen. It never changes, so it is safe
// to share. Frames that follow one another share the rows that they have in
// common, which makes them cheap to keep and to compare.
type Frame struct {
	size  image.Point
	bands [][]byte // RGBA, bandRows rows each; the last may be shorter.
	raw   layout   // How screencap wrote it; zero if it came another way.
}

// New copies m into a Frame.
func New(m image.Image) *Frame { return fromImage(m, nil) }

func fromImage(m image.Image, previous *Frame) *Frame {
	b := m.Bounds()
	f := &Frame{size: b.Size(), bands: make([][]byte, bandCount(b.Size()))}
	_ = f.fill(0, len(f.bands), previous, func(i int, pix []byte) error { // Drawing cannot fail.
		band := f.bandImage(i, pix)
		draw.Draw(band, band.Rect, m, b.Min.Add(band.Rect.Min), draw.Src)
		return nil
	})
	return f
}

// fill sets the bands from first up to end with what paint writes. A band that
// equals the one in previous, or the one above it, takes no new memory.
func (f *Frame) fill(first, end int, previous *Frame, paint func(i int, pix []byte) error) error {
	var spare []byte
	for i := first; i < end; i++ {
		if spare == nil {
			spare = make([]byte, f.bandLen(i))
		}
		pix := spare[:f.bandLen(i)]
		if err := paint(i, pix); err != nil {
			return err
		}
		switch {
		case previous != nil && previous.size == f.size && bytes.Equal(pix, previous.bands[i]):
			f.bands[i] = previous.bands[i]
		case i > 0 && bytes.Equal(pix, f.bands[i-1]):
			f.bands[i] = f.bands[i-1]
		default:
			f.bands[i], spare = pix, nil
		}
	}
	return nil
}

// Black returns a black frame, which stands in for a protected screen.
func Black(size image.Point) *Frame {
	f := &Frame{size: size}
	band := make([]byte, size.X*bandRows*4)
	for i := range bandCount(size) {
		f.bands = append(f.bands, band[:f.bandLen(i)])
	}
	return f
}

// Bounds implements [image.Image].
func (f *Frame) Bounds() image.Rectangle { return image.Rectangle{Max: f.size} }

// ColorModel implements [image.Image].
func (f *Frame) ColorModel() color.Model { return color.RGBAModel }

// At implements [image.Image].
func (f *Frame) At(x, y int) color.Color {
	if !image.Pt(x, y).In(f.Bounds()) {
		return color.RGBA{}
	}
	p := f.row(y)[x*4:]
	return color.RGBA{R: p[0], G: p[1], B: p[2], A: 0xff}
}

// RGBA64At implements [image.RGBA64Image], with which package draw copies a
// frame without allocating for each pixel.
func (f *Frame) RGBA64At(x, y int) color.RGBA64 {
	if !image.Pt(x, y).In(f.Bounds()) {
		return color.RGBA64{}
	}
	p := f.row(y)[x*4:]
	return color.RGBA64{R: uint16(p[0]) * 0x101, G: uint16(p[1]) * 0x101, B: uint16(p[2]) * 0x101, A: 0xffff}
}

func (f *Frame) row(y int) []byte {
	stride := f.size.X * 4
	return f.bands[y/bandRows][y%bandRows*stride:][:stride]
}

func (f *Frame) bandRect(i int) image.Rectangle {
	return image.Rect(0, i*bandRows, f.size.X, min((i+1)*bandRows, f.size.Y))
}

func (f *Frame) bandLen(i int) int { return f.bandRect(i).Dy() * f.size.X * 4 }

func (f *Frame) bandImage(i int, pix []byte) *image.RGBA {
	return &image.RGBA{Pix: pix, Stride: f.size.X * 4, Rect: f.bandRect(i)}
}

func bandCount(size image.Point) int { return (size.Y + bandRows - 1) / bandRows }

// bandRange returns the bands that area touches, from first up to end.
func (f *Frame) bandRange(area image.Rectangle) (first, end int) {
	area = area.Intersect(f.Bounds())
	return area.Min.Y / bandRows, bandCount(area.Max)
}
