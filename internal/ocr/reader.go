package ocr

import (
	"context"
	"errors"
	"fmt"
	"image"
	"sync"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// maxFailures is how many processes in a row may fail before a Reader gives up.
const maxFailures = 4

// ErrNotInstalled means that the program or one of its [Files] is missing.
var ErrNotInstalled = errors.New("PP-OCR is not installed")

// Reader reads whole screens. It starts [Program] on first use, keeps it alive,
// and starts another if it crashes or hangs. It is safe for concurrent use.
type Reader struct {
	program, dir string
	missing      error

	life     context.Context // It ends at Close, and the process with it.
	endLife  context.CancelFunc
	readings sync.WaitGroup

	turn     chan struct{} // Whoever has put a token in it may use the rest.
	process  *process
	failures int
	failure  error // The latest one.
}

// NewReader looks for what is installed, and starts nothing. Close it when done.
func NewReader() *Reader {
	files := FindFiles(Dir())
	r := &Reader{dir: files.Dir, missing: files.Check(), turn: make(chan struct{}, 1)}
	if r.missing == nil {
		r.program, r.missing = FindProgram()
	}
	r.life, r.endLife = context.WithCancel(context.Background())
	return r
}

// Installed reports whether the program and its files were found.
func (r *Reader) Installed() bool { return r.missing == nil }

// Lines returns the text in img, in reading order. The bounds are in the pixels
// of a screen of the given size. A screen with no text gives an empty slice that
// is not nil.
func (r *Reader) Lines(ctx context.Context, img image.Image, size image.Point) ([]uitree.Line, error) {
	if r.missing != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotInstalled, r.missing)
	}
	select {
	case r.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}

	// A reading that nobody waits for runs to its end, which costs less than
	// loading the models again.
	var lines []uitree.Line
	done := make(chan error, 1)
	r.readings.Go(func() {
		defer func() { <-r.turn }()
		var err error
		lines, err = r.read(crop(img, img.Bounds()))
		done <- err
	})
	select {
	case err := <-done:
		for i := range lines {
			lines[i].Bounds = scale(lines[i].Bounds, img.Bounds().Size(), size)
		}
		return lines, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// read tries an image twice, since the process may have died of something else.
func (r *Reader) read(img *image.RGBA) ([]uitree.Line, error) {
	for range 2 {
		if r.failures == maxFailures {
			break
		}
		lines, err := r.ask(img)
		if err == nil {
			r.failures = 0
			return lines, nil
		}
		r.failures++
		r.failure = err
	}
	return nil, r.failure
}

func (r *Reader) ask(img *image.RGBA) (lines []uitree.Line, err error) {
	if r.process == nil {
		if r.process, err = start(r.life, r.program, r.dir); err != nil {
			return nil, err
		}
	}
	if lines, err = r.process.ask(img); err != nil {
		r.process = nil
	}
	return lines, err
}

// Close ends the process. No call of Lines may be under way.
func (r *Reader) Close() {
	r.endLife()
	r.readings.Wait()
	if r.process != nil {
		_ = r.process.stop() // It can only say that it was killed.
		r.process = nil
	}
}
