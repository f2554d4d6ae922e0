package pixels

import "image"

// Scrolls reports whether a swipe on a screen of the given size only scrolls:
// it runs up or down, and too far to stay on the button where it began.
func Scrolls(from, to, size image.Point) bool {
	move := to.Sub(from)
	dx, dy := max(move.X, -move.X), max(move.Y, -move.Y)
	return dy > 2*dx && dy > size.Y/10
}
