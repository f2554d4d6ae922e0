package ppocr

import (
	"image"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	// minConfidence is the mean score below which a line is an icon or a picture.
	minConfidence = 0.5
	// minSpaceScore is low because the model, which learnt mostly Chinese, often
	// prefers a blank to a space. Inside a word it gives a space next to nothing.
	minSpaceScore = 0.01
)

// arrange makes lines of the glyphs that were seen in box. The detector may put
// neighbours such as a dialog's two buttons into one box, so they are parted here.
func arrange(glyphs []glyph, img *image.RGBA, box image.Rectangle) []uitree.Line {
	var lines []uitree.Line
	runs := ocr.Runs(img, box)
	for i, run := range runs {
		bounds, count := box, len(glyphs)
		margin := run.Dy() / 4
		if i > 0 {
			bounds.Min.X = run.Min.X - margin
		}
		if i+1 < len(runs) {
			bounds.Max.X = run.Max.X + margin
			divide := (run.Max.X + runs[i+1].Min.X) / 2
			count, _ = slices.BinarySearchFunc(glyphs, divide, func(g glyph, x int) int { return g.x - x })
		}
		if text, sure := spell(glyphs[:count]); sure {
			lines = append(lines, uitree.Line{Text: text, Bounds: bounds})
		}
		glyphs = glyphs[count:]
	}
	return lines
}

// spell returns the text of glyphs, and whether the recognizer is sure enough of it.
func spell(glyphs []glyph) (text string, sure bool) {
	var b strings.Builder
	var total float32
	for i, g := range glyphs {
		if i > 0 && g.spaceBefore > minSpaceScore {
			b.WriteByte(' ')
		}
		b.WriteString(g.text)
		total += g.score
	}
	return b.String(), total > minConfidence*float32(len(glyphs))
}
