// Package output writes answers as JSON, CSV, Markdown or text.
package output

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/answer"
	"github.com/phoneagent/phoneagent/phone"
)

// AnswerColumn is the column of an answer that has no names of its own.
const AnswerColumn = "answer"

// Row is one line of a table. Each value's Key is its column.
type Row []answer.Value

// Cell returns a value for a row.
func Cell(column, text string) answer.Value {
	return answer.Value{Key: column, JSON: json.RawMessage(answer.Quote(text))}
}

// Under returns the value in a column. It is empty if the row has none.
func (r Row) Under(column string) answer.Value {
	if i := slices.IndexFunc(r, func(v answer.Value) bool { return v.Key == column }); i >= 0 {
		return r[i]
	}
	return answer.Value{}
}

// AddColumns returns columns with those of r that it lacked.
func (r Row) AddColumns(columns []string) []string {
	for _, v := range r {
		if !slices.Contains(columns, v.Key) {
			columns = append(columns, v.Key)
		}
	}
	return columns
}

// Answer returns a run's data, or without any, its last word as a JSON string.
func Answer(r phone.Result) json.RawMessage {
	if r.Data != nil {
		return r.Data
	}
	return json.RawMessage(answer.Quote(r.Message))
}

// Table lays data out with a row for each item of a list, or else as one row. A
// list that is all that an object holds counts as the data.
func Table(data json.RawMessage) (columns []string, rows []Row) {
	whole := answer.Value{JSON: data}
	if parts := whole.Parts(); whole.IsObject() && len(parts) == 1 && parts[0].IsList() {
		whole = parts[0]
	}
	items := []answer.Value{whole}
	if whole.IsList() {
		items = whole.Parts()
	}
	for _, item := range items {
		item.Key = AnswerColumn
		row := Row{item}
		if item.IsObject() {
			row = flatten(item, "")
		}
		columns, rows = row.AddColumns(columns), append(rows, row)
	}
	return columns, rows
}

// flatten gives the members of an inner object columns such as "price.amount".
func flatten(object answer.Value, prefix string) (row Row) {
	for _, member := range object.Parts() {
		member.Key = prefix + member.Key
		if member.IsObject() {
			row = append(row, flatten(member, member.Key+".")...)
		} else {
			row = append(row, member)
		}
	}
	return row
}

// Sources returns those of the values in a cell.
func Sources(cell answer.Value, all []phone.Source) (found []phone.Source) {
	for _, source := range all {
		if strings.HasPrefix(source.Path+"/", cell.Path+"/") {
			found = append(found, source)
		}
	}
	return found
}

// Unseen returns the columns in which the row has a value that no screen showed.
func Unseen(row Row, all []phone.Source) (columns []string) {
	for _, cell := range row {
		if slices.ContainsFunc(Sources(cell, all), func(s phone.Source) bool { return !s.Seen }) {
			columns = append(columns, cell.Key)
		}
	}
	return columns
}
