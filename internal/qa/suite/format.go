package suite

import "reflect"

// Format returns the type that a suite file is decoded into, for its schema.
func Format() reflect.Type { return reflect.TypeFor[suiteFile]() }

// Choices returns the words that a key takes, or nil if it takes any.
func (choreFile) Choices(key string) []string {
	if key == "do" {
		return []string{"launch", "stop", "clear"}
	}
	return nil
}
