// Package android is a [phone.Device] for Android 7 and later, reached through
// an adb server with the phone's own shell commands. Start with [Open].
//
// Input is sent once and never retried. Typed text travels on a command's
// standard input, so no shell interprets it and the phone does not log it.
package android

import (
	"context"
	"errors"
	"image"
	"net"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/phone"
)

// Dialer connects to an adb server.
type Dialer interface {
	Dial(ctx context.Context) (net.Conn, error)
}

// Options chooses a phone. The zero value takes the only one that is attached.
type Options struct {
	// ID is the phone's serial as adb lists it. If it is empty, ANDROID_SERIAL
	// is used, and without that there must be exactly one phone.
	ID string
	// Server is the adb server's host:port. If it is empty, adb's environment
	// variables apply and a missing local server is started. If it is set, no
	// variable is read and no server is started.
	Server string
	// Dialer, if not nil, makes each connection to the adb server, for example
	// through a tunnel. Server is then ignored, and no variable is read.
	Dialer Dialer
	// ReadOnly opens the phone to be looked at, even while a run holds it.
	// Input is refused, and no setting is changed.
	ReadOnly bool
	// Holder describes this program to another that finds the phone in use.
	// The process's name and id are always given.
	Holder string
	// Dir keeps the locks and the cache of app names. Only programs that share
	// it exclude one another. Empty means phoneagent in the user's cache folder.
	Dir string

	_ struct{}
}

// Device is one phone. Its methods can be called side by side.
type Device struct {
	adb   *adb.Client
	id    string
	props properties
	dir   string
	lock  *lock // Nil if read-only.

	closed    atomic.Bool
	launchers memo[[]string]
	user      memo[int]
	clock     memo[time.Duration] // How far the phone's is ahead.
	panels    panels
	targets   memo[map[string]target] // By package, as last listed.
	camera    camera
	dumper    dumper
	keyboard  keyboard
	front     atomic.Pointer[activity]    // The one that was last seen in front.
	finger    atomic.Pointer[image.Point] // Where a gesture that was cut short may have left one.
}

var _ interface {
	phone.Device
	phone.Digester
	phone.Tuner
	phone.Reconnecter
	phone.Certifier
	phone.LinkResolver
	phone.FileStore
	phone.Inbox
} = (*Device)(nil)

// Open chooses a phone and, unless opts.ReadOnly, holds it until [Device.Close].
// If an earlier run died while typing, Open puts the user's keyboard back.
func Open(ctx context.Context, opts Options) (*Device, error) {
	client, err := opts.client()
	if err != nil {
		return nil, err
	}
	id, err := choose(ctx, client, opts.wanted())
	if err != nil {
		return nil, err
	}
	d := &Device{adb: client, id: id, dir: opts.dir()}
	d.props, err = readProperties(ctx, client, id)
	if err != nil {
		return nil, d.linkError(err)
	}
	if err := d.props.supported(); err != nil {
		return nil, err
	}
	d.camera.init(d.props)
	d.dumper.turn = semaphore.NewWeighted(1)
	if opts.ReadOnly {
		return d, nil
	}
	d.lock, err = acquire(d.dir, client.Address(), d.props.identity(id), id, opts.Holder)
	if err != nil {
		return nil, err
	}
	_ = d.recoverKeyboard(ctx) // Close tries again, and reports.
	return d, nil
}

func (o Options) wanted() string {
	if o.ID == "" && o.Server == "" && o.Dialer == nil {
		return os.Getenv("ANDROID_SERIAL")
	}
	return o.ID
}

func (o Options) dir() string {
	if o.Dir != "" {
		return o.Dir
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "phoneagent")
}

// Info implements [phone.Device]. It costs no round trip.
func (d *Device) Info(context.Context) (phone.DeviceInfo, error) {
	p := d.props
	return phone.DeviceInfo{
		ID: d.id, Manufacturer: p.manufacturer, Model: p.model, Android: p.release, Simulated: p.simulated(),
	}, nil
}

// Close removes what is left on the phone, puts the user's keyboard back if
// that is still owed, and lets others have the phone. A second call does nothing.
func (d *Device) Close() error {
	if d.closed.Swap(true) {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), cleanupTimeout)
	defer cancel()
	d.removeDumps(ctx)
	if d.lock == nil {
		return nil
	}
	return errors.Join(d.recoverKeyboard(ctx), d.lock.release())
}

// memo keeps an answer that seldom or never changes. Callers never wait for one
// another, so two that come at once may both ask.
type memo[T any] struct{ atomic.Pointer[T] }

func (m *memo[T]) get(ask func() (T, error)) (T, error) {
	if v := m.Load(); v != nil {
		return *v, nil
	}
	v, err := ask()
	if err == nil {
		m.Store(&v)
	}
	return v, err
}
