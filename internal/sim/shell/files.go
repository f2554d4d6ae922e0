package shell

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"sync"
	"time"
)

// Files is a file system in memory, with no folders. The zero value is empty.
type Files struct {
	mu    sync.Mutex
	files map[string][]byte
}

// Write creates or replaces a file.
func (f *Files) Write(name string, data []byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.files == nil {
		f.files = map[string][]byte{}
	}
	f.files[name] = slices.Clip(data)
}

// Read returns what a file holds. The caller must not change it.
func (f *Files) Read(name string) ([]byte, bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	data, ok := f.files[name]
	return data, ok
}

// Names lists the files.
func (f *Files) Names() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Sorted(maps.Keys(f.files))
}

func (f *Files) remove(name string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.files, name)
}

func (f *Files) stat(_ context.Context, name string, _ bool) (fs.FileInfo, error) {
	data, ok := f.Read(name)
	if !ok {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
	}
	return fileInfo{name: path.Base(name), size: int64(len(data))}, nil
}

// fileInfo describes a plain file.
type fileInfo struct {
	name string
	size int64
}

func (i fileInfo) Name() string     { return i.name }
func (i fileInfo) Size() int64      { return i.size }
func (fileInfo) Mode() fs.FileMode  { return 0 }
func (fileInfo) ModTime() time.Time { return time.Time{} }
func (fileInfo) IsDir() bool        { return false }
func (fileInfo) Sys() any           { return nil }

func (f *Files) open(_ context.Context, name string, flag int, _ os.FileMode) (io.ReadWriteCloser, error) {
	data, ok := f.Read(name)
	switch {
	case name == os.DevNull || name == "/dev/null":
		return file{Reader: bytes.NewReader(nil)}, nil
	case !ok && flag&os.O_CREATE == 0:
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	case !ok || flag&os.O_TRUNC != 0:
		f.Write(name, nil)
	}
	return file{Reader: bytes.NewReader(data), files: f, name: name}, nil
}

// file appends what is written to it, or with no files, drops it.
type file struct {
	io.Reader
	files *Files
	name  string
}

func (f file) Write(p []byte) (int, error) {
	if f.files != nil {
		data, _ := f.files.Read(f.name)
		f.files.Write(f.name, append(data, p...))
	}
	return len(p), nil
}

func (file) Close() error { return nil }
