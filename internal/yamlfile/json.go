package yamlfile

import (
	"encoding/json"
	"strings"
)

// json writes n as JSON, for a setting that is passed on to another program.
func (n *node) json() string {
	quote := func(s string) string {
		quoted, _ := json.Marshal(s) // A string always encodes.
		return string(quoted)
	}
	var parts []string
	for _, item := range n.items {
		parts = append(parts, item.json())
	}
	switch n.shape {
	case empty:
		return "null"
	case list:
		return "[" + strings.Join(parts, ",") + "]"
	case mapping:
		for i, key := range n.keys {
			parts[i] = quote(key.text) + ":" + parts[i]
		}
		return "{" + strings.Join(parts, ",") + "}"
	}
	if literal := strings.ToLower(n.text); n.typed && json.Valid([]byte(literal)) {
		return literal
	}
	return quote(n.text)
}
