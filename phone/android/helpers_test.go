package android_test

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantError checks that err says text, and wraps exactly these of the errors
// that a session acts on.
func wantError(t *testing.T, err error, text string, wraps ...error) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got %v, want an error with %q", err, text)
	}
	for _, sentinel := range []error{
		phone.ErrDisconnected, phone.ErrCaptureRefused, phone.ErrNotSent, phone.ErrInputBlocked,
	} {
		if got := errors.Is(err, sentinel); got != slices.Contains(wraps, sentinel) {
			t.Errorf("%v: wraps %q is %t", err, sentinel, got)
		}
	}
}

func start(t testing.TB, opts phonetest.Options) (*phonetest.Phone, *android.Device) {
	p := phonetest.NewPhone(opts)
	return p, phonetest.Open(t, p)
}

// plugIn returns the options that reach these phones.
func plugIn(t *testing.T, phones ...*phonetest.Phone) android.Options {
	server := phonetest.NewServer(phones...)
	t.Cleanup(server.Close)
	return android.Options{Server: server.Addr(), Dir: t.TempDir()}
}

func open(t *testing.T, opts android.Options) *android.Device {
	t.Helper()
	d, err := android.Open(t.Context(), opts)
	check(t, err)
	t.Cleanup(func() { _ = d.Close() })
	return d
}

func quirks(q ...phonetest.Quirk) []phonetest.Quirk { return q }

func describe(o phonetest.Options) string { return fmt.Sprint("Android ", o.Android, o.Quirks) }

// focus puts the caret in a field, and returns the field as a session would have it.
func focus(t *testing.T, p *phonetest.Phone, d *android.Device, label string) *uitree.Field {
	t.Helper()
	check(t, p.Tap(label))
	s, err := d.Screen(t.Context(), phone.ScreenRequest{Field: true})
	check(t, err)
	if s.Field == nil {
		t.Fatalf("no field has the focus: %+v", s)
	}
	return s.Field
}

func commandsWith(p *phonetest.Phone, text string) []string {
	return slices.DeleteFunc(p.Commands(), func(line string) bool { return !strings.Contains(line, text) })
}

func tap(x, y int) phone.Input {
	return phone.Input{Kind: phone.InputTap, Points: []image.Point{{x, y}}}
}
