package android

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// The helper is ADBKeyBoard, a keyboard that types what is broadcast to it.
const (
	helperPackage = "com.android.adbkeyboard"
	helperID      = helperPackage + "/.AdbIME"

	helperCure say.Phrase = "install ADBKeyBoard v2.5-dev or later (https://github.com/senzhk/ADBKeyBoard); " +
		"`phoneagent setup` helps"

	bindTimeout   = 4 * time.Second
	listenTimeout = time.Second // From being bound.
	bindPoll      = 30 * time.Millisecond
	// blindWait is how long binding is given where the dump does not report it.
	blindWait = 500 * time.Millisecond
	// sightingLife is how long a screen's word on the selected keyboard is taken.
	sightingLife = 2 * time.Second
)

// unusableError says why the helper cannot type here, and the cure.
type unusableError struct{ error }

func (u unusableError) Unwrap() error { return u.error }

func unusable(format say.Phrase, args ...any) error {
	return unusableError{say.Errorf(format, args...)}
}

// withoutHelper reports whether err rules out only the helper, and not key events.
func withoutHelper(err error) bool {
	return errors.As(err, new(unusableError)) || errors.Is(err, phone.ErrInputBlocked)
}

type keyboard struct {
	mu       sync.Mutex // Held while typing, and guards owed.
	owed     *loan
	helper   memo[helper]
	sought   atomic.Bool // Tune has looked for the helper.
	sighting atomic.Pointer[sighting]
}

// sighting is the selected keyboard at one moment. The screen is read just
// before any typing, which saves asking again.
type sighting struct {
	id string
	at time.Time
}

// saw notes id only if it is plainly the user's own choice. A work profile, for
// one, has a keyboard of its own.
func (k *keyboard) saw(id string, user int) {
	if user == 0 && strings.Contains(id, "/") && id != helperID && !secureKeyboard(id) {
		k.sighting.Store(&sighting{id, time.Now()})
	} else {
		k.sighting.Store(nil)
	}
}

// helper is the state of ADBKeyBoard on a phone.
type helper struct {
	version string // Empty if it is not installed.
	enabled bool
}

// findHelper remembers only a helper that can be used, so that one installed in
// the middle of a run is noticed.
func (d *Device) findHelper(ctx context.Context) (helper, error) {
	return d.keyboard.helper.get(func() (helper, error) { return d.readHelper(ctx) })
}

func (d *Device) readHelper(ctx context.Context) (h helper, err error) {
	var blocked error
	g, ctx := errgroup.WithContext(ctx)
	g.Go(func() error {
		text, err := d.dumpsys(ctx, "package "+helperPackage, "versionName=")
		h.version = firstValue(text, "versionName")
		return err
	})
	g.Go(func() error {
		out, err := d.shell(ctx, "ime list -s")
		h.enabled, blocked = slices.Contains(strings.Fields(out.Stdout), helperID), d.props.blocked(out)
		return err
	})
	if err := g.Wait(); err != nil {
		return h, err
	}
	if h.version == "" && !h.enabled {
		return h, unusable("ADBKeyBoard is not installed: %s", helperCure)
	}
	return h, blocked
}

func (d *Device) selectedKeyboard(ctx context.Context) (string, error) {
	out, err := d.shell(ctx, "settings get secure default_input_method")
	if err == nil && out.Exit != 0 { // What cannot be put back is not taken away.
		err = unusable("the phone does not say which keyboard is in use: %s", said(out))
	}
	return strings.TrimSpace(out.Stdout), err
}

// borrowKeyboard makes the helper the keyboard, and waits until it can type.
// Whatever the result, the caller must call returnKeyboard.
func (d *Device) borrowKeyboard(ctx context.Context, field *uitree.Field) (imeState, error) {
	if field != nil && field.SecureKeyboard {
		return imeState{}, d.secureKeyboardError()
	}
	var h helper
	var selected string
	g, gctx := errgroup.WithContext(ctx)
	g.Go(func() (err error) {
		h, err = d.findHelper(gctx)
		return err
	})
	if s := d.keyboard.sighting.Load(); s != nil && time.Since(s.at) < sightingLife {
		selected = s.id
	} else {
		g.Go(func() (err error) {
			selected, err = d.selectedKeyboard(gctx)
			return err
		})
	}
	if err := cmp.Or(g.Wait(), ctx.Err()); err != nil {
		return imeState{}, err
	}
	if selected != helperID {
		if err := d.switchKeyboard(ctx, loan{Keyboard: selected, Disable: !h.enabled}); err != nil {
			return imeState{}, err
		}
	}
	return d.awaitHelper(ctx)
}

// awaitHelper polls, because `ime set` returns before the keyboard is bound, and
// what is broadcast until then is lost without a word.
func (d *Device) awaitHelper(ctx context.Context) (imeState, error) {
	var boundAt time.Time
	for start := time.Now(); ; {
		asked := time.Now()
		s, err := d.imeState(ctx)
		switch {
		case err != nil:
			return s, err
		case s.secure():
			return s, d.secureKeyboardError()
		case s.boundTo(helperID) && (s.started != "" || asked.Sub(start) >= blindWait):
			if ok, err := d.helperListens(ctx, s); ok || err != nil {
				return s, err
			}
			boundAt = cmp.Or(boundAt, asked)
			if asked.Sub(boundAt) >= listenTimeout {
				return s, unusable("ADBKeyBoard is not listening, and may be too old: tap the field first, or %s",
					helperCure)
			}
		case asked.Sub(start) >= bindTimeout:
			return s, unusable("ADBKeyBoard did not attach to a text field: " +
				"tap the field first, and let ADBKeyBoard run in the background")
		}
		if err := async.Sleep(ctx, bindPoll); err != nil {
			return s, err
		}
	}
}

// helperListens tells a working helper from one before v2.5-dev, which listens
// only once its view has shown, and on Android 16 not at all. Both give their
// version as 2.0, so where it matters the phone is asked for its receivers.
func (d *Device) helperListens(ctx context.Context, s imeState) (bool, error) {
	const heading, action = "Registered Receivers", `Action: "ADB_INPUT_B64"`
	shown := s.shown != "false"
	if shown && d.props.sdk < android16 {
		return true, nil
	}
	text, err := d.dumpsys(ctx, "activity broadcasts", heading+"|"+action)
	return strings.Contains(text, action) || (shown && !strings.Contains(text, heading)), err
}

func (d *Device) secureKeyboardError() error {
	return unusable("the phone's secure keyboard has this field: %s", d.props.secureKeyboardSwitch())
}
