package layout

import (
	"go/ast"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/dev/testenv"
)

// layers is the order of the whole module. A package imports only those before
// it. A folder that is not listed belongs to the nearest one above it that is.
var layers = []string{
	// Beneath the library.
	"prompts", "internal/say",
	"internal/text", "internal/async", "internal/atomicfile", "internal/pixels", "internal/command",
	"internal/yamlfile", "internal/call", "internal/apk", "internal/adb", "internal/answer",
	// The library, with the simulator beneath phonetest.
	"actions", "screenshot", "screenshot/uitree", "internal/ocr", "internal/sketch", "apps", "actions/gate",
	"internal/summary", "internal/guard",
	"phone", "phone/android", "phone/model", "phone/journal", "internal/sim", "phone/phonetest",
	// The programs.
	"internal/run", "internal/qa", "internal/tool",
	"internal/front", "internal/front/cli", "internal/farm", "cmd",
	"internal/dev",
}

// forTests are the packages that no program may link.
var forTests = []string{
	"internal/dev/ocrtest", "internal/dev/testenv", "internal/dev/compat", "internal/sim/adbtest", "internal/dev/ptytest",
}

func layer(pkg string) int {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if i := slices.Index(layers, pkg); i >= 0 {
			return i
		}
	}
	return -1
}

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, `"`) }

func within(pkg string, dirs ...string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return strings.HasPrefix(pkg+"/", dir+"/") })
}

func TestImportsPointOneWay(t *testing.T) {
	for _, src := range testenv.Sources(t) {
		if testenv.Public(src.Package) && !slices.Contains(layers, src.Package) {
			t.Errorf("%s is a new public package: give it a place in layers, and in docs/architecture.md", src.Package)
		}
		if layer(src.Package) < 0 {
			t.Errorf("%s is in no group: give it a place in layers, and in docs/architecture.md", src.Package)
			continue
		}
		for _, spec := range src.Syntax.Imports {
			switch pkg, ours := strings.CutPrefix(importPath(spec), testenv.Module); {
			case !ours, slices.Contains(forTests, src.Package):
			case slices.Contains(forTests, pkg):
				t.Errorf("%s imports %s, which is for tests", src.Name, pkg)
			case layer(pkg) > layer(src.Package):
				t.Errorf("%s imports %s, which comes after it", src.Name, pkg)
			case pkg == "internal/front/cli" && !within(src.Package, "cmd"):
				t.Errorf("%s imports the command line: move what it needs to a package of its own", src.Name)
			}
		}
	}
}

func TestTheGateHasNoWayToTheOutside(t *testing.T) {
	for _, src := range testenv.Sources(t) {
		for _, spec := range src.Syntax.Imports {
			if pkg := importPath(spec); within(src.Package, "actions/gate") && within(pkg, "os", "net", "syscall") {
				t.Errorf("%s imports %s: judging is a pure function", src.Name, pkg)
			}
		}
	}
}

func TestPhoneagentDoesNotLinkTemporal(t *testing.T) {
	testenv.Sources(t) // So that a change to any of them is a change to this test.
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", testenv.Module+"cmd/phoneagent").Output()
	linked := strings.Fields(string(out))
	if err != nil || !slices.Contains(linked, testenv.Module+"phone") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	if i := slices.IndexFunc(linked, func(pkg string) bool { return within(pkg, "go.temporal.io") }); i >= 0 {
		t.Errorf("phoneagent links %s, which is for phonefarm alone", linked[i])
	}
}
