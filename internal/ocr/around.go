package ocr

import (
	"context"
	"image"
)

// Available reports whether [Read] can work.
func Available() bool { return HasTesseract() }

// Read returns the line of text in the middle of img.
func Read(ctx context.Context, img *image.RGBA) (string, error) {
	line := lineUnder(img, img.Rect.Min.Add(img.Rect.Max).Div(2), img.Rect.Dy()/4)
	if line.Empty() {
		return "", nil
	}
	return readLine(ctx, blackOnWhite(img, line))
}
