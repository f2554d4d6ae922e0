// Package adb speaks the adb server's socket protocol. Start with [New].
//
// Every call uses a connection of its own, so calls can run side by side. Each
// ends with its context, or else at a deadline. A missing local server is
// started with the adb program; a running one is never stopped.
package adb

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/command"
	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	defaultPort  = "5037"
	dialTimeout  = 5 * time.Second
	startTimeout = 20 * time.Second
)

var (
	// ErrLink means that the server or the phone could not be reached, went
	// away or stopped answering.
	ErrLink = say.Errorf("no link")
	// ErrNotStarted means that a command certainly did not reach the phone.
	ErrNotStarted = say.Errorf("the command was not started")
)

// marked adds a sentinel to an error and leaves its text alone.
type marked struct{ err, mark error }

func (m marked) Error() string   { return m.err.Error() }
func (m marked) Unwrap() []error { return []error{m.err, m.mark} }

// Client is the address of an adb server.
type Client struct {
	network, address string
	mayStart         bool
	via              func(context.Context) (net.Conn, error) // If not nil, it makes each connection.
}

// New returns a client for the server at host:port. If server is empty, adb's
// environment variables choose it, and only then may a local one be started.
func New(server string) (*Client, error) {
	if server != "" {
		return tcpClient(server, say.Phrase("the adb server's address"), false)
	}
	socket := os.Getenv("ADB_SERVER_SOCKET")
	if socket == "" {
		host := strings.Trim(os.Getenv("ANDROID_ADB_SERVER_ADDRESS"), "[]")
		port := cmp.Or(os.Getenv("ANDROID_ADB_SERVER_PORT"), defaultPort)
		source := say.Phrase("ANDROID_ADB_SERVER_ADDRESS and ANDROID_ADB_SERVER_PORT")
		return tcpClient(net.JoinHostPort(host, port), source, true)
	}
	switch kind, rest, _ := strings.Cut(socket, ":"); {
	case kind == "tcp" && !strings.Contains(rest, ":"):
		return tcpClient(":"+rest, say.Verbatim("ADB_SERVER_SOCKET"), true)
	case kind == "tcp":
		return tcpClient(rest, say.Verbatim("ADB_SERVER_SOCKET"), true)
	case kind == "localfilesystem" && rest != "":
		return &Client{network: "unix", address: rest, mayStart: true}, nil
	}
	return nil, say.Errorf("ADB_SERVER_SOCKET is %q: write tcp:HOST:PORT, tcp:PORT or localfilesystem:PATH", socket)
}

// Via returns a client for the server that dial connects to.
func Via(dial func(context.Context) (net.Conn, error)) *Client { return &Client{via: dial} }

func tcpClient(address string, source say.Sayer, mayStart bool) (*Client, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil || !validPort(port) {
		return nil, say.Errorf("%s: %q is not a host with a port from 1 to 65535", source, address)
	}
	if host == "" || host == "localhost" {
		host = "127.0.0.1"
	}
	ip, _ := netip.ParseAddr(host)
	return &Client{network: "tcp", address: net.JoinHostPort(host, port), mayStart: mayStart && ip.IsLoopback()}, nil
}

func validPort(port string) bool {
	n, err := strconv.ParseUint(port, 10, 16)
	return err == nil && n > 0
}

// Address says where the server is looked for.
func (c *Client) Address() string { return c.address }

func (c *Client) dial(ctx context.Context) (net.Conn, error) {
	if c.via != nil {
		return c.via(ctx)
	}
	dialer := net.Dialer{Timeout: dialTimeout}
	socket, err := dialer.DialContext(ctx, c.network, c.address)
	if err == nil || ctx.Err() != nil {
		return socket, err
	}
	// A time-out may be a busy server, which the adb program could replace.
	var netErr net.Error
	timedOut := errors.As(err, &netErr) && netErr.Timeout()
	if !c.mayStart || timedOut {
		return nil, say.Errorf("no adb server answers at %s: start one there, or correct the address: %w",
			c.address, err)
	}
	if err := c.startServer(ctx); err != nil {
		return nil, err
	}
	return dialer.DialContext(ctx, c.network, c.address)
}

func (c *Client) startServer(ctx context.Context) error {
	program, err := exec.LookPath("adb")
	if err != nil {
		return say.Errorf("no adb server runs at %s, and the adb program is not on PATH: "+
			"install Android's platform tools (https://developer.android.com/tools/releases/platform-tools)", c.address)
	}
	socket := "localfilesystem:" + c.address
	if c.network == "tcp" {
		// adb takes a server with a host name for a remote one, and starts none.
		_, port, _ := net.SplitHostPort(c.address)
		socket = "tcp:" + port
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if _, err := command.Run(ctx, []string{program, "-L", socket, "start-server"}, nil); err != nil {
		return say.Errorf("starting the adb server at %s: %w", c.address, err)
	}
	return nil
}
