package doctor

import (
	"cmp"
	"context"
	"os/exec"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/phone/android"
)

// Link is how far the way to a phone is open.
type Link struct {
	Checks []Check           // Adb and Phone.
	Phones []android.Listing // All that adb knows of.
	Device *android.Device   // Read-only, or nil. The caller closes it.
}

// Connect checks adb, and opens the phone that a run would use.
func (d Doctor) Connect(ctx context.Context) Link {
	ctx, cancel := within(ctx, phoneLimit)
	defer cancel()
	server, phones := d.adb(ctx)
	link := Link{Checks: []Check{d.finish(Adb, server)}, Phones: phones}
	if server.Status == Failed {
		link.Checks = append(link.Checks, d.skip(d.say("needs adb"), Phone)...)
		return link
	}
	opts := d.Adb
	opts.ID, opts.ReadOnly = d.Settings.DeviceID, true
	var c Check
	var err error
	if link.Device, err = android.Open(ctx, opts); err != nil {
		c = d.unopened(phones, err)
	} else {
		c = d.opened(ctx, link.Device)
	}
	link.Checks = append(link.Checks, d.finish(Phone, c))
	return link
}

func (d Doctor) adb(ctx context.Context) (Check, []android.Listing) {
	client, err := adb.New(d.Adb.Server)
	if err != nil {
		return failed(d.say("the server's address is not valid"),
			d.say("Correct that variable, or unset it.")).because(err), nil
	}
	address := client.Address()
	phones, err := android.List(ctx, d.Adb)
	if err == nil {
		return passed(d.say("server at %s", address)).at(address), phones
	}
	if _, err := exec.LookPath("adb"); err != nil {
		return failed(d.say("not installed, and no server answers at %s", address), d.adbCure()).at(address), nil
	}
	cure := d.say("Run `adb kill-server`, then `adb start-server`, and see what it says.")
	// The last of these that is set wins.
	for _, name := range []string{"ANDROID_ADB_SERVER_PORT", "ANDROID_ADB_SERVER_ADDRESS", "ADB_SERVER_SOCKET"} {
		if d.Getenv(name) != "" {
			cure = d.say("Start an adb server there, or correct %s.", name)
		}
	}
	return failed(d.say("no server answers at %s", address), cure).because(err).at(address), nil
}

func (d Doctor) opened(ctx context.Context, device *android.Device) Check {
	info, _ := device.Info(ctx) // It never fails.
	name := words.DeviceModel(d.Settings.Display(), info.Model)
	if !strings.HasPrefix(strings.ToLower(name), strings.ToLower(info.Manufacturer)) {
		name = info.Manufacturer + " " + name
	}
	summary := d.say("%s (%s), Android %s", name, info.ID, info.Android)
	if info.Simulated {
		summary += d.say(", simulated")
	}
	return passed(summary).at(info.ID)
}

// unopened says why none of phones could be opened.
func (d Doctor) unopened(phones []android.Listing, err error) Check {
	wanted := cmp.Or(d.Settings.DeviceID, d.Getenv("ANDROID_SERIAL"))
	ids := make([]string, len(phones))
	for i, p := range phones {
		ids[i] = p.ID
	}
	i := slices.IndexFunc(
		ids,
		func(id string) bool { return wanted == "" || id == wanted || id == adb.WithPort(wanted) },
	)
	switch {
	case i < 0 && adb.Wireless(wanted):
		return failed(d.say("%s is not connected", wanted), d.say("Run `phoneagent --connect %s`.", wanted)).at(wanted)
	case len(phones) == 0:
		return failed(d.say("no phone is connected"), d.plugInCure())
	case i < 0:
		return failed(
			d.say("%s is not connected", wanted),
			d.say("Plug it in, or choose another with --device-id: %s", strings.Join(ids, ", ")),
		).at(wanted)
	case wanted == "" && len(phones) > 1:
		return failed(d.say("several phones are connected"),
			d.say("Choose one with --device-id: %s", strings.Join(ids, ", ")))
	}
	return d.unready(phones[i], err).at(ids[i])
}

func (d Doctor) plugInCure() string {
	cure := d.say("On the phone, tap Settings > About phone > Build number seven times.\n" +
		"Turn on USB debugging in Developer options.\n" +
		"Plug it in with a data cable, or use `phoneagent pair` for Wi-Fi.")
	if d.System == Windows {
		cure += d.say("\nIf it still does not show, install its maker's USB driver.")
	}
	return cure
}

func (d Doctor) unready(p android.Listing, err error) Check {
	switch p.State {
	case adb.Unauthorized:
		return failed(
			d.say("%s has not authorised this computer", p.ID),
			d.say("Unlock it and accept “Allow USB debugging?”.\n"+
				"If no prompt shows, revoke USB debugging authorisations "+
				"in Developer options and plug it in again."),
		)
	case adb.NoPermissions:
		return failed(d.say("this user may not open the USB device %s", p.ID), d.udevCure())
	case adb.Offline:
		cure := d.say("Plug it in again, or turn USB debugging off and on.")
		if p.Wireless {
			cure = d.say("Wake it, check its Wi-Fi, " +
				"and run `phoneagent --connect` with the address that Wireless debugging shows.")
		}
		return failed(d.say("%s is offline", p.ID), cure)
	}
	return failed(
		d.say("%s cannot be used", p.ID),
		d.say("It has to run Android 7 or later, and to have finished starting."),
	).because(err)
}
