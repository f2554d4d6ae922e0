package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/phoneagent/phoneagent/internal/say"
)

const module = "github.com/phoneagent/phoneagent/"

// source is the module's code, with its types and its phrases.
type source struct {
	root     string
	packages []*packages.Package
	uses     []use
}

// use is one place where a phrase is written.
type use struct {
	phrase say.Phrase
	pkg    string // Relative to the module.
}

func readSource() (source, error) {
	mode := packages.NeedName | packages.NeedModule | packages.NeedEmbedFiles |
		packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	all, err := packages.Load(&packages.Config{Mode: mode}, module+"...")
	if err != nil {
		return source{}, err
	}
	slices.SortFunc(all, func(a, b *packages.Package) int { return cmp.Compare(a.PkgPath, b.PkgPath) })
	var src source
	for _, pkg := range all {
		if len(pkg.Errors) > 0 {
			return source{}, fmt.Errorf("the code must compile first: %w", pkg.Errors[0])
		}
		embedded, err := embeddedPhrases(pkg.EmbedFiles)
		if err != nil {
			return source{}, err
		}
		for _, phrase := range append(goPhrases(pkg), embedded...) {
			src.uses = append(src.uses, use{phrase, strings.TrimPrefix(pkg.PkgPath, module)})
		}
		src.root = pkg.Module.Dir
		src.packages = append(src.packages, pkg)
	}
	return src, nil
}

// goPhrases returns the constants of type say.Phrase, and the help of commands and flags.
func goPhrases(pkg *packages.Package) (phrases []say.Phrase) {
	info := pkg.TypesInfo
	add := func(e ast.Expr) {
		if text := constantText(info, e); text != "" {
			phrases = append(phrases, say.Phrase(text))
		}
	}
	for _, file := range pkg.Syntax {
		ast.Inspect(file, func(n ast.Node) bool {
			e, isExpr := n.(ast.Expr)
			if !isExpr {
				return true
			}
			if isPhrase(info.TypeOf(e)) && constantText(info, e) != "" {
				add(e)
				return false // The parts of a sum are no phrases.
			}
			if help := helpIn(info, e); help != nil {
				add(help)
			}
			return true
		})
	}
	return phrases
}

// helpIn returns the help text that e gives to cobra or pflag, if any.
func helpIn(info *types.Info, e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.KeyValueExpr:
		key, _ := e.Key.(*ast.Ident)
		if isOfSpf13(info.Uses[key], "Short", "Long", "Example", "Title") {
			return e.Value
		}
	case *ast.CallExpr:
		signature, ok := info.TypeOf(e.Fun).(*types.Signature)
		if last := len(e.Args) - 1; ok && last >= 0 && signature.Params().Len() == last+1 {
			if isOfSpf13(signature.Params().At(last), "usage") {
				return e.Args[last]
			}
		}
	}
	return nil
}

// isOfSpf13 reports whether cobra or pflag declares obj, under one of the names.
func isOfSpf13(obj types.Object, names ...string) bool {
	if obj == nil || obj.Pkg() == nil {
		return false
	}
	return strings.HasPrefix(obj.Pkg().Path(), "github.com/spf13/") && slices.Contains(names, obj.Name())
}

func isPhrase(t types.Type) bool {
	named, ok := t.(*types.Named)
	return ok && named.Obj().Name() == "Phrase" && named.Obj().Pkg().Path() == module+"internal/say"
}

// constantText returns the value of e if that is a constant string.
func constantText(info *types.Info, e ast.Expr) string {
	if value := info.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}
