package sim

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
)

// clockAhead is how wrong the phone's clock is, to catch a reader that goes by its own.
const clockAhead = -7 * time.Minute

// Fail makes an app fail at once in a way that package stock names, and reports whether how is one.
func (p *Phone) Fail(pkg, how string) (known bool) {
	p.with(func() { p.change(func() { known = p.apps.Fail(pkg, how) }) })
	return known
}

func date(_ context.Context, c shell.Call) int {
	now := time.Now().Add(clockAhead)
	switch c.Arg(0) {
	case "+%s":
		return c.Printf("%d\n", now.Unix())
	case "+%s.%N":
		return c.Printf("%d.%09d\n", now.Unix(), now.Nanosecond())
	}
	return shell.Unsupported
}

func (p *Phone) pidof(_ context.Context, c shell.Call) int {
	pid := read(p, func() int { return p.apps.PID(c.Arg(0)) })
	if pid == 0 {
		return 1
	}
	return c.Printf("%d\n", pid)
}

// logcat only ever dumps the log from a time on. It cannot clear it.
func (p *Phone) logcat(_ context.Context, c shell.Call) int {
	since, err := time.ParseDuration(c.Option("-T") + "s")
	if err != nil || !c.Has("-d") || c.Option("-v") != "epoch" {
		return shell.Unsupported
	}
	onePID := slices.ContainsFunc(c.Args, func(arg string) bool { return strings.HasPrefix(arg, "--pid=") })
	for _, e := range read(p, p.apps.Log) {
		written := e.Time.Add(clockAhead)
		otherTag := c.Has("-s") && !c.Has(e.Tag)
		otherPID := onePID && !c.Has("--pid="+strconv.Itoa(e.PID))
		if otherTag || otherPID || !c.Has(e.Buffer) || written.UnixNano() < int64(since) {
			continue
		}
		millis := written.UnixMilli()
		c.Printf("%15d.%03d %5d %5d %s %-8s: %s\n", millis/1000, millis%1000, e.PID, e.PID, e.Level, e.Tag, e.Text)
	}
	return 0
}

func (d *dump) dropbox() {
	for _, report := range d.apps.ANRs() {
		d.line("%s\n2025-01-01 12:00:00 data_app_anr (text, %d bytes)\n%s",
			strings.Repeat("=", 40), len(report), report)
	}
}
