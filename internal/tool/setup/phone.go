package setup

import (
	"context"
	"slices"

	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/tool/doctor"
	"github.com/phoneagent/phoneagent/phone/android"
)

// phone checks, shows the cure for what fails, and checks again, until the
// phone takes input or the person goes on without it.
func (d *dialogue) phone(ctx context.Context) error {
	defer func() {
		if id := d.Settings.DeviceID; id != "" && id != d.Getenv("PHONE_AGENT_DEVICE_ID") {
			d.set("device_id", d.stored.DeviceID, id)
		}
	}()
	for {
		ready, err := d.tryPhone(ctx)
		if ready || err != nil {
			return err
		}
		again, err := d.confirm(ctx, d.say("Check again, once that is done? With n, the phone is left for later."))
		if err != nil || !again {
			d.pending = true
			return err
		}
	}
}

func (d *dialogue) tryPhone(ctx context.Context) (ready bool, err error) {
	link := d.connect(ctx)
	if link.Device == nil && d.hasChoice(link.Phones) {
		if err := d.choosePhone(ctx, link.Phones); err != nil {
			return false, err
		}
		link = d.connect(ctx)
	}
	if link.Device == nil {
		if ctx.Err() == nil {
			d.show(link.Checks...)
		}
		return false, ctx.Err()
	}
	defer link.Device.Close()
	probe := doctor.Probe{Doctor: d.Doctor, Device: link.Device}
	stop := d.busy("Checking the phone")
	input := probe.Input(ctx)
	stop()
	d.show(append(link.Checks, input)...)
	if input.Status == doctor.Failed {
		return false, nil
	}
	return true, d.keyboard(ctx, probe)
}

func (d *dialogue) connect(ctx context.Context) doctor.Link {
	defer d.busy("Looking for the phone")()
	return d.Connect(ctx)
}

// hasChoice reports whether there are several phones, or others than the one that is set.
func (d *dialogue) hasChoice(phones []android.Listing) bool {
	id := d.Settings.DeviceID
	if id == "" {
		return len(phones) > 1
	}
	return len(phones) > 0 && !slices.ContainsFunc(phones, func(p android.Listing) bool { return p.ID == id })
}

func (d *dialogue) choosePhone(ctx context.Context, phones []android.Listing) error {
	if id := d.Settings.DeviceID; id != "" {
		phones = slices.Insert(phones, 0, android.Listing{ID: id, Model: d.say("(set now, but not connected)")})
	}
	names := make([]string, len(phones))
	for i, p := range phones {
		names[i] = p.ID + "  " + words.DeviceModel(d.Settings.Display(), p.Model)
	}
	i, err := d.choose(ctx, d.say("Which phone?"), names, 0)
	if err == nil {
		d.Settings.DeviceID = phones[i].ID
	}
	return err
}
