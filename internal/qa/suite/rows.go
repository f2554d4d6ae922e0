package suite

import (
	"fmt"

	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/run/sheet"
)

// row is one line of a CSV file.
type row struct {
	place string // As "file:line".
	vars  flow.Vars
}

// readRows returns the wanted columns of a CSV file, on top of defaults.
func readRows(name, text string, wanted []string, defaults flow.Vars) (rows []row, errs []error) {
	columns := sheet.Columns{Names: wanted, Defaults: defaults, DefaultHint: "give it a default under vars"}
	read, errs := sheet.ReadCSV(name, text, columns)
	for _, r := range read {
		rows = append(rows, row{place: fmt.Sprintf("%s:%d", name, r.Line), vars: defaults.With(r.Vars(wanted))})
	}
	return rows, errs
}
