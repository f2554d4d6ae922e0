package screenshot_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/phoneagent/phoneagent/screenshot"
)

// page returns a plain picture with dark boxes on it.
func page(size image.Point, paper color.Gray, boxes ...image.Rectangle) *image.RGBA {
	m := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(m, m.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	for _, box := range boxes {
		draw.Draw(m, box, image.NewUniform(color.Gray{Y: 30}), image.Point{}, draw.Src)
	}
	return m
}

// photo returns smooth colours with grain.
func photo(size image.Point) *image.RGBA {
	rng := rand.New(rand.NewPCG(1, 0))
	m := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			red, green := x*230/size.X, y*230/size.Y+rng.IntN(20)
			m.SetRGBA(x, y, color.RGBA{R: uint8(red), G: uint8(green), B: uint8(rng.IntN(20)), A: 0xff})
		}
	}
	return m
}

var (
	small = image.Pt(100, 200)
	white = color.Gray{Y: 0xff}
)

func TestChanges(t *testing.T) {
	clock, button := image.Rect(5, 2, 20, 9), image.Rect(30, 120, 70, 150)
	a, b := screenshot.New(page(small, white)), screenshot.New(page(small, white, clock, button))
	for _, tt := range []struct {
		area image.Rectangle
		want []image.Rectangle
	}{
		{a.Bounds(), []image.Rectangle{clock, button}},
		{image.Rect(0, 10, 100, 200), []image.Rectangle{button}},
		{image.Rect(0, 130, 40, 500), []image.Rectangle{image.Rect(30, 130, 40, 150)}},
		{image.Rect(0, 10, 100, 120), nil},
	} {
		if got := a.Changes(b, tt.area); !slices.Equal(got, tt.want) {
			t.Errorf("Changes within %v = %v, want %v", tt.area, got, tt.want)
		}
		if slices.Equal(a.Columns(tt.area), b.Columns(tt.area)) != (tt.want == nil) {
			t.Errorf("Columns within %v disagrees with Changes", tt.area)
		}
	}
	if got := a.Changes(screenshot.Black(image.Pt(200, 100)), clock); len(got) != 1 {
		t.Errorf("a rotated frame gives %v, want one change", got)
	}
}

func TestADarkThemeIsNotBlank(t *testing.T) {
	for name, tt := range map[string]struct {
		frame        *screenshot.Frame
		blank, black bool
	}{
		"black":      {screenshot.Black(small), true, true},
		"white":      {screenshot.New(page(small, white)), true, false},
		"dark theme": {screenshot.New(page(small, color.Gray{}, image.Rect(50, 190, 52, 192))), false, false},
	} {
		if blank, black := tt.frame.Blank(tt.frame.Bounds()); blank != tt.blank || black != tt.black {
			t.Errorf("%s: Blank = %v, %v; want %v, %v", name, blank, black, tt.blank, tt.black)
		}
	}
}

func TestMaskLeavesNothingOfTheField(t *testing.T) {
	field := image.Rect(10, 50, 90, 80)
	one := screenshot.New(page(small, white, image.Rect(12, 55, 30, 70)))
	other := screenshot.New(page(small, white, image.Rect(40, 50, 90, 80)))
	if diff := one.Mask(field).Changes(other.Mask(field), one.Bounds()); diff != nil {
		t.Errorf("two masked fields differ at %v", diff)
	}
	if diff := one.Changes(one.Mask(field), one.Bounds()); !slices.Equal(diff, []image.Rectangle{field}) {
		t.Errorf("the mask covers %v, want %v", diff, field)
	}
}

func TestFit(t *testing.T) {
	for _, tt := range []struct {
		size image.Point
		side int
		want image.Point
	}{
		{image.Pt(1080, 2400), 1600, image.Pt(720, 1600)},
		{image.Pt(2560, 1600), 1600, image.Pt(1600, 1000)},
		{image.Pt(720, 1280), 1600, image.Pt(720, 1280)},
		{image.Pt(1080, 2400), 0, image.Pt(1080, 2400)},
		{image.Pt(1, 5000), 100, image.Pt(1, 100)},
	} {
		if got := screenshot.Fit(tt.size, tt.side); got != tt.want {
			t.Errorf("Fit(%v, %d) = %v, want %v", tt.size, tt.side, got, tt.want)
		}
	}
}

// encodeLike encodes m, and checks the result against another library's scaling.
func encodeLike(t *testing.T, m image.Image, size image.Point) *screenshot.Image {
	t.Helper()
	got, err := screenshot.New(m).Encode(size)
	if err != nil {
		t.Fatal(err)
	}
	back, format, err := image.Decode(bytes.NewReader(got.Data))
	if err != nil || "image/"+format != got.MIME || back.Bounds().Size() != size {
		t.Fatalf("the %s decodes as %q, %v; want %v", got.MIME, format, err, size)
	}
	have, want := imaging.Clone(back).Pix, imaging.Resize(m, size.X, size.Y, imaging.Linear).Pix
	off := 0
	for i := range want {
		off += int(max(have[i], want[i]) - min(have[i], want[i]))
	}
	if mean := float64(off) / float64(len(want)); mean > 4 {
		t.Errorf("a channel is off by %.1f on average", mean)
	}
	return got
}

func TestEncodeSuitsTheFormatToTheFrame(t *testing.T) {
	size := image.Pt(216, 480)
	flat := page(size, white, image.Rect(20, 40, 190, 43), image.Rect(20, 300, 100, 340))
	for _, to := range []image.Point{size, {X: 144, Y: 320}, {X: 224, Y: 476}} {
		if got := encodeLike(t, flat, to); got.MIME != "image/png" {
			t.Errorf("a flat page at %v is %s", to, got.MIME)
		}
		if got := encodeLike(t, photo(size), to); got.MIME != "image/jpeg" {
			t.Errorf("a photograph at %v is %s", to, got.MIME)
		}
	}
	if _, err := screenshot.Black(small).Encode(image.Point{}); err == nil {
		t.Error("an empty size was encoded")
	}
}

func TestRealScreensStayWithinTheBudget(t *testing.T) {
	paths, _ := filepath.Glob("../../shared/screens/png/shop-results*.png")
	if len(paths) == 0 || testing.Short() {
		t.Skip("the real screenshots are not here")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		f := decode(t, data, nil)
		got, err := f.Encode(screenshot.Fit(f.Bounds().Size(), 1600))
		if err != nil || len(got.Data) > 160_000 {
			t.Errorf("%s: %d bytes, %v; want 160 KB at most", path, len(got.Data), err)
		}
	}
}
