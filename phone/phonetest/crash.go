package phonetest

import (
	"fmt"

	"github.com/phoneagent/phoneagent/internal/sim/stock"
)

// The bugs that make the bank fail when a transfer is confirmed, before any money moves.
const (
	BugCrashes       Bug = stock.Crashes       // It throws an exception.
	BugCrashesNative Bug = stock.CrashesNative // It dies of a signal.
	BugHangs         Bug = stock.Hangs         // It stops responding, and Android offers to close it.
	BugExits         Bug = stock.Exits         // Its process ends with no report.
)

// Crash makes any app fail at once, in the way of [BugCrashes],
// [BugCrashesNative], [BugHangs] or [BugExits].
func (p *Phone) Crash(pkg string, how Bug) {
	if !p.sim.Fail(pkg, string(how)) {
		panic(fmt.Sprintf("phonetest: %q is not a way to crash", how))
	}
}
