package report

import (
	"fmt"
	"io"
	"strings"
	"time"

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
			text.Clip(text.Line(subject(l, r)), 60),
		})
	}
	_, err := io.WriteString(w, text.Table(rows))
	return err
}

// subject is a run's task, or else what is wrong with its record.
func subject(l prompts.Lang, s journal.Summary) string {
	if s.Task != "" || s.Problem == "" {
		return s.Task
	}
	run, err := journal.Read(s.Dir) // A summary has the problem only in English.
	if err != nil {
		return say.Error(l, err)
	}
	return Audit(run).ProblemIn(l)
}

// Text writes a run for a terminal: how it ended, each step, and who decided.
func Text(w io.Writer, run *journal.Run, l prompts.Lang) error {
	v := view(run, l)
	r := v.Result
	var b lines
	b.WriteString(text.Table([][]string{
		{say.In(l, "Run"), v.ID},
		{say.In(l, "Task"), v.Task},
		{say.In(l, "Outcome"), words.Join(words.Outcome(l, v.Outcome), v.Message)},
		{say.In(l, "Phone"), deviceName(l, v.Start.Device)},
		{say.In(l, "Model"), words.Model(l, v.Start.Model)},
		{say.In(l, "Spent"), say.In(l, "%d steps · %s · %d + %d tokens",
			r.Steps, words.Duration(r.Timings.Total()), r.Usage.InputTokens, r.Usage.OutputTokens)},
		{say.In(l, "Folder"), v.Dir},
		{say.In(l, "Head"), v.Head},
	}))
	for _, it := range v.Timeline {
		switch {
		case it.Start != nil && it.Start.Resumed:
			b.add("\n", say.In(l, "Resumed %s", it.Time.Format(dateLayout)))
		case it.Start != nil:
			b.add("\n", say.In(l, "Started %s", it.Time.Format(dateLayout)))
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
		b.add("\n", say.In(l, "This record is not as it was written: %s", v.Problem))
	}
	if v.Resumable() {
		b.add("\n", say.In(l, "To go on: phoneagent resume %s", v.ID))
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
		b.add(indent, words.Join(verdict, it.Amount, d.Recipient, d.ReasonIn(l), d.Rule))
	}
	if it.Remark != "" && it.Decided == "" {
		b.add(indent, it.Remark)
	}
	if it.Decided != "" {
		b.add(indent, it.Decided)
	}
}
