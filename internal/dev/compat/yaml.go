package compat

import (
	"cmp"
	"reflect"
	"strings"
)

// YAML lists the keys of a file that package yamlfile reads into a T.
func YAML[T any](name string) []string { return keys(name, reflect.TypeFor[T]()) }

func keys(path string, t reflect.Type) (lines []string) {
	switch t.Kind() {
	case reflect.Pointer:
		return keys(path, t.Elem())
	case reflect.Slice:
		return keys(path+"[]", t.Elem())
	case reflect.Map:
		return keys(path+".*", t.Elem())
	case reflect.Struct:
	default:
		return []string{path}
	}
	for field := range t.Fields() {
		key, options, _ := strings.Cut(cmp.Or(field.Tag.Get("yaml"), field.Tag.Get("json")), ",")
		switch {
		case key == "-":
		case field.Anonymous && key == "", strings.Contains(options, "inline"):
			lines = append(lines, keys(path, field.Type)...)
		case field.IsExported():
			key = cmp.Or(key, strings.ToLower(field.Name))
			lines = append(lines, keys(path+"."+key, field.Type)...)
			if strings.Contains(options, "short") {
				lines = append(lines, path+" can be its "+key+" alone")
			}
		}
	}
	return lines
}
