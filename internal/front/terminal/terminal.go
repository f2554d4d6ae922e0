// Package terminal shows a run to a person, takes what they type during it,
// and asks them its questions. Start with [Open].
//
// Output scrolls like any other program's. Only the bottom line, which holds
// the spinner or what is being typed, is ever drawn again.
package terminal

import (
	"context"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/prompts"
)

// Options sets up a [Terminal].
type Options struct {
	Stdin          io.Reader // Unless it is a terminal, nobody is there to ask.
	Stdout, Stderr io.Writer // The result goes to Stdout, and all else to Stderr.
	Getenv         func(string) string
	Lang           prompts.Lang
	Quiet          bool // Show only questions, warnings and the result.
	Timings        bool // Show where each step's time went.

	// ConfirmCommand and TakeOverCommand say that a command gets those questions too.
	ConfirmCommand, TakeOverCommand bool
}

// Terminal is a display of events and a [phone.Human]. Its methods may be
// called from any goroutine.
type Terminal struct {
	opts    Options
	say     phrases
	log     page // Stderr.
	screen  page // Where the bottom line is; its file is nil if there is no such place.
	animate bool
	release func() bool

	mu     sync.Mutex
	closed bool
	keys   *keyboard // Nil if nobody is there.
	bottom bottomLine
	held   strings.Builder // Output that waits for the open prompt to close.
	input
	progress
}

// tick is how often the spinner turns, and how long a read of the keyboard waits.
const tick = 100 * time.Millisecond

// Open takes over the keyboard, if there is one, until [Terminal.Close] or
// until ctx ends.
func Open(ctx context.Context, opts Options) *Terminal {
	t := &Terminal{opts: opts, say: phrases{opts.Lang}, log: newPage(opts.Stderr, opts.Getenv)}
	t.screen = t.log
	t.animate = t.log.file != nil && !opts.Quiet && opts.Getenv("TERM") != "dumb"
	if in := terminalFile(opts.Stdin); in != nil {
		t.keys = openKeyboard(in)
		if t.keys != nil && t.log.file == nil {
			t.screen = page{Writer: in, file: in}
		}
	}
	if t.keys != nil || t.animate {
		go t.loop(t.keys)
	}
	t.release = context.AfterFunc(ctx, func() { t.locked(t.hangUp) })
	return t
}

// Close gives the terminal back as it was found.
func (t *Terminal) Close() {
	t.release()
	t.locked(func() {
		t.hangUp()
		t.abandon()
		t.closed, t.activity = true, ""
	})
}

// Attended reports whether a person can answer here.
func (t *Terminal) Attended() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.keys != nil
}

// Write prints whole lines as they are, without disturbing the bottom line.
func (t *Terminal) Write(lines []byte) (int, error) {
	t.locked(func() { t.print(string(lines)) })
	return len(lines), nil
}

// Note prints a remark, unless the terminal is quiet.
func (t *Terminal) Note(text string) {
	t.locked(func() { t.show(t.log.hang("", "", faint, text)) })
}

// Aside prints a line among those of the present step.
func (t *Terminal) Aside(text string) {
	t.locked(func() { t.print(t.log.hang(indent, indent, cyan, text)) })
}

// Warn prints a warning.
func (t *Terminal) Warn(text string) {
	t.locked(func() { t.warn(text) })
}

func (t *Terminal) warn(text string) {
	t.print(t.log.hang(t.log.paint(yellow.bold(), "! "), "  ", yellow, text))
}

// locked runs f, and brings the bottom line up to date with what it did.
func (t *Terminal) locked(f func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	open := !t.closed
	f()
	if open {
		t.refresh()
	}
}

// loop reads the keyboard and turns the spinner.
func (t *Terminal) loop(keys *keyboard) {
	for open := true; open; {
		if keys != nil {
			keys.wait(tick)
		} else {
			time.Sleep(tick)
		}
		t.locked(func() {
			t.readKeys()
			keys, open = t.keys, !t.closed
		})
		t.deliver()
	}
}

// hangUp lets go of the keyboard for good.
func (t *Terminal) hangUp() {
	if t.keys != nil {
		t.keys.restore()
	}
	t.keys = nil
	t.draft.clear()
}

// print adds lines to the log, or keeps them until the open prompt closes.
func (t *Terminal) print(lines string) {
	switch {
	case lines == "":
	case t.prompt != nil:
		t.held.WriteString(lines)
	default:
		t.printNow(lines)
	}
}

// show is print for what a quiet terminal leaves out.
func (t *Terminal) show(lines string) {
	if !t.opts.Quiet {
		t.print(lines)
	}
}

func (t *Terminal) printNow(lines string) {
	t.draw(bottomLine{})
	write(t.log, lines)
}

// printToPerson is printNow for what must be seen even if Stderr goes to a file.
// A pipe is taken to end on the screen, as with tee.
func (t *Terminal) printToPerson(lines string) {
	t.printNow(lines)
	if f, ok := t.log.Writer.(*os.File); ok && t.log.file == nil && t.screen.file != nil {
		if info, err := f.Stat(); err == nil && info.Mode()&os.ModeNamedPipe == 0 {
			write(t.screen, lines)
		}
	}
}

// write ignores errors: a display that has gone away must not end a run.
func write(w io.Writer, text string) {
	if text != "" {
		_, _ = io.WriteString(w, text)
	}
}
