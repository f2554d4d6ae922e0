package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/prompts"
)

// List writes runs as a table for a terminal, one a line.
func List(w io.Writer, runs []journal.Summary, l prompts.Lang) error {
	rows := [][]string{{"ID", l.Pick("WHEN", "时间"), l.Pick("OUTCOME", "结果"), l.Pick("PHONE", "手机"), l.Pick("TASK", "任务")}}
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
	usage := v.State.Usage
	var b strings.Builder
	b.WriteString(table([][]string{
		{l.Pick("Run", "记录"), v.ID},
		{l.Pick("Task", "任务"), v.Task},
		{l.Pick("Outcome", "结果"), words.Join(words.Outcome(l, v.Outcome), v.Message)},
		{l.Pick("Phone", "手机"), deviceName(v.Start.Device)},
		{l.Pick("Model", "模型"), v.Start.Model},
		{l.Pick("Spent", "用量"), fmt.Sprintf(l.Pick("%d steps · %s · %d + %d tokens", "%d 步 · %s · %d + %d token"),
			v.State.Steps, words.Duration(v.State.Timings.Total()), usage.InputTokens, usage.OutputTokens)},
		{l.Pick("Folder", "目录"), v.Dir},
		{l.Pick("Head", "哈希"), v.Head},
	}))
	say := func(indent int, content string) {
		fmt.Fprintf(&b, "%*s%s\n", indent, "", text.Line(content))
	}
	for _, it := range v.Timeline {
		switch st := it.Step; {
		case it.Start != nil:
			verb := l.Pick("Started", "开始于")
			if it.Start.Resumed {
				verb = l.Pick("Resumed", "恢复于")
			}
			fmt.Fprintf(&b, "\n%s %s\n", verb, it.Time.Format(dateLayout))
		case st != nil:
			var status string
			if st.Status != phone.StatusDone {
				status = words.Status(l, st.Status)
			}
			fmt.Fprintf(&b, "%4d  %s  ", st.Number, st.Time.Format(time.TimeOnly))
			say(0, words.Join(st.App, it.Title, st.Instruction, status))
			if d := st.Decision; it.Notable {
				say(16, words.Join(words.Verdict(l, d.Verdict), words.Risk(l, d.Risk), words.Amount(d), d.Recipient, d.Reason, d.Rule))
			}
			if it.Decided != "" {
				say(16, it.Decided)
			}
		}
	}
	if len(v.Irreversible) > 0 {
		b.WriteString(l.Pick("\nCannot be undone\n", "\n不可撤销的操作\n"))
	}
	for _, it := range v.Irreversible {
		fmt.Fprintf(&b, "%4d  ", it.Step.Number)
		say(0, words.Join(it.Title, words.Amount(it.Step.Decision), it.Step.Decision.Recipient, words.Status(l, it.Status)))
	}
	if v.Damage != nil {
		b.WriteString("\n")
		say(0, l.Pick("This record is not as it was written: ", "此记录与写入时不一致：")+v.Damage.Error())
	}
	if v.Resumable() {
		b.WriteString("\n")
		say(0, l.Pick("To go on: ", "继续运行：")+"phoneagent resume "+v.ID)
	}
	_, err := io.WriteString(w, b.String())
	return err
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
