package testenv

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Module is what the import paths of this module begin with.
const Module = "github.com/phoneagent/phoneagent/"

// Root returns the folder of the module under test.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatalf("there is no go.mod above the test: %v", err)
	return ""
}

// Source is a Go file of the module.
type Source struct {
	Name    string // From the root, with slashes.
	Package string // Its folder.
	Syntax  *ast.File
}

// Sources parses every Go file that is not a test, for every operating system.
func Sources(t testing.TB) []Source {
	t.Helper()
	var sources []Source
	root, positions := os.DirFS(Root(t)), token.NewFileSet()
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || (name != "." && name[0] == '.')):
			return fs.SkipDir
		case path.Ext(name) != ".go", strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		syntax, err := parser.ParseFile(positions, name, text, parser.SkipObjectResolution)
		sources = append(sources, Source{name, path.Dir(name), syntax})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

// Public reports whether other modules can import pkg, a folder of this one.
func Public(pkg string) bool {
	parts := strings.Split(pkg, "/")
	return parts[0] != "cmd" && !slices.Contains(parts, "internal")
}
