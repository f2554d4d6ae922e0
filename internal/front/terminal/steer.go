package terminal

import (
	"strings"

	"golang.org/x/text/width"
)

// Controls is what a person can do to a run by typing during it.
type Controls struct {
	Steer                           func(text string)
	Pause, Continue, TakeOver, Stop func()
}

// Control sends typed lines to c, until the run's result is shown.
func (t *Terminal) Control(c Controls) {
	t.locked(func() { t.controls = &c })
}

// steer acts on a line that was typed while no question was open.
func (t *Terminal) steer(line string) {
	c, w := t.controls, t.say
	var order func()
	var reply string
	switch word := fold(line); {
	case word == "":
		return
	case word == "/pause", word == "/暂停":
		order = c.Pause
	case word == "/continue", word == "/resume", word == "/继续":
		order = c.Continue
	case word == "/takeover", word == "/接管":
		order = c.TakeOver
	case word == "/stop", word == "/quit", word == "/停止":
		order = c.Stop
	case strings.HasPrefix(word, "/") && !strings.Contains(word, " "):
		reply = w.steeringHelp()
	case choiceOf(word) != "":
		// An answer that came early or twice is no instruction for the model.
		reply = w.f("No question is open. To end the run, type /stop.")
	default:
		// Only the run knows whether the line holds a code, so its step shows it.
		t.orders = append(t.orders, func() { c.Steer(line) })
		return
	}
	t.print(t.log.hang(" "+t.caret()+" ", indent, cyan, line))
	if order != nil {
		t.orders = append(t.orders, order)
	} else {
		t.print(t.log.hang(indent, indent, faint, reply))
	}
}

// deliver calls the controls. They may emit events, which take the lock.
func (t *Terminal) deliver() {
	t.mu.Lock()
	orders := t.orders
	t.orders = nil
	t.mu.Unlock()
	for _, order := range orders {
		order()
	}
}

// fold undoes case, and the full-width letters of a Chinese input method.
func fold(line string) string { return strings.ToLower(strings.TrimSpace(width.Fold.String(line))) }
