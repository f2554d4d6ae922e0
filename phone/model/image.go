package model

import (
	"bytes"
	"image"
	_ "image/jpeg" // The two forms of a screenshot.Image.
	_ "image/png"
	"math"
	"slices"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot"
)

// minPixels is the area below which the pixel dialects' servers enlarge an image.
const minPixels = 78400

func imageTokens(size image.Point, patch int) int {
	return (size.X + patch - 1) / patch * ((size.Y + patch - 1) / patch)
}

// fitImage returns the present screen at a size that the server takes and, if
// the model counts in pixels, will not change.
func (g grammar) fitImage(p phone.Prompt, h habits) (*screenshot.Image, error) {
	if p.Image == nil || p.Image.Size.X <= 0 || p.Image.Size.Y <= 0 {
		return p.Image, nil
	}
	size := p.Image.Size
	side := max(size.X, size.Y)
	if cost, most := imageTokens(size, g.patch), h.context*2/5; cost > most {
		side = int(float64(side) * math.Sqrt(float64(most)/float64(cost)))
	}
	if h.imageSide > 0 {
		side = min(side, h.imageSide)
	}
	size = screenshot.Fit(size, side)
	if g.fit != nil {
		size = g.fit(size, h)
	}
	if size == p.Image.Size {
		return p.Image, nil
	}
	if p.Observation != nil && p.Observation.Frame != nil {
		return p.Observation.Frame.Encode(size)
	}
	decoded, _, err := image.Decode(bytes.NewReader(p.Image.Data))
	if err != nil {
		return nil, err
	}
	return screenshot.New(decoded).Encode(size)
}

// wholePatches rounds each side as the model's own processor would, but not
// past the longest side that the server takes.
func wholePatches(size image.Point, h habits) image.Point {
	const patch = 28
	round, scale := math.RoundToEven, 1.0
	if area := size.X * size.Y; area < minPixels*5/4 {
		round, scale = math.Ceil, max(math.Sqrt(minPixels/float64(area)), 1)
	}
	fit := func(side int) int {
		n := int(round(float64(side) * scale / float64(patch)))
		if h.imageSide > 0 {
			n = min(n, h.imageSide/patch)
		}
		return max(n, 1) * patch
	}
	return image.Pt(fit(size.X), fit(size.Y))
}

// pastImages says how many earlier screens may go with the present one.
func (g grammar) pastImages(shown *screenshot.Image, h habits) int {
	if shown == nil || h.oneImage || h.forgetful || h.imageSide > 0 {
		return 0
	}
	affordable := h.context / 3 / max(imageTokens(shown.Size, g.patch), 1)
	return max(min(g.images, affordable)-1, 0)
}

// keepImages leaves the last n turns their images, unless they cost noticeably
// more than shown. They go as they are: the server rounds their sides as
// [wholePatches] does.
func keepImages(turns []phone.Turn, n int, shown *screenshot.Image) {
	area := func(m *screenshot.Image) int { return m.Size.X * m.Size.Y }
	for i, t := range slices.Backward(turns) {
		if len(turns)-i > n || (t.Image != nil && area(t.Image) > area(shown)*11/10) {
			turns[i].Image = nil
		}
	}
}
