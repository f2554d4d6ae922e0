package suite

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/qa/flow"
)

// maxPreamble is how many lines of titles and notes may precede the header.
const maxPreamble = 20

// row is one line of a CSV file.
type row struct {
	place string // As "file:line".
	vars  flow.Vars
}

// readRows returns the wanted columns of a CSV file. Cells stay text, as they
// were written. An empty one takes its value from defaults.
func readRows(name, text string, wanted []string, defaults flow.Vars) (rows []row, errs []error) {
	fail := func(line int, format string, args ...any) {
		errs = append(errs, fmt.Errorf("%s:%d: %s", name, line, fmt.Sprintf(format, args...)))
	}
	h := findHeader(text, wanted)
	for _, variable := range wanted {
		_, optional := defaults[variable]
		if i := h.column(variable); i < 0 && !optional {
			fail(h.line, "no column is named %q: the header has %q", variable, h.cells)
		} else if i >= 0 && slices.IndexFunc(h.cells[i+1:], sameName(variable)) >= 0 {
			fail(h.line, "two columns are named %q: remove one", variable)
		}
	}
	if errs == nil && h.score == 0 {
		fail(h.line, "the case uses none of the columns %q: write {{COLUMN}} in its task or checks", h.cells)
	}
	if errs != nil {
		return nil, errs
	}

	for r := newReader(text, h.comma); ; {
		cells, err := r.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok && bad.StartLine > h.line {
			fail(bad.StartLine, `%v: put a cell that has a " in quotes, and double that "`, bad.Err)
			continue
		} else if ok {
			continue
		} else if err != nil {
			break
		}
		line, _ := r.FieldPos(0)
		cells = trimCells(cells)
		if line <= h.line || len(cells) == 0 || slices.Equal(cells, h.cells) {
			continue
		}
		if vars, err := h.read(cells, wanted, defaults); err != nil {
			fail(line, "%v", err)
		} else {
			rows = append(rows, row{place: fmt.Sprintf("%s:%d", name, line), vars: vars})
		}
	}
	if rows == nil && errs == nil {
		fail(h.line, "there is no row below the header: add one, or skip the case")
	}
	return rows, errs
}

// header is the line that names the columns.
type header struct {
	line  int
	comma rune
	cells []string
	score int // How many of the wanted columns it has.
}

// findHeader tries each separator on the first lines, and returns the earliest
// reading that has the most wanted columns.
func findHeader(text string, wanted []string) header {
	best := header{line: 1, comma: ',', score: -1}
	for _, comma := range ",;\t|" {
		r := newReader(text, comma)
		for range maxPreamble {
			cells, err := r.Read()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				continue
			}
			h := header{comma: comma, cells: trimCells(cells)}
			h.line, _ = r.FieldPos(0)
			for _, variable := range wanted {
				if h.column(variable) >= 0 {
					h.score++
				}
			}
			if h.score > best.score {
				best = h
			}
		}
	}
	best.score = max(best.score, 0)
	return best
}

func newReader(text string, comma rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = comma, -1, comma != '\t'
	return r
}

func (h header) column(variable string) int { return slices.IndexFunc(h.cells, sameName(variable)) }

// sameName lets the column "Payee name" serve {{payee_name}}.
func sameName(variable string) func(string) bool {
	separators := strings.NewReplacer(" ", "_", "-", "_")
	return func(cell string) bool {
		return strings.EqualFold(separators.Replace(cell), separators.Replace(variable))
	}
}

var (
	// What people write to make a spreadsheet keep leading zeros.
	keptAsText = regexp.MustCompile(`^(?:="(.*)"|'(\d[\d.,]*))$`)
	// What a spreadsheet makes of a long account number.
	rounded = regexp.MustCompile(`^\d(?:[.,]\d+)?E\+[1-9]\d$`)
	// How a line of sums begins.
	total = regexp.MustCompile(`(?i)^((sub|grand )?totals?|sum|合计|总计|小计)[:：]?$`)
)

func (h header) read(cells, wanted []string, defaults flow.Vars) (flow.Vars, error) {
	if len(cells) > len(h.cells) {
		return nil, fmt.Errorf("the row has %d cells and the header has %d: put a cell that has a %q in quotes",
			len(cells), len(h.cells), h.comma)
	}
	if total.MatchString(cells[0]) {
		return nil, fmt.Errorf(
			"the row begins with %q, like a line of sums: remove it, or if it is data, put another column first", cells[0])
	}
	vars := defaults.With(nil)
	for _, variable := range wanted {
		var value string
		if i := h.column(variable); i >= 0 && i < len(cells) {
			value = keptAsText.ReplaceAllString(cells[i], "$1$2")
		}
		switch _, optional := defaults[variable]; {
		case value == "" && !optional:
			return nil, fmt.Errorf(`%s is empty: fill it in, or give it a default under vars, which may be ""`, variable)
		case rounded.MatchString(value):
			return nil, fmt.Errorf("%s is %s, which a spreadsheet has rounded: format the column as text and enter it again",
				variable, value)
		case value != "":
			vars[variable] = value
		}
	}
	return vars, nil
}

// trimCells drops the space around each cell, and the empty cells at the end.
func trimCells(cells []string) []string {
	end := 0
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
		if cells[i] != "" {
			end = i + 1
		}
	}
	return cells[:end]
}
