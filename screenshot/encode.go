package screenshot

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"image/png"

	"github.com/phoneagent/phoneagent/internal/say"
)

// Image is an encoded frame, as a model or a record gets it.
type Image struct {
	Data []byte
	MIME string // "image/png" or "image/jpeg"
	Size image.Point
}

const (
	// flatDetail is the detail below which PNG is the smaller format.
	flatDetail = 0.05
	// budget is the bytes a pixel that an image should stay within: about 150 KB
	// at the default size.
	budget = 0.13
	// Below worstQuality, JPEG starts to blur small Chinese text.
	bestQuality, worstQuality = 80, 40
)

// Encode scales f to size, and encodes it as PNG if it is flat, or as JPEG if
// it is rich in detail.
func (f *Frame) Encode(size image.Point) (*Image, error) {
	if err := checkSize(size); err != nil {
		return nil, say.Errorf("cannot encode the image: %w", err)
	}
	m := image.NewRGBA(image.Rectangle{Max: size})
	f.scale(m)
	limit := int(budget * float64(max(size.X*size.Y, 720*1600)))
	var buf bytes.Buffer
	if flat, ok := flatten(m); ok {
		if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&buf, flat); err != nil {
			return nil, err
		}
		if buf.Len() <= limit {
			return &Image{Data: buf.Bytes(), MIME: "image/png", Size: size}, nil
		}
	}
	for quality := bestQuality; ; quality = max(quality*limit/buf.Len()-5, worstQuality) {
		buf.Reset()
		if err := jpeg.Encode(&buf, m, &jpeg.Options{Quality: quality}); err != nil {
			return nil, err
		}
		if buf.Len() <= limit || quality == worstQuality {
			return &Image{Data: buf.Bytes(), MIME: "image/jpeg", Size: size}, nil
		}
	}
}

func flatten(m *image.RGBA) (*image.Paletted, bool) {
	if detail(m) > flatDetail {
		return nil, false
	}
	return reduce(m)
}

// detail estimates the share of pixels that are unlike both the one to their
// left and the one above. Those are what PNG pays for.
func detail(m *image.RGBA) float64 {
	le := binary.LittleEndian
	busy, seen := 0, 1
	for y := 1; y < m.Rect.Dy(); y += 7 {
		row, above := m.Pix[y*m.Stride:][:m.Stride], m.Pix[(y-1)*m.Stride:]
		for x := 4; x < len(row); x += 4 {
			if v := le.Uint32(row[x:]); v != le.Uint32(row[x-4:]) && v != le.Uint32(above[x:]) {
				busy++
			}
			seen++
		}
	}
	return float64(busy) / float64(seen)
}
