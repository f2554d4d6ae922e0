package adbd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
)

const trackEvery = 20 * time.Millisecond

// Server stands in for the adb server.
type Server struct {
	*Listener

	mu      sync.Mutex
	devices []*Device
}

// NewServer starts a server with no phones.
func NewServer() *Server {
	s := &Server{}
	s.Listener = listen(s.serve)
	return s
}

// Add plugs a phone in.
func (s *Server) Add(d *Device) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.devices = append(s.devices, d)
}

// Remove unplugs a phone.
func (s *Server) Remove(d *Device) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.devices = slices.DeleteFunc(s.devices, func(other *Device) bool { return other == d })
	d.disconnect(false)
}

func (s *Server) all() []*Device {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.devices)
}

// client is a connection from a user of the server. What cannot be written to
// it is dropped: its next read fails.
type client struct{ net.Conn }

func (c client) request() (string, error) {
	var prefix [4]byte
	if _, err := io.ReadFull(c, prefix[:]); err != nil {
		return "", err
	}
	n, err := strconv.ParseUint(string(prefix[:]), 16, 16)
	if err != nil {
		return "", err
	}
	text := make([]byte, n)
	_, err = io.ReadFull(c, text)
	return string(text), err
}

func (c client) accept() { _, _ = io.WriteString(c, "OKAY") }

func (c client) send(status, body string) { _, _ = fmt.Fprintf(c, "%s%04x%s", status, len(body), body) }

func (s *Server) serve(ctx context.Context, conn net.Conn) {
	c := client{conn}
	request, err := c.request()
	if err != nil {
		return
	}
	name, arg, _ := strings.Cut(strings.TrimPrefix(request, "host:"), ":")
	switch name {
	case "version":
		c.send("OKAY", "0029")
	case "features", "host-features":
		c.send("OKAY", features)
	case "devices", "devices-l":
		c.send("OKAY", s.list(name == "devices-l"))
	case "track-devices", "track-devices-l":
		s.track(ctx, c, name == "track-devices-l")
	case "transport", "transport-any":
		s.transport(ctx, c, arg)
	case "connect":
		c.send("OKAY", s.connect(arg))
	case "disconnect":
		s.disconnect(c, arg)
	case "pair":
		c.send("OKAYFAIL", "Failed: Wrong password or connection was dropped.")
	default:
		c.send("FAIL", "unknown host service")
	}
}

func (s *Server) list(long bool) string {
	var b strings.Builder
	for i, d := range s.all() {
		switch state := d.state(); {
		case state == absent:
		case long:
			fmt.Fprintf(&b, "%-22s %s product:sim model:%s device:sim transport_id:%d\n",
				d.Serial, state, strings.ReplaceAll(d.Model, " ", "_"), i+1)
		default:
			fmt.Fprintf(&b, "%s\t%s\n", d.Serial, state)
		}
	}
	return b.String()
}

func (s *Server) track(ctx context.Context, c client, long bool) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, c)
		cancel()
	}()
	last := s.list(long)
	c.send("OKAY", last)
	for shell.Sleep(ctx, trackEvery) {
		if list := s.list(long); list != last {
			last = list
			c.send("", list)
		}
	}
}

// choose finds the phone with a serial, or the only one if serial is empty.
func (s *Server) choose(serial string) (*Device, error) {
	ruledOut := func(d *Device) bool { return d.state() == absent || (serial != "" && d.Serial != serial) }
	found := slices.DeleteFunc(s.all(), ruledOut)
	switch {
	case len(found) > 1:
		return nil, errors.New("more than one device/emulator")
	case len(found) == 0 && serial == "":
		return nil, errors.New("no devices/emulators found")
	case len(found) == 0:
		return nil, fmt.Errorf("device '%s' not found", serial)
	case found[0].state() != online:
		return nil, errors.New("device " + found[0].state())
	}
	return found[0], nil
}

func (s *Server) transport(ctx context.Context, c client, serial string) {
	d, err := s.choose(serial)
	if err != nil {
		c.send("FAIL", err.Error())
		return
	}
	ctx, detach := d.attach(ctx)
	defer detach()
	context.AfterFunc(ctx, func() { _ = c.Close() })
	c.accept()
	name, err := c.request()
	if err != nil {
		return
	}
	serve := d.service(name)
	if serve == nil {
		c.send("FAIL", "closed")
		return
	}
	c.accept()
	serve(ctx, c)
	if tcp, ok := c.Conn.(*net.TCPConn); ok && ctx.Err() == nil {
		// Closing with input unread would reset the connection, and lose output.
		_ = tcp.CloseWrite()
		_, _ = io.Copy(io.Discard, c)
	}
}

func (s *Server) wireless(address string) *Device {
	for _, d := range s.all() {
		if d.wireless() && (d.Serial == address || d.Serial == address+":5555") {
			return d
		}
	}
	return nil
}

func (s *Server) connect(address string) string {
	switch d := s.wireless(address); {
	case d != nil && d.state() == online:
		return "already connected to " + d.Serial
	case d != nil && d.connect():
		return "connected to " + d.Serial
	}
	return fmt.Sprintf("failed to connect to '%s': Connection refused", address)
}

func (s *Server) disconnect(c client, address string) {
	if address == "" {
		for _, d := range s.all() {
			if d.wireless() {
				d.disconnect(true)
			}
		}
		c.send("OKAY", "disconnected everything")
	} else if d := s.wireless(address); d != nil {
		d.disconnect(true)
		c.send("OKAY", "disconnected "+d.Serial)
	} else {
		c.send("FAIL", fmt.Sprintf("no such device '%s'", address))
	}
}
