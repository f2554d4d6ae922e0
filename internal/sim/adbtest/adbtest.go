// Package adbtest runs a real adb server that belongs to one test.
package adbtest

import (
	"context"
	"net"
	"os/exec"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/internal/sim/shell"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

const (
	startTimeout = 30 * time.Second
	poll         = 20 * time.Millisecond
)

// Start starts an adb server that sees no USB device, emulator or network, and
// connects it to the phones. It returns the server's address, and the serial
// under which it lists each phone. Without the adb program the test is skipped,
// or fails if CI is true.
func Start(t testing.TB, phones ...*phonetest.Phone) (addr string, serials []string) {
	t.Helper()
	program := testenv.Program(t, "adb")
	port, home := freePort(t), t.TempDir()
	server := exec.CommandContext(context.WithoutCancel(t.Context()), program, "-L", "tcp:"+port, "nodaemon", "server")
	server.Env = []string{
		"HOME=" + home, "TMPDIR=" + home, "ADB_EMU=0", "ADB_USB=0", "ADB_MDNS=0", "ADB_LOCAL_TRANSPORT_MAX_PORT=0",
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() }) // After the clean-ups that may need it.

	addr = "127.0.0.1:" + port
	client, err := adb.New(addr)
	if err != nil {
		t.Fatal(err)
	}
	until(t, "start", func(ctx context.Context) error {
		_, err := client.Devices(ctx)
		return err
	})
	for _, p := range phones {
		serial := p.Listen(t)
		until(t, "connect to "+serial, func(ctx context.Context) error { return client.Connect(ctx, serial) })
		serials = append(serials, serial)
	}
	return addr, serials
}

func freePort(t testing.TB) string {
	t.Helper()
	socket, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = socket.Close() }()
	_, port, _ := net.SplitHostPort(socket.Addr().String())
	return port
}

func until(t testing.TB, what string, try func(context.Context) error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), startTimeout)
	defer cancel()
	for err := try(ctx); err != nil; err = try(ctx) {
		if !shell.Sleep(ctx, poll) {
			t.Fatalf("the adb server did not %s: %v", what, err)
		}
	}
}
