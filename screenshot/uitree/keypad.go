package uitree

import (
	"cmp"
	"image"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Keypad returns the pixels to tap, in order, to enter text on a pad that the
// app draws, shuffled or not. It reports false unless the tree has a pad with
// all ten digits, and a key on it for each character of text. An empty text
// only asks whether there is a pad.
func (t *Tree) Keypad(text string) ([]image.Point, bool) {
	keys := t.padKeys()
	if keys == nil {
		return nil, false
	}
	var points []image.Point
	for _, r := range text {
		key, ok := keys[r]
		if !ok {
			return nil, false
		}
		points = append(points, center(key.Bounds))
	}
	return points, true
}

// padKeys returns the keys in the last smallest subtree that has all ten
// digits, so that a badge or an amount elsewhere is never taken for a key.
func (t *Tree) padKeys() map[rune]*Node {
	const allDigits = 1<<10 - 1
	var pad []*Node
	var search func(nodes []*Node) (digits int, found bool)
	search = func(nodes []*Node) (digits int, found bool) {
		for _, n := range nodes {
			inside, below := search(n.Children)
			digits, found = digits|inside, found || below
			if r := n.key(); r >= '0' && r <= '9' {
				digits |= 1 << (r - '0')
			}
		}
		if digits == allDigits && !found {
			pad, found = nodes, true
		}
		return digits, found
	}
	if t == nil {
		return nil
	}
	if _, found := search(t.Roots); !found {
		return nil
	}
	keys := map[rune]*Node{}
	for n := range (&Tree{Roots: pad}).All() {
		if r := n.key(); r != 0 && (keys[r] == nil || n.Clickable || !keys[r].Clickable) {
			keys[r] = n
		}
	}
	return keys
}

// key returns the character that n would enter if it were a key, or 0.
func (n *Node) key() rune {
	label := strings.TrimSpace(cmp.Or(n.Text, n.Description))
	if n.Bounds.Empty() || label == "" || n.Editable() {
		return 0
	}
	// A key may be described by a word and its digit, in any language.
	rest := strings.TrimSpace(strings.TrimLeftFunc(label, unicode.IsLetter))
	if len(rest) == 1 && unicode.IsDigit(rune(rest[0])) {
		label = rest
	}
	r, size := utf8.DecodeRuneInString(label)
	letters := strings.TrimLeft(label[size:], " ,\n") // A telephone key reads "2 ABC".
	capitals := strings.TrimFunc(letters, unicode.IsUpper) == ""
	telephone := unicode.IsDigit(r) && (len(letters) == 3 || len(letters) == 4) && capitals
	if r >= utf8.RuneSelf || (letters != "" && !telephone) {
		return 0
	}
	return r
}
