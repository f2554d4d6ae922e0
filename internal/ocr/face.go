package ocr

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"github.com/disintegration/imaging"
)

// minContrast is the least difference in brightness between a text and its button.
const minContrast = 40

// lineUnder returns the bounds of the one text that a finger at p is on, or is
// nearest to on the same surface. A fingertip reaches so many pixels each way.
func lineUnder(img *image.RGBA, p image.Point, reach int) image.Rectangle {
	face := faceAt(img, p, reach)
	near := face.Intersect(image.Rect(p.X-3*reach, face.Min.Y, p.X+3*reach, face.Max.Y))
	row := nearest(rowsIn(img, near), p)
	if row.Empty() { // The finger is at the side of a wide button.
		row = nearest(rowsIn(img, face), p)
	}
	if row.Empty() {
		return image.Rectangle{}
	}
	// The rest of the line may have taller letters than the part near the finger.
	row = image.Rect(face.Min.X, row.Min.Y-row.Dy()/4, face.Max.X, row.Max.Y+row.Dy()/4).Intersect(face)
	return nearest(Runs(img, row), p)
}

// faceAt grows a rectangle from p for as long as its next row or column has some
// of the colour around p in it, and then trims the rounded corners.
func faceAt(img *image.RGBA, p image.Point, reach int) image.Rectangle {
	colors := paletteOf(img, image.Rect(p.X-reach, p.Y-reach/2, p.X+reach, p.Y+reach/2).Intersect(img.Rect))
	hasFace := func(strip image.Rectangle) bool {
		if !strip.In(img.Rect) {
			return false
		}
		count := 0
		for y := strip.Min.Y; y < strip.Max.Y; y++ {
			for x := strip.Min.X; x < strip.Max.X; x++ {
				if colors.distance(brightness(img, x, y)) < minContrast {
					count++
				}
			}
		}
		return 8*count > strip.Dx()*strip.Dy()
	}
	r := image.Rect(p.X-reach, p.Y, p.X+reach, p.Y+1).Intersect(img.Rect)
	for hasFace(image.Rect(r.Min.X, r.Min.Y-1, r.Max.X, r.Min.Y)) {
		r.Min.Y--
	}
	for hasFace(image.Rect(r.Min.X, r.Max.Y, r.Max.X, r.Max.Y+1)) {
		r.Max.Y++
	}
	r.Min.X, r.Max.X = p.X, p.X+1
	for hasFace(image.Rect(r.Min.X-1, r.Min.Y, r.Min.X, r.Max.Y)) {
		r.Min.X--
	}
	for hasFace(image.Rect(r.Max.X, r.Min.Y, r.Max.X+1, r.Max.Y)) {
		r.Max.X++
	}
	return r.Inset(r.Dy() / 8)
}

// rowsIn returns the bounds of the rows of text in box, from the top.
func rowsIn(img *image.RGBA, box image.Rectangle) []image.Rectangle {
	const maxBreak, minHeight = 2, 6 // Anything lower is a rule or a border.
	colors := paletteOf(img, box)
	if colors.contrast < minContrast {
		return nil
	}
	var rows []image.Rectangle
	for y := box.Min.Y; y < box.Max.Y; y++ {
		ink := colors.inkIn(img, image.Rect(box.Min.X, y, box.Max.X, y+1))
		switch last := len(rows) - 1; {
		case ink.Empty():
		case last >= 0 && y-rows[last].Max.Y <= maxBreak:
			rows[last] = rows[last].Union(ink)
		default:
			rows = append(rows, ink)
		}
	}
	return slices.DeleteFunc(rows, func(row image.Rectangle) bool { return row.Dy() < minHeight })
}

// nearest returns the box that is closest to p, or an empty one if there is none.
func nearest(boxes []image.Rectangle, p image.Point) image.Rectangle {
	if len(boxes) == 0 {
		return image.Rectangle{}
	}
	distance := func(box image.Rectangle) int {
		return max(box.Min.X-p.X, p.X-box.Max.X, 0) + max(box.Min.Y-p.Y, p.Y-box.Max.Y, 0)
	}
	return slices.MinFunc(boxes, func(a, b image.Rectangle) int { return cmp.Compare(distance(a), distance(b)) })
}

// blackOnWhite returns the text in line as a page of its own. Left to itself,
// tesseract takes a filled button for a picture.
func blackOnWhite(img *image.RGBA, line image.Rectangle) image.Image {
	const edge, legibleHeight, margin = 2, 40, 16
	line = line.Inset(-edge).Intersect(img.Rect)
	colors := paletteOf(img, line)
	ink := image.NewGray(line)
	for y := line.Min.Y; y < line.Max.Y; y++ {
		for x := line.Min.X; x < line.Max.X; x++ {
			darkness := 255 * colors.distance(brightness(img, x, y)) / max(colors.contrast, 1)
			ink.SetGray(x, y, color.Gray{Y: uint8(255 - darkness)})
		}
	}
	scaled := imaging.Resize(ink, 0, legibleHeight, imaging.CatmullRom)
	return imaging.PasteCenter(imaging.New(scaled.Rect.Dx()+2*margin, legibleHeight+2*margin, color.White), scaled)
}
