package onnx

import "golang.org/x/sys/windows"

// lookUp loads a shared library and returns the address of one of its functions.
// The libraries that it needs are looked for beside it first.
func lookUp(path, function string) (uintptr, error) {
	library, err := windows.LoadLibraryEx(path, 0, windows.LOAD_WITH_ALTERED_SEARCH_PATH)
	if err != nil {
		return 0, err
	}
	return windows.GetProcAddress(library, function)
}
