package ocr

import (
	"context"
	"errors"
	"image"
	"image/png"
	"io"
	"os/exec"
	"strings"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
)

// Standby starts tesseract ahead of need. Nearly all of its half second goes on
// loading its languages, which it does before it reads its input. The zero
// Standby is ready for use, and is not safe for concurrent use.
//
// No goroutine waits on the process until it has its input, since that would
// stop the fake clock of a caller's test.
type Standby struct {
	waiting *async.Task[*lineReader] // Nil unless a process has been started.
	stop    context.CancelFunc
}

// lineReader is a tesseract that waits for the image of one line.
type lineReader struct {
	cmd   *exec.Cmd
	image io.WriteCloser
	text  io.Reader
}

func startLineReader(ctx context.Context) (*lineReader, error) {
	languages, err := TesseractLanguages(ctx)
	if err != nil {
		return nil, err
	}
	if len(languages) == 0 {
		return nil, say.Errorf("tesseract has no data for English or Chinese: install its eng and chi_sim languages")
	}
	const oneLine = "7"
	cmd := tesseractCommand(ctx, "stdin", "stdout", "-l", strings.Join(languages, "+"), "--psm", oneLine)
	r := &lineReader{cmd: cmd}
	if r.image, err = r.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if r.text, err = r.cmd.StdoutPipe(); err != nil {
		return nil, err
	}
	return r, r.cmd.Start()
}

// Start has one process waiting for the next line, until ctx ends.
func (s *Standby) Start(ctx context.Context) {
	if s.waiting != nil {
		return
	}
	ctx, s.stop = context.WithCancel(ctx)
	s.waiting = async.Detach(func() (*lineReader, error) { return startLineReader(ctx) })
}

// Close ends the process that is waiting, if there is one.
func (s *Standby) Close() {
	if s.waiting == nil {
		return
	}
	s.stop()
	if r, err := s.waiting.Result(); err == nil {
		_ = r.cmd.Wait() // It has been read already, or was never wanted.
	}
	s.waiting = nil
}

func (s *Standby) read(ctx context.Context, line image.Image) (string, error) {
	s.Start(ctx)
	defer s.Close()
	defer context.AfterFunc(ctx, s.stop)()
	r, err := s.waiting.Result()
	if err != nil {
		return "", err
	}
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	// If the image cannot be written, tesseract has ended, and its status says why.
	_ = encoder.Encode(r.image, line)
	_ = r.image.Close()
	text, readErr := io.ReadAll(r.text)
	if err := errors.Join(r.cmd.Wait(), readErr); err != nil {
		return "", say.Errorf("run tesseract: %w", errors.Join(err, ctx.Err()))
	}
	return strings.TrimSpace(string(text)), nil
}
