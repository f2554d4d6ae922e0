package android_test

import (
	"context"
	"errors"
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func samePixels(a, b image.Image, area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y += 3 {
		for x := area.Min.X; x < area.Max.X; x += 3 {
			if color.RGBAModel.Convert(a.At(x, y)) != color.RGBAModel.Convert(b.At(x, y)) {
				return false
			}
		}
	}
	return true
}

func TestCapture(t *testing.T) {
	for _, opts := range []phonetest.Options{
		{},
		{Android: 7},
		{Quirks: quirks(phonetest.Foldable)},
		{Android: 11, Quirks: quirks(phonetest.Foldable, phonetest.BGRA)},
		{Quirks: quirks(phonetest.Banner)},
		{Quirks: quirks(phonetest.FewTools)},
	} {
		t.Run(describe(opts), func(t *testing.T) {
			p, d := start(t, opts)
			first, err := d.Capture(t.Context(), phone.CaptureRequest{})
			check(t, err)
			if !samePixels(first.Frame, p.Image(), p.Image().Bounds()) {
				t.Error("the frame is not what the phone shows")
			}
			sum, err := d.Digest(t.Context())
			if sum != first.Digest || errors.Is(err, errors.ErrUnsupported) != (sum == "") {
				t.Errorf("Digest = %q, %v; the capture's is %q", sum, err, first.Digest)
			}

			p.Show(phonetest.PageSettings)
			next, err := d.Capture(t.Context(), phone.CaptureRequest{Previous: first.Frame})
			check(t, err)
			if !samePixels(next.Frame, p.Image(), p.Image().Bounds()) {
				t.Error("the next frame is not what the phone shows")
			}
		})
	}
}

func TestARefusedCapture(t *testing.T) {
	for _, opts := range []phonetest.Options{
		{Android: 7}, {Android: 12}, {Android: 16, Quirks: quirks(phonetest.RefusesSecure)},
	} {
		p, d := start(t, opts)
		p.Show(phonetest.PageStatement)
		_, err := d.Capture(t.Context(), phone.CaptureRequest{})
		wantError(t, err, "", phone.ErrCaptureRefused)
		if s, err := d.Screen(t.Context(), phone.ScreenRequest{}); !s.Secure() {
			t.Errorf("%s: %+v, %v is not secure", describe(opts), s, err)
		}
	}
}

func TestTuneCompressesOnASlowLink(t *testing.T) {
	// A raw frame takes over a second, and a compressed one a few milliseconds.
	p, d := start(t, phonetest.Options{Size: image.Pt(180, 400), Latency: phonetest.Latency{BytesPerSecond: 200_000}})
	d.Tune(t.Context())
	timed := len(commandsWith(p, "screencap"))
	d.Tune(t.Context())
	c, err := d.Capture(t.Context(), phone.CaptureRequest{})
	check(t, err)
	if lines := commandsWith(p, "screencap")[timed:]; len(lines) != 1 || lines[0] == "screencap" {
		t.Errorf("after tuning came %q", lines)
	}
	if !samePixels(c.Frame, p.Image(), p.Image().Bounds()) {
		t.Error("the frame is not what the phone shows")
	}
}

func TestACancelledDumpMakesWayAndLeavesNothing(t *testing.T) {
	p, d := start(t, phonetest.Options{Latency: phonetest.Latency{Tree: time.Hour}})
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for len(commandsWith(p, "uiautomator")) == 0 {
			time.Sleep(time.Millisecond)
		}
		cancel()
	}()
	if _, err := d.Tree(ctx); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	p.SetLatency(phonetest.Latency{})
	tree, err := d.Tree(t.Context())
	check(t, err)
	if len(tree.Roots) == 0 {
		t.Error("the tree is empty")
	}
	abandoned := commandsWith(p, "uiautomator")[0][len("exec uiautomator dump "):]
	if len(commandsWith(p, "rm -f "+abandoned)) != 1 {
		t.Errorf("%s was not removed: %q", abandoned, p.Commands())
	}
}

func TestAScreenThatNeverRestsIsDumpedOnce(t *testing.T) {
	p, d := start(t, phonetest.Options{Page: phonetest.PageVideo})
	_, err := d.Tree(t.Context())
	wantError(t, err, "never holds still")
	if dumps := commandsWith(p, "uiautomator"); len(dumps) != 1 {
		t.Errorf("got %q", dumps)
	}
}

func BenchmarkCapture(b *testing.B) {
	_, d := start(b, phonetest.Options{Size: image.Pt(1080, 2400)})
	var c phone.Capture
	for b.Loop() {
		var err error
		c, err = d.Capture(b.Context(), phone.CaptureRequest{Previous: c.Frame})
		check(b, err)
	}
}
