package yamlfile

import "reflect"

// Keys returns the type of each key that the struct t takes, and the key that a
// lone scalar sets, if there is one.
func Keys(t reflect.Type) (keys map[string]reflect.Type, short string) {
	fields := map[string]reflect.Value{}
	short = collectFields(reflect.New(t).Elem(), fields)
	keys = map[string]reflect.Type{}
	for key, field := range fields {
		keys[key] = field.Type()
	}
	return keys, short
}
