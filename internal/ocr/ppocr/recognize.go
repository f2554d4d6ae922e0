package ppocr

import (
	"image"
	"os"
	"slices"
	"strings"

	"github.com/disintegration/imaging"

	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/internal/ocr/onnx"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	// lineHeight is the height in pixels at which the recognizer reads a line.
	lineHeight = 48
)

// loadAlphabet returns the text of each of the recognizer's classes. The first
// is the blank between two characters, and the last is a space.
func loadAlphabet(recognizer *onnx.Model, files ocr.Files) ([]string, error) {
	keys, err := recognizer.Metadata("character")
	if err != nil {
		return nil, err
	}
	if keys == "" && files.Keys == "" {
		return nil, say.Errorf("%s does not list its characters: put ppocr_keys_v1.txt beside it", files.Recognizer)
	}
	if keys == "" {
		file, err := os.ReadFile(files.Keys)
		if err != nil {
			return nil, err
		}
		keys = string(file)
	}
	keys = strings.TrimRight(keys, " \r\n") // Some lists end with the space, and most leave it out.
	isLineEnd := func(r rune) bool { return r == '\n' || r == '\r' }
	return slices.Concat([]string{""}, strings.FieldsFunc(keys, isLineEnd), []string{" "}), nil
}

// glyph is one character that the recognizer saw.
type glyph struct {
	text  string
	x     int // About where its middle is, in the pixels of the screen.
	score float32
	// spaceBefore is the best score that a space had since the glyph before.
	spaceBefore float32
}

// recognize reads the text in one box of img.
func (e *engine) recognize(img *image.RGBA, box image.Rectangle) ([]uitree.Line, error) {
	width := max(box.Dx()*lineHeight/max(box.Dy(), 1), lineHeight/3)
	strip := imaging.Resize(img.SubImage(box), width, lineHeight, imaging.Linear)
	var glyphs []glyph
	err := run(e.recognizer, strip, func(scores onnx.Tensor) error {
		if classes := scores.Shape[len(scores.Shape)-1]; int(classes) != len(e.alphabet) {
			return say.Errorf("the recognizer has %d classes, and its keys make %d: use the keys that come with it",
				classes, len(e.alphabet))
		}
		glyphs = decode(scores.Data, e.alphabet, box)
		return nil
	})
	return arrange(glyphs, img, box), err
}

// decode reads the recognizer's output, which scores every class at each of a
// row of steps across box. A class that wins several steps in a row counts once.
func decode(scores []float32, alphabet []string, box image.Rectangle) []glyph {
	const blank = 0
	space := len(alphabet) - 1
	steps := len(scores) / len(alphabet)
	var glyphs []glyph
	var spaceScore float32
	previous := blank
	for step := range steps {
		classes := scores[step*len(alphabet):][:len(alphabet)]
		best := bestClass(classes)
		spaceScore = max(spaceScore, classes[space])
		if best != blank && best != space && best != previous {
			x := box.Min.X + box.Dx()*(2*step+1)/(2*steps)
			glyphs = append(glyphs, glyph{text: alphabet[best], x: x, score: classes[best], spaceBefore: spaceScore})
			spaceScore = 0
		}
		previous = best
	}
	return glyphs
}

func bestClass(scores []float32) int {
	best := 0
	for class, score := range scores {
		if score > 0.5 { // The scores add up to 1, so none can be higher.
			return class
		}
		if score > scores[best] {
			best = class
		}
	}
	return best
}
