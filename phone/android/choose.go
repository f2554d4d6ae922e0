package android

import (
	"context"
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
		list[i] = Listing{ID: d.Serial, State: d.State, Model: d.Model, Wireless: adb.Wireless(d.Serial)}
		if err := adb.Problem(d.Serial, d.State); err != nil {
			list[i].Problem = err.Error()
		}
	}
	return list, nil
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
	if err := adb.Problem(chosen.Serial, chosen.State); err != nil {
		return "", say.Errorf("phone %s: %w", chosen.Serial, err)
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
	cure := say.Textf("check its cable and that USB debugging is on")
	if adb.Wireless(id) {
		cure = say.Textf("run `phoneagent --connect %s`", id)
	}
	if len(devices) > 0 {
		cure = say.Textf("%s, or choose from %s", cure, describe(devices))
	}
	return say.Errorf("%s: %w: %s", id, phone.ErrDisconnected, cure)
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
