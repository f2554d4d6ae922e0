package mcp

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/phoneagent/phoneagent/internal/dev/compat"
)

func TestCompatibility(t *testing.T) {
	listed, err := newLab(t, setup{}).client.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, tool := range listed.Tools {
		var schemas struct{ InputSchema, OutputSchema *jsonschema.Schema }
		if data, _ := json.Marshal(tool); json.Unmarshal(data, &schemas) != nil {
			t.Fatalf("not a tool: %s", data)
		}
		in, out := schemas.InputSchema, schemas.OutputSchema
		lines = slices.Concat(lines, fields(tool.Name+" input", in), fields(tool.Name+" output", out), []string{
			fmt.Sprintf("%s is read-only: %t", tool.Name, tool.Annotations.ReadOnlyHint),
			// On one line, since one more would break every caller.
			fmt.Sprintf("%s requires exactly %v", tool.Name, slices.Sorted(slices.Values(in.Required))),
		})
	}
	compat.Check(t, "mcp", lines)
}

func fields(path string, s *jsonschema.Schema) (lines []string) {
	if s == nil {
		return nil
	}
	for _, kind := range append(s.Types, s.Type) {
		if kind != "" && kind != "null" {
			lines = append(lines, path+" "+kind)
		}
	}
	for _, value := range s.Enum {
		lines = append(lines, fmt.Sprint(path, " can be ", value))
	}
	for name, field := range s.Properties {
		lines = append(lines, fields(path+"."+name, field)...)
	}
	return append(lines, fields(path+"[]", s.Items)...)
}
