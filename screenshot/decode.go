package screenshot

import (
	"bufio"
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/phoneagent/phoneagent/internal/say"
)

// ErrUnreadable means that the bytes are no usable picture: there are too few
// of them, or they are corrupt, or the picture is over 64 megapixels.
var ErrUnreadable = say.Errorf("not a usable screenshot")

// ErrTooLarge is wrapped beside [ErrUnreadable] for a picture over 64 megapixels.
var ErrTooLarge = say.Errorf("over the limit of 64 megapixels")

const (
	minBytes  = 1024 // A phone that hides its screen may send a tiny stand-in.
	maxBanner = 4096
	maxPixels = 64 << 20
)

// Decode reads what screencap writes: uncompressed pixels with either header,
// PNG or JPEG, after any lines of text that a firmware puts first.
//
// The new frame shares its unchanged rows with previous, which may be nil. If r
// fails, its error is returned as it is; any other wraps [ErrUnreadable].
func Decode(r io.Reader, previous *Frame) (*Frame, error) {
	src := &source{r: r}
	f, err := decode(bufio.NewReaderSize(src, maxBanner), previous)
	return f, src.blame(err)
}

func decode(r *bufio.Reader, previous *Frame) (*Frame, error) {
	head, _ := r.Peek(maxBanner) // A short read is judged by its length.
	if len(head) < minBytes {
		return nil, say.Errorf("it has only %d bytes", len(head))
	}
	for i := range head {
		rest, lineStart := head[i:], i == 0 || head[i-1] == '\n'
		var read func(io.Reader, *Frame) (*Frame, error)
		switch {
		case bytes.HasPrefix(rest, []byte("\x89PNG\r\n\x1a\n")):
			read = compressed(png.DecodeConfig, png.Decode)
		case lineStart && isRawHeader(rest):
			read = decodeRaw
		case lineStart && bytes.HasPrefix(rest, []byte("\xff\xd8\xff")):
			read = compressed(jpeg.DecodeConfig, jpeg.Decode)
		default:
			continue
		}
		if _, err := r.Discard(i); err != nil {
			return nil, err
		}
		return read(r, previous)
	}
	return nil, say.Errorf("it is neither raw pixels, PNG nor JPEG")
}

// compressed reads an image format, and checks the size before it allocates.
func compressed(
	config func(io.Reader) (image.Config, error), pixels func(io.Reader) (image.Image, error),
) func(io.Reader, *Frame) (*Frame, error) {
	return func(r io.Reader, previous *Frame) (*Frame, error) {
		var head bytes.Buffer
		c, err := config(io.TeeReader(r, &head))
		if err != nil {
			return nil, err
		}
		if err := checkSize(image.Pt(c.Width, c.Height)); err != nil {
			return nil, err
		}
		m, err := pixels(io.MultiReader(&head, r))
		if err != nil {
			return nil, err
		}
		return fromImage(m, previous), nil
	}
}

func checkSize(size image.Point) error {
	switch {
	case size.X <= 0 || size.Y <= 0:
		return say.Errorf("it is %dx%d", size.X, size.Y)
	case int64(size.X)*int64(size.Y) > maxPixels:
		return say.Errorf("it is %dx%d, %w", size.X, size.Y, ErrTooLarge)
	}
	return nil
}

// source remembers whether the reader itself failed, since a broken link must
// not pass for a protected screen.
type source struct {
	r   io.Reader
	err error
}

func (s *source) Read(p []byte) (int, error) {
	n, err := s.r.Read(p)
	if err != nil && err != io.EOF {
		s.err = err
	}
	return n, err
}

func (s *source) blame(err error) error {
	switch {
	case err == nil:
		return nil
	case s.err != nil:
		return s.err
	}
	return say.Errorf("%w: %w", ErrUnreadable, err)
}
