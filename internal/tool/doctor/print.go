package doctor

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
)

// titleWidth is the columns that a check's title takes, with the gap after it.
const titleWidth = 10

// Page lays results out for the width and the colours of a stream.
type Page struct {
	text.Layout
	Lang prompts.Lang
}

// Report returns the needed checks, the optional ones, and a verdict.
func (p Page) Report(r Report) string {
	var needed, optional []Check
	for _, c := range r.Checks {
		if c.Needed {
			needed = append(needed, c)
		} else {
			optional = append(optional, c)
		}
	}
	return say.In(p.Lang, "Needed\n") + p.Checks(needed...) +
		say.In(p.Lang, "\nOptional\n") + p.Checks(optional...) + "\n" + p.verdict(r)
}

func (p Page) verdict(r Report) string {
	tone, verdict := text.Good, say.In(p.Lang, "Ready for a task.")
	switch n := count(r.Checks, Failed); {
	case n > 0:
		problems := say.Phrase("%d problems keep tasks from running.")
		if n == 1 {
			problems = "%d problem keeps tasks from running."
		}
		tone, verdict = text.Bad, say.In(p.Lang, problems, n)
	case count(r.Checks, Warned) > 0:
		verdict += say.In(p.Lang, " What is marked ! is worth a look.")
	}
	return p.Hang("", "", tone, verdict)
}

// Checks returns a line for each check, with its detail and cure beneath.
func (p Page) Checks(checks ...Check) string {
	indent := strings.Repeat(" ", len("  x ")+titleWidth)
	var b strings.Builder
	for _, c := range checks {
		mark, tone := c.Status.mark()
		title := c.ID.title(p.Lang)
		title += strings.Repeat(" ", titleWidth-uniseg.StringWidth(title))
		var textTone text.Tone
		if c.Status == Skipped {
			title, textTone = p.Paint(tone, title), tone
		}
		b.WriteString(p.Hang("  "+p.Paint(tone, mark)+" "+title, indent, textTone, text.Line(c.Summary)))
		if c.Detail != "" {
			b.WriteString(p.Hang(indent, indent, text.Faint, c.Detail))
		}
		for step := range strings.Lines(c.Cure) {
			b.WriteString(p.Hang(indent+p.Paint(tone, "→ "), indent+"  ", text.Plain, step))
		}
	}
	return b.String()
}

func (s Status) mark() (string, text.Tone) {
	switch s {
	case Passed:
		return "✓", text.Good
	case Warned:
		return "!", text.Warn
	case Failed:
		return "✗", text.Bad
	}
	return "-", text.Faint
}
