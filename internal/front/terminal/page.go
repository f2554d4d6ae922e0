package terminal

import (
	"io"
	"os"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/text"
)

// style is the parameters of an SGR sequence. Only the terminal's own palette
// is used, which suits light and dark themes without asking which one is on.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

func (s style) bold() style { return "1;" + s }

const (
	maxWidth = 100 // Longer lines are hard to read.
	minWidth = 20
	// margin keeps a line from wrapping where marks such as │ take two columns.
	margin = 2
)

// page is a stream that text is laid out for.
type page struct {
	io.Writer
	file   *os.File // Nil unless the stream is a terminal.
	colour bool
}

func newPage(w io.Writer, getenv func(string) string) page {
	p := page{Writer: w, file: terminalFile(w)}
	p.colour = p.file != nil && getenv("NO_COLOR") == "" && getenv("TERM") != "dumb" && enableColour(p.file)
	return p
}

// LayoutFor returns the layout of text that is to be written to w.
func LayoutFor(w io.Writer, getenv func(string) string) text.Layout { return newPage(w, getenv) }

// toneStyles has the style of each tone.
var toneStyles = map[text.Tone]style{text.Good: green, text.Warn: yellow, text.Bad: red, text.Faint: faint}

// Paint implements [text.Layout].
func (p page) Paint(tone text.Tone, content string) string { return p.paint(toneStyles[tone], content) }

// Hang implements [text.Layout].
func (p page) Hang(first, rest string, tone text.Tone, content string) string {
	return p.hang(first, rest, toneStyles[tone], content)
}

// terminalFile returns stream if it is a terminal, or else nil.
func terminalFile(stream any) *os.File {
	if f, ok := stream.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		return f
	}
	return nil
}

// width returns the columns that a line may fill now, or 0 if there is no limit.
func (p page) width() int {
	if p.file == nil {
		return 0
	}
	columns, _, err := term.GetSize(int(p.file.Fd()))
	if err != nil || columns == 0 {
		columns = 80
	}
	return min(max(columns, minWidth)-margin, maxWidth)
}

func (p page) paint(s style, text string) string {
	if !p.colour || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// hang lays out text that nobody vouches for, with first before its first line
// and rest before the others. So no text can start a line of its own.
func (p page) hang(first, rest string, s style, content string) string {
	return p.layOut(first, rest, s, Defuse(strings.TrimSpace(text.Clean(content))))
}

// layOut is [page.hang] for the terminal's own words.
func (p page) layOut(first, rest string, s style, text string) string {
	var b strings.Builder
	for _, line := range Wrap(text, p.room(rest)) {
		b.WriteString(strings.TrimRight(first+p.paint(s, line), " ") + "\n")
		first = rest
	}
	return b.String()
}

// room returns the columns that are left after indent, or 0 if there is no limit.
func (p page) room(indent string) int {
	if w := p.width(); w > 0 {
		return max(w-widthOf(indent), 2)
	}
	return 0
}

func widthOf(content string) int { return uniseg.StringWidth(text.StripColour(content)) }

func pad(text string, width int) string { return text + spaces(width-widthOf(text)) }

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// Wrap breaks text into lines of at most width columns.
func Wrap(text string, width int) (lines []string) {
	for more := true; more; {
		var line string
		line, text, more = cutLine(text, width)
		lines = append(lines, line)
	}
	return lines
}

// cutLine takes the first line off text. It breaks where Unicode allows, so
// between Chinese characters too, but keeps flags, paths and the items of a
// dotted list whole if it can.
// More is false if the line is all that there was, and so might yet grow.
func cutLine(text string, width int) (line, rest string, more bool) {
	used, at, lastBreak, state := 0, 0, 0, -1
	for tail := text; tail != ""; {
		var cluster string
		var boundaries int
		cluster, tail, boundaries, state = uniseg.StepString(tail, state)
		if cluster == "\n" {
			return text[:at], tail, true
		}
		used += boundaries >> uniseg.ShiftWidth
		if width > 0 && used > width && at > 0 {
			if lastBreak > 0 && cluster != " " {
				at = lastBreak
			}
			if item := strings.LastIndex(text[:at], words.Dot); item > 0 {
				at = item + len(words.Dot)
			}
			return strings.TrimRight(text[:at], " "), strings.TrimLeft(text[at:], " "), true
		}
		at += len(cluster)
		if boundaries&uniseg.MaskLine != uniseg.LineDontBreak && cluster != "-" && cluster != "/" {
			lastBreak = at
		}
	}
	return text, "", false
}
