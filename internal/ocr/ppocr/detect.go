package ppocr

import (
	"image"
	"math"

	"github.com/disintegration/imaging"

	"github.com/phoneagent/phoneagent/internal/ocr/onnx"
	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	// detectPixels is how many pixels the detector gets, at most. That leaves a
	// phone's smallest text about 12 pixels high, which it still finds.
	detectPixels = 600_000
	// sideStep is what the detector needs each side to be a multiple of.
	sideStep = 32

	// The detector scores each pixel from 0 to 1. Neighbours that score above
	// textScore form a patch, which is a line if its mean is above lineScore.
	textScore, lineScore = 0.3, 0.5
	// A patch is only the core of its line. The margin around it is growth times
	// its area, divided by its perimeter.
	growth = 1.6
	// minPatch is the height and width below which a patch is a speck.
	minPatch = 3
)

// detect returns the boxes in img that hold a line of text.
func (e *engine) detect(img *image.RGBA) ([]image.Rectangle, error) {
	size := detectSize(img.Rect.Size())
	var boxes []image.Rectangle
	err := run(e.detector, imaging.Resize(img, size.X, size.Y, imaging.Linear), func(scores onnx.Tensor) error {
		if len(scores.Data) != size.X*size.Y {
			return say.Errorf("the detection model is not PP-OCR's: it does not score each pixel")
		}
		for _, patch := range patches(scores.Data, size) {
			boxes = append(boxes, lineBox(patch, size, img.Rect))
		}
		return nil
	})
	return boxes, err
}

func detectSize(size image.Point) image.Point {
	scale := min(1, math.Sqrt(detectPixels/float64(size.X*size.Y)))
	side := func(n int) int { return sideStep * max(1, int(math.Round(float64(n)*scale/sideStep))) }
	return image.Pt(side(size.X), side(size.Y))
}

// patches returns the bounds of each patch that is a line. It clears the scores
// of the pixels that it has visited.
func patches(scores []float32, size image.Point) []image.Rectangle {
	var found []image.Rectangle
	for i, score := range scores {
		if score <= textScore {
			continue
		}
		patch, mean := takePatch(scores, size, image.Pt(i%size.X, i/size.X))
		if mean > lineScore && min(patch.Dx(), patch.Dy()) >= minPatch {
			found = append(found, patch)
		}
	}
	return found
}

// takePatch clears the patch that start belongs to, and returns its bounds and
// its mean score.
func takePatch(scores []float32, size, start image.Point) (bounds image.Rectangle, mean float32) {
	var sum, count float32
	for todo := []image.Point{start}; len(todo) > 0; {
		p := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		i := p.Y*size.X + p.X
		if !p.In(image.Rectangle{Max: size}) || scores[i] <= textScore {
			continue
		}
		sum += scores[i]
		count++
		scores[i] = 0
		bounds = bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
		todo = append(todo, image.Pt(p.X-1, p.Y), image.Pt(p.X+1, p.Y), image.Pt(p.X, p.Y-1), image.Pt(p.X, p.Y+1))
	}
	return bounds, sum / count
}

// lineBox grows a patch to its whole line, in the pixels of the screen.
func lineBox(patch image.Rectangle, size image.Point, screen image.Rectangle) image.Rectangle {
	margin := growth * float64(pixels.Area(patch)) / float64(2*(patch.Dx()+patch.Dy()))
	x := func(v float64) int { return int(math.Round(v * float64(screen.Dx()) / float64(size.X))) }
	y := func(v float64) int { return int(math.Round(v * float64(screen.Dy()) / float64(size.Y))) }
	return image.Rect(
		x(float64(patch.Min.X)-margin), y(float64(patch.Min.Y)-margin),
		x(float64(patch.Max.X)+margin), y(float64(patch.Max.Y)+margin),
	).Intersect(screen)
}
