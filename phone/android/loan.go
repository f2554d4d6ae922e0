package android

import (
	"context"
	"encoding/json"
	"os"
	"strings"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/say"
)

const loanVersion = 1

// loan is what has to be undone after typing. It is on disk for as long as it
// is owed, so that the next run can undo it after a crash.
type loan struct {
	Version  int    `json:"version"`
	Keyboard string `json:"keyboard"` // The user's own.
	Disable  bool   `json:"disable"`  // The helper was not enabled before.
}

func (d *Device) switchKeyboard(ctx context.Context, l loan) error {
	l.Version = loanVersion
	data, err := json.Marshal(l)
	if err == nil {
		err = os.WriteFile(d.lock.keyboardFile(), data, 0o600)
	}
	if err != nil {
		return say.Errorf("noting the phone's own keyboard: %w", err)
	}
	d.keyboard.owed = &l

	line := "ime set " + helperID
	if l.Disable {
		line = "ime enable " + helperID + " && " + line
	}
	// A switch that was abandoned half way could land after its own undoing.
	out, err := d.run(context.WithoutCancel(ctx), adb.Command{Line: line, Timeout: 2 * cleanupTimeout})
	if err != nil || imeWorked(out) {
		return err
	}
	d.keyboard.helper.Store(nil)
	if err := d.props.blocked(out); err != nil {
		d.forgetLoan() // Nothing changed, and nothing can be.
		return err
	}
	return unusable("ADBKeyBoard could not be selected (%s): turn it on in the phone's keyboard settings",
		said(out))
}

func imeWorked(out adb.Output) bool {
	text := out.Text()
	return out.Exit == 0 && !strings.Contains(text, "Unknown") && !strings.Contains(text, "Exception")
}

// returnKeyboard undoes a switch, even if ctx has ended. If it cannot, the loan
// stands for Reconnect, Close or the next Open.
func (d *Device) returnKeyboard(ctx context.Context) {
	if l := d.keyboard.owed; l != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
		defer cancel()
		_ = d.repay(ctx, *l)
	}
}

// recoverKeyboard undoes a switch that was left standing, by this run or another.
func (d *Device) recoverKeyboard(ctx context.Context) error {
	d.keyboard.mu.Lock()
	defer d.keyboard.mu.Unlock()
	var l loan
	data, err := os.ReadFile(d.lock.keyboardFile())
	if err != nil || json.Unmarshal(data, &l) != nil || l.Version != loanVersion {
		return nil //nolint:nilerr // A note that was never finished came before any switch.
	}
	d.keyboard.owed = &l
	selected, err := d.selectedKeyboard(ctx)
	if err == nil {
		if selected != helperID {
			l.Keyboard = "" // The user has chosen one since.
		}
		err = d.repay(ctx, l)
	}
	if err != nil {
		return say.Errorf("the phone's keyboard may still be ADBKeyBoard; "+
			"the next run puts yours back, or choose it in Settings: %w", err)
	}
	return nil
}

func (d *Device) repay(ctx context.Context, l loan) error {
	var steps []string
	if strings.Contains(l.Keyboard, "/") {
		steps = append(steps, "ime set "+adb.Quote(l.Keyboard))
	}
	if l.Disable {
		steps = append(steps, "ime disable "+helperID)
	}
	if len(steps) > 0 {
		out, err := d.shell(ctx, strings.Join(steps, " && "))
		if err != nil {
			return err
		}
		if !imeWorked(out) {
			return say.Errorf("the phone said: %s", said(out))
		}
	}
	d.forgetLoan()
	return nil
}

func (d *Device) forgetLoan() {
	d.keyboard.owed = nil
	_ = os.Remove(d.lock.keyboardFile())
}
