package page

import (
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// maxAnswer is the most characters in a line that may be another button.
const maxAnswer = 16

// FromLines returns the page that was read from a screen's pixels, and what a
// touch works there. Pixels do not say what is a button, so the line under the
// finger is taken for one, and so are the short lines around it.
func FromLines(screen uitree.Screen, lines []uitree.Line, at image.Point) Target {
	p := &Page{Screen: screen, Drawn: true}
	t := Target{Page: p}
	if screen.Field != nil {
		t.Field = &Field{Focused: true}
		t.Field.readKeyboard(screen)
		p.Fields = []*Field{t.Field}
	}
	touched, found := lineAt(lines, at, screen.Size)
	digits := map[string]bool{}
	for _, line := range lines[:min(len(lines), maxItems)] {
		text := Text{Text: strings.TrimSpace(line.Text), Bounds: line.Bounds}
		if IsDigit(text.Text) {
			digits[text.Text] = true
		}
		c := &Control{Labels: []string{WithoutSpecks(text.Text)}, Bounds: line.Bounds}
		switch {
		case found && line == touched:
			t.Control, text.On = c, c
			p.Controls = append(p.Controls, c)
		case found && mayAnswerWith(line, touched):
			p.Controls = append(p.Controls, c)
		}
		p.Texts = append(p.Texts, text)
	}
	p.Keypad = len(digits) >= 8 // A key or two is often missed.
	slices.SortStableFunc(p.Texts, func(a, b Text) int { return a.Bounds.Min.Y - b.Bounds.Min.Y })
	return t
}

// IsDigit reports whether a label is one digit, as that of a key is.
func IsDigit(label string) bool { return len(label) == 1 && label[0] >= '0' && label[0] <= '9' }

// WithoutSpecks drops the stray letter that OCR makes of an icon before a label.
func WithoutSpecks(line string) string {
	line = strings.TrimSpace(line)
	speck, rest, found := strings.Cut(line, " ")
	if found && len(speck) == 1 && unicode.IsLetter(rune(speck[0])) {
		return rest
	}
	return line
}

// lineAt returns the line that a touch is on or nearest to. A control is larger than
// its text: it may fill the row, or be an icon with the text below it.
func lineAt(lines []uitree.Line, at, screen image.Point) (nearest uitree.Line, found bool) {
	best := 0
	for _, line := range lines {
		b := line.Bounds
		dx := max(b.Min.X-at.X, at.X-b.Max.X, 0)
		dy := max(b.Min.Y-at.Y, at.Y-b.Max.Y, 0)
		inRow := dy <= b.Dy() && (dx <= screen.X/12 || (dx <= screen.X/3 && mayFillRow(b, screen)))
		caption := dx == 0 && at.Y < b.Min.Y && dy <= 2*b.Dy()
		if distance := dx + 4*dy; (inRow || caption) && (!found || distance < best) {
			nearest, best, found = line, distance, true
		}
	}
	return nearest, found
}

// mayFillRow reports whether a text is where that of a wide control is: at the left, or in the middle.
func mayFillRow(text image.Rectangle, screen image.Point) bool {
	return text.Min.X < screen.X/5 || abs(Center(text).X-screen.X/2) < screen.X/20
}

// mayAnswerWith reports whether a line stands where another button of the same dialog would.
func mayAnswerWith(line, touched uitree.Line) bool {
	a, b := line.Bounds, touched.Bounds
	stacked := abs(Center(a).X-Center(b).X) < b.Dy() && abs(a.Min.Y-b.Min.Y) < 7*b.Dy()
	return utf8.RuneCountInString(line.Text) <= maxAnswer && (SameRow(a, b) || stacked)
}
