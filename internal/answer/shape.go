// Package answer is the data that a task is asked to give: its shape, how it is
// taken from a model's words, and whether a screen showed each of its values.
package answer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"golang.org/x/text/width"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// MaxSchema is the size in bytes of the longest schema, all of which a model has to read.
const MaxSchema = 16 << 10

// Shape is a JSON Schema that is known to be sound.
type Shape struct {
	Schema json.RawMessage // Without needless spaces.

	resolved *jsonschema.Resolved
}

// Compile checks a JSON Schema. It never fetches one that the schema refers to.
func Compile(schema []byte) (*Shape, error) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, schema); err != nil {
		return nil, say.Errorf("the schema is not JSON: %w", locate(schema, err))
	}
	if compact.Len() > MaxSchema {
		return nil, say.Errorf("the schema has %d bytes and the limit is 16 KiB: shorten it", compact.Len())
	}
	var parsed jsonschema.Schema
	if err := json.Unmarshal(schema, &parsed); err != nil {
		return nil, say.Errorf("the schema is not a JSON Schema: %w", err)
	}
	if err := checkKeywords(&parsed); err != nil {
		return nil, err
	}
	resolved, err := parsed.Resolve(nil)
	if err != nil {
		return nil, say.Errorf("the schema cannot be used: %w", err)
	}
	return &Shape{Schema: compact.Bytes(), resolved: resolved}, nil
}

// locate adds the line to a syntax error.
func locate(schema []byte, err error) error {
	if bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(schema, new(json.RawMessage))); ok {
		return say.Errorf("line %d: %w", 1+bytes.Count(schema[:bad.Offset], []byte("\n")), bad)
	}
	return err
}

// checkKeywords finds the mistakes that would otherwise show only when a run has ended, or never.
func checkKeywords(s *jsonschema.Schema) error {
	describes := s.Type != "" || s.Types != nil || s.Properties != nil || s.Ref != "" || s.Enum != nil ||
		s.AnyOf != nil || s.OneOf != nil || s.AllOf != nil
	if !describes {
		return say.Errorf(`the schema has no "type", so it may be an example: write a JSON Schema, or name the fields`)
	}
	switch {
	case s.Schema == "":
	case strings.Contains(s.Schema, "draft-07"):
		s.Schema = "http://json-schema.org/draft-07/schema#"
	case strings.Contains(s.Schema, "2020-12"):
		s.Schema = "https://json-schema.org/draft/2020-12/schema"
	default:
		return say.Errorf(`the schema is of version %s: use draft-07 or 2020-12, or remove "$schema"`, s.Schema)
	}
	return checkTypes(s)
}

func checkTypes(s *jsonschema.Schema) error {
	if s == nil {
		return nil
	}
	known := []string{"string", "number", "integer", "boolean", "array", "object", "null"}
	for _, name := range append([]string{s.Type}, s.Types...) {
		if name != "" && !slices.Contains(known, name) {
			return say.Errorf("the schema has the unknown type %q: %s", name, text.Suggest(name, known))
		}
	}
	for _, property := range s.Properties {
		if err := checkTypes(property); err != nil {
			return err
		}
	}
	return checkTypes(s.Items)
}

// Fields returns the schema of a list of rows, for fields such as "shop, price:number".
// A value may be null, so that a model need not invent one that it did not find.
func Fields(fields string) (json.RawMessage, error) {
	types := []string{"string", "number", "integer", "boolean"}
	var names, properties []string
	for field := range strings.FieldsFuncSeq(width.Fold.String(fields), isComma) {
		name, kind, _ := strings.Cut(field, ":")
		name = strings.TrimSpace(name)
		kind = cmp.Or(strings.ToLower(strings.TrimSpace(kind)), "string")
		if kind == "text" {
			kind = "string"
		}
		switch {
		case strings.TrimSpace(field) == "":
			continue
		case name == "":
			return nil, say.Errorf("the field %q has no name: write NAME or NAME:TYPE", field)
		case slices.Contains(names, Quote(name)):
			return nil, say.Errorf("two fields are named %q: remove one", name)
		case !slices.Contains(types, kind):
			return nil, say.Errorf("the field %s has the unknown type %q: %s", name, kind, text.Suggest(kind, types))
		}
		names = append(names, Quote(name))
		properties = append(properties, fmt.Sprintf(`%s:{"type":[%q,"null"]}`, Quote(name), kind))
	}
	if names == nil {
		return nil, say.Errorf(`there are no fields: write them as "shop, price:number"`)
	}
	const list = `{"type":"array","items":{"type":"object","properties":{%s},"required":[%s],` +
		`"additionalProperties":false}}`
	return fmt.Appendf(nil, list, strings.Join(properties, ","), strings.Join(names, ",")), nil
}

func isComma(r rune) bool { return strings.ContainsRune(",;、\n", r) }

// Requested returns the schema that a caller asked for by one of the two ways, or nil for neither.
func Requested(schema []byte, fields string) (json.RawMessage, error) {
	given := len(schema) > 0 && string(schema) != "null"
	switch {
	case given && fields != "":
		return nil, say.Errorf("the answer has either a schema or fields: leave one out")
	case fields != "":
		return Fields(fields)
	case !given:
		return nil, nil
	}
	shape, err := Compile(schema)
	if err != nil {
		return nil, err
	}
	return shape.Schema, nil
}

// maxCandidates bounds the search for JSON in a reply.
const maxCandidates = 50

// Extract returns the data in a model's words, or why they hold none that is valid.
// The data may stand in a code fence or among sentences.
func (s *Shape) Extract(words string) (json.RawMessage, error) {
	whole := strings.TrimSpace(words)
	if json.Valid([]byte(whole)) {
		return s.accept([]byte(whole))
	}
	// The longest is taken for the answer. A part of it, or a "[1]" beside it, could be valid by chance.
	var longest json.RawMessage
	for range maxCandidates {
		start := strings.IndexAny(words, "[{")
		if start < 0 {
			break
		}
		var value json.RawMessage
		decoder := json.NewDecoder(strings.NewReader(words[start:]))
		err := decoder.Decode(&value)
		if err != nil && beginsData.MatchString(words[start:]) {
			return nil, say.Errorf("it is not valid JSON: %w", err)
		}
		if len(value) > len(longest) {
			longest = value
		}
		words = words[start+max(len(value), 1):]
	}
	if longest == nil {
		return nil, say.Errorf("it holds no JSON")
	}
	return s.accept(longest)
}

// beginsData matches a bracket that opens JSON, and not one in a sentence.
var beginsData = regexp.MustCompile(`^[\[{]\s*["\[{]`)

// accept validates data. Where a list is wanted, one row alone stands for a list of it.
func (s *Shape) accept(data []byte) (json.RawMessage, error) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, data); err != nil {
		return nil, err
	}
	err := s.validate(compact.Bytes())
	if err == nil {
		return compact.Bytes(), nil
	}
	if list := []byte("[" + compact.String() + "]"); data[0] == '{' && s.validate(list) == nil {
		return list, nil
	}
	return nil, err
}

func (s *Shape) validate(data []byte) error {
	var instance any
	if err := json.Unmarshal(data, &instance); err != nil {
		return err
	}
	err := s.resolved.Validate(instance)
	if err != nil {
		// The library names each schema on the way down, and the last says it all.
		reason := err.Error()
		return errors.New(reason[max(strings.LastIndex(reason, "validating "), 0):])
	}
	return nil
}
