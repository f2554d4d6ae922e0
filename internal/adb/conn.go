package adb

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	// maxRequest is what the oldest servers accept.
	maxRequest   = 4096
	queryTimeout = 20 * time.Second
)

// refusal is the text of the server's FAIL.
type refusal string

func (r refusal) Error() string { return "adb: " + string(r) }

// conn is one connection to the server, which closes when its context ends.
type conn struct {
	socket net.Conn
	r      *bufio.Reader
	ctx    context.Context
	cancel context.CancelFunc
}

func (c *Client) open(ctx context.Context, timeout time.Duration) (*conn, error) {
	silent := marked{say.Errorf("adb: no answer within %s", timeout), ErrLink}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, silent)
	socket, err := c.dial(ctx)
	if err != nil {
		defer cancel()
		return nil, explain(ctx, err)
	}
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	return &conn{socket: socket, r: bufio.NewReader(socket), ctx: ctx, cancel: cancel}, nil
}

func (c *conn) close() {
	_ = c.socket.Close()
	c.cancel()
}

// explain says why a read or a write failed: the context, or else the link.
// The result is never io.EOF, which a reader would take for a complete stream.
func explain(ctx context.Context, err error) error {
	if cause := context.Cause(ctx); errors.Is(cause, ErrLink) {
		return cause
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = say.Errorf("adb: the connection closed early")
	}
	return marked{err, ErrLink}
}

// request asks for a service, and returns once the server has accepted.
func (c *conn) request(service string) error {
	if err := checkLength(service); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(c.socket, "%04x%s", len(service), service); err != nil {
		return explain(c.ctx, err)
	}
	status, err := c.read(4)
	if err != nil || status == "OKAY" {
		return err
	}
	if status != "FAIL" {
		return c.notADB(status)
	}
	return c.refusal()
}

// refusal reads the reason that follows FAIL.
func (c *conn) refusal() error {
	text, err := c.message()
	if err != nil {
		return err
	}
	return refusal(strings.Join(strings.Fields(text), " "))
}

func checkLength(service string) error {
	if len(service) >= maxRequest || strings.Contains(service, "\x00") {
		return say.Errorf("adb: a request must be under %d bytes, with no NUL", maxRequest)
	}
	return nil
}

// message reads a text that follows its length.
func (c *conn) message() (string, error) {
	prefix, err := c.read(4)
	if err != nil {
		return "", err
	}
	n, err := strconv.ParseUint(prefix, 16, 16)
	if err != nil {
		return "", c.notADB(prefix)
	}
	return c.read(int(n))
}

func (c *conn) read(n int) (string, error) {
	buf := make([]byte, n)
	if _, err := io.ReadFull(c.r, buf); err != nil {
		return "", explain(c.ctx, err)
	}
	return string(buf), nil
}

func (c *conn) notADB(got string) error {
	return say.Errorf("the program at %s is not an adb server: it answered %q", c.socket.RemoteAddr(), got)
}

// query asks the server itself one question.
func (c *Client) query(ctx context.Context, service string) (string, error) {
	conn, err := c.open(ctx, queryTimeout)
	if err != nil {
		return "", err
	}
	defer conn.close()
	if err := conn.request(service); err != nil {
		return "", err
	}
	// A service that fails after it was accepted, as pairing does, says FAIL after OKAY.
	if status, _ := conn.r.Peek(4); string(status) == "FAIL" {
		_, _ = conn.r.Discard(4) // They are in the buffer.
		return "", conn.refusal()
	}
	return conn.message()
}

// service starts a service on a phone. Once its name has been written, even a
// refusal may come from a link that broke after the phone had begun.
func (c *Client) service(ctx context.Context, serial, service string, timeout time.Duration) (*conn, error) {
	if err := checkLength(service); err != nil {
		return nil, marked{err, ErrNotStarted}
	}
	conn, err := c.open(ctx, timeout)
	if err != nil {
		return nil, marked{err, ErrNotStarted}
	}
	err = cmp.Or(conn.request("host:transport:"+serial), ctx.Err())
	if err != nil {
		err = marked{err, ErrNotStarted}
	} else {
		err = conn.request(service)
	}
	if err == nil {
		return conn, nil
	}
	conn.close()
	if errors.As(err, new(refusal)) {
		err = marked{err, ErrLink}
	}
	return nil, err
}
