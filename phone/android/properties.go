package android

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/say"
)

// API levels at which something that matters here changed.
const (
	android7  = 24
	android8  = 26 // input has draganddrop
	android9  = 28 // pm lists version codes
	android10 = 29 // screencap takes a physical display id, and input has motionevent
	android12 = 31 // input starts in milliseconds
	android13 = 33 // keycombination holds Ctrl down
	android16 = 36 // an old ADBKeyBoard stops working
)

// properties are the facts about a phone that hold for a whole run.
type properties struct {
	sdk                        int
	release, build             string
	manufacturer, brand, model string
	serial, hardware, locale   string
	tools                      []string // Those of the optional ones that it has.
}

func readProperties(ctx context.Context, client *adb.Client, id string) (properties, error) {
	const line = "getprop; for t in grep gzip md5sum dd; do command -v $t; done"
	out, err := client.Run(ctx, id, adb.Command{Line: line})
	return parseProperties(out.Stdout), err
}

func parseProperties(text string) properties {
	var p properties
	values := map[string]string{}
	for line := range lines(text) {
		if key, value, ok := strings.Cut(line, "]: ["); ok {
			values[strings.TrimPrefix(key, "[")] = strings.TrimSuffix(value, "]")
		} else {
			p.tools = append(p.tools, path.Base(line))
		}
	}
	p.sdk, _ = strconv.Atoi(values["ro.build.version.sdk"])
	p.release, p.build = values["ro.build.version.release"], values["ro.build.fingerprint"]
	p.manufacturer, p.brand = values["ro.product.manufacturer"], values["ro.product.brand"]
	p.model = values["ro.product.model"]
	p.serial, p.hardware = values["ro.serialno"], values["ro.hardware"]
	p.locale = cmp.Or(values["persist.sys.locale"], values["ro.product.locale"])
	return p
}

func (p properties) has(tool string) bool { return slices.Contains(p.tools, tool) }

func (p properties) simulated() bool { return p.hardware == "phonetest" }

func (p properties) supported() error {
	switch {
	case p.sdk == 0:
		return say.Errorf("the device does not say which Android it runs: " +
			"wait until it has started, and check that it is an Android phone")
	case p.sdk < android7:
		return say.Errorf("the phone runs Android %s: use one with Android 7 or later", p.release)
	}
	return nil
}

// identity is the same for one phone on a cable and on Wi-Fi. Emulators and
// some cheap phones all share one serial number, and go by adb's id instead.
func (p properties) identity(id string) string {
	shared := strings.HasPrefix(p.serial, "EMULATOR") || strings.HasPrefix(p.serial, "0123456789")
	if p.serial == "" || p.serial == "unknown" || shared {
		return id
	}
	return p.serial
}
