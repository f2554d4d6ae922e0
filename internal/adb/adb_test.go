package adb

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// serve acts out a server that gives one reply to each request on a connection,
// and then runs rest, if there is one, before it hangs up.
func serve(t *testing.T, rest func(*conn), replies ...string) *Client {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var wg sync.WaitGroup
	t.Cleanup(func() {
		_ = l.Close()
		wg.Wait()
	})
	wg.Go(func() {
		for {
			socket, err := l.Accept()
			if err != nil {
				return
			}
			c := &conn{socket: socket, r: bufio.NewReader(socket), ctx: context.Background()}
			for _, reply := range replies {
				_, _ = c.message()
				_, _ = io.WriteString(socket, reply)
			}
			if rest != nil {
				rest(c)
			}
			_ = socket.Close()
		}
	})
	client, err := New(l.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func hang(c *conn) { _, _ = io.Copy(io.Discard, c.r) }

func sized(text string) string { return fmt.Sprintf("%04x%s", len(text), text) }

func frame(kind byte, data string) string {
	return string(binary.LittleEndian.AppendUint32([]byte{kind}, uint32(len(data)))) + data
}

func TestAddress(t *testing.T) {
	for _, tt := range []struct {
		server, socket, host, port string
		want                       string // Empty for an error.
		mayStart                   bool
	}{
		{want: "127.0.0.1:5037", mayStart: true},
		{port: "6000", want: "127.0.0.1:6000", mayStart: true},
		{host: "lab.example", want: "lab.example:5037"},
		{host: "::1", want: "[::1]:5037", mayStart: true},
		{socket: "tcp:7000", port: "6000", want: "127.0.0.1:7000", mayStart: true},
		{socket: "tcp:192.0.2.1:7000", want: "192.0.2.1:7000"},
		{socket: "localfilesystem:/run/adb", want: "/run/adb", mayStart: true},
		{server: "localhost:8000", socket: "tcp:7000", want: "127.0.0.1:8000"},
		{server: "localhost"},
		{port: "70000"},
		{socket: "vsock:2"},
	} {
		t.Setenv("ADB_SERVER_SOCKET", tt.socket)
		t.Setenv("ANDROID_ADB_SERVER_ADDRESS", tt.host)
		t.Setenv("ANDROID_ADB_SERVER_PORT", tt.port)
		c, err := New(tt.server)
		wrongClient := err == nil && (c.Address() != tt.want || c.mayStart != tt.mayStart)
		if (err != nil) != (tt.want == "") || wrongClient {
			t.Errorf("%+v: got %+v, %v", tt, c, err)
		}
	}
}

func TestDevices(t *testing.T) {
	const mdns = "adb-0123-CDdefg (2)._adb-tls-connect._tcp"
	list := "R58M\tdevice\n" + mdns +
		"\toffline\n(no serial number)\tno permissions (missing udev rules?); see [http://example.com]\n"
	got, err := serve(t, nil, "OKAY"+sized(list)).Devices(t.Context())
	want := []Device{
		{Serial: "R58M", State: Ready}, {Serial: mdns, State: Offline},
		{Serial: "(no serial number)", State: NoPermissions},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	long := "R58M 2                 device model:Other\n" +
		"R58M                   device usb:1-4 product:a54x model:SM_A546B transport_id:1\n"
	if model := findModel(long, want[0]); model != "SM A546B" {
		t.Errorf("model %q", model)
	}
}

func TestAwait(t *testing.T) {
	client := serve(t, hang, "OKAY"+sized("")+sized("a\toffline\n")+sized("a\tdevice\nb\toffline\n"))
	if err := client.Await(t.Context(), "a", time.Minute); err != nil {
		t.Error(err)
	}
	if err := client.Await(t.Context(), "b", 20*time.Millisecond); !errors.Is(err, ErrLink) {
		t.Errorf("a phone that stays offline: %v", err)
	}
}

func TestRun(t *testing.T) {
	reply := "OKAY" + frame(frameStdout, "he") + frame(frameStderr, "oops") + frame(frameStdout, "") +
		frame(frameStdout, "llo") + frame(frameExit, "\x03")
	got, err := serve(t, nil, "OKAY", reply).Run(t.Context(), "a", Command{Line: "x"})
	if want := (Output{Stdout: "hello", Stderr: "oops", Exit: 3}); got != want || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOnlyWhatCannotHaveRunIsNotStarted(t *testing.T) {
	for _, tt := range []struct {
		name, line       string
		replies          []string
		rest             func(*conn)
		link, notStarted bool
	}{
		{
			name: "no such phone", replies: []string{"FAIL" + sized("device 'a' not found")}, link: true,
			notStarted: true,
		},
		{name: "the server hangs up", replies: []string{""}, link: true, notStarted: true},
		{name: "not adb", replies: []string{"HTTP/1.1 400"}, notStarted: true},
		{name: "too long", line: strings.Repeat("x", maxRequest), notStarted: true},
		{name: "a NUL", line: "a\x00b", notStarted: true},
		{name: "closed", replies: []string{"OKAY", "FAIL" + sized("closed")}, link: true},
		{name: "no exit status", replies: []string{"OKAY", "OKAY" + frame(frameStdout, "x")}, link: true},
		{name: "half a frame", replies: []string{"OKAY", "OKAY" + frame(frameStdout, "xyz")[:6]}, link: true},
		{name: "silence", replies: []string{"OKAY", "OKAY"}, rest: hang, link: true},
	} {
		_, err := serve(t, tt.rest, tt.replies...).Run(t.Context(), "a", Command{Line: tt.line, Timeout: time.Second})
		if err == nil || errors.Is(err, io.EOF) || errors.Is(err, ErrLink) != tt.link ||
			errors.Is(err, ErrNotStarted) != tt.notStarted {
			t.Errorf("%s: got %v (link %t, not started %t)",
				tt.name, err, errors.Is(err, ErrLink), errors.Is(err, ErrNotStarted))
		}
	}
}

func TestCancellingIsNotALostLink(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	client := serve(t, func(c *conn) {
		cancel()
		hang(c)
	}, "OKAY", "OKAY")
	_, err := client.Run(ctx, "a", Command{Line: "x"})
	if !errors.Is(err, context.Canceled) || errors.Is(err, ErrLink) {
		t.Errorf("got %v", err)
	}
}

func TestInstallSendsTheWholeFile(t *testing.T) {
	apk := bytes.Repeat([]byte("0123456789"), 2000)
	client := serve(t, func(c *conn) {
		var got string
		for {
			header, err := c.read(frameHeader)
			if err != nil || header[0] == frameCloseStdin {
				break
			}
			data, _ := c.read(int(binary.LittleEndian.Uint32([]byte(header[1:]))))
			got += data
		}
		answer := "Failure [INSTALL_PARSE_FAILED_NOT_APK]"
		if got == string(apk) {
			answer = "Success"
		}
		_, _ = io.WriteString(c.socket, frame(frameStdout, answer)+frame(frameExit, "\x00"))
	}, "OKAY", "OKAY")
	if err := client.Install(t.Context(), "a", bytes.NewReader(apk), int64(len(apk))); err != nil {
		t.Error(err)
	}
	err := client.Install(t.Context(), "a", strings.NewReader("junk"), 4)
	if !strings.Contains(fmt.Sprint(err), "NOT_APK") {
		t.Errorf("a broken file: %v", err)
	}
}

func TestWirelessAnswers(t *testing.T) {
	const address = "127.0.0.1:5555"
	connect := func(c *Client) error { return c.Connect(t.Context(), address) }
	pair := func(c *Client) error { return c.Pair(t.Context(), address, "123456") }
	tcpip := func(c *Client) error { return c.TCPIP(t.Context(), "a", 5555) }
	for _, tt := range []struct {
		call    func(*Client) error
		replies []string
		want    string
	}{
		{connect, []string{"OKAY" + sized("already connected to "+address)}, "<nil>"},
		{connect, []string{"OKAY" + sized("failed to connect to 'x': Connection refused")}, "same network"},
		{connect, []string{"OKAY" + sized("failed to authenticate to x")}, "accept the prompt"},
		{pair, []string{"OKAY" + sized("Successfully paired to x [guid=y]")}, "<nil>"},
		{pair, []string{"OKAY" + sized("Failed: Wrong password or connection was dropped.")}, "Wrong password"},
		{pair, []string{"OKAYFAIL" + sized("Failed: Unable to start pairing client.")}, "pairing client. (use the"},
		{pair, []string{"FAIL" + sized("unknown host service")}, "platform tools 30"},
		{tcpip, []string{"OKAY", "OKAYrestarting in TCP mode port: 5555\n"}, "<nil>"},
		{tcpip, []string{"OKAY", "OKAYinvalid port\n"}, "invalid port"},
	} {
		if err := tt.call(serve(t, nil, tt.replies...)); !strings.Contains(fmt.Sprint(err), tt.want) {
			t.Errorf("%q: got %v, want %s", tt.replies, err, tt.want)
		}
	}
	for address, want := range map[string]string{
		"10.0.0.2": "10.0.0.2:5555", "phone:7": "phone:7", "fe80::1": "[fe80::1]:5555", "[::1]:7": "[::1]:7",
	} {
		if got := WithPort(address); got != want {
			t.Errorf("WithPort(%q) = %q", address, got)
		}
	}
}

func FuzzProcess(f *testing.F) {
	f.Add(frame(frameStdout, "a") + frame(frameStderr, "b") + frame(frameExit, "\x00"))
	f.Fuzz(func(t *testing.T, stream string) {
		p := &Process{conn: &conn{r: bufio.NewReader(strings.NewReader(stream)), ctx: t.Context()}}
		stdout, err := io.ReadAll(p)
		if len(stdout) > len(stream) || (err != nil && !errors.Is(err, ErrLink)) {
			t.Errorf("got %q, %v", stdout, err)
		}
		for _, d := range parseDevices(stream) {
			findModel(stream, d)
		}
	})
}

func TestOnlyALocalServerFromTheEnvironmentIsStarted(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for adb is a shell script")
	}
	dir := t.TempDir()
	socket := "localfilesystem:" + filepath.Join(dir, "s")
	t.Setenv("PATH", dir)
	t.Setenv("ADB_SERVER_SOCKET", socket)
	client, err := New("")
	if err != nil {
		t.Fatal(err)
	}
	want := func(text string) {
		t.Helper()
		if _, err := client.Devices(t.Context()); !errors.Is(err, ErrLink) || !strings.Contains(err.Error(), text) {
			t.Errorf("got %v, want %q", err, text)
		}
	}
	want("install Android's platform tools")
	err = os.WriteFile(filepath.Join(dir, "adb"), []byte("#!/bin/sh\necho \"$@\" >&2; exit 1\n"), 0o700)
	if err != nil {
		t.Fatal(err)
	}
	want("-L " + socket + " start-server")
	client.mayStart = false
	want("no adb server answers")
}
