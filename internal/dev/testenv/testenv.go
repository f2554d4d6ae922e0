// Package testenv finds what tests need beyond their own package: other
// programs, and the source of the module.
package testenv

import (
	"os"
	"os/exec"
	"testing"
	"testing/synctest"
)

// Program returns the path of the first of names that is installed. If none
// is, it calls [Missing].
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, names[0])
	return ""
}

// Missing skips the test for want of something. Where CI is true it fails
// instead, so that no test goes unrun there.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not installed", what)
	}
	t.Skipf("%s is not installed", what)
}

// OnFakeClock returns a subtest that runs beside others, in a [synctest] bubble.
// Its waits take no time, and a busy machine cannot make them run out.
func OnFakeClock(test func(*testing.T)) func(*testing.T) {
	return func(t *testing.T) {
		t.Parallel()
		synctest.Test(t, test)
	}
}
