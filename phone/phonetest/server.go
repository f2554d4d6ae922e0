package phonetest

import (
	"context"
	"net"
	"testing"

	"github.com/phoneagent/phoneagent/internal/sim/adbd"
	"github.com/phoneagent/phoneagent/phone/android"
)

// Server stands in for the adb server, on loopback or in memory.
type Server struct{ adb *adbd.Server }

// NewServer starts a server with the given phones plugged in. The caller closes it.
func NewServer(phones ...*Phone) *Server {
	s := &Server{adb: adbd.NewServer()}
	for _, p := range phones {
		s.Add(p)
	}
	return s
}

// Addr returns the server's host:port, for [android.Options]. It panics if it
// cannot listen.
func (s *Server) Addr() string { return s.adb.Addr() }

// Dial connects to the server in memory, for [android.Options]. A test that
// never calls [Server.Addr] can run under [testing/synctest], and so never waits.
func (s *Server) Dial(ctx context.Context) (net.Conn, error) { return s.adb.Dial(ctx) }

// Add plugs a phone in.
func (s *Server) Add(p *Phone) { s.adb.Add(p.sim.Link) }

// Remove unplugs a phone.
func (s *Server) Remove(p *Phone) { s.adb.Remove(p.sim.Link) }

// Close stops the server, and waits for its commands to end.
func (s *Server) Close() { s.adb.Close() }

// Open plugs p into a server of its own and opens it, with private locks and
// caches. All is closed when the test ends. It works under [testing/synctest].
func Open(t testing.TB, p *Phone) *android.Device {
	t.Helper()
	server := NewServer(p)
	t.Cleanup(server.Close)
	device, err := android.Open(t.Context(), android.Options{Dialer: server, ID: p.Serial(), Dir: t.TempDir()})
	if err != nil {
		t.Fatalf("open the simulated phone: %v", err)
	}
	t.Cleanup(func() { _ = device.Close() }) // A test may leave the link down.
	return device
}

// Listen has p wait for a real adb server until the test ends, and returns the
// loopback address to give to "adb connect".
func (p *Phone) Listen(t testing.TB) string {
	daemon := p.sim.Link.Listen()
	t.Cleanup(daemon.Close)
	return daemon.Addr()
}
