package terminal

import (
	"context"
	"io"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/text"
)

// input is the state of the keyboard.
type input struct {
	unread  string // Keys that nothing was listening for yet.
	draft   editor
	lastKey time.Time
	// spill is set when a question closes under a person's fingers. The rest of
	// that answer, which may be a password, is dropped.
	spill bool

	prompt *prompt
	tasks  []string // Typed at earlier prompts, for the arrow keys.

	controls *Controls
	orders   []func() // Calls of the controls, to be made outside the lock.
}

// prompt is an open request for one line.
type prompt struct {
	lead     func(now time.Time) string
	secret   bool
	private  bool // The line is seen while it is typed, and is not left on the screen.
	question bool // Keys typed before it do not count.
	recall   int  // How far back in the tasks the arrow keys have gone.
	line     chan string
}

// typingPause is how long the keyboard is still before a person has stopped typing.
const typingPause = time.Second

func (t *Terminal) readKeys() {
	if t.keys == nil {
		return
	}
	if t.keys.regained() {
		t.bottom = bottomLine{} // It has scrolled away.
	}
	keys, err := t.keys.read()
	if err != nil {
		t.hangUp()
		t.abandon()
		return
	}
	if keys != "" {
		t.spill = t.spill && time.Since(t.lastKey) < 5*typingPause
		t.unread, t.lastKey = t.unread+keys, time.Now()
	}
	t.consume()
}

// consume hands the unread keys to the open prompt, or else to the run.
func (t *Terminal) consume() {
	for t.prompt != nil || t.controls != nil {
		var key string
		key, t.unread = cutKey(t.unread)
		switch {
		case key == "":
			return
		case key == "\n", key == "\r":
			t.enter()
		case t.spill:
		case key == ctrlD && t.draft.empty():
			t.abandon()
		case key == keyUp:
			t.recall(+1)
		case key == keyDown:
			t.recall(-1)
		default:
			t.draft.press(key)
		}
	}
}

func (t *Terminal) enter() {
	t.unread = strings.TrimLeft(t.unread, "\r\n")
	line := t.draft.String()
	switch {
	case t.spill:
		t.spill = false
	case t.prompt == nil:
		t.draft.clear()
		t.steer(strings.TrimSpace(line))
	case t.unread != "": // A line break inside pasted text.
		t.draft.press(" ")
	default:
		t.prompt.line <- line
		t.closePrompt()
	}
}

func (t *Terminal) recall(by int) {
	p := t.prompt
	if p == nil || p.question || p.secret {
		return
	}
	t.draft.clear()
	p.recall = min(max(p.recall+by, 0), len(t.tasks))
	if p.recall > 0 {
		t.draft.set(t.tasks[len(t.tasks)-p.recall])
	}
}

// abandon closes the open prompt, if there is one, without an answer.
func (t *Terminal) abandon() {
	if t.prompt != nil {
		t.spill = !t.draft.empty()
		t.draft.clear()
		t.closePrompt()
	}
}

func (t *Terminal) closePrompt() {
	if t.prompt.secret || t.prompt.private {
		t.draft.clear()
	}
	t.keep(t.draft.String())
	t.draft.clear()
	close(t.prompt.line)
	t.prompt = nil
	t.print(t.held.String())
	t.held.Reset()
}

// readLine prints intro, opens p and waits for its line. The error is io.EOF if
// the person has left, or ctx's.
func (t *Terminal) readLine(ctx context.Context, intro string, p *prompt) (string, error) {
	p.line = make(chan string, 1)
	t.locked(func() {
		if t.keys == nil || t.prompt != nil {
			close(p.line)
			return
		}
		if p.question {
			t.keys.flush()
			t.unread = ""
			t.draft.clear()
		}
		if t.log.file == nil {
			// The bottom line is on another stream, so the log needs its own copy.
			intro += p.lead(time.Now()) + "\n"
			p.lead = fixed(t.caret())
		}
		t.printToPerson(intro)
		t.prompt, t.spill = p, false
		t.refresh()
		t.consume()
	})
	select {
	case line, ok := <-p.line:
		if ok {
			return line, nil
		}
	case <-ctx.Done():
		t.locked(func() {
			if t.prompt == p {
				t.abandon()
			}
		})
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	return "", io.EOF
}

func fixed(lead string) func(time.Time) string { return func(time.Time) string { return lead } }

// ReadTask asks what to do next. The error is io.EOF if the person has left.
func (t *Terminal) ReadTask(ctx context.Context) (string, error) {
	lead := t.log.paint(bold, t.say.f("Task ")) + t.caret()
	line, err := t.readLine(ctx, "\n", &prompt{lead: fixed(lead)})
	line = strings.TrimSpace(line)
	if line != "" {
		t.locked(func() { t.tasks = append(t.tasks, line) })
	}
	return line, err
}

// ReadSecret asks for the value of a secret, without echo.
func (t *Terminal) ReadSecret(ctx context.Context, name string) (string, error) {
	return t.ReadLine(ctx, t.say.f("Secret %s (it is not shown):", name), true)
}

// ReadLine asks a question of the program's own. The error is io.EOF if the person has left.
func (t *Terminal) ReadLine(ctx context.Context, question string, secret bool) (string, error) {
	intro := t.log.layOut("", "", bold, text.Line(question))
	return t.readLine(ctx, intro, &prompt{lead: fixed(t.caret()), secret: secret})
}
