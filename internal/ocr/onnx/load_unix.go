//go:build unix

package onnx

import "github.com/ebitengine/purego"

// lookUp loads a shared library and returns the address of one of its functions.
func lookUp(path, function string) (uintptr, error) {
	library, err := purego.Dlopen(path, purego.RTLD_NOW)
	if err != nil {
		return 0, err
	}
	return purego.Dlsym(library, function)
}
