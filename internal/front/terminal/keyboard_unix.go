//go:build unix

package terminal

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

// keyboard is a terminal that hands over each key at once and echoes none.
// Unlike raw mode, it leaves Ctrl-C, Ctrl-Z and output as they were.
type keyboard struct {
	fd        int
	saved     unix.Termios
	continued chan os.Signal
}

// openKeyboard returns nil if the terminal cannot be read.
func openKeyboard(f *os.File) *keyboard {
	k := &keyboard{fd: int(f.Fd()), continued: make(chan os.Signal, 1)}
	saved, err := unix.IoctlGetTermios(k.fd, getTermios)
	if err != nil || k.background() {
		return nil
	}
	k.saved = *saved
	if k.take(setTermios) != nil {
		return nil
	}
	signal.Notify(k.continued, unix.SIGCONT)
	return k
}

// background reports whether touching the terminal would suspend the process.
func (k *keyboard) background() bool {
	owner, err := unix.IoctlGetInt(k.fd, unix.TIOCGPGRP)
	own, _ := unix.Getpgid(0)
	return err == nil && owner != own
}

func (k *keyboard) take(request uint) error {
	mode := k.saved
	mode.Lflag &^= unix.ICANON | unix.ECHO
	mode.Cc[unix.VMIN], mode.Cc[unix.VTIME] = 1, 0
	return unix.IoctlSetTermios(k.fd, request, &mode)
}

// wait reports whether a key came within d.
func (k *keyboard) wait(d time.Duration) bool {
	if k.background() {
		time.Sleep(d)
		return false
	}
	var set unix.FdSet
	set.Set(k.fd)
	timeout := unix.NsecToTimeval(d.Nanoseconds())
	n, err := unix.Select(k.fd+1, &set, nil, nil, &timeout) // macOS cannot poll a terminal.
	return err == nil && n > 0
}

// regained reports, once, that the process is back after Ctrl-Z.
func (k *keyboard) regained() bool {
	if len(k.continued) == 0 || k.background() {
		return false
	}
	<-k.continued
	k.flush() // The shell has put its own mode back.
	return true
}

// read returns the keys that have come, and never waits.
func (k *keyboard) read() (string, error) {
	var keys []byte
	for len(keys) < maxLine && k.wait(0) {
		var buf [4096]byte
		switch n, err := unix.Read(k.fd, buf[:]); {
		case errors.Is(err, unix.EINTR), errors.Is(err, unix.EAGAIN):
		case n <= 0:
			return "", io.EOF
		default:
			keys = append(keys, buf[:n]...)
		}
	}
	return string(keys), nil
}

// flush drops the keys that have not been read.
func (k *keyboard) flush() {
	if !k.background() {
		_ = k.take(flushTermios) // If the terminal is gone, the next read says so.
	}
}

func (k *keyboard) restore() {
	signal.Stop(k.continued)
	if !k.background() {
		_ = unix.IoctlSetTermios(k.fd, setTermios, &k.saved) // It fails only if the terminal is gone.
	}
}

func enableColour(*os.File) bool { return true }
