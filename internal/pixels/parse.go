package pixels

import (
	"image"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

// Max is the largest number that [ParsePoint] and [ParseSize] read.
const Max = 1<<16 - 1

// ParsePoint reads a point as a person writes it, such as "540,2210".
func ParsePoint(text string) (image.Point, error) {
	p, ok := pair(text)
	if !ok {
		return image.Point{}, say.Errorf("%q is not a point: write it in pixels, such as 540,2210", text)
	}
	return p, nil
}

// ParseSize reads a size as a person writes it, such as "1080x2400".
func ParseSize(text string) (image.Point, error) {
	p, ok := pair(text)
	if !ok || p.X == 0 || p.Y == 0 {
		return image.Point{}, say.Errorf("%q is not a size: "+
			"write the width and height in pixels, such as 1080x2400", text)
	}
	return p, nil
}

func pair(text string) (image.Point, bool) {
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",，xX× []", r) })
	if len(parts) != 2 {
		return image.Point{}, false
	}
	x, errX := strconv.ParseUint(parts[0], 10, 16)
	y, errY := strconv.ParseUint(parts[1], 10, 16)
	return image.Pt(int(x), int(y)), errX == nil && errY == nil
}
