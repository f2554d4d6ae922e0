package android

import (
	"context"
	"crypto/md5" //nolint:gosec // It tells frames apart, and every phone has md5sum.
	"encoding/hex"
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/sync/errgroup"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot"
)

// method is a way to bring a frame over the link.
type method string

const (
	viaRaw  method = "raw"
	viaGzip method = "gzip"
	viaPNG  method = "png"
)

func (m method) suffix() string {
	switch m {
	case viaGzip:
		return " | gzip -1"
	case viaPNG:
		return " -p"
	default:
		return ""
	}
}

// minCapture is the size below which output is a refusal and not a picture.
const minCapture = 1024

// errGarbled means that plenty came, in a form that cannot be read.
var errGarbled = say.Errorf("its output is garbled")

// Capture implements [phone.Device]. The frame is decoded as it arrives, and
// nothing is written on the phone. It is always read whole.
func (d *Device) Capture(ctx context.Context, req phone.CaptureRequest) (phone.Capture, error) {
	p, fixed := d.lastPanel()
	if fixed {
		return d.capturePanel(ctx, p, req.Previous)
	}
	// The capture does not wait to hear which panel is lit, and is taken again
	// in the rare case that it was of the wrong one.
	var g errgroup.Group
	g.Go(func() error { return d.findPanels(ctx) })
	c, err := d.capturePanel(ctx, p, req.Previous)
	if err := g.Wait(); err != nil {
		return phone.Capture{}, err
	}
	if lit, _ := d.lastPanel(); lit != p {
		return d.capturePanel(ctx, lit, req.Previous)
	}
	return c, err
}

func (d *Device) capturePanel(ctx context.Context, p panel, previous *screenshot.Frame) (phone.Capture, error) {
	m, digest := d.camera.plan()
	c, err := d.captureBy(ctx, p, m, digest, previous)
	if errors.Is(err, errGarbled) && m != viaPNG {
		// A pixel format that is new to us, say. PNG is the same everywhere.
		c, err = d.captureBy(ctx, p, viaPNG, false, previous)
		if err == nil {
			d.camera.garbled(m)
		}
	}
	return c, err
}

func (d *Device) captureBy(
	ctx context.Context, p panel, m method, digest bool, previous *screenshot.Frame,
) (phone.Capture, error) {
	var c phone.Capture
	var size counter
	out, unreadable, err := d.stream(ctx, p.screencap()+m.suffix(), m == viaGzip, func(r io.Reader) (err error) {
		hash := md5.New() //nolint:gosec // See the import.
		r = io.TeeReader(r, &size)
		if digest {
			r = io.TeeReader(r, hash)
		}
		c.Frame, err = screenshot.Decode(r, previous)
		if err != nil {
			return err
		}
		_, err = io.Copy(io.Discard, r)
		if digest {
			c.Digest = hex.EncodeToString(hash.Sum(nil))
		}
		return err
	})
	if strings.Contains(out.Stderr, "Multiple displays") {
		d.panels.several.Store(true)
	}
	switch {
	case err != nil:
		return phone.Capture{}, err
	case out.Exit == 0 && unreadable == nil:
		return c, nil
	}
	return phone.Capture{}, captureFailure(out, size, unreadable)
}

// captureFailure says why size bytes from a live link gave no frame.
func captureFailure(out adb.Output, size counter, unreadable error) error {
	switch {
	case errors.Is(unreadable, screenshot.ErrTooLarge): // It must not pass for a protected screen.
		return say.Errorf("%w: lower the phone's resolution with `adb shell wm size`", unreadable)
	case strings.Contains(out.Stderr, "Status: -2"), strings.Contains(out.Stderr, "is not valid"):
		return say.Errorf("the phone's display changed during a capture: %s", said(out))
	case size >= minCapture && out.Exit == 0, errors.Is(unreadable, gzip.ErrHeader):
		return say.Errorf("%w: %w: %w", phone.ErrCaptureRefused, errGarbled, unreadable)
	case out.Exit == 0 && out.Stderr == "":
		return say.Errorf("%w: %w", phone.ErrCaptureRefused, unreadable)
	}
	return say.Errorf("%w: %s", phone.ErrCaptureRefused, said(out))
}

// stream hands a command's output to read, and then waits for its end. A broken
// link is err, and must never pass for output that was unreadable.
func (d *Device) stream(
	ctx context.Context, line string, zipped bool, read func(io.Reader) error,
) (out adb.Output, unreadable, err error) {
	process, err := d.adb.Start(ctx, d.id, adb.Command{Line: line, Timeout: captureTimeout})
	if err != nil {
		return out, nil, d.linkError(err)
	}
	defer process.Close()
	unreadable = readFrom(process, zipped, read)
	out, err = process.Wait()
	return out, unreadable, d.linkError(err)
}

func readFrom(r io.Reader, zipped bool, read func(io.Reader) error) error {
	if !zipped {
		return read(r)
	}
	unzipped, err := gzip.NewReader(r)
	if err != nil {
		return err
	}
	return read(unzipped)
}

// counter counts the bytes written to it.
type counter int

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}
