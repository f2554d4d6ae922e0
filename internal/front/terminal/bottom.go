package terminal

import (
	"strings"
	"time"
)

// bottomLine is the one line that changes. It is drawn with carriage returns,
// backspaces and spaces alone, which every terminal has.
type bottomLine struct {
	lead          string // A prompt or the spinner.
	before, after string // What is typed, on each side of the cursor.
}

func (l bottomLine) width() int { return widthOf(l.lead + l.before + l.after) }

// refresh draws what belongs on the bottom line now.
func (t *Terminal) refresh() {
	var next bottomLine
	switch {
	case t.prompt != nil:
		next.lead = t.prompt.lead(time.Now())
	case !t.draft.empty():
		next.lead = t.caret()
	case t.animate && t.activity != "":
		t.draw(bottomLine{lead: t.spinner(time.Now())})
		return
	}
	if t.prompt == nil || !t.prompt.secret {
		next.before, next.after = t.draft.view(t.screen.room(next.lead))
	}
	t.draw(next)
}

func (t *Terminal) caret() string { return t.screen.paint(cyan.bold(), "› ") }

// draw changes the bottom line to next. While the lead stays the same it is not
// written again, so a question appears exactly once however much is typed.
func (t *Terminal) draw(next bottomLine) {
	shown := t.bottom
	if next == shown || t.screen.file == nil {
		return
	}
	var b strings.Builder
	typed, grew := strings.CutPrefix(next.before, shown.before)
	switch {
	case shown == bottomLine{}:
		b.WriteString(next.lead + next.before)
	case next.lead != shown.lead:
		b.WriteString("\r" + next.lead + next.before)
	case grew:
		b.WriteString(typed)
	default:
		b.WriteString(backspaces(widthOf(shown.before)) + next.before)
	}
	tail := next.after + spaces(min(shown.width(), t.screen.width())-next.width())
	b.WriteString(tail)
	if next == (bottomLine{}) {
		b.WriteString("\r")
	} else {
		b.WriteString(backspaces(widthOf(tail)))
	}
	t.bottom = next
	write(t.screen, b.String())
}

// keep ends the bottom line with all of what was typed, and leaves it on the screen.
func (t *Terminal) keep(typed string) {
	if t.screen.file != nil {
		t.draw(bottomLine{lead: t.bottom.lead, before: typed})
		t.bottom = bottomLine{}
		write(t.screen, "\n")
	}
}

func backspaces(n int) string { return strings.Repeat("\b", n) }
