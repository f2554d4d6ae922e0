package android

import (
	"context"
	"time"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

const (
	reconnectTry   = 3 * time.Second // A dead Wi-Fi link does not fail: it is silent.
	reconnectWait  = time.Second
	reconnectPause = 50 * time.Millisecond
)

// Reconnect implements [phone.Reconnecter]. It waits until ctx ends, and on
// Wi-Fi keeps asking the server to connect. Another phone that has been given
// the same address is refused.
func (d *Device) Reconnect(ctx context.Context) error {
	for {
		props, err := d.answer(ctx)
		switch {
		case err != nil || props.sdk == 0:
		case props.serial != d.props.serial:
			return say.Errorf("%s is now another phone (%s): connect the first one again", d.id, props.model)
		default:
			d.releaseFinger(ctx)
			if d.lock != nil {
				_ = d.recoverKeyboard(ctx) // Close tries again, and reports.
			}
			return nil
		}
		_ = d.adb.Await(ctx, d.id, reconnectWait) // Only a shorter sleep: the next try decides.
		if err := async.Sleep(ctx, reconnectPause); err != nil {
			return say.Errorf("%s: %w, and did not come back: check its cable or its Wi-Fi: %w",
				d.id, phone.ErrDisconnected, err)
		}
	}
}

func (d *Device) answer(ctx context.Context) (properties, error) {
	ctx, cancel := context.WithTimeout(ctx, reconnectTry)
	defer cancel()
	props, err := readProperties(ctx, d.adb, d.id)
	if err != nil && adb.Wireless(d.id) && d.adb.Connect(ctx, d.id) == nil {
		return readProperties(ctx, d.adb, d.id)
	}
	return props, err
}
