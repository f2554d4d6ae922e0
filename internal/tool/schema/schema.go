// Package schema describes the YAML files that people write as JSON Schemas. Each
// is made from the type that the file is decoded into, so it cannot fall behind.
package schema

import (
	"encoding"
	"encoding/json"
	"reflect"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
	"github.com/phoneagent/phoneagent/phone"
)

// Kinds returns the names of the files that have a schema.
func Kinds() []string { return []string{"suite", "policy", "config", "flow"} }

// policyFile is what [gate.ParsePolicy] reads. A trusted app may be its package alone.
type policyFile struct {
	Version int
	gate.Policy
	Trusted []struct {
		apps.Trust
		Package string `yaml:"package,short"`
	}
}

// Of returns the schema of one of [Kinds], or nil for any other name.
func Of(kind string) *jsonschema.Schema {
	file, ok := map[string]struct {
		format   reflect.Type
		required []string
	}{
		"suite":  {suite.Format(), []string{"version", "app", "cases"}},
		"policy": {reflect.TypeFor[policyFile](), nil},
		"config": {reflect.TypeFor[config.File](), nil},
		"flow":   {reflect.TypeFor[flow.Flow](), []string{"version", "task", "steps"}},
	}[kind]
	if !ok {
		return nil
	}
	s := describe(file.format)
	s.Schema, s.Title = "http://json-schema.org/draft-07/schema#", "phoneagent "+kind
	s.Required = file.required
	return s
}

// describe takes the forms that [yamlfile] decodes into t. An empty value is one of them.
func describe(t reflect.Type) *jsonschema.Schema {
	if t.Kind() == reflect.Pointer {
		return describe(t.Elem())
	}
	readsText := reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[json.RawMessage]():
		return &jsonschema.Schema{}
	case t == reflect.TypeFor[time.Duration]():
		return &jsonschema.Schema{Types: []string{"string", "null"}, Pattern: `^(0|([0-9.]+ *(ns|us|µs|ms|s|m|h) *)+)$`}
	case t == reflect.TypeFor[gate.Verdict]():
		return oneOf(gate.Allow, gate.Notify, gate.Countdown, gate.Ask, gate.TakeOver, gate.Block)
	case t == reflect.TypeFor[phone.View]():
		return oneOf(phone.ViewImage, phone.ViewText, phone.ViewBoth)
	case t.Kind() == reflect.Slice: // One item stands for a list of one.
		item := t.Elem()
		return either(&jsonschema.Schema{Type: "array", Items: describe(item)}, describe(item))
	case t.Kind() == reflect.Map:
		return &jsonschema.Schema{Types: []string{"object", "null"}, AdditionalProperties: describe(t.Elem())}
	case t.Kind() == reflect.Struct && !readsText:
		return describeStruct(t)
	case t.Kind() == reflect.Bool:
		return &jsonschema.Schema{Enum: []any{true, false, "yes", "no", "on", "off", nil}}
	case zero.CanFloat():
		return &jsonschema.Schema{Types: []string{"number", "null"}}
	case (zero.CanInt() || zero.CanUint()) && !readsText:
		return &jsonschema.Schema{Types: []string{"integer", "null"}}
	}
	return &jsonschema.Schema{Types: []string{"string", "number", "boolean", "null"}}
}

func describeStruct(t reflect.Type) *jsonschema.Schema {
	nothing := &jsonschema.Schema{Not: &jsonschema.Schema{}}
	s := &jsonschema.Schema{
		Types: []string{"object", "null"}, Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: nothing,
	}
	keys, short := yamlfile.Keys(t)
	property := func(key string) *jsonschema.Schema {
		if c, ok := reflect.Zero(t).Interface().(chooser); ok && c.Choices(key) != nil {
			return oneOf(c.Choices(key)...)
		}
		return describe(keys[key])
	}
	for key := range keys {
		s.Properties[key] = property(key)
	}
	if short == "" {
		return s
	}
	return either(s, property(short))
}

// chooser is a struct with a key that takes one of a few words.
type chooser interface {
	// Choices returns the words for a key, or nil if it takes any.
	Choices(key string) []string
}

func either(a, b *jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{a, b}}
}

func oneOf[T ~string](words ...T) *jsonschema.Schema {
	s := &jsonschema.Schema{}
	for _, word := range words {
		s.Enum = append(s.Enum, string(word))
	}
	return s
}
