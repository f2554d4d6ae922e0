package uitree

import "image"

// Line is one run of text that was read from a screen's pixels. Texts that
// stand apart on one row, such as a dialog's buttons, are separate lines.
type Line struct {
	Text   string
	Bounds image.Rectangle // In screen pixels.
}
