package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/phoneagent/phoneagent/internal/say"
)

var sourceOnce = sync.OnceValues(readSource)

func load(t *testing.T) (source, catalogue) {
	t.Helper()
	src, err := sourceOnce()
	if err != nil {
		t.Fatal(err)
	}
	known, err := readCatalogue(src.root)
	if err != nil {
		t.Fatal(err)
	}
	return src, known
}

func TestTheCatalogueIsUpToDate(t *testing.T) {
	src, known := load(t)
	want := known.filesFor(src.uses)
	for _, path := range slices.Concat(known.paths, slices.Sorted(maps.Keys(want))) {
		if got, _ := os.ReadFile(path); !bytes.Equal(got, want[path]) {
			t.Fatalf("%s does not match the source: run `go generate ./internal/say`", filepath.Base(path))
		}
	}
}

func TestEveryPhraseIsTranslatedWithTheSamePlaceholders(t *testing.T) {
	_, known := load(t)
	for phrase, e := range known.entries {
		got, want := placeholders(e.chinese), placeholders(phrase.String())
		switch file := filepath.Base(e.path); {
		case e.chinese == "":
			t.Errorf("%s: %q has no translation", file, phrase)
		case !maps.Equal(got, want):
			t.Errorf("%s: %q has the placeholders %v, and its translation has %v", file, phrase, want, got)
		case !slices.Equal(flagsIn(e.chinese), flagsIn(phrase.String())):
			t.Errorf("%s: %q and its translation name different flags", file, phrase)
		case phrase.In("cn") != e.chinese:
			t.Errorf("%s: %q is shown as %q", file, phrase, phrase.In("cn"))
		}
	}
}

func TestPlaceholders(t *testing.T) {
	for format, want := range map[string]map[int]string{
		"100%% sure":      {},
		"%s took %.1f s":  {0: "%s", 1: "%.1f"},
		"%[2]q: %[1]w":    {0: "%v", 1: "%q"},
		"%d and %[1]d %v": {0: "%d", 1: "%v"},
	} {
		if got := placeholders(format); !maps.Equal(got, want) {
			t.Errorf("placeholders(%q) = %v, want %v", format, got, want)
		}
	}
}

// probe is an argument that notes how it is formatted.
type probe struct {
	index int
	seen  map[int]string
}

func (p probe) Error() string { return "" }

func (p probe) Format(state fmt.State, verb rune) {
	if _, ok := p.seen[p.index]; !ok {
		p.seen[p.index] = fmt.FormatString(state, verb)
	}
}

// placeholders returns the verb that format has for each argument, by its index.
func placeholders(format string) map[int]string {
	format = strings.ReplaceAll(format, "%T", "%t") // fmt would not ask a probe about %T.
	seen := map[int]string{}
	var probes []any
	for i := range 10 {
		probes = append(probes, probe{i, seen})
	}
	_ = fmt.Errorf(format+"%[11]v", append(probes, "")...) // With an index in it, fmt prints no spare arguments.
	return seen
}

var flagName = regexp.MustCompile(`--[a-z][a-z-]*`)

func flagsIn(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(flagName.FindAllString(text, -1))))
}

// eachCall visits every call in the source that has a known signature.
func eachCall(src source, visit func(*packages.Package, *ast.CallExpr, *types.Signature)) {
	for _, pkg := range src.packages {
		for _, file := range pkg.Syntax {
			for n := range ast.Preorder(file) {
				if call, ok := n.(*ast.CallExpr); ok {
					if signature, ok := pkg.TypesInfo.TypeOf(call.Fun).(*types.Signature); ok {
						visit(pkg, call, signature)
					}
				}
			}
		}
	}
}

// This is go vet's printf check, which does not know a format of type say.Phrase.
func TestEveryPhraseGetsTheArgumentsThatItTakes(t *testing.T) {
	src, _ := load(t)
	eachCall(src, func(pkg *packages.Package, call *ast.CallExpr, signature *types.Signature) {
		at := signature.Params().Len() - 2
		if at < 0 || !signature.Variadic() || !isPhrase(signature.Params().At(at).Type()) {
			return
		}
		if rest := signature.Params().At(at + 1).Type().(*types.Slice); !types.IsInterface(rest.Elem()) {
			return // They are no arguments of the phrase.
		}
		place := pkg.Fset.Position(call.Pos())
		format, args := constantText(pkg.TypesInfo, call.Args[at]), call.Args[at+1:]
		if _, sum := call.Args[at].(*ast.BinaryExpr); sum && format == "" {
			t.Errorf("%s: the phrase is put together, so no translation fits it: use a placeholder", place)
		}
		if format == "" || call.Ellipsis.IsValid() {
			return
		}
		verbs := placeholders(say.Phrase(format).String())
		if len(verbs) != len(args) {
			t.Errorf("%s: %q takes %d arguments, and gets %d", place, format, len(verbs), len(args))
			return
		}
		for i, arg := range args {
			if kind := pkg.TypesInfo.TypeOf(arg); !fits(verbs[i], kind) {
				t.Errorf("%s: %q has %s for a value of type %s", place, format, verbs[i], kind)
			}
		}
	})
}

func fits(verb string, t types.Type) bool {
	basic, isBasic := t.Underlying().(*types.Basic)
	switch verb[len(verb)-1] {
	case 'd':
		return isBasic && basic.Info()&types.IsInteger != 0
	case 's', 'q':
		_, named := t.(*types.Named) // It may have a String method.
		return named || !isBasic || basic.Info()&types.IsString != 0 || basic.Kind() == types.Rune
	}
	return true
}

// Nobody but a developer reads the errors of the simulator and of the project's
// own tools. Package prompts is beneath package say.
var englishOnly = regexp.MustCompile(`/(internal/(sim|dev|apk/apktest)|phone/phonetest|prompts)(/|$)`)

var word = regexp.MustCompile(`(^|[^-%\w])[A-Za-z]{2}`)

func TestNoErrorIsInEnglishAlone(t *testing.T) {
	src, _ := load(t)
	eachCall(src, func(pkg *packages.Package, call *ast.CallExpr, _ *types.Signature) {
		callee := typeutil.StaticCallee(pkg.TypesInfo, call)
		if callee == nil || englishOnly.MatchString(pkg.PkgPath) {
			return
		}
		if name := callee.FullName(); name != "errors.New" && name != "fmt.Errorf" {
			return
		}
		if text := constantText(pkg.TypesInfo, call.Args[0]); word.MatchString(text) {
			t.Errorf("%s: use say.Errorf for %q", pkg.Fset.Position(call.Pos()), strings.TrimSpace(text))
		}
	})
}
