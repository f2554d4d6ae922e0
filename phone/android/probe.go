package android

import (
	"cmp"
	"context"
	"io"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
)

// ProbeInput finds out whether the phone takes input, with a key that does
// nothing. It works on a read-only Device, and a refusal wraps
// [phone.ErrInputBlocked]. A vivo may drop touches without refusing them, so
// show [Device.InputSwitch] as well.
func (d *Device) ProbeInput(ctx context.Context) error { return d.press(ctx, keyNothing) }

// InputSwitch says which switch this make of phone needs before it takes input
// from a computer, or returns "" if it is not known to have one.
func (d *Device) InputSwitch() string { return d.props.inputSwitch().String() }

// Keyboard is the state of ADBKeyBoard, which types what is not plain ASCII.
type Keyboard struct {
	// Version is empty if it is not installed. Old builds and the one that works
	// on Android 16 all say "2.0".
	Version  string `json:"version,omitempty"`
	Enabled  bool   `json:"enabled"`  // If not, it is enabled just while typing.
	Selected bool   `json:"selected"` // It is the phone's keyboard now, so a person has none.
	// Problem says why it cannot be used, and the cure. It is empty if none is known.
	Problem string `json:"problem,omitempty"`
}

// ProbeKeyboard reads the state of ADBKeyBoard, and changes nothing.
func (d *Device) ProbeKeyboard(ctx context.Context) (Keyboard, error) {
	selected, unread := d.selectedKeyboard(ctx)
	h, err := d.readHelper(ctx)
	err = cmp.Or(unread, err)
	k := Keyboard{Version: h.version, Enabled: h.enabled, Selected: selected == helperID}
	if withoutHelper(err) {
		k.Problem, err = err.Error(), nil
	}
	return k, err
}

// CaptureTime is how long one way of capturing took.
type CaptureTime struct {
	Method string        `json:"method"` // "raw", "gzip" or "png".
	Time   time.Duration `json:"time_ns"`
}

// ProbeCapture times each way of capturing that the phone has, once, and returns
// the quickest first. On a protected screen the error wraps [phone.ErrCaptureRefused].
func (d *Device) ProbeCapture(ctx context.Context) ([]CaptureTime, error) {
	if err := d.findPanels(ctx); err != nil {
		return nil, err
	}
	var times []CaptureTime
	for _, m := range d.props.methods() {
		took, err := d.timeMethod(ctx, m)
		if err != nil {
			return nil, err
		}
		times = append(times, CaptureTime{string(m), took})
	}
	slices.SortFunc(times, func(a, b CaptureTime) int { return cmp.Compare(a.Time, b.Time) })
	return times, nil
}

// Install installs the APK of size bytes that r holds. It is for setting a phone
// up at its owner's word: a run has no way to call it.
func (d *Device) Install(ctx context.Context, r io.Reader, size int64) error {
	if err := d.writable(); err != nil {
		return err
	}
	return d.linkError(d.adb.Install(ctx, d.id, r, size))
}

func (d *Device) writable() error {
	switch {
	case d.lock == nil:
		return say.Errorf("the phone was opened read-only")
	case d.closed.Load():
		return say.Errorf("the phone was closed")
	}
	return nil
}
