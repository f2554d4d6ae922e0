package sheet

import (
	"encoding/csv"
	"errors"
	"iter"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

// ReadCSV returns the rows of a file's text, or all that is wrong with it. The
// separator is the one under which the header has the wanted columns.
func ReadCSV(file, text string, want Columns) ([]Row, []error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	var tables []table
	for _, separator := range ",;\t|" {
		tables = append(tables, table{name: string(separator), records: csvRecords(text, separator)})
	}
	return findHeader(tables, want.Names).rows(file, want)
}

// quoteError returns the reader's error about a quote in a form that can be translated.
func quoteError(err error) error {
	if errors.Is(err, csv.ErrBareQuote) {
		return say.Errorf(`bare " in non-quoted-field`)
	}
	return say.Errorf(`extraneous or missing " in quoted-field`)
}

func csvRecords(text string, separator rune) iter.Seq[record] {
	return func(yield func(record) bool) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
		for {
			var r record
			cells, err := reader.Read()
			switch bad, malformed := errors.AsType[*csv.ParseError](err); {
			case malformed:
				r.line = bad.StartLine
				r.err = say.Errorf(`%w: put a cell that has a " in quotes, and double that "`, quoteError(bad.Err))
			case err != nil:
				return
			default:
				r.line, _ = reader.FieldPos(0)
				r.cells = cells
			}
			if !yield(r) {
				return
			}
		}
	}
}
