//go:build unix

package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "report")
	if err := Save(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	err := Write(path, func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		return io.ErrShortWrite
	})
	data, _ := os.ReadFile(path)
	files, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, io.ErrShortWrite) || string(data) != "old" || len(files) != 1 {
		t.Errorf("error %v; the file has %q, and its folder %v", err, data, files)
	}
}

func TestSaveKeepsALinkAndAMode(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "policy.yaml"), filepath.Join(dir, "link")
	err := errors.Join(os.WriteFile(file, nil, 0o600), os.Chmod(file, 0o640),
		os.Symlink(file, link), Save(link, []byte("new")))
	if err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(file)
	if info, err := os.Stat(file); err != nil || string(data) != "new" || info.Mode().Perm() != 0o640 {
		t.Errorf("the file has %q: %v, %v", data, info, err)
	}
}
