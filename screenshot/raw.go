package screenshot

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"slices"

	"github.com/phoneagent/phoneagent/internal/say"
)

// Android's pixel formats.
const (
	rgba8888 = 1 + iota
	rgbx8888
	rgb888
	rgb565
	bgra8888
)

// The header holds width, height and format; newer phones add a colour space.
const (
	shortHeader = 12
	longHeader  = 16
)

// layout describes screencap's uncompressed output.
type layout struct {
	header int
	format uint32
}

func (l layout) pixelBytes() int {
	switch l.format {
	case rgb888:
		return 3
	case rgb565:
		return 2
	}
	return 4
}

func parseHeader(b []byte) (size image.Point, format uint32) {
	le := binary.LittleEndian
	return image.Pt(int(le.Uint32(b)), int(le.Uint32(b[4:]))), le.Uint32(b[8:])
}

func isRawHeader(b []byte) bool {
	if len(b) < shortHeader {
		return false
	}
	size, format := parseHeader(b)
	return format >= rgba8888 && format <= bgra8888 && size.X > 0 && size.X < 1<<16 && size.Y > 0 && size.Y < 1<<16
}

func decodeRaw(r io.Reader, previous *Frame) (*Frame, error) {
	var head [longHeader]byte
	if _, err := io.ReadFull(r, head[:shortHeader]); err != nil {
		return nil, err
	}
	size, format := parseHeader(head[:])
	if err := checkSize(size); err != nil {
		return nil, err
	}
	f := &Frame{size: size, bands: make([][]byte, bandCount(size)), raw: layout{format: format}}
	if previous != nil {
		f.raw.header = previous.raw.header
	}
	if f.raw.header == 0 {
		// Only the total length tells the two headers apart.
		pixels := size.X * size.Y * f.raw.pixelBytes()
		all := make([]byte, pixels+longHeader-shortHeader+1)
		n, _ := io.ReadFull(r, all) // It is meant to fall short.
		f.raw.header = shortHeader + n - pixels
		if f.raw.header != shortHeader && f.raw.header != longHeader {
			return nil, errLength
		}
		r = bytes.NewReader(all[:n])
	}
	if _, err := io.ReadFull(r, head[shortHeader:f.raw.header]); err != nil {
		return nil, err
	}
	if err := f.readBands(r, 0, len(f.bands), previous); err != nil {
		return nil, err
	}
	if _, err := io.ReadFull(r, head[:1]); !errors.Is(err, io.EOF) {
		return nil, errLength
	}
	return f, nil
}

var errLength = say.Errorf("its length does not fit its header")

// RowSpan says where, in screencap's uncompressed output, the bytes are that
// [Frame.Patch] needs for area. It reports false if f did not come that way.
func (f *Frame) RowSpan(area image.Rectangle) (offset, length int, ok bool) {
	first, end := f.bandRange(area)
	if f.raw.header == 0 || first == end {
		return 0, 0, false
	}
	stride := f.size.X * f.raw.pixelBytes()
	top, bottom := f.bandRect(first).Min.Y, f.bandRect(end-1).Max.Y
	return f.raw.header + top*stride, (bottom - top) * stride, true
}

// Patch returns a copy of f in which the rows of area are read from r, which
// holds the bytes that [Frame.RowSpan] names. Errors are as for [Decode].
func (f *Frame) Patch(r io.Reader, area image.Rectangle) (*Frame, error) {
	src := &source{r: r}
	if _, _, ok := f.RowSpan(area); !ok {
		return nil, src.blame(say.Errorf("the frame has no raw rows there"))
	}
	g := &Frame{size: f.size, bands: slices.Clone(f.bands), raw: f.raw}
	first, end := f.bandRange(area)
	if err := g.readBands(src, first, end, f); err != nil {
		return nil, src.blame(err)
	}
	return g, nil
}

func (f *Frame) readBands(r io.Reader, first, end int, previous *Frame) error {
	var packed []byte
	if f.raw.format > rgbx8888 {
		packed = make([]byte, f.size.X*bandRows*f.raw.pixelBytes())
	}
	return f.fill(first, end, previous, func(_ int, band []byte) error {
		if packed == nil {
			_, err := io.ReadFull(r, band)
			return err
		}
		_, err := io.ReadFull(r, packed[:len(band)/4*f.raw.pixelBytes()])
		unpack(band, packed, f.raw.format)
		return err
	})
}

func unpack(dst, src []byte, format uint32) {
	for i := range len(dst) / 4 {
		var r, g, b byte
		switch format {
		case rgb888:
			r, g, b = src[i*3], src[i*3+1], src[i*3+2]
		case bgra8888:
			b, g, r = src[i*4], src[i*4+1], src[i*4+2]
		case rgb565:
			v := binary.LittleEndian.Uint16(src[i*2:])
			r, g, b = byte(v>>11)<<3, byte(v>>5)<<2, byte(v)<<3
			r, g, b = r|r>>5, g|g>>6, b|b>>5
		}
		dst[i*4], dst[i*4+1], dst[i*4+2], dst[i*4+3] = r, g, b, 0xff
	}
}
