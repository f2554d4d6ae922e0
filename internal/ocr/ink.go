package ocr

import (
	"image"
	"slices"
)

// palette tells a text's strokes from what it is written on.
type palette struct {
	paper    int // The commonest brightness.
	contrast int // The greatest difference from that.
}

func paletteOf(img *image.RGBA, box image.Rectangle) palette {
	var counts [256]int
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			counts[brightness(img, x, y)]++
		}
	}
	p := palette{paper: slices.Index(counts[:], slices.Max(counts[:]))}
	for level, count := range counts {
		if count > 0 {
			p.contrast = max(p.contrast, p.distance(level))
		}
	}
	return p
}

func (p palette) distance(level int) int { return max(level-p.paper, p.paper-level) }

// inkIn returns the smallest rectangle around the strokes in box. Faint strokes
// count, since one of two neighbours may be greyed out.
func (p palette) inkIn(img *image.RGBA, box image.Rectangle) image.Rectangle {
	var ink image.Rectangle
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if 5*p.distance(brightness(img, x, y)) > p.contrast {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return ink
}

func brightness(img *image.RGBA, x, y int) int {
	pixel := img.Pix[img.PixOffset(x, y):]
	return (3*int(pixel[0]) + 6*int(pixel[1]) + int(pixel[2])) / 10
}

// Runs returns the bounds of the texts that stand apart in a box that holds one
// row, from the left. A gap parts two texts if it is wider than the row is high.
func Runs(img *image.RGBA, row image.Rectangle) []image.Rectangle {
	colors := paletteOf(img, row)
	height := colors.inkIn(img, row).Dy()
	var runs []image.Rectangle
	for x := row.Min.X; x < row.Max.X; x++ {
		ink := colors.inkIn(img, image.Rect(x, row.Min.Y, x+1, row.Max.Y))
		switch last := len(runs) - 1; {
		case ink.Empty():
		case last >= 0 && x-runs[last].Max.X <= height:
			runs[last] = runs[last].Union(ink)
		default:
			runs = append(runs, ink)
		}
	}
	return runs
}
