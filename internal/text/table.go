package text

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Table lines up rows in columns, where a Chinese character is two wide. Each
// cell is put through [Line], so it may come from a model or a screen.
func Table(rows [][]string) string {
	widths := map[int]int{} // By column.
	for _, cells := range rows {
		for i, cell := range cells {
			widths[i] = max(widths[i], uniseg.StringWidth(Line(cell)))
		}
	}
	var b strings.Builder
	for _, cells := range rows {
		var line string
		for i, cell := range cells {
			cell = Line(cell)
			line += cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+2)
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}
