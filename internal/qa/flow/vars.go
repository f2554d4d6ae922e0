package flow

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Vars maps the names of variables to their values.
type Vars map[string]string

var placeholder = regexp.MustCompile(`\{\{\s*(secret:)?\s*([^{}]*?)\s*\}\}`)

// VarNames returns the NAME of each {{NAME}} in text.
func VarNames(text string) []string { return names(text, "") }

// SecretNames returns the NAME of each {{secret:NAME}} in text.
func SecretNames(text string) []string { return names(text, "secret:") }

func names(text, kind string) []string {
	var found []string
	for _, m := range placeholder.FindAllStringSubmatch(text, -1) {
		if m[1] == kind {
			found = append(found, m[2])
		}
	}
	return found
}

func secretPlaceholder(name string) string { return "{{secret:" + name + "}}" }

// Expand replaces each {{NAME}} in text with its value, which is not expanded
// in turn. Secrets and unknown names stay.
func (v Vars) Expand(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(written string) string {
		m := placeholder.FindStringSubmatch(written)
		if m[1] != "" {
			return secretPlaceholder(m[2])
		}
		if value, ok := v[m[2]]; ok {
			return value
		}
		return written
	})
}

// With returns a copy of v with the values of more on top.
func (v Vars) With(more Vars) Vars {
	merged := Vars{}
	maps.Copy(merged, v)
	maps.Copy(merged, more)
	return merged
}

// In returns the variables that text mentions.
func (v Vars) In(text string) Vars {
	kept := Vars{}
	for _, name := range VarNames(text) {
		if value, ok := v[name]; ok {
			kept[name] = value
		}
	}
	return kept
}

// telling returns the variables of task whose values can have no other source:
// not another variable, and not the task's own words.
func (v Vars) telling(task string) Vars {
	all, words := v.In(task), placeholder.ReplaceAllString(task, " ")
	kept := Vars{}
	uses := map[string]int{}
	for _, value := range all {
		uses[value]++
	}
	for name, value := range all {
		if strings.TrimSpace(value) != "" && uses[value] == 1 && !Mentions(words, value) {
			kept[name] = value
		}
	}
	return kept
}

// abstract is the reverse of Expand: it writes {{NAME}} wherever a value stands
// as whole words, the longest value first.
func (v Vars) abstract(text string) string {
	byLength := slices.SortedFunc(maps.Keys(v), func(a, b string) int {
		return cmp.Or(len(v[b])-len(v[a]), cmp.Compare(a, b))
	})
	var out strings.Builder
	for i := 0; i < len(text); {
		_, n := utf8.DecodeRuneInString(text[i:])
		if strings.HasPrefix(text[i:], "{{secret:") {
			n = max(n, strings.Index(text[i:], "}}")+len("}}"))
		}
		piece := text[i : i+n]
		if k := slices.IndexFunc(byLength, func(name string) bool { return standsAt(text, v[name], i) }); k >= 0 {
			piece, n = "{{"+byLength[k]+"}}", len(v[byLength[k]])
		}
		out.WriteString(piece)
		i += n
	}
	return out.String()
}

// Mentions reports whether phrase stands in text as whole words, whatever the
// case and spacing. So "12.50" is in "Sent ¥12.50." and not in "¥112.50", and
// "successful" is not in "Unsuccessful".
func Mentions(text, phrase string) bool {
	text, phrase = fold(text), fold(phrase)
	for i := range text {
		if standsAt(text, phrase, i) {
			return true
		}
	}
	return false
}

func fold(s string) string { return strings.ToLower(oneLine(s)) }

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

func standsAt(text, phrase string, i int) bool {
	return phrase != "" && strings.HasPrefix(text[i:], phrase) && breaksAt(text, i) && breaksAt(text, i+len(phrase))
}

var numberMark = regexp.MustCompile(`^\d[.,]\d`)

// breaksAt reports whether a word or a number may begin or end at byte i.
// Scripts that are written without spaces break anywhere.
func breaksAt(text string, i int) bool {
	for _, start := range []int{i - 1, i - 2} {
		if start >= 0 && numberMark.MatchString(text[start:]) {
			return false
		}
	}
	before, _ := utf8.DecodeLastRuneInString(text[:i])
	after, _ := utf8.DecodeRuneInString(text[i:])
	spaced := func(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek) }
	inWord, inNumber := spaced(before) && spaced(after), unicode.IsDigit(before) && unicode.IsDigit(after)
	return !inWord && !inNumber
}
