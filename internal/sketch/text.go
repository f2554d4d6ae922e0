package sketch

import (
	"image"
	"image/color"
	"strings"
	"unicode"

	"golang.org/x/image/math/fixed"
)

// Align places a line of text in its box.
type Align int

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// Style is how text looks.
type Style struct {
	Size  int // In pixels. CJK needs 12 to be legible.
	Bold  bool
	Color color.RGBA
	Align Align
}

// LineHeight is the distance from one line to the next.
func (s Style) LineHeight() int { return s.Size * 4 / 3 }

// Width returns how wide one line of text is.
func (s Style) Width(line string) int {
	var width fixed.Int26_6
	for _, char := range line {
		width += fonts().glyph(char, s).advance
	}
	return width.Ceil()
}

// Wrap breaks text into at most limit lines of the given width, between words
// where it can. If text goes on beyond them, the last ends in an ellipsis.
func (s Style) Wrap(text string, width, limit int) []string {
	var lines []string
	for text != "" && len(lines) < limit {
		line, rest := s.cut(text, width, true)
		if rest != "" && len(lines) == limit-1 {
			line, _ = s.cut(text, width-s.Width("…"), false)
			line += "…"
		}
		lines, text = append(lines, line), rest
	}
	return lines
}

// cut takes one line, of at least one character, off the front of text.
func (s Style) cut(text string, width int, atWord bool) (line, rest string) {
	var used fixed.Int26_6
	gap := 0
	for i, char := range text {
		if char == '\n' {
			return text[:i], text[i+1:]
		}
		if char == ' ' || unicode.Is(unicode.Han, char) {
			gap = i
		}
		used += fonts().glyph(char, s).advance
		if used.Ceil() > width && i > 0 {
			if atWord && gap > 0 {
				i = gap
			}
			return text[:i], strings.TrimLeft(text[i:], " ")
		}
	}
	return text, ""
}

// Text draws as many lines of text as fit in r, and at least one, centred from
// top to bottom.
func (c Canvas) Text(r image.Rectangle, text string, s Style) {
	if s.Size <= 0 {
		return
	}
	lines := s.Wrap(text, r.Dx(), max(r.Dy()/s.LineHeight(), 1))
	baseline := r.Min.Y + (r.Dy()-len(lines)*s.LineHeight())/2 + s.Size
	for _, line := range lines {
		pen := fixed.I(r.Min.X + (r.Dx()-s.Width(line))*int(s.Align)/2)
		for _, char := range line {
			g := fonts().glyph(char, s)
			c.stamp(g.mask, image.Pt(pen.Round(), baseline), s.Color)
			pen += g.advance
		}
		baseline += s.LineHeight()
	}
}

func (c Canvas) stamp(mask *image.Alpha, at image.Point, ink color.RGBA) {
	area := mask.Rect.Add(at).Intersect(c.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for i, alpha := range mask.Pix[mask.PixOffset(area.Min.X-at.X, y-at.Y):][:area.Dx()] {
			if alpha != 0 {
				c.blend(area.Min.X+i, y, ink, alpha)
			}
		}
	}
}
