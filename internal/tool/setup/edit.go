package setup

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
)

// entry is a key at the top of the config file, and its text.
type entry struct{ key, value string }

func (e entry) String() string { return e.key + ": " + strconv.Quote(e.value) }

var (
	// keyLine has a key's indent, its name, and the comment behind its value.
	keyLine = regexp.MustCompile(`^( *)["']?(\w+)["']?\s*:(?:\s+(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^#\s].*?))?(\s+#.*)?\s*$`)
	// remark is a line that is blank, or only a comment.
	remark = regexp.MustCompile(`^\s*(#.*)?$`)
)

// edit returns a config file with the changes in it. It changes lines and never
// writes the YAML anew, so comments and layout stay. An edit counts only if it
// reads back as the settings that were meant.
func edit(name string, data []byte, changes []entry) (string, error) {
	var want, got config.File
	if err := yamlfile.Decode(name, data, &want); err != nil {
		return "", err
	}
	content := text.Decode(data)
	if content == "" {
		content, want.Version = fmt.Sprintf("version: %d", config.FormatVersion), config.FormatVersion
	}
	newline := "\n"
	if strings.Contains(content, "\r\n") {
		newline = "\r\n"
	}
	lines := strings.Split(strings.TrimSuffix(content, newline), newline)
	for _, e := range changes {
		if !utf8.ValidString(e.value) { // YAML would read its escapes as other characters.
			return "", fmt.Errorf("the value for %s is not UTF-8 text", e.key)
		}
		lines = put(lines, e)
		if err := yamlfile.Decode(name, []byte(e.String()), &want); err != nil {
			return "", err
		}
	}
	content = strings.Join(lines, newline) + newline
	if yamlfile.Decode(name, []byte(content), &got) != nil || !reflect.DeepEqual(got, want) {
		return "", fmt.Errorf("%s cannot be edited safely, and is unchanged: write it with one key a line, or set it up by hand", name)
	}
	return content, nil
}

// put replaces the line that has e's key, or else adds one at the end.
func put(lines []string, e entry) []string {
	var indent string // That of the first key, which is one at the top.
	if i := slices.IndexFunc(lines, keyLine.MatchString); i >= 0 {
		indent = keyLine.FindStringSubmatch(lines[i])[1]
	}
	for i, line := range lines {
		if m := keyLine.FindStringSubmatch(line); m != nil && m[1] == indent && m[2] == e.key {
			end := i + 1 // Of a value that goes on over more lines.
			for end < len(lines) && strings.HasPrefix(lines[end], indent+" ") && !remark.MatchString(lines[end]) {
				end++
			}
			return slices.Replace(lines, i, end, indent+e.String()+m[3])
		}
	}
	end := len(lines)
	if i := slices.Index(lines, "..."); i >= 0 { // The document ends there.
		end = i
	}
	return slices.Insert(lines, end, indent+e.String())
}
