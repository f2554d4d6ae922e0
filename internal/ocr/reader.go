package ocr

import (
	"context"
	"image"
	"slices"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	// maxFailures is how many processes in a row may fail before a Reader gives up.
	maxFailures = 4
	// remembered is how many readings are kept: a screen as it was captured, and
	// the same with its secrets painted over.
	remembered = 2
)

// ErrNotInstalled means that the program or one of its [Files] is missing.
var ErrNotInstalled = say.Errorf("PP-OCR is not installed")

// Reader reads whole screens. It starts [Program] on first use, keeps it alive,
// and starts another if it crashes or hangs. It is safe for concurrent use.
type Reader struct {
	program, dir string
	missing      error

	life    context.Context // It ends at Close, and the process with it.
	endLife context.CancelFunc

	turn     chan struct{} // Whoever has put a token in it may use the rest.
	process  *process
	recent   []reading
	failures int
	failure  error // The latest one.
}

type reading struct {
	frame *screenshot.Frame
	lines []uitree.Line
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

// Lines returns the text in frame, in reading order, with bounds in the pixels
// of a screen of the given size. A screen with no text gives an empty slice that
// is not nil. Asking again about the same picture costs nothing.
func (r *Reader) Lines(ctx context.Context, frame *screenshot.Frame, size image.Point) ([]uitree.Line, error) {
	if r.missing != nil {
		return nil, say.Errorf("%w: %w", ErrNotInstalled, r.missing)
	}
	select {
	case r.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	// A reading that nobody waits for runs to its end, which costs less than
	// loading the models again.
	task := async.Detach(func() ([]uitree.Line, error) {
		defer func() { <-r.turn }()
		return r.read(frame)
	})
	lines, err := task.Wait(ctx)
	lines = slices.Clone(lines)
	for i := range lines {
		lines[i].Bounds = scale(lines[i].Bounds, frame.Bounds().Size(), size)
	}
	return lines, err
}

func (r *Reader) read(frame *screenshot.Frame) ([]uitree.Line, error) {
	for _, earlier := range r.recent {
		if len(earlier.frame.Changes(frame, frame.Bounds())) == 0 {
			return earlier.lines, nil
		}
	}
	// A frame gets a second try, since the process may have died of something else.
	for try := 0; try < 2 && r.failures < maxFailures; try++ {
		lines, err := r.ask(crop(frame, frame.Bounds()))
		if err == nil {
			r.failures = 0
			r.recent = append([]reading{{frame, lines}}, r.recent[:min(len(r.recent), remembered-1)]...)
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

// Close ends the process, and with it any reading that is under way.
func (r *Reader) Close() {
	r.endLife()
	r.turn <- struct{}{}
	defer func() { <-r.turn }()
	if r.process != nil {
		_ = r.process.stop() // It can only say that it was killed.
		r.process = nil
	}
}
