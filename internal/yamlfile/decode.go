package yamlfile

import (
	"cmp"
	"encoding"
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// Explainer is a struct whose keys alone do not tell how it is written.
type Explainer interface {
	// Usage lists its forms, for the error about an unknown key.
	Usage() say.Phrase
}

// decode stores n in v. Name is what errors call it.
func (f *File) decode(n *node, v reflect.Value, name say.Sayer) error {
	if n.shape == empty {
		return nil
	}
	if u, ok := v.Addr().Interface().(encoding.TextUnmarshaler); ok && n.shape == scalar {
		if err := u.UnmarshalText([]byte(n.text)); err != nil {
			return f.errorAt(n.place, "%s: %w", name, err)
		}
		return nil
	}
	if raw, ok := v.Addr().Interface().(*json.RawMessage); ok {
		*raw = json.RawMessage(n.json())
		return nil
	}
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		return f.decode(n, v.Elem(), name)
	case reflect.Slice:
		return f.decodeList(n, v, name)
	case reflect.Map:
		return f.decodeMap(n, v, name)
	case reflect.Struct:
		return f.decodeStruct(n, v, name)
	}
	if n.shape != scalar {
		return f.errorAt(n.place, "%s takes %s, not %s: put text that has a colon or brackets in quotes",
			name, scalar, n.shape)
	}
	if err := setScalar(v, n.text); err != nil {
		return f.errorAt(n.place, "%s cannot be %q: %w", name, text.Clip(n.text, 40), err)
	}
	return nil
}

func (f *File) decodeList(n *node, v reflect.Value, name say.Sayer) error {
	items := n.items
	// A flat list where lists of lists are wanted is one of them.
	flat := v.Type().Elem().Kind() == reflect.Slice && len(items) > 0 && items[0].shape == scalar
	if n.shape != list || flat {
		items = []*node{n}
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		if item.shape == empty {
			return f.errorAt(item.place, "%s has an empty item: fill it in or remove it", name)
		}
		if err := f.decode(item, v.Index(i), name); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) decodeMap(n *node, v reflect.Value, name say.Sayer) error {
	if n.shape != mapping {
		return f.notMapping(n, name)
	}
	if v.IsNil() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	for i, k := range n.keys {
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		if err := cmp.Or(f.decode(k, key, name), f.decode(n.items[i], value, say.Verbatim(k.text))); err != nil {
			return err
		}
		v.SetMapIndex(key, value)
	}
	return nil
}

func (f *File) decodeStruct(n *node, v reflect.Value, name say.Sayer) error {
	fields := map[string]reflect.Value{}
	short := collectFields(v, fields)
	if n.shape != mapping {
		if short == "" {
			return f.notMapping(n, name)
		}
		return f.decode(n, fields[short], name)
	}
	for i, key := range n.keys {
		field, ok := fields[key.text]
		if !ok {
			var cure say.Sayer = text.Suggest(key.text, slices.Sorted(maps.Keys(fields)))
			if e, explains := v.Addr().Interface().(Explainer); explains {
				cure = e.Usage()
			}
			return f.errorAt(key.place, "unknown key %q: %s", text.Clip(key.text, 40), cure)
		}
		if err := f.decode(n.items[i], field, say.Verbatim(key.text)); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) notMapping(n *node, name say.Sayer) error {
	return f.errorAt(n.place, `%s takes %s, not %s: write "key: value", with a space after the colon`,
		name, mapping, n.shape)
}

// collectFields adds v's fields by key, and returns the key that is "short".
func collectFields(v reflect.Value, fields map[string]reflect.Value) (short string) {
	for field, value := range v.Fields() {
		key, rest, _ := strings.Cut(cmp.Or(field.Tag.Get("yaml"), field.Tag.Get("json")), ",")
		options := strings.Split(rest, ",")
		embedded := field.Anonymous && key == ""
		switch {
		case key == "-":
		case value.Kind() == reflect.Struct && (embedded || slices.Contains(options, "inline")):
			short = cmp.Or(short, collectFields(value, fields))
		case field.IsExported():
			key = cmp.Or(key, strings.ToLower(field.Name))
			fields[key] = value
			if slices.Contains(options, "short") {
				short = key
			}
		}
	}
	return short
}

func setScalar(v reflect.Value, text string) error {
	switch {
	case v.Kind() == reflect.String:
		v.SetString(text)
	case v.Type() == reflect.TypeFor[time.Duration]():
		d, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
		if err != nil {
			return say.Errorf("write a time with its unit, such as 5s or 2m")
		}
		v.SetInt(int64(d))
	case v.Kind() == reflect.Bool:
		i := slices.Index([]string{"false", "true", "no", "yes", "off", "on"}, strings.ToLower(text))
		if i < 0 {
			return say.Errorf("write true or false")
		}
		v.SetBool(i%2 == 1)
	case v.CanInt():
		i, err := strconv.ParseInt(text, 10, v.Type().Bits())
		if err != nil {
			return say.Errorf("write a whole number")
		}
		v.SetInt(i)
	case v.CanUint():
		u, err := strconv.ParseUint(text, 10, v.Type().Bits())
		if err != nil {
			return say.Errorf("write a whole number that is not negative")
		}
		v.SetUint(u)
	case v.CanFloat():
		x, err := strconv.ParseFloat(text, v.Type().Bits())
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return say.Errorf("write a plain number, such as 1234.5")
		}
		v.SetFloat(x)
	default:
		return say.Errorf("a %s cannot be read from a file", v.Type())
	}
	return nil
}
