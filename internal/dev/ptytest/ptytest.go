// Package ptytest plays the person at a real pseudo-terminal, for tests.
package ptytest

import (
	"os"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/creack/pty"
)

// patience is long, so that a loaded machine fails no test.
const patience = 2 * time.Minute

// Person sits at a terminal.
type Person struct {
	// TTY is the program's end.
	TTY *os.File

	t        testing.TB
	keyboard *os.File
	mu       sync.Mutex
	output   []byte
	seen     int // How much of the output Expect has gone past.
}

// New opens a terminal of the given width, or skips the test where there is none.
func New(t testing.TB, columns uint16) *Person {
	t.Helper()
	keyboard, tty, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	if err := pty.Setsize(tty, &pty.Winsize{Rows: 40, Cols: columns}); err != nil {
		t.Fatal(err)
	}
	p := &Person{TTY: tty, t: t, keyboard: keyboard}
	t.Cleanup(func() {
		_ = tty.Close()
		_ = keyboard.Close()
	})
	go p.watch()
	return p
}

func (p *Person) watch() {
	buf := make([]byte, 4096)
	for {
		n, err := p.keyboard.Read(buf)
		if err != nil {
			return
		}
		p.mu.Lock()
		p.output = append(p.output, buf[:n]...)
		p.mu.Unlock()
	}
}

// Type presses keys.
func (p *Person) Type(keys string) {
	p.t.Helper()
	if _, err := p.keyboard.WriteString(keys); err != nil {
		p.t.Fatal(err)
	}
}

// Expect waits for output that matches pattern, after whatever was expected last.
func (p *Person) Expect(pattern string) {
	p.t.Helper()
	re := regexp.MustCompile(pattern)
	for start := time.Now(); time.Since(start) < patience; time.Sleep(2 * time.Millisecond) {
		if at := re.FindStringIndex(p.Output()[p.seen:]); at != nil {
			p.seen += at[1]
			return
		}
	}
	p.t.Fatalf("never saw %q in:\n%s", pattern, p.Output()[p.seen:])
}

// Output returns all that has reached the screen so far.
func (p *Person) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return string(p.output)
}
