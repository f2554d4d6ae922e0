package adbd

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
)

// The kinds of frame in version 2 of the shell protocol.
const (
	frameStdin byte = iota
	frameStdout
	frameStderr
	frameExit
	frameCloseStdin
)

const maxFrame = 64 << 10

// service serves one stream. The caller then closes it.
type service func(ctx context.Context, stream io.ReadWriter)

// service returns the named service, or nil if the phone has none such.
func (d *Device) service(name string) service {
	head, line, _ := strings.Cut(name, ":")
	options := strings.Split(head, ",")
	switch {
	case options[0] == "tcpip":
		return func(_ context.Context, stream io.ReadWriter) {
			_, _ = fmt.Fprintf(stream, "restarting in TCP mode port: %s\n", line)
		}
	case options[0] != "shell" && options[0] != "exec", line == "":
		return nil
	}
	return func(ctx context.Context, stream io.ReadWriter) {
		d.run(ctx, line, slices.Contains(options, "v2"), stream)
	}
}

func (d *Device) run(ctx context.Context, line string, framed bool, stream io.ReadWriter) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	stdin, feed := io.Pipe()
	defer func() { _ = stdin.Close() }()
	go func() {
		defer hangUp()
		if framed {
			unframe(stream, feed)
		} else {
			_, _ = io.Copy(feed, stream)
		}
		_ = feed.Close()
	}()
	out := &output{ctx: ctx, device: d, stream: stream, framed: framed}
	code := d.Shell(ctx, line,
		shell.Call{Stdin: stdin, Stdout: channel{out, frameStdout}, Stderr: channel{out, frameStderr}})
	if framed {
		_, _ = channel{out, frameExit}.Write([]byte{byte(code)})
	}
}

// unframe passes on what is meant for standard input, until the stream ends.
func unframe(stream io.Reader, stdin io.WriteCloser) {
	var header [5]byte
	for {
		if _, err := io.ReadFull(stream, header[:]); err != nil {
			return
		}
		var data bytes.Buffer
		if _, err := io.CopyN(&data, stream, int64(binary.LittleEndian.Uint32(header[1:]))); err != nil {
			return
		}
		switch header[0] {
		case frameStdin:
			_, _ = data.WriteTo(stdin) // The command need not read it all.
		case frameCloseStdin:
			_ = stdin.Close()
		}
	}
}

// output is the stream that a command's channels share.
type output struct {
	ctx    context.Context
	device *Device
	framed bool

	mu     sync.Mutex
	stream io.Writer
}

type channel struct {
	*output
	kind byte
}

func (c channel) Write(p []byte) (n int, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for data := range slices.Chunk(p, maxFrame) {
		if !c.device.carry(c.ctx, len(data)) {
			return n, c.ctx.Err()
		}
		if c.framed {
			header := binary.LittleEndian.AppendUint32([]byte{c.kind}, uint32(len(data)))
			if _, err := c.stream.Write(header); err != nil {
				return n, err
			}
		}
		if _, err := c.stream.Write(data); err != nil {
			return n, err
		}
		n += len(data)
	}
	return n, nil
}
