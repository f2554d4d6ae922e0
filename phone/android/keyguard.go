package android

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/atomicfile"
	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	keyDigit0 = 7
	keySleep  = 223

	keyguardPoll = 250 * time.Millisecond
	padTime      = time.Second     // For the pad to come up, or a PIN to be taken without Enter.
	verifyTime   = 5 * time.Second // For the phone to check a PIN.
)

var errPINFailed = say.Errorf("an earlier PIN did not open this phone, and wrong PINs can lock or wipe it: " +
	"check the PIN, then run `phoneagent devices reset-unlock`")

// keyguard is how the lock screen stands. A call or an alarm can cover it, and
// it is then neither open nor in front.
type keyguard struct{ open, inFront bool }

// pinFile exists from just before a PIN is sent until the phone is seen to open,
// so that a crash or a lost link counts as a wrong PIN.
func (l *lock) pinFile() string { return l.base + ".pin-failed" }

// ResetUnlock lets a PIN be tried again after one that did not open the phone.
// Call it only on a person's word.
func (d *Device) ResetUnlock() error {
	if err := d.writable(); err != nil {
		return err
	}
	if err := os.Remove(d.lock.pinFile()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// unlock enters a PIN on the lock screen, unless the last one failed.
func (d *Device) unlock(ctx context.Context, pin string) error {
	if _, err := os.Stat(d.lock.pinFile()); !errors.Is(err, fs.ErrNotExist) {
		return notSent(cmp.Or(err, errPINFailed))
	}
	guard, err := d.showPad(ctx)
	switch {
	case err != nil || guard.open:
		return err
	case !guard.inFront:
		return notSent(say.Errorf("the lock screen is not in front, so the PIN could go to an app"))
	}
	if err := atomicfile.Save(d.lock.pinFile(), nil); err != nil {
		return notSent(say.Errorf("noting that a PIN is being tried: %w", err))
	}
	guard, err = d.enterPIN(ctx, pin)
	if err != nil || !guard.open {
		return err
	}
	return d.ResetUnlock()
}

// showPad brings up an empty pad. That opens a lock which needs no PIN.
func (d *Device) showPad(ctx context.Context) (keyguard, error) {
	// Turning the screen off empties a field that was half typed.
	for _, key := range []int{keySleep, keyWake} {
		if err := d.press(ctx, key); err != nil {
			return keyguard{}, err
		}
		if _, err := d.awaitOpen(ctx, 2*keyguardPoll); err != nil {
			return keyguard{}, err
		}
	}
	if err := d.inject(ctx, adb.Command{Line: "wm dismiss-keyguard"}); err != nil {
		return keyguard{}, err
	}
	return d.awaitOpen(ctx, padTime)
}

func (d *Device) enterPIN(ctx context.Context, pin string) (keyguard, error) {
	var keys []string
	for _, digit := range pin {
		keys = append(keys, strconv.Itoa(keyDigit0+int(digit-'0')))
	}
	cmd := withLines("read -r keys; input keyevent $keys", []string{strings.Join(keys, " ")})
	if err := d.inject(ctx, cmd); err != nil {
		return keyguard{}, err
	}
	guard, err := d.awaitOpen(ctx, padTime)
	if err != nil || !guard.inFront {
		return guard, err
	}
	if err := d.press(ctx, keyEnter); err != nil {
		return keyguard{}, err
	}
	return d.awaitOpen(ctx, verifyTime)
}

// awaitOpen returns how the lock screen stands once it is open, or after limit.
func (d *Device) awaitOpen(ctx context.Context, limit time.Duration) (keyguard, error) {
	for deadline := time.Now().Add(limit); ; {
		policy, err := d.dumpsys(ctx, "window policy", policyPattern)
		if err != nil {
			return keyguard{}, err
		}
		awake, locked := parsePolicy(policy)
		guard := keyguard{open: keyguardShowing(policy) == "false", inFront: awake && locked}
		if guard.open || !time.Now().Before(deadline) {
			return guard, nil
		}
		select {
		case <-time.After(keyguardPoll):
		case <-ctx.Done():
			return keyguard{}, ctx.Err()
		}
	}
}

// keyguardShowing returns "true" or "false", or nothing if the dump does not say.
func keyguardShowing(policy string) string {
	get := func(key string) string { return firstValue(policy, key) }
	return cmp.Or(get("showing"), get("mIsShowing"), get("mShowingLockscreen"))
}
