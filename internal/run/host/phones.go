package host

import (
	"cmp"
	"context"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
)

// Phone is a phone that adb knows of.
type Phone struct {
	android.Listing
	Ready     bool `json:"ready"`
	Simulated bool `json:"simulated,omitempty"`
}

// Phones lists the phones, ready or not.
func (h *Host) Phones(ctx context.Context) ([]Phone, error) {
	listed, err := android.List(ctx, h.link())
	phones := make([]Phone, len(listed))
	for i, l := range listed {
		phones[i] = Phone{Listing: l, Ready: l.Problem == "", Simulated: h.demo != nil}
	}
	return phones, err
}

// Device is an open phone.
type Device interface {
	phone.Device
	// Close puts the phone's settings back, and lets others use it.
	Close() error
}

// OpenPhone opens the phone with this id. An empty id means the one in the
// settings, or else the only one. A phone that is opened read-only takes no
// input, and may be in use by a run.
func (h *Host) OpenPhone(ctx context.Context, id string, readOnly bool) (Device, error) {
	opts := h.link()
	opts.ID, opts.ReadOnly = cmp.Or(id, h.Settings.DeviceID), readOnly
	device, err := android.Open(ctx, opts)
	if err != nil {
		return nil, err
	}
	return device, nil
}

// link says which adb server has the phones.
func (h *Host) link() android.Options {
	if h.demo != nil {
		return h.demo.link
	}
	return h.opts.Link
}
