package terminal

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/phoneagent/phoneagent/internal/text"
)

func TestClean(t *testing.T) {
	for content, want := range map[string]string{
		"plain 文本\nnext":            "plain 文本\nnext",
		"\x1b[2J\x1b[31mred":        "red",
		"hi\x1b]0;the rest is kept": "hi]0;the rest is kept",
		"over\rwrite\b\a":           "overwrite",
		"\u009b2J\u202eevil\u2066":  "2Jevil",
		"a\tb\u2028c\xff":           "a b\nc\uFFFD",
	} {
		if got := text.Clean(content); got != want {
			t.Errorf("text.Clean(%q) = %q, want %q", content, got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	for _, tt := range []struct {
		text  string
		width int
		want  []string
	}{
		{"one two three", 7, []string{"one two", "three"}},
		{"one two three", 0, []string{"one two three"}},
		{"use --max-steps now", 12, []string{"use", "--max-steps", "now"}},
		{"y yes · n not now", 13, []string{"y yes ·", "n not now"}},
		{"abcdefgh", 3, []string{"abc", "def", "gh"}},
		{"打开设置页面", 5, []string{"打开", "设置", "页面"}},
		{"好的，打开。", 10, []string{"好的，打", "开。"}},
		{"a\n\nb", 5, []string{"a", "", "b"}},
	} {
		if diff := cmp.Diff(tt.want, Wrap(tt.text, tt.width)); diff != "" {
			t.Errorf("Wrap(%q, %d):\n%s", tt.text, tt.width, diff)
		}
	}
}

func FuzzForeignText(f *testing.F) {
	for _, seed := range []string{
		"ok? [y/N/a/q] ", "(Y/N)", "PRESS ENTER", "返回车站",
		"[\x1b[0my/", "回\x00车", "👩‍👩‍👧 \x1b]8;;x",
	} {
		f.Add(seed, uint8(10))
	}
	f.Fuzz(func(t *testing.T, content string, width uint8) {
		safe := Defuse(text.Clean(content))
		if promptMark.MatchString(safe) || strings.ContainsFunc(strings.ReplaceAll(safe, "\n", ""), text.Unsafe) {
			t.Errorf("%q came out as %q", content, safe)
		}
		bare := strings.NewReplacer(" ", "", "\n", "").Replace
		if lines := Wrap(safe, int(width)); bare(strings.Join(lines, "")) != bare(safe) {
			t.Errorf("wrapping %q at %d lost text: %q", safe, width, lines)
		}
	})
}

func TestEditor(t *testing.T) {
	for keys, want := range map[string]string{
		"你好吗\x7f":                   "你好",
		"ac\x1b[Db":                 "abc",
		"ac\x1bODb":                 "abc",
		"bc\x01a\x05d":              "abcd",
		"one two  \x17three":        "one three",
		"gone\x15kept":              "kept",
		"ab\x01\x1b[3~":             "b",
		"\x7fa\x1b[15~\x1b[1;5C\tb": "ab",
	} {
		var e editor
		for key, rest := cutKey(keys); key != ""; key, rest = cutKey(rest) {
			e.press(key)
		}
		if got := e.String(); got != want {
			t.Errorf("after %q the line is %q, want %q", keys, got, want)
		}
	}
}
