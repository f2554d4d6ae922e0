package screenshot

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"iter"
	"slices"
)

// shade is a group of colours that agree in the top six bits of each channel.
type shade struct {
	color  color.RGBA // The first of them that was met.
	pixels int
	index  uint8 // Into the palette.
}

func shadeKey(pixel uint32) uint32 { return pixel>>2&0x3f | pixel>>4&0xfc0 | pixel>>6&0x3f000 }

// reduce redraws m in its 256 commonest shades, which on a flat screen are its
// own colours and the blends at the edges of its text. That makes a PNG less
// than half the size. It reports false if the loss could be seen.
func reduce(m *image.RGBA) (*image.Paletted, bool) {
	const (
		maxShades = 1<<16 - 1
		visible   = 3 * 24 * 24 // A squared distance between colours.
	)
	place := make([]uint16, 1<<18) // For each key, 1 + its place in shades.
	var shades []shade
	for pixel, n := range runs(m.Pix) {
		key := shadeKey(pixel)
		if place[key] == 0 {
			if len(shades) == maxShades {
				return nil, false
			}
			first := color.RGBA{R: uint8(pixel), G: uint8(pixel >> 8), B: uint8(pixel >> 16), A: 0xff}
			shades = append(shades, shade{color: first})
			place[key] = uint16(len(shades))
		}
		shades[place[key]-1].pixels += n
	}

	commonestFirst := func(a, b shade) int { return cmp.Compare(b.pixels, a.pixels) }
	common := slices.SortedStableFunc(slices.Values(shades), commonestFirst)
	common = common[:min(len(common), 256)]
	spoilt := 0
	for i := range shades {
		var distance int
		shades[i].index, distance = nearest(common, shades[i].color)
		if distance > visible {
			spoilt += shades[i].pixels
		}
	}
	if spoilt > len(m.Pix)/4/2000 {
		return nil, false
	}

	p := image.NewPaletted(m.Rect, nil)
	for _, s := range common {
		p.Palette = append(p.Palette, s.color)
	}
	out := p.Pix[:0]
	for pixel, n := range runs(m.Pix) {
		index := shades[place[shadeKey(pixel)]-1].index
		for range n {
			out = append(out, index)
		}
	}
	return p, true
}

// runs yields each run of equal pixels, and its length.
func runs(pix []byte) iter.Seq2[uint32, int] {
	return func(yield func(uint32, int) bool) {
		le := binary.LittleEndian
		for start, end := 0, 0; start < len(pix); start = end {
			pixel := le.Uint32(pix[start:])
			for end < len(pix) && le.Uint32(pix[end:]) == pixel {
				end += 4
			}
			if !yield(pixel, (end-start)/4) {
				return
			}
		}
	}
}

func nearest(palette []shade, c color.RGBA) (index uint8, distance int) {
	distance = 1 << 30
	for i, s := range palette {
		r, g, b := int(s.color.R)-int(c.R), int(s.color.G)-int(c.G), int(s.color.B)-int(c.B)
		if d := r*r + g*g + b*b; d < distance {
			index, distance = uint8(i), d
		}
	}
	return index, distance
}
