package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/prompts"
)

// List writes runs as a table for a terminal, one a line.
func List(w io.Writer, runs []journal.Summary, l prompts.Lang) error {
	rows := [][]string{
		{"ID", say.In(l, "WHEN"), say.In(l, "OUTCOME"), say.In(l, "PHONE"), say.In(l, "TASK")},
	}
	for _, r := range runs {
		rows = append(rows, []string{
			r.ID, r.Updated.Local().Format("2006-01-02 15:04"), words.Outcome(l, r.Outcome), r.Device,
			text.Clip(text.Line(cmp.Or(r.Task, r.Problem)), 60),
		})
	}
	_, err := io.WriteString(w, table(rows))
	return err
}

// Text writes a run for a terminal: how it ended, each step, and who decided.
func Text(w io.Writer, run *journal.Run, l prompts.Lang) error {
	v := view(run, l)
	r := v.Result
	var b lines
	b.WriteString(table([][]string{
		{say.In(l, "Run"), v.ID},
		{say.In(l, "Task"), v.Task},
		{say.In(l, "Outcome"), words.Join(words.Outcome(l, v.Outcome), v.Message)},
		{say.In(l, "Phone"), deviceName(v.Start.Device)},
		{say.In(l, "Model"), v.Start.Model},
		{say.In(l, "Spent"), say.In(l, "%d steps · %s · %d + %d tokens",
			r.Steps, words.Duration(r.Timings.Total()), r.Usage.InputTokens, r.Usage.OutputTokens)},
		{say.In(l, "Folder"), v.Dir},
		{say.In(l, "Head"), v.Head},
	}))
	for _, it := range v.Timeline {
		switch {
		case it.Start != nil && it.Start.Resumed:
			b.add("\n", say.In(l, "Resumed ")+it.Time.Format(dateLayout))
		case it.Start != nil:
			b.add("\n", say.In(l, "Started ")+it.Time.Format(dateLayout))
		case it.Step != nil:
			b.addStep(it, l)
		}
	}
	for _, list := range v.Lists {
		b.add("\n", list.Title)
		for _, entry := range list.Entries {
			b.add("  - ", entry.Line(l))
		}
	}
	if v.Problem != "" {
		b.add("\n", say.In(l, "This record is not as it was written: ")+v.Problem)
	}
	if v.Resumable() {
		b.add("\n", say.In(l, "To go on: ")+"phoneagent resume "+v.ID)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// lines is text for a terminal.
type lines struct{ strings.Builder }

// add writes prefix as it is, and content as one line that is safe to print.
func (b *lines) add(prefix, content string) { b.WriteString(prefix + text.Line(content) + "\n") }

func (b *lines) addStep(it item, l prompts.Lang) {
	st, d := it.Step, it.Step.Decision
	var status string
	if it.Status != phone.StatusDone {
		status = words.Status(l, it.Status)
	}
	prefix := fmt.Sprintf("%4d  %s  ", st.Number, st.Time.Format(time.TimeOnly))
	indent := strings.Repeat(" ", len(prefix))
	b.add(prefix, words.Join(words.App(l, st.App), it.Title, st.Instruction, status))
	if it.Notable {
		verdict := words.Join(words.Verdict(l, d.Verdict), words.Risk(l, d.Risk))
		b.add(indent, words.Join(verdict, it.Amount, d.Recipient, d.Reason, d.Rule))
	}
	if it.Remark != "" && it.Decided == "" {
		b.add(indent, it.Remark)
	}
	if it.Decided != "" {
		b.add(indent, it.Decided)
	}
}

// table lines up cells by their width on a terminal, which for Chinese is not
// their length, and makes them safe to print.
func table(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i] = text.Line(row[i])
			widths[i] = max(widths[i], uniseg.StringWidth(row[i]))
		}
	}
	var b strings.Builder
	for _, row := range rows {
		last := len(row) - 1
		for i, cell := range row[:last] {
			b.WriteString(cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+2))
		}
		b.WriteString(row[last] + "\n")
	}
	return b.String()
}
