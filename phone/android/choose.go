package android

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// Listing is a phone that the adb server knows.
type Listing struct {
	ID       string `json:"id"`
	State    string `json:"state"` // As adb says it: "device" when it is ready.
	Model    string `json:"model,omitempty"`
	Wireless bool   `json:"wireless"`
	// Problem says why the phone cannot be used, and the cure. It is empty for
	// a phone that is ready.
	Problem string `json:"problem,omitempty"`
}

func (o Options) client() (*adb.Client, error) {
	if o.Dialer != nil {
		return adb.Via(o.Dialer.Dial), nil
	}
	return adb.New(o.Server)
}

// List returns every phone, ready or not. Of opts it reads only Server and Dialer.
func List(ctx context.Context, opts Options) ([]Listing, error) {
	client, err := opts.client()
	if err != nil {
		return nil, err
	}
	devices, err := client.Describe(ctx)
	if err != nil {
		return nil, err
	}
	list := make([]Listing, len(devices))
	for i, d := range devices {
		list[i] = Listing{
			ID: d.Serial, State: d.State, Model: d.Model, Wireless: adb.Wireless(d.Serial), Problem: problem(d),
		}
	}
	return list, nil
}

func problem(d adb.Device) string {
	switch d.State {
	case adb.Ready:
		return ""
	case adb.Unauthorized:
		return `unauthorized: unlock it and accept "Allow USB debugging?"; if no prompt shows, ` +
			"revoke USB debugging authorisations in Developer options and connect it again"
	case adb.NoPermissions:
		return "no permissions: this user may not open the USB device; install the udev rules " +
			"(android-sdk-platform-tools-common on Debian and Ubuntu), join the plugdev group, and plug it in again"
	case adb.Offline:
		if adb.Wireless(d.Serial) {
			return "offline: wake it, check its Wi-Fi, and run `phoneagent --connect` " +
				"with the address that Wireless debugging shows"
		}
		return "offline: unplug it and plug it in again, or turn USB debugging off and on"
	case "authorizing", "connecting":
		return "still " + d.State + ": try again in a moment"
	}
	return fmt.Sprintf("in %s mode: restart it into Android", d.State)
}

// choose returns the serial of the phone to use. It never picks one of several
// just because the others wait for their owner's leave: the one that was meant may
// be among them. An offline entry is often left over from an earlier connection,
// so it counts only if there is nothing else.
func choose(ctx context.Context, client *adb.Client, id string) (string, error) {
	devices, err := client.Devices(ctx)
	if err != nil {
		return "", err
	}
	if live := slices.DeleteFunc(slices.Clone(devices), offline); id == "" && len(live) > 0 {
		devices = live
	}
	var chosen adb.Device
	switch {
	case id != "":
		isMeant := func(d adb.Device) bool { return d.Serial == id || d.Serial == adb.WithPort(id) }
		i := slices.IndexFunc(devices, isMeant)
		if i < 0 {
			return "", notListed(id, devices)
		}
		chosen = devices[i]
	case len(devices) == 0:
		return "", say.Errorf("no phone is connected: plug one in with a data cable and turn on USB debugging " +
			"in Developer options, or use `phoneagent --connect HOST:PORT` for Wi-Fi")
	case len(devices) == 1 || onePhone(ctx, client, devices):
		chosen = devices[max(0, slices.IndexFunc(devices, onCable))]
	default:
		return "", say.Errorf("several phones are connected (%s): choose one with --device-id", describe(devices))
	}
	if p := problem(chosen); p != "" {
		return "", say.Errorf("phone %s: %s", chosen.Serial, p)
	}
	return chosen.Serial, nil
}

func offline(d adb.Device) bool { return d.State == adb.Offline }

func onCable(d adb.Device) bool { return !adb.Wireless(d.Serial) }

// onePhone reports whether devices are the same phone on several links.
func onePhone(ctx context.Context, client *adb.Client, devices []adb.Device) bool {
	if len(slices.DeleteFunc(slices.Clone(devices), func(d adb.Device) bool { return !onCable(d) })) > 1 {
		return false
	}
	var first string
	for i, d := range devices {
		props, err := readProperties(ctx, client, d.Serial)
		if i == 0 {
			first = props.identity(d.Serial)
		}
		if err != nil || props.identity(d.Serial) != first {
			return false
		}
	}
	return true
}

func notListed(id string, devices []adb.Device) error {
	cure := "check its cable and that USB debugging is on"
	if adb.Wireless(id) {
		cure = fmt.Sprintf("run `phoneagent --connect %s`", id)
	}
	if len(devices) > 0 {
		cure += ", or choose from " + describe(devices)
	}
	return fmt.Errorf("%s: %w: %s", id, phone.ErrDisconnected, cure)
}

func describe(devices []adb.Device) string {
	var names []string
	for _, d := range devices {
		if d.State != adb.Ready {
			d.Serial += " [" + d.State + "]"
		}
		names = append(names, d.Serial)
	}
	return strings.Join(names, ", ")
}
