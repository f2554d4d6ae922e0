package output

import (
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/answer"
	"github.com/phoneagent/phoneagent/internal/text"
)

// writeJSON writes a list of objects, one a line.
func writeJSON(w io.Writer, _ []string, rows iter.Seq[Row]) {
	fmt.Fprint(w, "[")
	separator := ""
	for row := range rows {
		fmt.Fprintf(w, "%s\n  %s", separator, row.JSON())
		separator = ","
	}
	fmt.Fprint(w, "\n]\n")
}

// JSON returns the row as an object.
func (r Row) JSON() []byte {
	members := make([]string, len(r))
	for i, v := range r {
		members[i] = answer.Quote(v.Key) + ":" + string(v.JSON)
	}
	return []byte("{" + strings.Join(members, ",") + "}")
}

// lines returns the header and then each row, as texts in the order of the columns.
func lines(columns []string, rows iter.Seq[Row], format func(answer.Value) string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		cells := make([]string, len(columns))
		for i, column := range columns {
			cells[i] = format(Cell(column, column))
		}
		if len(columns) == 0 || !yield(cells) {
			return
		}
		for row := range rows {
			for i, column := range columns {
				cells[i] = format(row.Under(column))
			}
			if !yield(cells) {
				return
			}
		}
	}
}

func writeCSV(w io.Writer, columns []string, rows iter.Seq[Row]) {
	fmt.Fprint(w, "\ufeff") // Without the mark, Excel does not take the file for UTF-8.
	file := csv.NewWriter(w)
	for cells := range lines(columns, rows, spreadsheetCell) {
		_ = file.Write(cells) // The writer beneath keeps the error.
	}
	file.Flush()
}

var (
	// A spreadsheet would run the first as a formula. Of the second it would drop the zeros or the
	// last digits, or make a power of ten or a date.
	formula = regexp.MustCompile(`^\s*[=+\-@＝＋－＠]`)
	altered = regexp.MustCompile(`^(0\d+|\d{12,}|\d+[eE]\d+|\d{1,2}[-/]\d{1,2})$`)

	negativeNumber = regexp.MustCompile(`^-\d+(\.\d+)?$`)
)

// spreadsheetCell puts an apostrophe before what a spreadsheet would not leave as it is.
func spreadsheetCell(v answer.Value) string {
	cell := text.Clean(v.Text())
	runs := formula.MatchString(cell) && !negativeNumber.MatchString(cell)
	if runs || altered.MatchString(cell) {
		return "'" + cell
	}
	return cell
}

// markdownEscapes keeps text from a screen from ending a cell, or becoming a link, an image or HTML.
var markdownEscapes = strings.NewReplacer(`\`, `\\`, "|", `\|`, "[", `\[`, "<", `\<`, "*", `\*`, "`", "\\`")

func writeMarkdown(w io.Writer, columns []string, rows iter.Seq[Row]) {
	escape := func(v answer.Value) string { return markdownEscapes.Replace(text.Line(v.Text())) }
	rule := "|" + strings.Join(slices.Repeat([]string{" --- "}, len(columns)), "|") + "|\n"
	for cells := range lines(columns, rows, escape) {
		fmt.Fprintf(w, "| %s |\n%s", strings.Join(cells, " | "), rule)
		rule = ""
	}
}

// writeText writes a "column: value" line for each cell, and an empty line between rows.
func writeText(w io.Writer, _ []string, rows iter.Seq[Row]) {
	separator := ""
	for row := range rows {
		fmt.Fprint(w, separator)
		for _, v := range row {
			fmt.Fprintf(w, "%s: %s\n", text.Line(v.Key), text.Line(v.Text()))
		}
		separator = "\n"
	}
}
