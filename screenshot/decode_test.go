package screenshot_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/phoneagent/phoneagent/screenshot"
)

// noise returns a picture whose colours survive every pixel format.
func noise(w, h int, seed uint64) *image.RGBA {
	rng := rand.New(rand.NewPCG(seed, 0))
	m := image.NewRGBA(image.Rect(0, 0, w, h))
	for i := range m.Pix {
		m.Pix[i] = uint8(rng.IntN(2) * 0xff)
		if i%4 == 3 {
			m.Pix[i] = 0xff
		}
	}
	return m
}

// raw writes m as screencap does.
func raw(m *image.RGBA, header int, format uint32) []byte {
	le := binary.LittleEndian
	out := le.AppendUint32(le.AppendUint32(le.AppendUint32(nil, uint32(m.Rect.Dx())), uint32(m.Rect.Dy())), format)
	out = append(out, make([]byte, header-len(out))...)
	for p := range slices.Chunk(m.Pix, 4) {
		switch format {
		case 1:
			out = append(out, p...)
		case 2:
			out = append(out, p[0], p[1], p[2], 0)
		case 3:
			out = append(out, p[:3]...)
		case 4:
			out = le.AppendUint16(out, uint16(p[0]>>3)<<11|uint16(p[1]>>2)<<5|uint16(p[2]>>3))
		case 5:
			out = append(out, p[2], p[1], p[0], p[3])
		}
	}
	return out
}

func asPNG(t testing.TB, m image.Image) []byte {
	t.Helper()
	var buf bytes.Buffer
	if err := png.Encode(&buf, m); err != nil {
		t.Fatal(err)
	}
	return buf.Bytes()
}

func decode(t testing.TB, data []byte, previous *screenshot.Frame) *screenshot.Frame {
	t.Helper()
	f, err := screenshot.Decode(bytes.NewReader(data), previous)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func wantPixels(t *testing.T, got, want image.Image) {
	t.Helper()
	if got.Bounds() != want.Bounds() {
		t.Fatalf("bounds = %v, want %v", got.Bounds(), want.Bounds())
	}
	for y := range want.Bounds().Dy() {
		for x := range want.Bounds().Dx() {
			if g, w := color.RGBAModel.Convert(got.At(x, y)), color.RGBAModel.Convert(want.At(x, y)); g != w {
				t.Fatalf("pixel (%d,%d) = %v, want %v", x, y, g, w)
			}
		}
	}
}

func TestDecodeReadsEveryRawLayout(t *testing.T) {
	first, second := noise(33, 50, 1), noise(33, 50, 2)
	for _, header := range []int{12, 16} {
		for format := uint32(1); format <= 5; format++ {
			f := decode(t, raw(first, header, format), nil)
			wantPixels(t, f, first)
			wantPixels(t, decode(t, raw(second, header, format), f), second)
			wantPixels(t, f, first)
		}
	}
}

func TestDecodeSkipsABanner(t *testing.T) {
	m := noise(90, 90, 1)
	const banner = "[Warning] Multiple displays were found\nvendor: \xff\xfe hello\n"
	for _, data := range [][]byte{raw(m, 16, 1), asPNG(t, m)} {
		wantPixels(t, decode(t, append([]byte(banner), data...), nil), m)
	}
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, m, nil); err != nil {
		t.Fatal(err)
	}
	if got := decode(t, photo.Bytes(), nil).Bounds(); got != m.Rect {
		t.Errorf("JPEG bounds = %v, want %v", got, m.Rect)
	}
}

func TestDecodeRefusesWhatIsNoPicture(t *testing.T) {
	good := raw(noise(40, 40, 1), 16, 1)
	huge := slices.Clone(good)
	binary.LittleEndian.PutUint64(huge, 9000<<32|9000)
	for name, data := range map[string][]byte{
		"empty":        nil,
		"tiny":         asPNG(t, noise(1, 1, 1)),
		"text":         bytes.Repeat([]byte("Failed to take screenshot. Status: -1\n"), 40),
		"cut raw":      good[:len(good)-100],
		"long raw":     append(slices.Clone(good), 1, 2, 3),
		"cut PNG":      asPNG(t, noise(200, 200, 1))[:2000],
		"81 megapixel": huge,
	} {
		for _, previous := range []*screenshot.Frame{nil, decode(t, good, nil)} {
			if _, err := screenshot.Decode(bytes.NewReader(data), previous); !errors.Is(err, screenshot.ErrUnreadable) {
				t.Errorf("%s: error = %v, want ErrUnreadable", name, err)
			}
		}
	}
}

func TestABrokenLinkIsNotAnUnreadableScreen(t *testing.T) {
	broken := errors.New("link broke")
	data := raw(noise(40, 40, 1), 16, 1)
	for _, n := range []int{0, 500, 5000} {
		_, err := screenshot.Decode(io.MultiReader(bytes.NewReader(data[:n]), iotest.ErrReader(broken)), nil)
		if !errors.Is(err, broken) || errors.Is(err, screenshot.ErrUnreadable) {
			t.Errorf("after %d bytes: error = %v, want only the link's", n, err)
		}
	}
}

func TestPatchReadsOnlySomeRows(t *testing.T) {
	before, after := noise(30, 100, 1), noise(30, 100, 2)
	area := image.Rect(5, 40, 10, 98)
	for _, format := range []uint32{1, 4} {
		f := decode(t, raw(before, 16, format), nil)
		offset, length, ok := f.RowSpan(area)
		if !ok {
			t.Fatal("a raw frame has no row span")
		}
		g, err := f.Patch(bytes.NewReader(raw(after, 16, format)[offset:offset+length]), area)
		if err != nil {
			t.Fatal(err)
		}
		want := noise(30, 100, 1)
		copy(want.Pix[32*want.Stride:], after.Pix[32*want.Stride:])
		wantPixels(t, g, want)
		wantPixels(t, f, before)
	}
	if _, _, ok := screenshot.New(before).RowSpan(area); ok {
		t.Error("a frame that did not come raw has a row span")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(raw(noise(20, 20, 1), 12, 1))
	f.Add(raw(noise(30, 30, 1), 16, 4))
	f.Add(asPNG(f, noise(60, 60, 1)))
	f.Fuzz(func(t *testing.T, data []byte) {
		frame, err := screenshot.Decode(bytes.NewReader(data), nil)
		if err != nil {
			if !errors.Is(err, screenshot.ErrUnreadable) {
				t.Fatalf("error = %v, want ErrUnreadable", err)
			}
			return
		}
		if _, err := frame.Encode(screenshot.Fit(frame.Bounds().Size(), 16)); err != nil {
			t.Fatal(err)
		}
	})
}
