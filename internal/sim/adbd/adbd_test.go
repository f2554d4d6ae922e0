package adbd

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
)

func echo(_ context.Context, line string, c shell.Call) int {
	c.Printf("%s", line)
	return c.Failf(3, "")
}

// talk sends requests on one connection, and returns all that comes back.
func talk(t *testing.T, s *Server, requests ...string) string {
	t.Helper()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", s.Addr())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	for _, request := range requests {
		if _, err := fmt.Fprintf(conn, "%04x%s", len(request), request); err != nil {
			t.Fatal(err)
		}
	}
	answer, err := io.ReadAll(conn)
	if err != nil {
		t.Fatal(err)
	}
	return string(answer)
}

func TestServer(t *testing.T) {
	s := NewServer()
	defer s.Close()
	usb, wifi := &Device{Serial: "A", Shell: echo}, &Device{Serial: "192.0.2.7:5555", Shell: echo}
	expect := func(want string, requests ...string) {
		t.Helper()
		if got := talk(t, s, requests...); got != want {
			t.Errorf("%q gave %q, want %q", requests, got, want)
		}
	}
	expect("OKAY00040029", "host:version")
	expect("FAIL001ano devices/emulators found", "host:transport-any")
	s.Add(usb)
	expect("OKAYOKAYhi\n", "host:transport-any", "exec:hi")
	expect("OKAYOKAY\x01\x02\x00\x00\x00hi\x02\x01\x00\x00\x00\n\x03\x01\x00\x00\x00\x03", "host:transport:A",
		"shell,v2,TERM=dumb,raw:hi")
	expect("OKAYFAIL0006closed", "host:transport:A", "framebuffer:")
	s.Add(wifi)
	expect("FAIL001dmore than one device/emulator", "host:transport-any")

	usb.Drop()
	wifi.Drop()
	expect("FAIL0014device 'A' not found", "host:transport:A")
	expect("OKAY0034failed to connect to '192.0.2.7': Connection refused", "host:connect:192.0.2.7")
	usb.Restore()
	wifi.Restore()
	expect("OKAY0020A\tdevice\n192.0.2.7:5555\toffline\n", "host:devices")
	expect("OKAY001bconnected to 192.0.2.7:5555", "host:connect:192.0.2.7")
	s.Remove(usb)
	expect("OKAY0016192.0.2.7:5555\tdevice\n", "host:devices")
}

func TestAnUnauthorizedPhoneAsksForAKey(t *testing.T) {
	l := (&Device{Unauthorized: true}).Listen()
	defer l.Close()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", l.Addr())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	for _, p := range []packet{{command: "CNXN"}, {command: "AUTH", from: 2}} {
		(&daemon{conn: conn}).send(p)
		if got, err := readPacket(conn); err != nil || got.command != "AUTH" || got.from != authToken {
			t.Errorf("%s was answered with %+v, %v; want a token", p.command, got, err)
		}
	}
}

func TestStreamsShareTheLink(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, start := &Device{}, time.Now()
		d.SetRate(1000)
		go d.carry(t.Context(), 500)
		synctest.Wait()
		d.carry(t.Context(), 500)
		if took := time.Since(start).Round(10 * time.Millisecond); took != time.Second {
			t.Errorf("1,000 bytes at 1,000 a second took %v", took)
		}
	})
}

func FuzzReadPacket(f *testing.F) {
	f.Add([]byte("WRTE\x01\x00\x00\x00\x02\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00hi"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, err := readPacket(bytes.NewReader(data)); err == nil && !bytes.HasPrefix(data[24:], p.payload) {
			t.Errorf("the payload %q is not what follows the header", p.payload)
		}
	})
}
