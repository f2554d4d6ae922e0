package android

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	dumpTimeout  = 25 * time.Second // uiautomator itself waits 10 s for the screen to rest.
	dumpAttempts = 3
	dumpPause    = 100 * time.Millisecond
	maxLeftovers = 32 // Files in one rm, which keeps the line short.
)

var (
	errNeverIdle = say.Errorf("the screen never holds still, so its tree cannot be read")
	errNoRoot    = say.Errorf("the window has no tree yet")
	errDumpBusy  = say.Errorf("another program is reading the screen: stop Appium or uiautomator2 on the phone")
)

// dumper runs uiautomator, of which Android allows only one at a time.
type dumper struct {
	turn      *semaphore.Weighted // Of one; also guards leftovers.
	leftovers []string            // Files that may still be on the phone.
}

// Tree implements [phone.Device].
func (d *Device) Tree(ctx context.Context) (*uitree.Tree, error) {
	if err := d.dumper.turn.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer d.dumper.turn.Release(1)
	for attempt := 1; ; attempt++ {
		tree, err := d.dump(ctx)
		// A window that is opening has no root, and a dump that was just killed
		// can hold its place a moment longer.
		passing := errors.Is(err, errNoRoot) || errors.Is(err, errDumpBusy)
		if attempt == dumpAttempts || !passing {
			return tree, err
		}
		if err := async.Sleep(ctx, dumpPause); err != nil {
			return nil, err
		}
	}
}

func (d *Device) dump(ctx context.Context) (*uitree.Tree, error) {
	// A new name each time: a dump that fails leaves an old file in place.
	file := "/data/local/tmp/phoneagent-" + strings.ToLower(rand.Text()[:12]) + ".xml"
	d.dumper.leftovers = append(d.dumper.leftovers, file)
	// With exec, hanging up kills uiautomator itself and not just its shell.
	out, err := d.run(ctx, adb.Command{Line: "exec uiautomator dump " + file, Timeout: dumpTimeout})
	if err != nil {
		return nil, err
	}
	if err := dumpFailure(out); err != nil {
		if errors.Is(err, errNeverIdle) || errors.Is(err, errNoRoot) { // It wrote nothing.
			d.dumper.leftovers = d.dumper.leftovers[:len(d.dumper.leftovers)-1]
		}
		return nil, err
	}
	out, err = d.removeAfter(ctx, "cat "+file+"; ")
	if err != nil {
		return nil, err
	}
	if out.Stdout == "" {
		return nil, say.Errorf("uiautomator wrote no tree, so the phone's storage may be full: %s", said(out))
	}
	return uitree.Parse(strings.NewReader(out.Stdout))
}

func dumpFailure(out adb.Output) error {
	const killed = 128 + 9
	switch text := out.Text(); {
	case strings.Contains(text, "dumped to"):
		return nil
	case strings.Contains(text, "idle state"):
		return errNeverIdle
	case strings.Contains(text, "null root node"):
		return errNoRoot
	case strings.Contains(text, "already registered"), text == "Killed", out.Exit == killed:
		return errDumpBusy
	}
	return say.Errorf("uiautomator failed: %s", said(out))
}

// removeAfter runs prefix and then removes the newest leftovers.
func (d *Device) removeAfter(ctx context.Context, prefix string) (adb.Output, error) {
	keep := max(len(d.dumper.leftovers)-maxLeftovers, 0)
	out, err := d.shell(ctx, prefix+"rm -f "+strings.Join(d.dumper.leftovers[keep:], " "))
	if err == nil {
		d.dumper.leftovers = d.dumper.leftovers[:keep]
	}
	return out, err
}

// removeDumps removes the files of dumps that were cut short.
func (d *Device) removeDumps(ctx context.Context) {
	if d.dumper.turn.Acquire(ctx, 1) != nil {
		return
	}
	defer d.dumper.turn.Release(1)
	for len(d.dumper.leftovers) > 0 {
		if _, err := d.removeAfter(ctx, ""); err != nil {
			return
		}
	}
}
