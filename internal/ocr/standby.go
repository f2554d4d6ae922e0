package ocr

import (
	"context"
	"image"
	"image/png"
	"io"

	"github.com/phoneagent/phoneagent/internal/async"
)

// Standby starts tesseract ahead of need. Nearly all of its half second goes on
// loading its languages, which it does before it reads its input. The zero
// Standby is ready for use, and is not safe for concurrent use.
type Standby struct {
	input *io.PipeWriter
	text  *async.Task[string] // Nil unless a process is waiting.
	stop  context.CancelFunc
}

// Start has one process waiting for the next line, until ctx ends.
func (s *Standby) Start(ctx context.Context) {
	if s.text != nil {
		return
	}
	ctx, s.stop = context.WithCancel(ctx)
	file, input := io.Pipe()
	context.AfterFunc(ctx, func() { _ = file.Close() }) // A pipe closes without fail.
	s.input = input
	s.text = async.Detach(func() (string, error) {
		defer file.Close()
		return readLine(ctx, file)
	})
}

// Close ends the process that is waiting, if there is one.
func (s *Standby) Close() {
	if s.text == nil {
		return
	}
	s.stop()
	_, _ = s.text.Result() // It has been read already, or was never wanted.
	s.text = nil
}

func (s *Standby) read(ctx context.Context, line image.Image) (string, error) {
	s.Start(ctx)
	defer s.Close()
	defer context.AfterFunc(ctx, s.stop)()
	// If the image cannot be written, tesseract has ended, and its error says why.
	s.input.CloseWithError((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(s.input, line))
	return s.text.Result()
}
