package layout

import (
	"go/ast"
	"path"
	"regexp"
	"slices"
	"testing"

	"github.com/phoneagent/phoneagent/internal/dev/testenv"
)

// qualifier returns the import path that sel begins with, or "" if it selects
// a field or a method.
func qualifier(src testenv.Source, sel *ast.SelectorExpr) string {
	if x, ok := sel.X.(*ast.Ident); ok {
		for _, spec := range src.Syntax.Imports {
			name := path.Base(importPath(spec))
			if spec.Name != nil {
				name = spec.Name.Name
			}
			if name == x.Name {
				return importPath(spec)
			}
		}
	}
	return ""
}

// simulated reports whether pkg is on the phone's side of the link.
func simulated(pkg string) bool { return within(pkg, "internal/sim", "phone/phonetest") }

func TestOnlyTheDoorCallsInput(t *testing.T) {
	var callers []string
	for _, src := range testenv.Sources(t) {
		for _, decl := range src.Syntax.Decls {
			f, ok := decl.(*ast.FuncDecl)
			if forwards := ok && f.Recv != nil && f.Name.Name == "Input"; forwards || simulated(src.Package) {
				continue
			}
			var another ast.Expr // Device.Input takes two arguments, so this is not it.
			for n := range ast.Preorder(decl) {
				switch n := n.(type) {
				case *ast.CallExpr:
					if len(n.Args) < 2 {
						another = n.Fun
					}
				case *ast.SelectorExpr:
					if n.Sel.Name == "Input" && n != another && qualifier(src, n) == "" {
						callers = append(callers, src.Name)
					}
				}
			}
		}
	}
	callers = slices.Compact(callers)
	if !slices.Equal(callers, []string{"phone/door.go"}) {
		t.Errorf("Device.Input is used in %q: send input with Session.Act, so that the gate sees it", callers)
	}
}

var inputCommand = regexp.MustCompile(
	`\b(input (tap|swipe|text|key|motionevent|draganddrop)|` +
		`am (start|broadcast|force-stop)|pm (clear|grant)|ime (set|enable)|monkey -|sendevent)`)

func TestOnlyPackageAndroidWritesInputCommands(t *testing.T) {
	var writers []string
	for _, src := range testenv.Sources(t) {
		for n := range ast.Preorder(src.Syntax) {
			if lit, ok := n.(*ast.BasicLit); ok && inputCommand.MatchString(lit.Value) && !simulated(src.Package) {
				writers = append(writers, src.Package)
			}
		}
	}
	writers = slices.Compact(writers)
	if !slices.Equal(writers, []string{"phone/android"}) {
		t.Errorf("shell commands that send input are in %q", writers)
	}
}

var talks = regexp.MustCompile(`^(os\.Std(in|out|err)|os\.Exit|fmt\.(Print|Scan).*|log\..*|` +
	`log/slog\.(Default|Debug|Info|Warn|Error).*|golang.org/x/term\..*)$`)

func TestTheLibraryNeverPrintsOrReadsTheTerminal(t *testing.T) {
	for _, src := range testenv.Sources(t) {
		if layer(src.Package) >= layer("internal/run") {
			continue
		}
		for n := range ast.Preorder(src.Syntax) {
			switch n := n.(type) {
			case *ast.SelectorExpr:
				if name := qualifier(src, n) + "." + n.Sel.Name; talks.MatchString(name) {
					t.Errorf("%s uses %s: return an error, or emit an event", src.Name, name)
				}
			case *ast.CallExpr:
				if f, ok := n.Fun.(*ast.Ident); ok && (f.Name == "print" || f.Name == "println") {
					t.Errorf("%s calls %s", src.Name, f.Name)
				}
			}
		}
	}
}
