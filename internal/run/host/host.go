// Package host turns the user's settings into phones, a model, a policy and a
// journal, and runs jobs with them. Every front end starts with [New], and
// goes on with [Host.Run] or [Host.Open].
package host

import (
	"cmp"
	"context"
	"image"
	"os"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/phone/model"
)

// Options is what a [Host] needs besides the settings.
type Options struct {
	Getenv func(string) string // If nil, the process's own.
	// AskSecret asks a person for a secret that the environment lacks. If it is
	// nil or returns io.EOF, there is nobody to ask.
	AskSecret func(name string) (string, error)
	// Link says which adb server has the phones. The zero value is the user's own.
	Link android.Options
	// DemoPhones is how many phones are simulated under the Demo setting. Zero means one.
	DemoPhones int
	DemoSize   image.Point       // Of their screens. Zero means the demo's own, and tests use a smaller one.
	DemoBank   stock.BankOptions // The test bank on those phones. The zero one is the most awkward.
}

// Host runs jobs, side by side if they are for different phones. Its fields
// may be changed, and [Host.Attach] called, only before the first job.
type Host struct {
	Settings config.Settings
	Policy   gate.Policy       // The policy file, with the gate's flags merged in.
	Secrets  map[string]string // By name.
	Model    phone.Model
	Guard    phone.Guard // Nil if there is none.

	opts      Options
	attached  []func(*Job)
	unlockPIN string
	demo      *simulation // Nil for real phones.
	pruning   rate.Sometimes

	dialectWarning sync.Once
}

// New reads the files and secrets that s names. It contacts no phone and no
// model, so each error is one in the user's settings.
func New(s config.Settings, opts Options) (*Host, error) {
	if opts.Getenv == nil {
		opts.Getenv = os.Getenv
	}
	h := &Host{Settings: s, Secrets: map[string]string{}, opts: opts}
	h.pruning.Interval = time.Minute
	var err error
	if h.Policy, err = LoadPolicy(s); err != nil {
		return nil, err
	}
	h.unlockPIN, err = h.readUnlockPIN(s)
	if err != nil {
		return nil, err
	}
	if h.Guard, err = NewGuard(s); err != nil {
		return nil, err
	}
	if s.Demo {
		err = h.simulate(cmp.Or(opts.DemoPhones, 1))
	} else {
		h.Model, err = NewModel(s)
	}
	if err != nil {
		return nil, err
	}
	for _, name := range s.Secrets {
		if h.Secrets[name], err = h.Secret(name); err != nil {
			h.Close()
			return nil, err
		}
	}
	return h, nil
}

// Attach has f amend every later job, as a channel does that adds its Human.
func (h *Host) Attach(f func(*Job)) { h.attached = append(h.attached, f) }

// CheckModel reports whether the model's server answers and takes the key.
func (h *Host) CheckModel(ctx context.Context) error {
	client, ok := h.Model.(*model.Client)
	if !ok {
		return nil
	}
	_, err := client.Models(ctx)
	return err
}

// Close ends the simulated phones, and the connections to the model.
func (h *Host) Close() {
	if client, ok := h.Model.(*model.Client); ok {
		client.Close()
	}
	CloseGuard(h.Guard)
	if h.demo != nil {
		h.demo.close()
	}
}

// Config returns the configuration of a run on those terms. It has no recorder
// and nobody to ask.
func (h *Host) Config(device phone.Device, terms Terms) phone.Config {
	s := h.Settings
	cfg := phone.Config{
		Device: device, Model: h.Model, Guard: cmp.Or(terms.Guard, h.Guard), Apps: s.Apps,
		Observe: h.view(), Verify: s.Verify, UnlockPIN: h.unlockPIN,
		Policy: terms.Policy, Mode: terms.Mode, Secrets: terms.Secrets, Setup: terms.Setup,
		Lang: terms.Lang, Display: cmp.Or(s.Locale, terms.Lang),
		MaxSteps: terms.MaxSteps, Timeout: terms.Timeout, ApprovalTimeout: time.Duration(s.ApprovalTimeout),
		// What the settings write as 0, the library writes as a negative value.
		Reconnect: cmp.Or(time.Duration(s.Reconnect), -1), MaxImageSide: cmp.Or(s.MaxImageSide, -1),
	}
	return cfg
}
