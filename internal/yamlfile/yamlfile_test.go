package yamlfile

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

type item struct {
	Name  string `yaml:"name,short"`
	Count int    `json:"count,omitempty"`
}

type Common struct{ Note string }

type sample struct {
	Common
	Texts    []string
	Items    []item
	Commands [][]string
	Vars     map[string]string
	Wait     time.Duration
	On       *bool
	Limit    float64
	Address  netip.Addr
}

func TestDecode(t *testing.T) {
	const text = `%YAML 1.2
---
note: |
  第一行
  second
texts: [007, 1.10, 0x1F, no, 1e3, 2024-01-02, "null", !!str 12]
items:
  - &base {name: a, count: 010}
  - <<: *base
    name: b
  - c # 3 items
#4 is not here
commands: [ls, -l]
vars: {007: , pin: 0042}
wait: 1m 30s
on: Yes
address: 192.0.2.1
limit:
`
	want := sample{
		Common: Common{"第一行\nsecond\n"}, Texts: []string{"007", "1.10", "0x1F", "no", "1e3", "2024-01-02", "null", "12"},
		Items: []item{{"a", 10}, {"b", 10}, {"c", 0}}, Commands: [][]string{{"ls", "-l"}},
		Vars: map[string]string{"007": "", "pin": "0042"},
		Wait: 90 * time.Second, On: new(true), Limit: 5, Address: netip.MustParseAddr("192.0.2.1"),
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for name, data := range map[string]string{
		"plain": text, "BOM": "\ufeff" + text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "UTF-16": utf16,
	} {
		got := sample{Limit: 5}
		if err := Decode("f", []byte(data), &got); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(want, got, cmp.Comparer(func(a, b netip.Addr) bool { return a == b })); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestErrors(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := range 9 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	for text, want := range map[string]string{
		"note: a\nlimt: 1":                         `f:2:1: unknown key "limt": did you mean "limit"?`,
		"zzzzzz: 1":                                "use one of address, commands,",
		"note: a\nnote: b":                         "f:2:1:",
		"items:\n  - count: many":                  `f:2:12: count cannot be "many": write a whole number`,
		"wait: 5":                                  "such as 5s",
		"limit: .inf":                              "plain number",
		"note: {a: b}":                             "takes a single value",
		"note: {{secret:A}}":                       "in quotes",
		"note: pay invoice #12":                    "f:1:7: YAML drops the #",
		"note: Balance: 12":                        `has ": " in quotes`,
		"note: *star":                              "in quotes",
		"note: !x":                                 "in quotes",
		"vars: [a]":                                "takes keys with values",
		"items:\n\t- a":                            "not tabs",
		"on: no\nnote：a\nwait: 1s":                 "full-width colon",
		"```yaml\nnote: a\n```":                    "remove the lines of ```",
		"note:a":                                   "space after the colon",
		"texts: [a":                                "f:1:8: this is not valid YAML",
		"note: a\n---\nnote: b":                    "a second document",
		"note: a\nnote2: \xd6\xd0":                 "f:2:8: this is not UTF-8",
		"note: " + strings.Repeat("[", 1e4):        "nested more than",
		"note: " + strings.Repeat("x", MaxSize):    "1 MiB",
		strings.Repeat("a:\n  - b: c\n# d\n", 2e3): "f:3001:2: there are more than 1000 keys",
		strings.Repeat("- a:\n", 6e3):              "f:5001:4: the file has too many values",
		bomb:                                       "aliases expand",
	} {
		if err := Decode("f", []byte(text), &sample{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestKeysAreCountedForEachMapping(t *testing.T) {
	for _, item := range []string{"- a: 1\n  b: 2\n", "- {a: 1, b: 2}\n", "-\n  a:\n    b: 1\n"} {
		if _, err := Parse("f", []byte("items:\n"+strings.Repeat(item, maxKeys+1))); err != nil {
			t.Errorf("a long list of %q: %v", item, err)
		}
	}
}

func TestErrorfFindsThePlace(t *testing.T) {
	f, err := Parse("f", []byte("# c\ntexts: a\nitems:\n  - name: a\n  - name: b\n"))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"items[1].name": "f:5:11: x", "items[1].count": "f:5:5: x", "texts[0]": "f:2:8: x", "absent": "f:2:1: x",
	} {
		if got := f.Errorf(path, "x").Error(); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("items: [&a {name: x}, *a]\nnote: >\n  y\n")
	f.Add("# nothing")
	f.Fuzz(func(t *testing.T, text string) {
		if err := Decode("f", []byte(text), &sample{}); err != nil && !strings.HasPrefix(err.Error(), "f:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
