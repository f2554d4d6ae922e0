package doctor

import (
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
)

// titleWidth is the columns that a check's title takes, with the gap after it.
const titleWidth = 10

// Page lays results out for the width and the colours of a stream.
type Page struct {
	For    io.Writer
	Getenv func(string) string
	Lang   prompts.Lang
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
	return p.Lang.Pick("Needed\n", "必需\n") + p.Checks(needed...) +
		p.Lang.Pick("\nOptional\n", "\n可选\n") + p.Checks(optional...) + "\n" + p.verdict(r)
}

func (p Page) verdict(r Report) string {
	switch n := count(r.Checks, Failed); {
	case n == 1:
		return p.hang("", "", terminal.Bad, p.Lang.Pick("1 problem keeps tasks from running.", "有 1 个问题需要解决，之后才能执行任务。"))
	case n > 1:
		return p.hang(
			"",
			"",
			terminal.Bad,
			fmt.Sprintf(p.Lang.Pick("%d problems keep tasks from running.", "有 %d 个问题需要解决，之后才能执行任务。"), n),
		)
	case count(r.Checks, Warned) > 0:
		return p.hang(
			"",
			"",
			terminal.Good,
			p.Lang.Pick("Ready for a task. What is marked ! is worth a look.", "可以执行任务了。标有 ! 的项目建议看一下。"),
		)
	}
	return p.hang("", "", terminal.Good, p.Lang.Pick("Ready for a task.", "可以执行任务了。"))
}

// Checks returns a line for each check, with its detail and cure beneath.
func (p Page) Checks(checks ...Check) string {
	paint := terminal.Painter(p.For, p.Getenv)
	indent := strings.Repeat(" ", len("  x ")+titleWidth)
	var b strings.Builder
	for _, c := range checks {
		mark, tone := c.Status.mark()
		title := c.ID.title(p.Lang)
		title += strings.Repeat(" ", titleWidth-uniseg.StringWidth(title))
		var textTone terminal.Tone
		if c.Status == Skipped {
			title, textTone = paint(tone, title), tone
		}
		b.WriteString(p.hang("  "+paint(tone, mark)+" "+title, indent, textTone, text.Line(c.Summary)))
		if c.Detail != "" {
			b.WriteString(p.hang(indent, indent, terminal.Faint, c.Detail))
		}
		for step := range strings.Lines(c.Cure) {
			b.WriteString(p.hang(indent+paint(tone, "→ "), indent+"  ", "", step))
		}
	}
	return b.String()
}

func (p Page) hang(first, rest string, tone terminal.Tone, text string) string {
	return terminal.Hang(p.For, p.Getenv, first, rest, tone, text)
}

func (s Status) mark() (string, terminal.Tone) {
	switch s {
	case Passed:
		return "✓", terminal.Good
	case Warned:
		return "!", terminal.Warn
	case Failed:
		return "✗", terminal.Bad
	}
	return "-", terminal.Faint
}
