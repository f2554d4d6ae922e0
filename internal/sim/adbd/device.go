// Package adbd speaks adb's two protocols for simulated phones: a [Server]
// stands in for the adb server, and [Device.Listen] for the daemon on a phone,
// to which a real server can connect. Both listen on loopback and never dial.
package adbd

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
)

const features = "shell_v2,cmd"

// The states in which adb lists a phone.
const (
	absent       = ""
	online       = "device"
	offline      = "offline"
	unauthorized = "unauthorized"
)

// Device is a phone as adb sees it: a shell at the end of a link.
type Device struct {
	Serial       string // An address, such as "192.0.2.7:5555", means Wi-Fi.
	Model        string
	Unauthorized bool
	Shell        func(ctx context.Context, line string, c shell.Call) int

	mu        sync.Mutex
	down      bool // The cable is out, or the phone is out of range.
	lapsed    bool // Over Wi-Fi, the server has to connect again.
	forgotten bool // The server was told to disconnect.
	streams   map[*context.CancelFunc]bool
	rate      int
	busyUntil time.Time
}

// Drop cuts the link, and with it every open stream.
func (d *Device) Drop() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.down, d.lapsed = true, d.wireless()
	d.hangUp()
}

// Restore mends the link. A phone on Wi-Fi stays offline until it is connected to.
func (d *Device) Restore() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.down = false
}

// SetRate limits the bytes that all streams together carry in a second. Zero
// means no limit.
func (d *Device) SetRate(bytesPerSecond int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.rate = bytesPerSecond
}

func (d *Device) wireless() bool { return strings.Contains(d.Serial, ":") }

func (d *Device) state() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.forgotten, d.down && !d.wireless():
		return absent
	case d.lapsed:
		return offline
	case d.Unauthorized:
		return unauthorized
	}
	return online
}

// connect reports whether the phone could be reached.
func (d *Device) connect() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.down {
		d.lapsed, d.forgotten = false, false
	}
	return !d.down
}

// disconnect ends every stream, and takes the phone off the list if forget is set.
func (d *Device) disconnect(forget bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.forgotten = forget
	d.hangUp()
}

func (d *Device) hangUp() {
	for cancel := range d.streams {
		(*cancel)()
	}
}

// attach returns a context that ends when the link drops.
func (d *Device) attach(ctx context.Context) (_ context.Context, detach func()) {
	ctx, cancel := context.WithCancel(ctx)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.down {
		cancel()
	}
	if d.streams == nil {
		d.streams = map[*context.CancelFunc]bool{}
	}
	d.streams[&cancel] = true
	return ctx, func() {
		cancel()
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.streams, &cancel)
	}
}

// carry waits for as long as n bytes take on the link, behind those before them.
func (d *Device) carry(ctx context.Context, n int) bool {
	const slack = 2 * time.Millisecond // A timer that fires late must not slow the link.
	var wait time.Duration
	d.mu.Lock()
	if d.rate > 0 {
		if idle := time.Now().Add(-slack); d.busyUntil.Before(idle) {
			d.busyUntil = idle
		}
		d.busyUntil = d.busyUntil.Add(time.Duration(n) * time.Second / time.Duration(d.rate))
		wait = time.Until(d.busyUntil)
	}
	d.mu.Unlock()
	return shell.Sleep(ctx, wait)
}
