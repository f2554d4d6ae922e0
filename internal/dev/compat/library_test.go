package compat

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/dev/testenv"
)

// library lists all that the public packages export.
func library(t *testing.T, sources []testenv.Source) (lines []string) {
	var paths []string
	for _, src := range sources {
		if testenv.Public(src.Package) {
			paths = append(paths, testenv.Module+src.Package)
		}
	}
	paths = set(paths)
	args := append([]string{"list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, paths...)
	out, err := exec.CommandContext(t.Context(), "go", args...).Output()
	if err != nil {
		t.Fatalf("go list: %v", err)
	}
	compiled := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(compiled[path])
	})
	for _, path := range paths {
		pkg, err := packages.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, pkg.Name()+" is "+path)
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				lines = append(lines, declaration(pkg.Name()+"."+name, pkg.Scope().Lookup(name))...)
			}
		}
	}
	return lines
}

func declaration(name string, obj types.Object) []string {
	switch obj := obj.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, spell(obj.Type()), obj.Val().ExactString())}
	case *types.Var:
		return []string{name + " var " + spell(obj.Type())}
	case *types.Func:
		return []string{name + " " + spell(obj.Type())}
	}
	return append(definition(name, obj.Type()), methods(name, obj.Type())...)
}

func definition(name string, t types.Type) (lines []string) {
	switch u := t.Underlying().(type) {
	case *types.Struct:
		lines = append(lines, name+" struct")
		if types.Comparable(t) { // A program may compare such values, or use them as keys.
			lines = append(lines, name+" comparable")
		}
		for i := range u.NumFields() {
			if f := u.Field(i); f.Exported() {
				lines = append(lines,
					strings.TrimSpace(fmt.Sprintf("%s.%s field %s %s", name, f.Name(), spell(f.Type()), u.Tag(i))))
			}
		}
	case *types.Interface:
		// All methods are on one line, since one more would break whoever implements it.
		var names []string
		for m := range u.Methods() {
			if !m.Exported() {
				return []string{name + " interface, sealed"}
			}
			names = append(names, m.Name())
		}
		lines = append(lines, name+" interface of exactly "+strings.Join(names, ", "))
	default:
		lines = append(lines, name+" type "+spell(u))
	}
	return lines
}

func methods(name string, t types.Type) (lines []string) {
	onValue, all := types.NewMethodSet(t), types.NewMethodSet(types.NewPointer(t))
	if types.IsInterface(t) {
		all = onValue
	}
	for m := range all.Methods() {
		kind := "method"
		if onValue.Lookup(nil, m.Obj().Name()) == nil {
			kind = "pointer method"
		}
		if m.Obj().Exported() {
			lines = append(lines,
				fmt.Sprintf("%s.%s %s%s", name, m.Obj().Name(), kind, strings.TrimPrefix(spell(m.Type()), "func")))
		}
	}
	return lines
}

// spell writes a type without the names of parameters, which may change.
func spell(t types.Type) string {
	switch u := t.(type) {
	case *types.Slice:
		return "[]" + spell(u.Elem())
	case *types.Signature:
		t = types.NewSignatureType(nil, nil, nil, unnamed(u.Params()), unnamed(u.Results()), u.Variadic())
	}
	return types.TypeString(t, (*types.Package).Name)
}

func unnamed(params *types.Tuple) *types.Tuple {
	var vars []*types.Var
	for v := range params.Variables() {
		vars = append(vars, types.NewParam(token.NoPos, nil, "", v.Type()))
	}
	return types.NewTuple(vars...)
}
