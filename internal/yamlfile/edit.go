package yamlfile

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/text"
)

const byteOrderMark = "\ufeff"

var (
	// keyLine has a key's indent, its name, and the comment behind its value.
	keyLine = regexp.MustCompile(
		`^( *)["']?(\w+)["']?\s*:(?:\s+(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^#\s].*?))?(\s+#.*)?\s*$`)
	// remark is a line that is blank, or only a comment.
	remark = regexp.MustCompile(`^\s*(#.*)?$`)
	// listItem has the indent of an item's dash.
	listItem = regexp.MustCompile(`^(\s*)-(\s|$)`)
)

// Draft is the text of a file that a person wrote. Its methods return copies with
// a few lines changed, so that comments and layout stay. They go by how the lines
// look: read a draft back, and keep it only if it says what was meant.
type Draft struct {
	mark, newline string
	lines         []string
}

// NewDraft returns the draft of a file, which is empty if data is.
func NewDraft(data []byte) Draft {
	d := Draft{newline: "\n"}
	if bytes.HasPrefix(data, []byte(byteOrderMark)) {
		d.mark = byteOrderMark
	}
	content := text.Decode(data)
	if strings.Contains(content, "\r\n") {
		d.newline = "\r\n"
	}
	if content != "" {
		d.lines = strings.Split(strings.TrimSuffix(content, d.newline), d.newline)
	}
	return d
}

// Empty reports whether the draft has no line at all.
func (d Draft) Empty() bool { return len(d.lines) == 0 }

// Bytes returns the file in UTF-8, with the line ends that it came with.
func (d Draft) Bytes() []byte { return []byte(d.mark + strings.Join(d.lines, d.newline) + d.newline) }

// Set gives a key at the top of the file a value, which is written in YAML.
func (d Draft) Set(key, value string) Draft {
	k, found := d.find(key)
	line := k.indent + key + ": " + value + k.comment
	if !found {
		return d.add(line)
	}
	end := k.line + 1 // A value may go on over more lines.
	for end < len(d.lines) && strings.HasPrefix(d.lines[end], k.indent+" ") && !remark.MatchString(d.lines[end]) {
		end++
	}
	return d.replace(k.line, end, line)
}

// Prepend returns the ways in which a mapping, given as lines of "key: value",
// might become the first item of the list under a key at the top of the file.
func (d Draft) Prepend(key string, fields []string) []Draft {
	var ways []Draft
	k, found := d.find(key)
	if found {
		indents := []string{k.indent + "  "}
		if i := slices.IndexFunc(d.lines[k.line:], listItem.MatchString); i >= 0 {
			indents = slices.Insert(indents, 0, listItem.FindStringSubmatch(d.lines[k.line+i])[1])
		}
		for _, indent := range indents {
			heading := []string{k.indent + key + ":" + k.comment}
			ways = append(ways, d.replace(k.line, k.line+1, append(heading, Item(indent, fields)...)...))
		}
	}
	opening := key + ": ["
	for i, line := range d.lines {
		if before, list, ok := strings.Cut(line, opening); ok {
			ways = append(ways, d.replace(i, i+1, before+opening+"{"+strings.Join(fields, ", ")+"}, "+list))
		}
	}
	return append(ways, d.add(append([]string{"", k.indent + key + ":"}, Item(k.indent+"  ", fields)...)...))
}

// AddBeside returns the ways in which field, a line of "key: value", might join
// the mapping in which key has value.
func (d Draft) AddBeside(key, value, field string) []Draft {
	var ways []Draft
	for i, line := range d.lines {
		if before, rest, ok := strings.Cut(line, key); ok && strings.Contains(rest, value) {
			below := d.replace(i, i+1, line, strings.Repeat(" ", len(before))+field)
			inBraces := d.replace(i, i+1, before+field+", "+key+rest)
			ways = append(ways, below, inBraces)
		}
	}
	return ways
}

// Item returns the lines of a mapping as an item of a list.
func Item(indent string, fields []string) []string {
	lines := []string{indent + "- " + fields[0]}
	for _, field := range fields[1:] {
		lines = append(lines, indent+"  "+field)
	}
	return lines
}

// topKey is where a key at the top of the file is written.
type topKey struct {
	line            int
	indent, comment string
}

// find returns the place of a key. If it is not there, only the indent is set.
func (d Draft) find(key string) (k topKey, found bool) {
	if first := slices.IndexFunc(d.lines, keyLine.MatchString); first >= 0 {
		k.indent = keyLine.FindStringSubmatch(d.lines[first])[1]
	}
	for i, line := range d.lines {
		if m := keyLine.FindStringSubmatch(line); m != nil && m[1] == k.indent && m[2] == key {
			return topKey{line: i, indent: k.indent, comment: m[3]}, true
		}
	}
	return k, false
}

// add puts lines at the end of the document.
func (d Draft) add(lines ...string) Draft {
	end := slices.Index(d.lines, "...")
	if end < 0 {
		end = len(d.lines)
	}
	return d.replace(end, end, lines...)
}

func (d Draft) replace(from, to int, lines ...string) Draft {
	d.lines = slices.Concat(d.lines[:from], lines, d.lines[to:])
	return d
}
