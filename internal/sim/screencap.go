package sim

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"image/png"
	"slices"
	"sync"

	"golang.org/x/image/draw"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
	"github.com/phoneagent/phoneagent/internal/sketch"
)

// The physical ids of the displays. Only a foldable has a cover.
const (
	mainDisplay  = "4619827259835644672"
	coverDisplay = "4619827551948147201"
)

// frame is one picture of the screen, whose encodings are made at most once.
type frame struct {
	image    *image.RGBA
	moment   moment
	raw, png func() []byte
}

func newFrame(m *image.RGBA, c Config) *frame {
	size := m.Rect.Size()
	if size == c.Size {
		size = c.panel()
	}
	panel := sync.OnceValue(func() *image.RGBA {
		if size == m.Rect.Size() {
			return m
		}
		scaled := image.NewRGBA(image.Rectangle{Max: size})
		draw.NearestNeighbor.Scale(scaled, scaled.Rect, m, m.Rect, draw.Src, nil)
		return scaled
	})
	format := uint32(2 + slices.IndexFunc([]string{RGBX, RGB888, RGB565, BGRA}, c.has))
	words := []uint32{uint32(size.X), uint32(size.Y), format}
	if c.Android >= 9 {
		words = append(words, 1) // The colour space is sRGB.
	}
	header, _ := binary.Append(nil, binary.LittleEndian, words) // They have a fixed size.
	return &frame{
		image: m,
		raw:   sync.OnceValue(func() []byte { return appendPixels(header, panel().Pix, format) }),
		png: sync.OnceValue(func() []byte {
			var b bytes.Buffer
			_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, panel()) // A buffer takes every write.
			return b.Bytes()
		}),
	}
}

// appendPixels appends RGBA pixels in one of Android's formats.
func appendPixels(out, rgba []byte, format uint32) []byte {
	if format == 1 {
		return append(out, rgba...)
	}
	out = slices.Grow(out, len(rgba))
	for i := 0; i < len(rgba); i += 4 {
		switch r, g, b := rgba[i], rgba[i+1], rgba[i+2]; format {
		case 2:
			out = append(out, r, g, b, 0)
		case 3:
			out = append(out, r, g, b)
		case 4:
			out = binary.LittleEndian.AppendUint16(out, uint16(r>>3)<<11|uint16(g>>2)<<5|uint16(b>>3))
		default:
			out = append(out, b, g, r, 0xff)
		}
	}
	return out
}

func (p *Phone) screencap(ctx context.Context, c shell.Call) int {
	config, display := p.config, c.Option("-d")
	for _, arg := range c.Args {
		if arg != "-p" && arg != "-d" && arg != display {
			return shell.Unsupported
		}
	}
	if display == "" && config.has(Foldable) {
		display = coverDisplay
		c.Failf(0, "[Warning] Multiple displays were found, "+
			"but no display id was specified! Defaulting to the first display found.")
	}
	var f *frame
	switch {
	case display == coverDisplay && config.has(Foldable):
		cover := sketch.New(config.Size.Div(2))
		cover.Box(cover.Rect, 0, sketch.RGB(0))
		f = newFrame(cover.RGBA, config)
	case display != "" && display != mainDisplay:
		return c.Failf(1, "Display Id '%s' is not valid.", display)
	default:
		f = read(p, p.capturable)
	}
	shell.Sleep(ctx, p.delays().Capture)
	switch {
	case f == nil && config.has(RefusesSecure):
		return c.Failf(1, "Failed to take screenshot. Status: -1")
	case f == nil && config.Android < 9:
		return 0
	case f == nil:
		return 1
	case config.has(Banner):
		c.Printf("WARNING: linker: libvendor_gfx.so: unused DT entry: type 0x6ffffffe arg 0x1e38\n")
	}
	if c.Has("-p") {
		return c.Emit(f.png())
	}
	return c.Emit(f.raw())
}

// capturable returns the present frame, or nil if a secure window forbids it.
func (p *Phone) capturable() *frame {
	c := p.config
	if p.shown().secure() && !c.has(CapturesSecure) && (c.Android < 14 || c.has(RefusesSecure)) {
		return nil
	}
	return p.captured()
}
