package terminal

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// maxLine is more than any task or answer may hold, so that one too long is
// refused for its length and not cut short.
const maxLine = 1 << 16

// editor is a line that is being typed, with the usual keys of a shell.
type editor struct {
	text   []rune
	cursor int
}

func (e *editor) String() string  { return string(e.text) }
func (e *editor) empty() bool     { return len(e.text) == 0 }
func (e *editor) clear()          { *e = editor{} }
func (e *editor) set(text string) { *e = editor{[]rune(text), utf8.RuneCountInString(text)} }

// press applies one key, as [cutKey] returns it.
func (e *editor) press(key string) {
	switch key {
	case "\x7f", "\b":
		e.remove(max(e.cursor-1, 0), e.cursor)
	case "\x1b[3~", ctrlD:
		e.remove(e.cursor, min(e.cursor+1, len(e.text)))
	case "\x15": // Ctrl-U
		e.remove(0, e.cursor)
	case "\x0b": // Ctrl-K
		e.remove(e.cursor, len(e.text))
	case "\x17": // Ctrl-W
		head := strings.TrimRight(string(e.text[:e.cursor]), " ")
		e.remove(utf8.RuneCountInString(head[:strings.LastIndex(head, " ")+1]), e.cursor)
	case "\x1b[D", "\x02":
		e.cursor = max(e.cursor-1, 0)
	case "\x1b[C", "\x06":
		e.cursor = min(e.cursor+1, len(e.text))
	case "\x1b[H", "\x1b[1~", "\x01":
		e.cursor = 0
	case "\x1b[F", "\x1b[4~", "\x05":
		e.cursor = len(e.text)
	default:
		if r, _ := utf8.DecodeRuneInString(key); !unicode.IsControl(r) && len(e.text) < maxLine {
			e.text = slices.Insert(e.text, e.cursor, r)
			e.cursor++
		}
	}
}

func (e *editor) remove(from, to int) {
	e.text, e.cursor = slices.Delete(e.text, from, to), from
}

// view returns as much on each side of the cursor as fits in width columns.
func (e *editor) view(width int) (before, after string) {
	fits := func(r rune) bool {
		width -= uniseg.StringWidth(string(r))
		return width >= 0
	}
	from, to := e.cursor, e.cursor
	for from > 0 && fits(e.text[from-1]) {
		from--
	}
	for to < len(e.text) && fits(e.text[to]) {
		to++
	}
	return string(e.text[from:e.cursor]), string(e.text[e.cursor:to])
}

const (
	ctrlD   = "\x04"
	keyUp   = "\x1b[A"
	keyDown = "\x1b[B"
)

var escapeKey = regexp.MustCompile(`^\x1b(?:\[[0-?]*[ -/]*|O)[@-~]`)

// cutKey takes one key off input: a character or an escape sequence. The key is
// empty if the rest of a character has yet to arrive.
func cutKey(input string) (key, rest string) {
	if key := escapeKey.FindString(input); key != "" {
		return strings.Replace(key, "\x1bO", "\x1b[", 1), input[len(key):]
	}
	if !utf8.FullRuneInString(input) {
		return "", input
	}
	_, size := utf8.DecodeRuneInString(input)
	return input[:size], input[size:]
}
