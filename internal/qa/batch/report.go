package batch

import (
	"encoding/json"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/internal/answer"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/output"
	"github.com/phoneagent/phoneagent/phone"
)

// Summary is where a list stands, over all the times that it was run.
type Summary struct {
	Rows int `json:"rows"`
	Left int `json:"left"` // With a row that is to be resumed.
	// Outcomes counts the other rows by how they ended.
	Outcomes     map[phone.Outcome]int `json:"outcomes"`
	Irreversible int                   `json:"irreversible"`     // What was or may have been done. A payment is one.
	Totals       map[string]float64    `json:"totals,omitempty"` // The money moved, by currency.
	// ExitCode is the gravest of any row that has ended.
	ExitCode exit.Code `json:"exit_code"`
}

// Summary adds up the ledger.
func (b *Batch) Summary() (Summary, error) {
	s := Summary{Rows: len(b.Rows), Left: len(b.Rows), Outcomes: map[phone.Outcome]int{}}
	s.Totals = b.ledger.latest.Shared.Totals
	gravity := []exit.Code{exit.OK, exit.Incomplete, exit.Refused, exit.Failed}
	for r, err := range b.begun() {
		if err != nil {
			return s, err
		}
		s.Irreversible += r.Irreversible
		if b.isOpen(r.row) {
			continue
		}
		s.Left--
		s.Outcomes[r.Outcome]++
		if slices.Index(gravity, r.Code) > slices.Index(gravity, s.ExitCode) {
			s.ExitCode = r.Code
		}
	}
	return s, nil
}

// report is a row with its latest entry.
type report struct {
	entry
	row Row
}

// begun returns the rows that have begun, in the order of the list.
func (b *Batch) begun() iter.Seq2[report, error] {
	return func(yield func(report, error) bool) {
		for _, row := range b.Rows {
			if !b.ledger.has(row.key) {
				continue
			}
			e, err := b.ledger.get(row.key)
			if !yield(report{entry: e, row: row}, err) {
				return
			}
		}
	}
}

// write replaces the output, unless no row has begun.
func (b *Batch) write() error {
	if b.opts.Output == "" || b.ledger.size == 0 {
		return nil
	}
	lines := func(yield func(output.Row, error) bool) {
		for r, err := range b.begun() {
			for _, line := range b.lines(r) {
				if !yield(line, err) {
					return
				}
			}
		}
	}
	var columns []string
	for line, err := range lines {
		if err != nil {
			return err
		}
		columns = line.AddColumns(columns)
	}
	return b.opts.Output.WriteTable(columns, lines)
}

// lines returns what the output says of a row. In a table, data that is a list takes a line for each item.
func (b *Batch) lines(r report) []output.Row {
	var values output.Row
	for i, value := range b.Shown(r.row) {
		values = append(values, output.Cell(b.Columns[i], value))
	}
	account := output.Row{
		{Key: "line", JSON: json.RawMessage(strconv.Itoa(r.row.Line))},
		output.Cell("outcome", string(r.Outcome)),
		output.Cell(output.AnswerColumn, r.Message),
		{Key: "irreversible", JSON: json.RawMessage(strconv.Itoa(r.Irreversible))},
		output.Cell("run_id", r.RunID),
	}
	if b.opts.Output.IsJSON() {
		line := slices.Concat(account, output.Row{{Key: "row", JSON: values.JSON()}})
		if r.Data != nil {
			sources, _ := json.Marshal(r.Sources) // They were read from JSON.
			line = append(line, answer.Value{Key: "data", JSON: r.Data}, answer.Value{Key: "sources", JSON: sources})
		}
		return []output.Row{line}
	}
	line := beside(values, account, "result_")
	_, items := output.Table(r.Data)
	if r.Data == nil || len(items) == 0 {
		return []output.Row{line}
	}
	for i, item := range items {
		unseen := strings.Join(output.Unseen(item, r.Sources), ", ")
		items[i] = beside(line, append(item, output.Cell("seen_nowhere", unseen)), "data_")
	}
	return items
}

// beside returns the cells of left and then of right, which get the prefix where a name is taken.
func beside(left, right output.Row, prefix string) output.Row {
	joined := slices.Clone(left)
	for _, cell := range right {
		for joined.Under(cell.Key).JSON != nil {
			cell.Key = prefix + cell.Key
		}
		joined = append(joined, cell)
	}
	return joined
}
