package sketch

import (
	"image"
	"image/color"
	"sync"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	bitmapSize = 12      // The one size that the CJK font comes in.
	maxGlyphs  = 1 << 13 // Past this many, the memo starts afresh.
)

// glyph is one character's shape, placed relative to the pen on the baseline.
type glyph struct {
	mask    *image.Alpha
	advance fixed.Int26_6
}

type glyphKey struct {
	char rune
	size int
	bold bool
}

// typeCase remembers glyphs, since shaping one costs far more than drawing it.
type typeCase struct {
	regular, bold *opentype.Font

	mu     sync.Mutex
	glyphs map[glyphKey]glyph
}

var fonts = sync.OnceValue(func() *typeCase {
	return &typeCase{regular: mustParse(goregular.TTF), bold: mustParse(gobold.TTF), glyphs: map[glyphKey]glyph{}}
})

func mustParse(ttf []byte) *opentype.Font {
	f, err := opentype.Parse(ttf)
	if err != nil {
		panic("sketch: a built-in font is damaged: " + err.Error())
	}
	return f
}

func (t *typeCase) glyph(char rune, s Style) glyph {
	key := glyphKey{char: char, size: s.Size, bold: s.Bold}
	t.mu.Lock()
	defer t.mu.Unlock()
	g, ok := t.glyphs[key]
	if ok {
		return g
	}
	g, ok = t.outline(key)
	if !ok {
		g = bitmap(key)
	}
	if len(t.glyphs) >= maxGlyphs {
		clear(t.glyphs)
	}
	t.glyphs[key] = g
	return g
}

// outline shapes a character that the Go fonts have.
func (t *typeCase) outline(key glyphKey) (glyph, bool) {
	f := t.regular
	if key.bold {
		f = t.bold
	}
	face, err := opentype.NewFace(f, &opentype.FaceOptions{Size: float64(key.size), DPI: 72})
	if err != nil {
		return glyph{}, false
	}
	g, ok := shape(face, key.char)
	if key.char == '0' { // The fonts' slashed zero gets read as a 6 or an 8, so an O is squeezed into its place.
		letter, _ := shape(face, 'O')
		draw.CatmullRom.Scale(g.mask, g.mask.Rect, letter.mask, letter.mask.Rect, draw.Src, nil)
	}
	return g, ok
}

// bitmap enlarges a character of the CJK font by joining its dots with round
// strokes, which reads far better than square pixels do.
func bitmap(key glyphKey) glyph {
	small := dotted(key.char)
	size := key.size
	width := max(0.85*float64(size)/bitmapSize, 1)
	if key.bold && size >= 2*bitmapSize { // Any smaller, and strokes would run together.
		width *= 1.3
	}
	dots := small.mask
	set := func(p image.Point) bool { return dots.AlphaAt(p.X, p.Y).A != 0 }
	// place puts a dot's centre on a whole pixel, which keeps strokes sharp.
	place := func(p image.Point) image.Point {
		origin := dots.Rect.Min.Mul(size).Div(bitmapSize)
		inHalfDots := p.Sub(dots.Rect.Min).Mul(2).Add(image.Pt(1, 1))
		return origin.Add(inHalfDots.Mul(size).Div(2 * bitmapSize))
	}
	mask := image.NewAlpha(image.Rectangle{Min: place(dots.Rect.Min), Max: place(dots.Rect.Max)}.Inset(-int(width)))
	plot := func(x, y int, alpha uint8) { mask.SetAlpha(x, y, color.Alpha{A: max(alpha, mask.AlphaAt(x, y).A)}) }
	for y := dots.Rect.Min.Y; y < dots.Rect.Max.Y; y++ {
		for x := dots.Rect.Min.X; x < dots.Rect.Max.X; x++ {
			from := image.Pt(x, y)
			for _, step := range []image.Point{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
				to := from.Add(step)
				cutsCorner := step.X != 0 && step.Y != 0 && (set(image.Pt(to.X, y)) || set(image.Pt(x, to.Y)))
				if set(from) && set(to) && !cutsCorner {
					stroke(place(from), place(to), width, plot)
				}
			}
		}
	}
	return glyph{mask: mask, advance: small.advance * fixed.Int26_6(size) / bitmapSize}
}

func shape(face font.Face, char rune) (glyph, bool) {
	area, mask, origin, advance, ok := face.Glyph(fixed.Point26_6{}, char)
	if !ok {
		return glyph{}, false
	}
	g := glyph{mask: image.NewAlpha(area), advance: advance}
	draw.Draw(g.mask, area, mask, origin, draw.Src)
	return g, true
}
