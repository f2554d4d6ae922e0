// Package compat keeps what users rely on from breaking. Tests describe a part
// of the product, such as its flags, in lines that are made from the code, and
// [Check] holds them against a listing in testdata/api. Each such test is named
// TestCompatibility. To add what is new to the listings, run
//
//	go generate ./internal/dev/compat
package compat

//go:generate -command update go test -run ^TestCompatibility$
//go:generate update . ../../../phone ../../../phone/journal ../../qa/suite ../../tool/report ../../farm/cli -update
//go:generate update ../../front/cli ../../front/console ../../front/mcp ../../front/notify -update
//go:generate update ../../../actions/gate -update

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/dev/testenv"
)

var update = flag.Bool("update", false, "add new lines to the listings in testdata/api; none is ever removed")

// Check fails unless lines are those of testdata/api/name.txt. With -update it
// adds the new ones to that file, and still fails for any that has gone.
func Check(t testing.TB, name string, lines ...[]string) {
	t.Helper()
	file := "testdata/api/" + name + ".txt"
	path := filepath.Join(testenv.Root(t), file)
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	promised := set(strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' }))
	now := set(lines...)
	if gone := without(promised, now); len(gone) > 0 {
		t.Errorf("%s promises these, and they have changed or gone. Users rely on them, so put them back.\n"+
			"(In place of a new method on an interface, "+
			"add an optional interface.)\n\t%s", file, strings.Join(gone, "\n\t"))
	}
	switch added := without(now, promised); {
	case len(added) == 0:
	case *update:
		if err := os.WriteFile(path, []byte(strings.Join(set(promised, added), "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("%s lacks these. If they are to work for ever, run: go generate ./internal/dev/compat\n\t%s",
			file, strings.Join(added, "\n\t"))
	}
}

// set returns the lines in order, each once.
func set(lines ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lines...))))
}

// without returns the lines of a that the set b lacks.
func without(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(line string) bool {
		_, found := slices.BinarySearch(b, line)
		return found
	})
}
