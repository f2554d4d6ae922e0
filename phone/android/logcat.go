package android

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

const (
	maxLogBytes     = 64 << 10
	maxLogProcesses = 16 // The latest of an app's processes, each of which costs a round trip.
)

var (
	_ phone.LogReader = (*Device)(nil)

	// The time, the process, the thread, the level, the tag and the text.
	logLinePattern = regexp.MustCompile(`^\s*(\d+\.\d+) +(\d+) +\d+ ([A-Z]) (.*?) *:(?: (.*))?$`)
	epochPattern   = regexp.MustCompile(`^(\d+)(?:\.(\d{1,9})$)?`)
)

// logEntry is a line of the log, with the process that wrote it.
type logEntry struct {
	phone.LogLine
	pid int
}

// Log implements [phone.LogReader]. It returns about 64 KiB at most.
func (d *Device) Log(ctx context.Context, req phone.LogRequest) ([]phone.LogLine, error) {
	if err := checkPackage(req.Package); err != nil {
		return nil, err
	}
	pids, err := d.processesOf(ctx, req)
	if err != nil {
		return nil, err
	}
	var log []phone.LogLine
	for _, pid := range pids[max(len(pids)-maxLogProcesses, 0):] {
		entries, err := d.logcat(ctx, req.Since, fmt.Sprintf("-b main -b system -b crash --pid=%d", pid))
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			log = append(log, e.LogLine)
		}
	}
	slices.SortStableFunc(log, func(a, b phone.LogLine) int { return a.Time.Compare(b.Time) })
	return endOfLog(log), nil
}

func endOfLog(log []phone.LogLine) []phone.LogLine {
	size := 0
	for i, line := range slices.Backward(log) {
		size += len(line.String())
		if size > maxLogBytes {
			return slices.Clone(log[i+1:])
		}
	}
	return log
}

// processesOf returns the processes of an app that began or ended in the time
// that req asks about, and last the main one if it is running.
func (d *Device) processesOf(ctx context.Context, req phone.LogRequest) ([]int, error) {
	entries, err := d.logcat(ctx, req.Since, "-b events -s am_proc_start am_proc_died am_kill")
	if err != nil {
		return nil, err
	}
	var pids []int
	add := func(pid int) {
		pids = append(slices.DeleteFunc(pids, func(other int) bool { return other == pid }), pid)
	}
	for _, entry := range entries {
		if e, ok := parseProcessEvent(entry); ok && isProcessOf(e.process, req.Package) {
			add(e.pid)
		}
	}
	out, err := d.shell(ctx, "pidof "+adb.Quote(req.Package))
	for word := range strings.FieldsSeq(out.Stdout) {
		if pid, err := strconv.Atoi(word); err == nil {
			add(pid)
		}
	}
	return pids, err
}

// logcat returns the entries that args select. Times are by this computer's clock.
func (d *Device) logcat(ctx context.Context, since time.Time, args string) ([]logEntry, error) {
	ahead, err := d.clockAhead(ctx)
	if err != nil {
		return nil, err
	}
	from := max(since.Add(ahead).UnixMilli(), 1000) // Logcat takes a time of zero for none.
	out, err := d.shell(ctx, fmt.Sprintf("logcat -d -v epoch -T %d.%03d %s", from/1000, from%1000, args))
	if err != nil {
		return nil, err
	}
	if out.Exit != 0 {
		return nil, say.Errorf("the phone's log cannot be read (%s): turn logging on in Developer options", said(out))
	}
	return parseLog(out.Stdout, ahead), nil
}

func parseLog(text string, ahead time.Duration) []logEntry {
	var entries []logEntry
	for line := range lines(text) {
		m := logLinePattern.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		written, _ := parseEpoch(m[1]) // The pattern has only digits there.
		pid, _ := strconv.Atoi(m[2])
		logged := phone.LogLine{Time: written.Add(-ahead), Level: m[3], Tag: m[4], Text: m[5]}
		entries = append(entries, logEntry{logged, pid})
	}
	return entries
}

// clockAhead returns how far the phone's clock is ahead of this computer's. It
// errs on the low side, so that a stretch of the log never starts too late.
func (d *Device) clockAhead(ctx context.Context) (time.Duration, error) {
	return d.clock.get(func() (time.Duration, error) {
		out, err := d.shell(ctx, "date +%s.%N")
		if err != nil {
			return 0, err
		}
		theirs, ok := parseEpoch(strings.TrimSpace(out.Stdout))
		if !ok {
			return 0, say.Errorf("the phone did not tell the time: %s", said(out))
		}
		return time.Until(theirs), nil
	})
}

// parseEpoch reads seconds since 1970. An older date command prints no digits for the fraction.
func parseEpoch(text string) (time.Time, bool) {
	m := epochPattern.FindStringSubmatch(text)
	if m == nil {
		return time.Time{}, false
	}
	seconds, err := strconv.ParseInt(m[1], 10, 64)
	fraction, _ := time.ParseDuration("0." + m[2] + "s")
	return time.Unix(seconds, int64(fraction)), err == nil
}

func isProcessOf(process, pkg string) bool {
	return process == pkg || strings.HasPrefix(process, pkg+":")
}
