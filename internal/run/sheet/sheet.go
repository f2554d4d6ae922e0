// Package sheet reads the rows of a CSV or xlsx file as people save them. Cells
// stay text, as they were written, and a row that could be misread is an error.
package sheet

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

// maxPreamble is how many lines of titles and notes may precede the header.
const maxPreamble = 20

// Columns says what to read from each row.
type Columns struct {
	Names []string
	// Defaults has the value of a column that may be missing or empty.
	Defaults map[string]string
	// DefaultHint tells a person how to give a default, as in "give it a default under vars".
	DefaultHint say.Phrase
}

// Row is one line below the header.
type Row struct {
	Line   int
	Values []string // In the order of [Columns.Names].

	// alone means that the line has one cell under a wider header, and either no
	// separator or an empty line above it. A note under a table looks like that.
	alone bool
}

// Vars returns the values under their names.
func (r Row) Vars(names []string) map[string]string {
	vars := make(map[string]string, len(names))
	for i, name := range names {
		vars[name] = r.Values[i]
	}
	return vars
}

// record is one line of a file, or the reason why it cannot be read.
type record struct {
	line  int
	cells []string
	err   error
}

// table is one way to read a file: with a certain separator, or a certain worksheet.
type table struct {
	name    string // The separator, or the worksheet's name.
	records iter.Seq[record]
}

// header is the line that names the columns.
type header struct {
	table
	line  int
	cells []string
	score int // How many of the wanted columns it has.
}

// findHeader returns the earliest reading that has the most wanted columns.
func findHeader(tables []table, wanted []string) header {
	best := header{table: tables[0], line: 1}
	for _, t := range tables {
		tried := 0
		for r := range t.records {
			tried++
			if tried > maxPreamble {
				break
			}
			h := header{table: t, line: r.line, cells: trimCells(r.cells)}
			for _, name := range wanted {
				if h.column(name) >= 0 {
					h.score++
				}
			}
			if h.score > best.score || len(best.cells) == 0 {
				best = h
			}
		}
	}
	return best
}

func (h header) column(name string) int { return slices.IndexFunc(h.cells, sameName(name)) }

var wordSeparators = strings.NewReplacer(" ", "_", "\u00a0", "_", "\n", "_", "-", "_")

// sameName lets the column "Payee name" serve {{payee_name}}.
func sameName(name string) func(string) bool {
	return func(cell string) bool {
		return strings.EqualFold(wordSeparators.Replace(cell), wordSeparators.Replace(name))
	}
}

// check returns what is wrong with the header.
func (h header) check(want Columns) (errs []error) {
	for _, name := range want.Names {
		_, optional := want.Defaults[name]
		switch i := h.column(name); {
		case i < 0 && !optional:
			errs = append(errs, say.Errorf("no column is named %q: the header has %q", name, h.cells))
		case i >= 0 && slices.ContainsFunc(h.cells[i+1:], sameName(name)):
			errs = append(errs, say.Errorf("two columns are named %q: remove one", name))
		}
	}
	if errs == nil && h.score == 0 {
		return []error{say.Errorf("the task uses none of the columns %q: write {{COLUMN}} in it", h.cells)}
	}
	return errs
}

// rows reads all below the header. Each error begins with the file's name and a line.
func (h header) rows(file string, want Columns) (rows []Row, errs []error) {
	fail := func(line int, err error) { errs = append(errs, fmt.Errorf("%s:%d: %w", file, line, err)) }
	for _, err := range h.check(want) {
		fail(h.line, err)
	}
	if errs != nil {
		return nil, errs
	}
	for r := range h.records {
		cells := trimCells(r.cells)
		blank := r.err == nil && len(cells) == 0
		if r.line <= h.line || blank || slices.Equal(cells, h.cells) {
			continue
		}
		if r.err != nil {
			fail(r.line, r.err)
			continue
		}
		values, err := h.values(cells, want)
		if err != nil {
			fail(r.line, err)
			continue
		}
		apart := len(rows) > 0 && r.line > rows[len(rows)-1].Line+1
		alone := len(cells) == 1 && len(h.cells) > 1 && (apart || len(r.cells) == 1)
		rows = append(rows, Row{Line: r.line, Values: values, alone: alone})
	}
	if rows == nil && errs == nil {
		fail(h.line, say.Errorf("there is no row below the header: add one"))
	}
	return rows, errs
}

var (
	// What people write to make a spreadsheet keep a cell as it is.
	keptAsText = regexp.MustCompile(`^(?:="(.*)"|'(\+?\d[\d.,]*))$`)
	// What a spreadsheet makes of a long account number.
	rounded = regexp.MustCompile(`^\d(?:[.,]\d+)?E\+[1-9]\d$`)
	// How a line of sums begins.
	total = regexp.MustCompile(`(?i)^((sub|grand )?totals?|sum|合计|总计|小计)[:：]?$`)
)

func (h header) values(cells []string, want Columns) ([]string, error) {
	if len(cells) > len(h.cells) {
		return nil, say.Errorf("the row has %d cells and the header has %d: "+
			"name every column, and put a cell that holds the separator in quotes", len(cells), len(h.cells))
	}
	if total.MatchString(cells[0]) {
		return nil, say.Errorf(
			"the row begins with %q, like a line of sums: remove it, or if it is data, put another column first",
			cells[0])
	}
	values := make([]string, len(want.Names))
	for k, name := range want.Names {
		var value string
		if i := h.column(name); i >= 0 && i < len(cells) {
			value = keptAsText.ReplaceAllString(cells[i], "$1$2")
		}
		switch fallback, optional := want.Defaults[name]; {
		case value == "" && !optional:
			return nil, say.Errorf("%s is empty: fill it in, or %s, which may be empty", name, want.DefaultHint)
		case value == "":
			value = fallback
		case rounded.MatchString(value):
			return nil, say.Errorf(
				"%s is %s, which a spreadsheet has rounded: format the column as text and enter it again", name, value)
		}
		values[k] = value
	}
	return values, nil
}

// trimCells returns the cells without the space around each, and without the empty ones at the end.
func trimCells(cells []string) []string {
	trimmed, end := make([]string, len(cells)), 0
	for i, cell := range cells {
		trimmed[i] = strings.TrimSpace(cell)
		if trimmed[i] != "" {
			end = i + 1
		}
	}
	return trimmed[:end]
}
