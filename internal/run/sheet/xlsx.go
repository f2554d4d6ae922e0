package sheet

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/phoneagent/phoneagent/internal/say"
)

// maxUnzipped bounds what a workbook may unpack to.
const maxUnzipped = 128 << 20

// readWorkbook returns the rows of the one visible worksheet that has the wanted
// columns. A cell is read as the spreadsheet shows it.
func readWorkbook(file string, data []byte, want Columns) ([]Row, []error) {
	// The usual form of a date depends on the country of whoever opens the file.
	options := excelize.Options{UnzipSizeLimit: maxUnzipped, ShortDatePattern: "yyyy-mm-dd"}
	book, err := excelize.OpenReader(bytes.NewReader(data), options)
	if err != nil {
		return nil, []error{unreadable(file, err)}
	}
	defer book.Close()

	var tables []table
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		records, err := worksheetRecords(book, name)
		if err != nil {
			return nil, []error{unreadable(file, err)}
		}
		tables = append(tables, table{name: name, records: slices.Values(records)})
	}
	if tables == nil {
		return nil, []error{unreadable(file, say.Errorf("it has no worksheet"))}
	}
	h := findHeader(tables, want.Names)
	for _, t := range tables {
		if t.name != h.name && h.score > 0 && findHeader([]table{t}, want.Names).score == h.score {
			return nil, []error{say.Errorf("%s: the worksheets %q and %q both have the columns: hide or remove one",
				file, h.name, t.name)}
		}
	}
	return h.rows(file, want)
}

func unreadable(file string, err error) error {
	return say.Errorf(`%s cannot be read as a workbook (%w): save it as xlsx with no password, or as "CSV UTF-8"`,
		file, err)
}

// beyondPrecision matches more than the 15 digits that a spreadsheet keeps of a number.
var beyondPrecision = regexp.MustCompile(`^\d{16,}$`)

func worksheetRecords(book *excelize.File, name string) ([]record, error) {
	rows, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var records []record
	for line := 1; rows.Next(); line++ {
		hidden := rows.GetRowOpts().Hidden
		cells, err := rows.Columns()
		if err != nil {
			return nil, err
		}
		if strings.Join(cells, "") == "" {
			continue
		}
		// The empty cell stands for the separator with which a spreadsheet would save a short row.
		r := record{line: line, cells: append(cells, "")}
		if hidden {
			r.err = say.Errorf("the row is hidden or filtered out: show it, or delete it")
		}
		for i, cell := range cells {
			if beyondPrecision.MatchString(cell) && isNumber(book, name, i+1, line) {
				r.err = say.Errorf("a spreadsheet has rounded %s: format the column as text and enter it again", cell)
			}
		}
		records = append(records, r)
	}
	return records, rows.Error()
}

func isNumber(book *excelize.File, worksheet string, column, line int) bool {
	cell, _ := excelize.CoordinatesToCellName(column, line) // They came from the worksheet.
	kind, _ := book.GetCellType(worksheet, cell)
	return kind == excelize.CellTypeNumber || kind == excelize.CellTypeUnset
}
