package compat

import (
	"encoding/json"
	"go/token"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/phoneagent/phoneagent/internal/dev/testenv"
)

// JSON lists the members that a T is written with, and fails for a name that is
// not in snake_case. It encodes a value with every field set, so it sees what
// users see, whatever the tags, embedding and MarshalJSON methods. A member of a
// public type has that type's name, and the type is listed beside it.
func JSON[T any](t testing.TB, name string) []string {
	t.Helper()
	s := sampler{TB: t, public: map[string]string{anyJSON: "any"}}
	s.describe(name, s.encode(s.sample(reflect.TypeFor[T]())))
	return s.lines
}

// anyKey is the key of every map in a sample.
const anyKey = "*"

// anyJSON is the sample of a member whose shape the user decides.
const anyJSON = `"any JSON"`

var snakeCase = regexp.MustCompile(`^([a-z][a-z0-9]*(_[a-z0-9]+)*|\*)$`)

type sampler struct {
	testing.TB
	within []reflect.Type    // The structs that are being filled, outermost first.
	public map[string]string // The name of each public type that was met, by its sample.
	lines  []string
}

func (s *sampler) sample(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	s.fill(v)
	return v
}

func (s *sampler) encode(v reflect.Value) json.RawMessage {
	data, err := json.Marshal(v.Interface())
	if err != nil {
		s.Fatalf("%s: %v", v.Type(), err)
	}
	return data
}

func (s *sampler) fill(v reflect.Value) {
	switch t := v.Type(); {
	case t == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(1, 0)))
	case t == reflect.TypeFor[json.RawMessage]():
		v.SetBytes([]byte(anyJSON))
	case t.Kind() == reflect.Struct:
		s.fillStruct(v)
	case !v.CanSet():
	case t.Kind() == reflect.Pointer:
		v.Set(s.sample(t.Elem()).Addr())
	case t.Kind() == reflect.Slice:
		v.Set(reflect.Append(v, s.sample(t.Elem())))
	case t.Kind() == reflect.Array:
		s.fill(v.Index(0))
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(s.sample(t.Key()), s.sample(t.Elem()))
	case t.Kind() == reflect.String:
		v.SetString(anyKey)
	case t.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.CanInt(), v.CanUint(), v.CanFloat():
		v.Set(reflect.ValueOf(1).Convert(t))
	}
}

func (s *sampler) fillStruct(v reflect.Value) {
	t := v.Type()
	if slices.Contains(s.within, t) {
		return
	}
	s.within = append(s.within, t)
	for field, value := range v.Fields() {
		if (field.IsExported() || field.Anonymous) && field.Tag.Get("json") != "-" {
			s.fill(value)
		}
	}
	s.within = s.within[:len(s.within)-1]
	pkg, ours := strings.CutPrefix(t.PkgPath(), testenv.Module)
	if ours && testenv.Public(pkg) && token.IsExported(t.Name()) {
		s.public[string(s.encode(v))] = t.String()
	}
}

// describe lists what is inside data.
func (s *sampler) describe(path string, data json.RawMessage) {
	var object map[string]json.RawMessage
	var array []json.RawMessage
	switch {
	case json.Unmarshal(data, &array) == nil && len(array) > 0:
		s.member(path+"[]", array[0])
	case json.Unmarshal(data, &object) == nil:
		for key, value := range object {
			if !snakeCase.MatchString(key) {
				s.Errorf("%s.%s is not in snake_case", path, key)
			}
			s.member(path+"."+key, value)
		}
	}
}

func (s *sampler) member(path string, data json.RawMessage) {
	kind, named := s.public[string(data)]
	switch first := data[0]; {
	case named:
		s.describe(kind, data)
	case first == '{', first == '[':
		s.describe(path, data)
		return
	case first == '"':
		kind = "string"
	case first == 't', first == 'f':
		kind = "boolean"
	case first == 'n':
		kind = "null"
	default:
		kind = "number"
	}
	s.lines = append(s.lines, path+" "+kind)
}
