package adb

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
)

// The kinds of frame in the shell protocol, version 2.
const (
	frameStdin byte = iota
	frameStdout
	frameStderr
	frameExit
	frameCloseStdin
)

const (
	frameHeader    = 5
	maxStdinFrame  = 4096 - frameHeader // Android 7's buffer.
	maxStderr      = 64 << 10
	maxOutput      = 32 << 20
	commandTimeout = 20 * time.Second
	installTimeout = 5 * time.Minute
)

// Command is a line for the phone's shell. The phone may log the line, so
// anything private belongs in Stdin.
type Command struct {
	Line    string
	Stdin   io.Reader     // If nil, the command's input is left open and empty.
	Timeout time.Duration // Zero means 20 s.
}

// Quote makes s one word that the shell takes literally.
func Quote(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }

// Process is a running command. Reading it gives its standard output, and then
// io.EOF only if the command really ended.
type Process struct {
	conn   *conn
	left   int // Bytes of the current stdout frame.
	stderr strings.Builder
	exit   int
	err    error
	fed    chan struct{}
}

// Start runs cmd on a phone. The caller must close the Process.
func (c *Client) Start(ctx context.Context, serial string, cmd Command) (*Process, error) {
	conn, err := c.service(ctx, serial, "shell,v2,raw:"+cmd.Line, cmp.Or(cmd.Timeout, commandTimeout))
	if err != nil {
		return nil, err
	}
	p := &Process{conn: conn}
	if cmd.Stdin != nil {
		p.fed = make(chan struct{})
		go p.feed(cmd.Stdin)
	}
	return p, nil
}

// feed sends stdin. A failed write needs no report: the reader meets the cause.
func (p *Process) feed(stdin io.Reader) {
	defer close(p.fed)
	frame := make([]byte, frameHeader+maxStdinFrame)
	send := func(kind byte, n int) bool {
		frame[0] = kind
		binary.LittleEndian.PutUint32(frame[1:], uint32(n))
		_, err := p.conn.socket.Write(frame[:frameHeader+n])
		return err == nil
	}
	for {
		n, err := stdin.Read(frame[frameHeader:])
		if n > 0 && !send(frameStdin, n) {
			return
		}
		if err != nil {
			send(frameCloseStdin, 0)
			return
		}
	}
}

func (p *Process) Read(b []byte) (int, error) {
	for p.left == 0 && p.err == nil {
		p.err = p.nextFrame()
	}
	if p.err != nil {
		return 0, p.err
	}
	n, err := p.conn.r.Read(b[:min(len(b), p.left)])
	p.left -= n
	if err != nil {
		p.err = explain(p.conn.ctx, err)
	}
	return n, p.err
}

func (p *Process) nextFrame() error {
	var header [frameHeader]byte
	if _, err := io.ReadFull(p.conn.r, header[:]); err != nil {
		return explain(p.conn.ctx, err)
	}
	size := binary.LittleEndian.Uint32(header[1:])
	if size > maxOutput || (header[0] == frameExit && size != 1) {
		return marked{say.Errorf("adb: the phone sent a broken frame"), ErrLink}
	}
	if header[0] == frameStdout {
		p.left = int(size)
		return nil
	}
	data, err := p.conn.read(int(size))
	switch {
	case err != nil:
		return err
	case header[0] == frameExit:
		p.exit = int(data[0])
		return io.EOF
	case header[0] == frameStderr:
		p.stderr.WriteString(data[:min(len(data), maxStderr-p.stderr.Len())])
	}
	return nil
}

// Wait discards the rest of the output, and returns how the command ended.
func (p *Process) Wait() (Output, error) {
	_, err := io.Copy(io.Discard, p)
	return Output{Stderr: p.stderr.String(), Exit: p.exit}, err
}

// Close hangs up, which sends SIGHUP to a command that still runs.
func (p *Process) Close() {
	p.conn.close()
	if p.fed != nil {
		<-p.fed
	}
}

// Output is what a command left behind.
type Output struct {
	Stdout, Stderr string
	Exit           int
}

// Text returns both streams, since Android's tools complain on either.
func (o Output) Text() string { return strings.TrimSpace(o.Stdout + "\n" + o.Stderr) }

// Run runs cmd to its end. An exit status other than 0 is not an error.
func (c *Client) Run(ctx context.Context, serial string, cmd Command) (Output, error) {
	p, err := c.Start(ctx, serial, cmd)
	if err != nil {
		return Output{}, err
	}
	defer p.Close()
	var stdout strings.Builder
	if n, _ := io.Copy(&stdout, io.LimitReader(p, maxOutput+1)); n > maxOutput {
		return Output{}, say.Errorf("adb: a command wrote more than %d MiB", maxOutput>>20)
	}
	out, err := p.Wait() // A failed read fails again here.
	out.Stdout = stdout.String()
	return out, err
}

// Install installs an APK of size bytes, or updates the app that it holds.
func (c *Client) Install(ctx context.Context, serial string, apk io.Reader, size int64) error {
	line := fmt.Sprintf("cmd package install -r -S %d", size)
	out, err := c.Run(ctx, serial, Command{Line: line, Stdin: apk, Timeout: installTimeout})
	switch text := out.Text(); {
	case err != nil:
		return err
	case strings.Contains(text, "INSTALL_FAILED_USER_RESTRICTED"):
		return say.Errorf("the phone refused to install it: " +
			`turn on "Install via USB" (USB安装) in Developer options, and accept the prompt`)
	case !strings.Contains(out.Stdout, "Success"):
		return say.Errorf("the phone did not install it: %s", text)
	}
	return nil
}
