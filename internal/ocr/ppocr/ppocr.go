// Package ppocr is the program phoneagent-ocr. It reads a screenshot with the
// two models of PP-OCR: one finds the lines of text, and one reads each line.
// Start with [Main].
package ppocr

import (
	"cmp"
	"image"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/internal/ocr/onnx"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// maxThreads leaves most of a large computer to other work.
const maxThreads = 4

type engine struct {
	detector, recognizer *onnx.Model
	alphabet             []string
	threads              int
}

func load(files ocr.Files) (*engine, error) {
	if err := files.Check(); err != nil {
		return nil, err
	}
	library, err := onnx.Load(files.Runtime)
	if err != nil {
		return nil, err
	}
	e := &engine{threads: min(runtime.GOMAXPROCS(0), maxThreads)}
	if e.detector, err = library.Open(files.Detector, e.threads); err != nil {
		return nil, err
	}
	// A line is too small to share among threads, so each thread takes its own.
	if e.recognizer, err = library.Open(files.Recognizer, 1); err != nil {
		return nil, err
	}
	e.alphabet, err = loadAlphabet(e.recognizer, files)
	return e, err
}

// read returns the lines of text in img, in reading order.
func (e *engine) read(img *image.RGBA) ([]uitree.Line, error) {
	boxes, err := e.detect(img)
	if err != nil {
		return nil, err
	}
	found := make([][]uitree.Line, len(boxes))
	var group errgroup.Group
	group.SetLimit(e.threads)
	for i, box := range boxes {
		group.Go(func() (err error) {
			found[i], err = e.recognize(img, box)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return inReadingOrder(slices.Concat(found...)), nil
}

// inReadingOrder sorts lines into rows from the top, and each row from the left.
func inReadingOrder(lines []uitree.Line) []uitree.Line {
	middle := func(line uitree.Line) int { return (line.Bounds.Min.Y + line.Bounds.Max.Y) / 2 }
	slices.SortStableFunc(lines, func(a, b uitree.Line) int { return cmp.Compare(middle(a), middle(b)) })
	for rest := lines; len(rest) > 0; {
		rowEnd := middle(rest[0]) + rest[0].Bounds.Dy()/3
		n := 1
		for n < len(rest) && middle(rest[n]) <= rowEnd {
			n++
		}
		slices.SortStableFunc(rest[:n], func(a, b uitree.Line) int {
			return cmp.Compare(a.Bounds.Min.X, b.Bounds.Min.X)
		})
		rest = rest[n:]
	}
	return lines
}

// run gives a model img in the form that both take: a plane each of blue, green
// and red, scaled from -1 to 1.
func run(model *onnx.Model, img *image.NRGBA, use func(onnx.Tensor) error) error {
	size := img.Rect.Size()
	plane := size.X * size.Y
	fill := func(input onnx.Tensor) {
		for i := range plane {
			for channel := range 3 {
				input.Data[channel*plane+i] = float32(img.Pix[4*i+2-channel])/127.5 - 1
			}
		}
	}
	return model.Run([]int64{1, 3, int64(size.Y), int64(size.X)}, fill, use)
}
