package compat

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func TestCompatibility(t *testing.T) {
	sources := testenv.Sources(t)
	Check(t, "go", library(t, sources))
	Check(t, "environment", variables(sources))
	Check(t, "values", values(sources))
	Check(t, "go-json", actionForms(t),
		JSON[phone.State](t, "phone.State"), JSON[phone.Event](t, "phone.Event"), JSON[uitree.Element](t, "uitree.Element"))
}

var (
	ourVariable = regexp.MustCompile(`^"PHONE_AGENT_\w+"$`)
	readsOne    = regexp.MustCompile(`(?i)(^|\.)(getenv|lookupenv)$`)
)

// variables lists the environment variables that the code names.
func variables(sources []testenv.Source) (lines []string) {
	add := func(lit *ast.BasicLit) {
		name := strings.Trim(lit.Value, `"`)
		if strings.HasSuffix(name, "_") {
			name += "*"
		}
		lines = append(lines, name)
	}
	for _, src := range sources {
		if strings.HasPrefix(src.Package, "internal/dev/") {
			continue
		}
		for n := range ast.Preorder(src.Syntax) {
			switch n := n.(type) {
			case *ast.BasicLit:
				if ourVariable.MatchString(n.Value) {
					add(n)
				}
			case *ast.CallExpr:
				if readsOne.MatchString(types.ExprString(n.Fun)) {
					if lit, ok := n.Args[0].(*ast.BasicLit); ok && lit.Kind == token.STRING {
						add(lit)
					}
				}
			}
		}
	}
	return lines
}

// values lists the constants of the internal types that users meet in JSON.
func values(sources []testenv.Source) (lines []string) {
	fields := map[string]string{
		"console.command": "console command", "console.questionStatus": "console question status",
		"console.taskStatus": "console task status",
		"doctor.ID":          "doctor check id", "doctor.Status": "doctor check status", "farm.State": "farm task state",
		"notify.event": "notifier event", "suite.Cause": "test case cause", "suite.Status": "test case status",
	}
	for _, src := range sources {
		for n := range ast.Preorder(src.Syntax) {
			if spec, ok := n.(*ast.ValueSpec); ok && spec.Type != nil && len(spec.Values) == 1 {
				field := fields[src.Syntax.Name.Name+"."+types.ExprString(spec.Type)]
				if lit, ok := spec.Values[0].(*ast.BasicLit); ok && field != "" {
					lines = append(lines, field+" "+lit.Value)
				}
			}
		}
	}
	return lines
}

// actionForms lists each action as an [actions.Value] writes it.
func actionForms(t *testing.T) []string {
	s := sampler{TB: t, public: map[string]string{}}
	for _, a := range []actions.Action{
		actions.Launch{}, actions.Tap{}, actions.DoubleTap{}, actions.LongPress{}, actions.Swipe{},
		actions.OpenLink{}, actions.Drag{}, actions.Type{}, actions.Key{}, actions.Back{},
		actions.Home{}, actions.Wait{}, actions.TakeOver{}, actions.Interact{}, actions.Note{},
		actions.CallAPI{}, actions.Finish{},
	} {
		full := actions.Value{Action: s.sample(reflect.TypeOf(a)).Interface().(actions.Action)}
		s.describe("actions.Value("+actions.Verb(a)+")", s.encode(reflect.ValueOf(full)))
	}
	return s.lines
}

// complaints is a test that only collects its errors.
type complaints struct {
	testing.TB
	text string
}

func (c *complaints) Errorf(format string, args ...any) { c.text += fmt.Sprintf(format, args...) }

func TestAListingOnlyGrows(t *testing.T) {
	t.Chdir(t.TempDir())
	defer func(was bool) { *update = was }(*update)
	if err := os.MkdirAll("testdata/api", 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("go.mod", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		update                 bool
		lines, listed, failure string
	}{
		{false, "a", "", "go generate"},
		{true, "b a", "a b", ""},
		{false, "a b", "a b", ""},
		{false, "a", "a b", "gone"},
		{true, "a c", "a b c", "gone"},
	} {
		*update = step.update
		c := &complaints{TB: t}
		Check(c, "x", strings.Fields(step.lines))
		data, _ := os.ReadFile(filepath.Join("testdata", "api", "x.txt"))
		if !slices.Equal(strings.Fields(string(data)), strings.Fields(step.listed)) ||
			!strings.Contains(c.text, step.failure) || (c.text == "") != (step.failure == "") {
			t.Errorf("%+v: the file has %q, and the test said %q", step, data, c.text)
		}
	}
}
