package sim

import (
	"cmp"
	"context"
	"strconv"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
)

func (p *Phone) getprop(_ context.Context, c shell.Call) int {
	config := p.config
	props := [][2]string{
		{"persist.sys.locale", config.Lang.Pick("en-US", "zh-CN")},
		{"ro.build.version.release", strconv.Itoa(config.Android)},
		{"ro.build.version.sdk", strconv.Itoa(config.sdk())},
		{"ro.hardware", "phonetest"},
		{"ro.product.brand", config.maker()},
		{"ro.product.manufacturer", config.maker()},
		{"ro.product.model", model},
		{"ro.serialno", config.Serial},
		{"ro.vendor.operator", cmp.Or(p.garbage(), "none")},
	}
	for _, prop := range props {
		if len(c.Args) == 0 {
			c.Printf("[%s]: [%s]\n", prop[0], prop[1])
		} else if prop[0] == c.Arg(0) {
			c.Printf("%s\n", prop[1])
		}
	}
	return 0
}

// garbage returns a word in GBK on a phone whose output is not UTF-8.
func (p *Phone) garbage() string {
	if p.config.has(NotUTF8) {
		return "\xd6\xd0\xb9\xfa\xd2\xc6\xb6\xaf"
	}
	return ""
}

// ip gives an address that is reserved for documentation.
func ip(_ context.Context, c shell.Call) int {
	if c.Arg(-1) != "wlan0" {
		return shell.Unsupported
	}
	return c.Printf("30: wlan0: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu 1500\n" +
		"    inet 192.0.2.7/24 brd 192.0.2.255 scope global wlan0\n")
}
