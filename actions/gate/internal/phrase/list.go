package phrase

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/internal/say"
)

// List is the phrases of a built-in rule, written with commas between them. A
// phrase matches whole words, or any run of a script that has no spaces.
//
//	(pay|buy) (it|) now   each choice in brackets; the last may be empty
//	zahl*  *zahlen        * is the rest of a word
//	add .. to group       .. is a few words, or none
//	^ok$                  ^ and $ tie a phrase to the start and the end
//
// Texts must have been through [Words]. The zero List matches nothing.
type List struct{ globs []glob }

type glob struct {
	pattern        string // It starts with a literal. A gap is written as one byte.
	lead           string // The literal that it starts with.
	letters        uint64 // The signature of its literals.
	infix          bool   // It may start inside a word.
	atStart, atEnd bool
}

const (
	gap    = "\x01"
	maxGap = 30 // In characters.
	// masked stands for words that must match nothing. A gap may span it.
	masked = " _ "
)

// UnmarshalText reads the phrases.
func (l *List) UnmarshalText(text []byte) error {
	for source := range strings.SplitSeq(string(text), ",") {
		source = strings.TrimSpace(source)
		if source == "" {
			continue
		}
		for _, choice := range expand(source) {
			g := compile(choice)
			if g.lead == "" || strings.ContainsAny(choice, "(|)") {
				return say.Errorf("the phrase %q must start with a word, and its brackets must pair up", source)
			}
			l.globs = append(l.globs, g)
		}
	}
	return nil
}

// expand returns each way to choose among the brackets of a phrase, which may nest.
func expand(source string) []string {
	end := strings.IndexByte(source, ')')
	start := strings.LastIndexByte(source[:max(end, 0)], '(')
	if start < 0 {
		return []string{source}
	}
	var all []string
	for choice := range strings.SplitSeq(source[start+1:end], "|") {
		all = append(all, expand(source[:start]+choice+source[end+1:])...)
	}
	return all
}

func compile(source string) glob {
	var g glob
	source, g.atStart = strings.CutPrefix(strings.TrimSpace(source), "^")
	source, g.atEnd = strings.CutSuffix(source, "$")
	source, g.infix = strings.CutPrefix(source, "*")
	parts := strings.Split(source, "..")
	for i, part := range parts {
		parts[i] = keepWords(Fold(part), '*')
	}
	g.pattern = strings.Join(parts, gap)
	g.lead, _, _ = strings.Cut(parts[0], "*")
	g.letters = signature(g.lead)
	return g
}

// signature has a bit for each pair of bytes in s. Most texts lack a bit that a phrase needs.
func signature(s string) (bits uint64) {
	for i := 1; i < len(s); i++ {
		bits |= 1 << ((uint(s[i-1])*7 + uint(s[i])) % 64)
	}
	return bits
}

// matches yields the start and end of each match in text.
func (l List) matches(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		letters := signature(text)
		for i := range l.globs {
			g := &l.globs[i]
			if g.letters&^letters != 0 {
				continue
			}
			for from := 0; ; {
				offset := strings.Index(text[from:], g.lead)
				if offset < 0 {
					break
				}
				start, end, ok := g.matchAt(text, from+offset)
				if ok && !yield(start, end) {
					return
				}
				from += offset + 1
			}
		}
	}
}

func (g *glob) matchAt(text string, at int) (start, end int, ok bool) {
	start = at
	if g.infix {
		start = len(strings.TrimRightFunc(text[:at], isSpaced))
	}
	if insideWord(text, start) || (g.atStart && start > 0) {
		return 0, 0, false
	}
	end, ok = g.matchRest(g.pattern, text, at)
	return start, end, ok
}

// matchRest matches what is left of the pattern from a place in text, and returns where it ends.
func (g *glob) matchRest(pattern, text string, at int) (end int, ok bool) {
	for ; pattern != ""; pattern = pattern[1:] {
		switch {
		case pattern[0] == '*':
			at = len(text) - len(strings.TrimLeftFunc(text[at:], isSpaced))
		case pattern == gap:
			return len(text), !insideWord(text, at)
		case pattern[0] == gap[0]:
			return g.matchAfterGap(pattern[1:], text, at)
		case at < len(text) && text[at] == pattern[0]:
			at++
		default:
			return 0, false
		}
	}
	return at, !insideWord(text, at) && (!g.atEnd || at == len(text))
}

func (g *glob) matchAfterGap(pattern, text string, at int) (end int, ok bool) {
	if insideWord(text, at) {
		return 0, false
	}
	pattern, infix := strings.CutPrefix(pattern, "*")
	for skipped := 0; skipped <= maxGap && at < len(text); skipped++ {
		if infix || !insideWord(text, at) {
			if end, ok := g.matchRest(pattern, text, at); ok {
				return end, true
			}
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
	}
	return 0, false
}

// In reports whether a phrase is anywhere in text.
func (l List) In(text string) bool {
	for range l.matches(text) {
		return true
	}
	return false
}

// Is reports whether a phrase is all of text.
func (l List) Is(text string) bool {
	rest, ok := l.CutStart(text)
	return ok && rest == ""
}

// CutStart returns text without the longest phrase that it starts with, and whether there is one.
func (l List) CutStart(text string) (rest string, ok bool) {
	longest := 0
	for start, end := range l.matches(text) {
		if start == 0 {
			longest = max(longest, end)
		}
	}
	return strings.TrimSpace(text[longest:]), longest > 0
}

// CutEnd returns text without the longest phrase that it ends with, and whether there is one.
func (l List) CutEnd(text string) (rest string, ok bool) {
	earliest := len(text)
	for start, end := range l.matches(text) {
		if end == len(text) {
			earliest = min(earliest, start)
		}
	}
	return strings.TrimSpace(text[:earliest]), earliest < len(text)
}

// Mask returns text with a mark in place of each phrase, so that nothing matches there.
func (l List) Mask(text string) string {
	return strings.TrimSpace(strings.Join(l.Split(text), masked))
}

// Split returns the parts of text between the phrases.
func (l List) Split(text string) []string {
	var covered []bool
	for start, end := range l.matches(text) {
		if covered == nil {
			covered = make([]bool, len(text))
		}
		for i := start; i < end; i++ {
			covered[i] = true
		}
	}
	var parts []string
	from := 0
	for i, inPhrase := range covered {
		if inPhrase && (i == 0 || !covered[i-1]) {
			parts = append(parts, strings.TrimSpace(text[from:i]))
		}
		if inPhrase {
			from = i + 1
		}
	}
	return append(parts, strings.TrimSpace(text[from:]))
}

// Tokens yields the tokens of every phrase.
func (l List) Tokens() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, g := range l.globs {
			for token := range Tokens(g.pattern) {
				if !yield(token) {
					return
				}
			}
		}
	}
}

// Tokens yields the words of text, and each pair of characters where its script has no spaces.
func Tokens(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isSpaced(r) }) {
			if !yield(word) {
				return
			}
		}
		previous := -1
		for i, r := range text {
			if !isUnspaced(r) {
				previous = -1
				continue
			}
			if previous >= 0 && !yield(text[previous:i+utf8.RuneLen(r)]) {
				return
			}
			previous = i
		}
	}
}

// Length returns about how many words text has. Two Chinese characters count as
// one, and so do six letters of another script that has no spaces.
func Length(text string) int {
	sixths, inWord := 0, false
	for _, r := range text {
		switch {
		case isHan(r):
			sixths += 3
		case isUnspaced(r):
			sixths++
		case isSpaced(r) && !inWord:
			sixths += 6
		}
		inWord = isSpaced(r) || r == '\''
	}
	return (sixths + 5) / 6
}

// insideWord reports whether there are letters of one word on both sides of a place in text.
func insideWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return isSpaced(before) && isSpaced(after)
}

// isSpaced reports whether r is a letter of a script that puts spaces between its words.
func isSpaced(r rune) bool {
	if r < utf8.RuneSelf {
		return r >= 'a' && r <= 'z'
	}
	return (unicode.IsLetter(r) || unicode.IsMark(r)) && !isUnspaced(r)
}

func isUnspaced(r rune) bool {
	const firstThai, longVowel = 0xe00, 'ー'
	if r < firstThai {
		return false
	}
	return r == longVowel || unicode.In(r,
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}
