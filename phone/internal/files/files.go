// Package files names and saves the files that pass between a phone and the
// computer. Start with [Save].
package files

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/phoneagent/phoneagent/internal/text"
)

// Names yields what a file may be called, on a phone or on any computer, without
// end: "a.jpg", then "a (2).jpg". Each is one visible name, with no folder.
func Names(name string) iter.Seq[string] {
	name = plainName(name)
	ext := path.Ext(name)
	stem := strings.TrimSuffix(name, ext)
	return func(yield func(string) bool) {
		for n := 2; yield(name); n++ {
			name = fmt.Sprintf("%s (%d)%s", stem, n, ext)
		}
	}
}

func plainName(name string) string {
	name = strings.Map(func(r rune) rune {
		if text.Unsafe(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, name)
	name = strings.Trim(name, ". ")
	if !filepath.IsLocal(name) { // It is empty, or a device of Windows such as NUL.
		return "_" + name
	}
	return name
}

// Save puts what write produces into dir, under the first of name's [Names] that
// is free, and returns its path. If write fails, nothing is left.
func Save(dir, name string, write func(io.Writer) error) (string, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	partial := ".phoneagent-" + rand.Text()
	f, err := create(root, partial)
	if err != nil {
		return "", err
	}
	defer func() { _ = root.Remove(partial) }() // It is gone already if all went well.
	if err := errors.Join(write(f), f.Sync(), f.Close()); err != nil {
		return "", err
	}

	// An empty file claims the name, since a rename would replace whatever has it.
	var claim *os.File
	for name = range Names(name) {
		claim, err = create(root, name)
		if !errors.Is(err, fs.ErrExist) {
			break
		}
	}
	if err != nil {
		return "", err
	}
	if err := errors.Join(claim.Close(), root.Rename(partial, name)); err != nil {
		return "", errors.Join(err, root.Remove(name))
	}
	return filepath.Join(dir, name), nil
}

func create(root *os.Root, name string) (*os.File, error) {
	return root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}
