package phone

import (
	"context"
	"errors"

	"github.com/phoneagent/phoneagent/phone/internal/watch"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// camera is the part of a [Device] that watching its screen needs. It has no
// way to send input.
type camera struct{ device Device }

func (c camera) Screen(ctx context.Context, field bool) (uitree.Screen, error) {
	return c.device.Screen(ctx, ScreenRequest{Field: field})
}

func (c camera) Capture(ctx context.Context, previous *screenshot.Frame) (watch.Picture, error) {
	capture, err := c.device.Capture(ctx, CaptureRequest{Previous: previous})
	if errors.Is(err, ErrCaptureRefused) {
		return watch.Picture{Refusal: err}, nil
	}
	return watch.Picture{Frame: capture.Frame, Digest: capture.Digest}, err
}

func (c camera) Digest(ctx context.Context) (string, error) {
	digester, ok := c.device.(Digester)
	if !ok {
		return "", errors.ErrUnsupported
	}
	return digester.Digest(ctx)
}

// warnOfFailedCapture shows the user why a capture failed, if no secure window
// accounts for it and the one before it did not fail so too.
func (ob *observer) warnOfFailedCapture(shot *watch.Shot) {
	unexplained := func(shot *watch.Shot) bool {
		return shot.Refusal != nil && !shot.Screen.Secure() && !shot.Screen.Asleep
	}
	alreadyShown := ob.latest != nil && unexplained(ob.latest.shot)
	if unexplained(shot) && !alreadyShown {
		ob.session.warn(sayCaptureFailed, shot.Refusal)
	}
}
