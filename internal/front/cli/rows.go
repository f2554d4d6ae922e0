package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/qa/batch"
	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/summary"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// previewRows is how many rows are shown before the first one runs.
const previewRows = 50

func addRowsFlags(fs *pflag.FlagSet, opts *batch.Options) {
	fs.StringVar(&opts.File, "rows", "", "run the task once for each row of `FILE` (CSV or xlsx), filling {{column}}")
	fs.StringVar(&opts.Encoding, "encoding", "",
		"`NAME` of the encoding of a CSV file that is not Unicode, such as gbk")
	fs.BoolVar(&opts.StartOver, "start-over", false, "forget which rows are done, and run them all again")
	config.ListUnder(fs, "Rows flags:", "rows", "encoding", "start-over")
}

// rowsResult is what --json prints for a list.
type rowsResult struct {
	batch.Summary
	Error string `json:"error,omitempty"`
}

// driveRows runs a task for each row that is left.
func (d *driver) driveRows(h *host.Host, task string) (err error) {
	if d.cmd.Flags().Changed("save-flow") {
		return exit.Misusef("--save-flow saves one run, and --rows makes many: leave one out")
	}
	opts := d.rows
	opts.Task, opts.Output = task, d.answer.output
	opts.Vars, err = d.vars(flow.VarNames(task))
	if err != nil {
		return err
	}
	opts.Schema, err = d.answer.prepare(opts.File)
	if err != nil {
		return err
	}
	b, err := batch.Open(h, opts)
	if err != nil {
		return err
	}
	defer b.Close()

	lang := h.Settings.Display()
	return d.attend(h, func(term *terminal.Terminal) error {
		left := b.Left()
		showRows(term, lang, b, left)
		number := len(b.Rows) - len(left)
		err := b.Run(d.cmd.Context(), func(row batch.Row, job host.Job) (host.Result, error) {
			number++
			heading := say.In(lang, "Row %d of %d (line %d)", number, len(b.Rows), row.Line)
			return d.runRow(term, h, words.Join(append([]string{heading}, b.Shown(row)...)...), job)
		})
		return d.reportRows(lang, b, err)
	})
}

// showRows shows what is about to be done.
func showRows(term *terminal.Terminal, lang prompts.Lang, b *batch.Batch, left []batch.Row) {
	if len(left) == 0 {
		term.Warn(say.In(lang, "Every row has run already. To run them all again, add --start-over."))
		return
	}
	table := [][]string{append([]string{say.In(lang, "line")}, b.Columns...)}
	for _, row := range left[:min(len(left), previewRows)] {
		table = append(table, append([]string{strconv.Itoa(row.Line)}, b.Shown(row)...))
	}
	term.Table(table)
	if more := len(left) - previewRows; more > 0 {
		term.Note(say.In(lang, "  and %d more", more))
	}
	term.Note(say.In(lang, "Rows to run: %d of %d. The first task: %s",
		len(left), len(b.Rows), phone.MaskTask(b.Task(left[0]))))
	if b.Twins > 0 {
		term.Warn(say.In(lang, "Rows that repeat an earlier one: %d. They run too.", b.Twins))
	}
}

func (d *driver) runRow(term *terminal.Terminal, h *host.Host, heading string, job host.Job) (host.Result, error) {
	term.Heading(heading)
	result, started, err := d.watch(term, h, job)
	if started && !d.json {
		// The row has run and is kept, whether or not anyone still reads.
		_ = term.Summarize(terminal.Ending{Result: result.Result, RunID: result.RunID})
	}
	if err != nil && result.Outcome != phone.Interrupted {
		d.complain(err)
	}
	return result, err
}

// reportRows says where the list stands, and returns its exit code. Cut is why it stopped short, or nil.
func (d *driver) reportRows(lang prompts.Lang, b *batch.Batch, cut error) error {
	s, err := b.Summary()
	if err != nil {
		return err
	}
	r := rowsResult{Summary: s}
	if cut != nil {
		r.ExitCode = exit.Of(phone.Result{}, cut)
	}
	if cut != nil && !errors.As(cut, new(exit.Code)) {
		r.Error = cut.Error()
		d.complain(cut)
	}
	if d.json {
		err = d.printJSON(r)
	} else {
		_, err = fmt.Fprintf(d.Stdout, "\n%s\n", describeRows(lang, s))
	}
	if s.Left > 0 && cut != nil {
		fmt.Fprintln(d.Stderr, say.In(lang, "To go on, run the same command, without --start-over. "+
			"No row is repeated."))
	}
	if r.ExitCode != exit.OK {
		return r.ExitCode
	}
	return err
}

func describeRows(lang prompts.Lang, s batch.Summary) string {
	parts := []string{say.In(lang, "Rows: %d", s.Rows)}
	for _, outcome := range slices.Sorted(maps.Keys(s.Outcomes)) {
		parts = append(parts, say.In(lang, "%s: %d", words.Outcome(lang, outcome), s.Outcomes[outcome]))
	}
	if s.Left > 0 {
		parts = append(parts, say.In(lang, "Left: %d", s.Left))
	}
	for _, currency := range slices.Sorted(maps.Keys(s.Totals)) {
		parts = append(parts, say.In(lang, "Paid: %s", summary.Amount(new(s.Totals[currency]), currency)))
	}
	return words.Join(parts...)
}
