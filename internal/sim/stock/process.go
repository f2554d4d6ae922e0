package stock

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/ui"
)

// The ways in which an app can fail. Each is also a bug of the bank, which then
// fails in that way when a transfer is confirmed.
const (
	Crashes       = "crashes"
	CrashesNative = "crashes-native"
	Hangs         = "hangs"
	Exits         = "exits"
)

const (
	systemServer = 1000 // The process that logs the events.
	crashDumper  = 1001 // The process that logs a native crash.
	firstPID     = 4000
	maxLog       = 4096
)

// LogEntry is one line of the phone's log.
type LogEntry struct {
	Time   time.Time
	Buffer string
	PID    int
	Level  string
	Tag    string
	Text   string
}

// processes is the apps that run, and what they and the system have logged.
type processes struct {
	running map[string]int // By package.
	started int
	hung    string // The package that does not respond, if any.
	log     []LogEntry
	anrs    []string
}

// Log returns the log, oldest first.
func (s *System) Log() []LogEntry { return slices.Clone(s.processes.log) }

// ANRs returns the report that was filed on each ANR.
func (s *System) ANRs() []string { return slices.Clone(s.processes.anrs) }

// PID returns an app's process, or 0 if it has none.
func (s *System) PID(pkg string) int { return s.processes.running[pkg] }

func (p *processes) write(buffer string, pid int, level, tag, format string, args ...any) {
	if len(p.log) >= maxLog {
		p.log = slices.Delete(p.log, 0, maxLog/2)
	}
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		p.log = append(p.log, LogEntry{time.Now(), buffer, pid, level, tag, line})
	}
}

func (p *processes) event(tag, format string, args ...any) {
	p.write("events", systemServer, "I", tag, format, args...)
}

// start returns an app's process, and starts one if it has none.
func (p *processes) start(pkg string) int {
	if p.running[pkg] == 0 {
		p.started++
		p.running[pkg] = firstPID + p.started
		p.event("am_proc_start", "[0,%d,10211,%s,top-activity,{%[2]s}]", p.running[pkg], pkg)
	}
	return p.running[pkg]
}

// kill is Android ending an app's process.
func (p *processes) kill(pkg string) {
	if pid := p.running[pkg]; pid != 0 {
		p.event("am_kill", "[0,%d,%s,0,stop %[2]s]", pid, pkg)
		p.died(pkg)
	}
}

func (p *processes) died(pkg string) {
	p.event("am_proc_died", "[0,%d,%s,0,2]", p.running[pkg], pkg)
	delete(p.running, pkg)
	if p.hung == pkg {
		p.hung = ""
	}
}

// debug is the app in front writing to the log.
func (s *System) debug(tag, text string) {
	s.processes.write("main", s.processes.start(s.front.Package), "D", tag, "%s", text)
}

// Fail makes an app fail in one of the ways above, and reports whether how is one.
func (s *System) Fail(pkg, how string) bool {
	if !slices.Contains([]string{Crashes, CrashesNative, Hangs, Exits}, how) {
		return false
	}
	p := &s.processes
	pid := p.start(pkg)
	frames := "at " + pkg + ".Ledger.post(Ledger.kt:88)\n\tat android.view.View.performClick(View.java:7659)"
	switch how {
	case Crashes:
		p.write("crash", pid, "E", "AndroidRuntime", "FATAL EXCEPTION: main\nProcess: %s, PID: %d\n"+
			"java.lang.IllegalStateException: the ledger is closed\n\t%s", pkg, pid, frames)
		p.event("am_crash", "[%d,0,%s,0,java.lang.IllegalStateException,the ledger is closed,Ledger.kt,88]", pid, pkg)
	case CrashesNative:
		p.write("crash", crashDumper, "F", "DEBUG", "*** *** *** ***\npid: %d, tid: %[1]d, name: main  >>> %s <<<\n"+
			"signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x0\n    x0  0000000000000000\nbacktrace:\n"+
			"      #00 pc 0000000000001a2c  /data/app/lib/arm64/libledger.so (ledger_post+44)", pid, pkg)
		p.event("am_crash", "[%d,0,%s,0,Native crash,Segmentation fault,unknown,0]", systemServer, pkg)
	case Hangs:
		p.event("am_anr", "[0,%d,%s,0,Input dispatching timed out]", pid, pkg)
		p.anrs = append(p.anrs, fmt.Sprintf("Process: %s\nPID: %d\n\n----- pid %[2]d at 2025-01-01 -----\n"+
			"\"main\" prio=5 tid=1 Blocked\n  | group=\"main\" sCount=1\n  %s\n", pkg, pid, frames))
		p.hung = pkg
		s.blur()
		return true
	}
	p.died(pkg)
	s.Stop(pkg)
	return true
}

// notResponding is Android's dialog over an app that hangs.
func (s *System) notResponding() Page {
	pkg := s.front.Package
	p := dialog("com.android.server.am.AppNotRespondingDialog",
		s.say(s.front.English+" isn't responding", s.front.Chinese+"没有响应"), "",
		link("android:id/aerr_close", s.say("Close app", "关闭应用"), ui.Blue, func() { s.Stop(pkg) }),
		link("android:id/aerr_wait", s.say("Wait", "等待"), ui.Blue, func() { s.processes.hung = "" }))
	p.Name, p.Package = "not-responding", "android"
	return p
}
