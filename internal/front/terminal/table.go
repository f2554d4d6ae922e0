package terminal

import (
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/internal/run/output"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// maxCell is the most characters of a cell that are shown.
const maxCell = 60

// Heading prints a line that begins a new part of the work, unless the terminal is quiet.
func (t *Terminal) Heading(title string) {
	t.locked(func() { t.show("\n" + t.log.hang("", "", bold, title)) })
}

// Table prints rows under their header, unless the terminal is quiet.
func (t *Terminal) Table(rows [][]string) {
	t.locked(func() { t.show(t.log.grid(rows)) })
}

// grid lines up cells that nobody vouches for. The first row is the header.
func (p page) grid(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, cells := range rows {
		for i, cell := range cells {
			cells[i] = Defuse(text.Clip(text.Line(cell), maxCell))
			widths[i] = max(widths[i], widthOf(cells[i]))
		}
	}
	var b strings.Builder
	tone := bold
	for _, cells := range rows {
		for i, cell := range cells {
			cells[i] = pad(cell, widths[i])
		}
		b.WriteString("  " + p.paint(tone, strings.TrimRight(strings.Join(cells, "  "), " ")) + "\n")
		tone = plain
	}
	return b.String()
}

// data lays out a result's data, with the steps at which each row was seen.
func (t *Terminal) data(p page, r phone.Result) string {
	columns, rows := output.Table(r.Data)
	if r.Data == nil || len(columns) == 0 {
		return ""
	}
	table := [][]string{append(slices.Clone(columns), t.say.f("seen at step"))}
	for _, row := range rows {
		var cells []string
		var steps []int
		for _, column := range columns {
			cell := row.Under(column)
			shown := cell.Text()
			if slices.Contains(output.Unseen(row, r.Sources), column) {
				shown = "(?) " + shown
			}
			cells = append(cells, shown)
		}
		for _, cell := range row {
			for _, source := range output.Sources(cell, r.Sources) {
				steps = append(steps, source.Step)
			}
		}
		table = append(table, append(cells, listSteps(steps)))
	}
	laidOut := "\n" + p.grid(table)
	if slices.ContainsFunc(r.Sources, func(s phone.Source) bool { return !s.Seen }) {
		laidOut += p.hang("  ", "  ", yellow, t.say.f("(?) Seen nowhere in the text of this run's screens: check it."))
	}
	return laidOut
}

func listSteps(steps []int) string {
	var numbers []string
	for _, step := range slices.Compact(slices.Sorted(slices.Values(steps))) {
		if step > 0 {
			numbers = append(numbers, strconv.Itoa(step))
		}
	}
	return strings.Join(numbers, ", ")
}
