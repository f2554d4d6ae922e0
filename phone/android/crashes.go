package android

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/phone"
)

const (
	maxStackLines = 120
	// sameCrash is how far apart the log's several accounts of one crash can be.
	sameCrash = 5 * time.Second
	// perceptible is the highest out-of-memory score of a process that a person is using.
	perceptible = 200
)

var (
	javaProcessLine   = regexp.MustCompile(`^Process: (\S+), PID: (\d+)`)
	nativeProcessLine = regexp.MustCompile(`^pid: (\d+), .*>>> (\S+) <<<`)
	dropboxRule       = regexp.MustCompile(`(?m)^={20,}\r?$`)
	mainThread        = regexp.MustCompile(`(?m)^"main" .*(?:\n[ \t]+\S.*)*`)
)

// Crashes implements [phone.LogReader]. A process that Android or a person
// ended, or that was reclaimed in the background, has not crashed.
func (d *Device) Crashes(ctx context.Context, req phone.LogRequest) ([]phone.Crash, error) {
	if err := checkPackage(req.Package); err != nil {
		return nil, err
	}
	const args = "-b events -b crash -s am_crash am_anr am_proc_died am_kill AndroidRuntime DEBUG"
	entries, err := d.logcat(ctx, req.Since, args)
	if err != nil {
		return nil, err
	}
	crashes := findCrashes(entries, req.Package)
	for i, c := range crashes {
		if c.Kind == phone.CrashANR {
			crashes[i].Stack = d.hungStack(ctx, c)
		}
	}
	return crashes, nil
}

// findCrashes gives each crash once, by the fullest account of it.
func findCrashes(entries []logEntry, pkg string) []phone.Crash {
	crashes := slices.DeleteFunc(stackTraces(entries), func(c phone.Crash) bool { return !isProcessOf(c.Process, pkg) })
	var events []processEvent
	for _, entry := range entries {
		if e, ok := parseProcessEvent(entry); ok && isProcessOf(e.process, pkg) {
			events = append(events, e)
		}
	}
	for _, e := range events {
		c := phone.Crash{Time: e.Time, Process: e.process, PID: e.pid}
		isThisCrash := func(known phone.Crash) bool {
			return known.Kind != phone.CrashANR && known.Process == e.process &&
				known.Time.Sub(e.Time).Abs() < sameCrash
		}
		hasCrashed := func(known phone.Crash) bool { return known.PID == e.pid || isThisCrash(known) }
		killed := func(other processEvent) bool { return other.Tag == "am_kill" && other.pid == e.pid }
		switch {
		case e.Tag == "am_anr":
			c.Kind, c.Cause = phone.CrashANR, e.detail
		case e.Tag == "am_crash" && !slices.ContainsFunc(crashes, isThisCrash):
			c.Kind, c.Cause = phone.CrashException, strings.Replace(e.detail, ",", ": ", 1)
			if strings.HasPrefix(e.detail, "Native crash") {
				c.Kind = phone.CrashNative
			}
		case e.Tag == "am_proc_died" && e.process == pkg && e.score <= perceptible:
			if slices.ContainsFunc(crashes, hasCrashed) || slices.ContainsFunc(events, killed) {
				continue
			}
			c.Kind = phone.CrashDied
		default:
			continue
		}
		crashes = append(crashes, c)
	}
	slices.SortStableFunc(crashes, func(a, b phone.Crash) int { return a.Time.Compare(b.Time) })
	return crashes
}

// processEvent is what the activity manager logged of a process.
type processEvent struct {
	phone.LogLine
	process string
	pid     int
	score   int    // Of am_proc_died: its out-of-memory score, or 0 if this Android logs none.
	detail  string // Of am_crash and am_anr.
}

func parseProcessEvent(entry logEntry) (processEvent, bool) {
	list, isList := strings.CutPrefix(entry.Text, "[")
	fields := strings.SplitN(strings.TrimSuffix(list, "]"), ",", 5)
	if !isList || !strings.HasPrefix(entry.Tag, "am_") || len(fields) < 3 {
		return processEvent{}, false
	}
	fields = append(fields, "", "")
	e := processEvent{LogLine: entry.LogLine, process: fields[2], detail: fields[4]}
	pid := fields[1]
	switch entry.Tag {
	case "am_crash":
		pid = fields[0]
	case "am_proc_start":
		e.process = fields[3]
	case "am_proc_died":
		e.score, _ = strconv.Atoi(fields[3])
	}
	var err error
	e.pid, err = strconv.Atoi(pid)
	return e, err == nil
}

// stackTraces returns the crashes of every app that the crash buffer describes.
func stackTraces(entries []logEntry) []phone.Crash {
	var crashes []phone.Crash
	for i, e := range entries {
		c := phone.Crash{Time: e.Time}
		if m := javaProcessLine.FindStringSubmatch(e.Text); m != nil && e.Tag == "AndroidRuntime" {
			report := restOfReport(entries[i:])
			c.Kind, c.Process, c.Cause = phone.CrashException, m[1], cmp.Or(report...)
			c.PID, _ = strconv.Atoi(m[2])
			c.Stack = joinStack(report)
		} else if m := nativeProcessLine.FindStringSubmatch(e.Text); m != nil && e.Tag == "DEBUG" {
			c.Kind, c.Process = phone.CrashNative, m[2]
			c.PID, _ = strconv.Atoi(m[1])
			c.Cause, c.Stack = readTombstone(restOfReport(entries[i:]))
		} else {
			continue
		}
		crashes = append(crashes, c)
	}
	return crashes
}

// restOfReport returns the lines that the writer of the first entry went on to
// log, up to its next report. Those of other processes can come between them.
func restOfReport(entries []logEntry) []string {
	var report []string
	for _, e := range entries[1:] {
		if e.pid != entries[0].pid || e.Tag != entries[0].Tag {
			continue
		}
		if strings.HasPrefix(e.Text, "FATAL EXCEPTION") || strings.HasPrefix(e.Text, "*** ***") {
			break
		}
		report = append(report, e.Text)
	}
	return report
}

// readTombstone leaves out the registers and the memory, which may hold anything.
func readTombstone(report []string) (signal, stack string) {
	var kept []string
	for _, line := range report {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "signal "):
			signal = line
		case strings.HasPrefix(line, "Abort message:"), strings.HasPrefix(line, "Cause:"), strings.HasPrefix(line, "#"):
			kept = append(kept, line)
		}
	}
	return signal, joinStack(kept)
}

// joinStack keeps both ends of a long stack, since the root cause comes last.
func joinStack(stack []string) string {
	if len(stack) > maxStackLines {
		const half = maxStackLines / 2
		stack = slices.Concat(stack[:half], []string{"\t..."}, stack[len(stack)-half:])
	}
	return strings.Join(stack, "\n")
}

// hungStack returns the main thread's stack in an ANR, or "". Android files it
// some seconds late, and not for every repeat.
func (d *Device) hungStack(ctx context.Context, c phone.Crash) string {
	for _, tag := range []string{"data_app_anr", "system_app_anr"} {
		out, _ := d.shell(ctx, "dumpsys dropbox --print "+tag) // The ANR stands without its stack.
		for _, entry := range slices.Backward(dropboxRule.Split(out.Stdout, -1)) {
			_, threads, isOurs := strings.Cut(entry, "----- pid "+strconv.Itoa(c.PID)+" ")
			if isOurs && strings.Contains(entry, "Process: "+c.Process+"\n") {
				stack := strings.Split(strings.ToValidUTF8(mainThread.FindString(threads), "?"), "\n")
				isSchedulerNote := func(line string) bool { return strings.HasPrefix(line, "  | ") }
				return joinStack(slices.DeleteFunc(stack, isSchedulerNote))
			}
		}
	}
	return ""
}
