package adb

import (
	"context"
	"errors"
	"io"
	"net"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

// WirelessPort is where a phone listens unless it is told otherwise.
const WirelessPort = 5555

// Wireless reports whether a serial is that of a phone reached over a network.
func Wireless(serial string) bool {
	_, port, err := net.SplitHostPort(serial)
	return (err == nil && validPort(port)) || strings.Contains(serial, "._tcp")
}

// WithPort returns the serial that a phone at address gets: the address, with
// [WirelessPort] if it has no port.
func WithPort(address string) string {
	if Wireless(address) || strings.Count(address, ":") == 1 {
		return address
	}
	return net.JoinHostPort(strings.Trim(address, "[]"), strconv.Itoa(WirelessPort))
}

// Connect has the server connect to a phone at host:port.
func (c *Client) Connect(ctx context.Context, address string) error {
	if !Wireless(address) {
		return say.Errorf("%q is not an address: write it as 192.168.1.20:5555", address)
	}
	answer, err := c.query(ctx, "host:connect:"+address)
	switch {
	case err != nil:
		return err
	case strings.HasPrefix(answer, "connected to"), strings.HasPrefix(answer, "already connected to"):
		return nil
	case strings.Contains(answer, "authenticate"):
		return say.Errorf("%s does not know this computer yet: accept the prompt on its screen, or pair it first",
			address)
	}
	return say.Errorf("%w; check that the phone is on the same network, "+
		"and that Wireless debugging shows this address and port",
		refusal(strings.TrimSpace(answer)))
}

// Disconnect drops the phone at address, or every wireless one if it is empty.
func (c *Client) Disconnect(ctx context.Context, address string) error {
	_, err := c.query(ctx, "host:disconnect:"+address)
	return err
}

// Pair introduces this computer to a phone that shows a pairing code.
func (c *Client) Pair(ctx context.Context, address, code string) error {
	answer, err := c.query(ctx, "host:pair:"+code+":"+address)
	var refused refusal
	switch {
	case errors.As(err, &refused):
	case err != nil:
		return err
	case strings.HasPrefix(answer, "Successfully paired"):
		return nil
	default: // An older server gives the reason as its answer.
		refused = refusal(strings.TrimSpace(answer))
	}
	if strings.Contains(string(refused), "unknown host service") {
		return say.Errorf("this adb server is too old to pair: " +
			"install platform tools 30 or later, then run `adb kill-server`")
	}
	return say.Errorf("%w (use the address and the code in the phone's pairing dialog, and keep that dialog open)",
		refused)
}

// TCPIP restarts the phone's adb daemon so that it listens on port.
func (c *Client) TCPIP(ctx context.Context, serial string, port int) error {
	if !validPort(strconv.Itoa(port)) {
		return say.Errorf("%d is not a port from 1 to 65535", port)
	}
	conn, err := c.service(ctx, serial, "tcpip:"+strconv.Itoa(port), queryTimeout)
	if err != nil {
		return err
	}
	defer conn.close()
	// The restart may cut the link, so what was said counts for more than how it ended.
	answer, err := io.ReadAll(io.LimitReader(conn.r, maxRequest))
	switch {
	case strings.HasPrefix(string(answer), "restarting"):
		return nil
	case err != nil:
		return explain(conn.ctx, err)
	}
	return say.Errorf("the phone did not start listening: it said %q", strings.TrimSpace(string(answer)))
}
