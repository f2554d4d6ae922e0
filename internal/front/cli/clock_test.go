package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// clockVar names the file in which a script's commands pass on the fake time.
const clockVar = "TEST_CLOCK_FILE"

// useFakeClock has a script's later commands run on a fake clock: fakeclock
//
// That clock stands still while the command waits for a socket or a process, and
// skips its other waits. So it cannot time out a hook, or run a console.
func useFakeClock(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Setenv(clockVar, ts.MkAbs(".clock"))
}

// program is phoneagent as the tests start it.
func program() {
	clockFile := os.Getenv(clockVar)
	if clockFile == "" {
		os.Exit(Main())
	}
	// The goroutine that waits for signals has to start outside the bubble.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	start := time.Now()
	if saved, err := os.ReadFile(clockFile); err == nil {
		_ = start.UnmarshalText(saved) // Only this function writes it.
	}
	args := os.Args[1:]
	os.Args = os.Args[:1] // Package testing would take them for its own flags.

	run := func(t *testing.T) {
		time.Sleep(time.Until(start) + time.Second)
		world := World{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv}
		code := Run(context.Background(), args, world)
		if err := os.WriteFile(clockFile, []byte(time.Now().Format(time.RFC3339Nano)), 0o600); err != nil {
			t.Fatal(err)
		}
		os.Exit(code)
	}
	// Only a test can open a bubble, so the command runs as one.
	test := testing.InternalTest{Name: "phoneagent", F: func(t *testing.T) { synctest.Test(t, run) }}
	testing.Main(func(_, _ string) (bool, error) { return true, nil }, []testing.InternalTest{test}, nil, nil)
}
