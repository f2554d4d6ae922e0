// Package atomicfile replaces a file whole or not at all.
package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/phoneagent/phoneagent/internal/say"
)

// Write gives path what write produces, in a file that only its owner can read.
// If anything fails, a file that was there is left as it was. What is not a
// regular file, such as a link or a pipe, is written through instead.
func Write(path string, write func(io.Writer) error) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		f, err := os.OpenFile(path, os.O_WRONLY|os.O_TRUNC, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(f), f.Close())
	}
	return replace(path, 0o600, write)
}

// Save is for a file that a user keeps. It makes the folder, replaces what a
// link leads to, and keeps the mode. Only its owner can read a new file.
func Save(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	mode := os.FileMode(0o600)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
		if !info.Mode().IsRegular() {
			return os.WriteFile(path, data, mode)
		}
	}
	return replace(path, mode, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func replace(path string, mode os.FileMode, write func(io.Writer) error) error {
	f, err := os.CreateTemp(filepath.Dir(path), ".phoneagent-*")
	if err != nil {
		return say.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(f.Name())
	_ = f.Chmod(mode) // Some file systems have no modes.
	if err := errors.Join(write(f), f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}
