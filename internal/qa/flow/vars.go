package flow

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/internal/text"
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
func (v Vars) abstract(s string) string {
	byLength := slices.SortedFunc(maps.Keys(v), func(a, b string) int {
		return cmp.Or(len(v[b])-len(v[a]), cmp.Compare(a, b))
	})
	var out strings.Builder
	for i := 0; i < len(s); {
		_, n := utf8.DecodeRuneInString(s[i:])
		if strings.HasPrefix(s[i:], "{{secret:") {
			n = max(n, strings.Index(s[i:], "}}")+len("}}"))
		}
		piece := s[i : i+n]
		standsHere := func(name string) bool { return text.StandsAt(s, v[name], i) }
		if k := slices.IndexFunc(byLength, standsHere); k >= 0 {
			piece, n = "{{"+byLength[k]+"}}", len(v[byLength[k]])
		}
		out.WriteString(piece)
		i += n
	}
	return out.String()
}

// Mentions reports whether phrase stands in s as whole words: see [text.Mentions].
func Mentions(s, phrase string) bool { return text.Mentions(s, phrase) }

func fold(s string) string { return strings.ToLower(oneLine(s)) }

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }
