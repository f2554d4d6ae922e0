// Package ocr reads the text on a screen from its pixels, by way of other programs.
//
// Start with [Reader], which has phoneagent-ocr read a whole screen with PP-OCR.
// Where that is not installed, [TextAt] has tesseract read one line. The engine
// itself is in the packages below this one, which only phoneagent-ocr links.
package ocr

import (
	"image"
	"image/draw"
	"os"
	"slices"
	"strings"
)

// crop copies a part of img, which keeps its coordinates.
func crop(img image.Image, area image.Rectangle) *image.RGBA {
	part := image.NewRGBA(area)
	draw.Draw(part, area, img, area.Min, draw.Src)
	return part
}

// scale moves r from a picture of one size to the same picture at another.
func scale(r image.Rectangle, from, to image.Point) image.Rectangle {
	return image.Rect(r.Min.X*to.X/from.X, r.Min.Y*to.Y/from.Y, r.Max.X*to.X/from.X, r.Max.Y*to.Y/from.Y)
}

// environment returns that of a reading program: this process's own, with one
// more variable, and without phoneagent's secrets and keys.
func environment(variable string) []string {
	ours := func(v string) bool { return strings.HasPrefix(strings.ToUpper(v), "PHONE_AGENT_") }
	return append(slices.DeleteFunc(os.Environ(), ours), variable)
}
