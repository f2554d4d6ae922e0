// Package batch runs one task for each row of a list. It keeps a ledger, so that
// a list that was cut short goes on where it stopped, and no row runs twice.
package batch

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/run/output"
	"github.com/phoneagent/phoneagent/internal/run/sheet"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// Options says what to run.
type Options struct {
	File     string // CSV or xlsx.
	Encoding string
	Task     string          // With a {{column}} for each value.
	Vars     flow.Vars       // For a column that is missing or empty.
	Schema   json.RawMessage // That of each row's answer, or nil.
	Output   output.File     // Empty means none.
	// StartOver forgets which rows are done.
	StartOver bool
}

// Batch is a list that has been read and checked whole.
type Batch struct {
	// Columns are those that the task names.
	Columns []string
	Rows    []Row
	// Twins counts the rows that say the same as an earlier one.
	Twins int

	opts   Options
	host   *host.Host
	ledger *ledger
}

// Row is one row of the list.
type Row struct {
	sheet.Row
	// key names the row by its task, so that it is known again wherever it is moved.
	key string
}

// Open reads the list and its progress. The caller closes it.
func Open(h *host.Host, opts Options) (*Batch, error) {
	b := &Batch{opts: opts, host: h}
	if err := b.read(); err != nil {
		return nil, exit.Misuse(err)
	}
	path, err := b.ledgerPath()
	if err != nil {
		return nil, err
	}
	b.ledger, err = openLedger(path)
	if err != nil {
		return nil, err
	}
	if err := b.recall(); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// Close lets another process run the list.
func (b *Batch) Close() error { return b.ledger.close() }

func (b *Batch) read() error {
	for _, name := range flow.VarNames(b.opts.Task) {
		if !slices.Contains(b.Columns, name) {
			b.Columns = append(b.Columns, name)
		}
	}
	if b.Columns == nil {
		return say.Errorf("the task names no column, so every row would do the same: write {{COLUMN}} in it")
	}
	whole := len(flow.VarNames(b.opts.Task)) + len(flow.SecretNames(b.opts.Task))
	if strings.Count(b.opts.Task, "{{") > whole {
		return say.Errorf("a {{ in the task is never closed: write {{COLUMN}}")
	}
	want := sheet.Columns{Names: b.Columns, Defaults: b.opts.Vars, DefaultHint: "give it a default with --var"}
	rows, err := sheet.Load(b.opts.File, b.opts.Encoding, want)
	if err != nil {
		return err
	}
	copies := map[string]int{}
	for _, r := range rows {
		row := Row{Row: r}
		task := b.Task(row)
		if err := text.CheckTask(task); err != nil {
			return fmt.Errorf("%s:%d: %w", b.opts.File, r.Line, err)
		}
		row.key = hash(task)
		earlier := copies[row.key]
		copies[row.key]++
		if earlier > 0 {
			b.Twins++
			row.key += fmt.Sprint("-", earlier)
		}
		b.Rows = append(b.Rows, row)
	}
	return nil
}

func hash(s string) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:10])
}

// ledgerPath names the ledger after the list's file. What a simulated phone did is kept apart.
func (b *Batch) ledgerPath() (string, error) {
	file, err := filepath.Abs(b.opts.File)
	if err != nil {
		return "", err
	}
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	name := hash(file) + ".jsonl"
	if b.host.Settings.Demo {
		name = "demo-" + name
	}
	return filepath.Join(b.host.Settings.Runs.Dir, "rows", name), nil
}

// recall reads the progress, and refuses a list in which a row that counts can no longer be told.
func (b *Batch) recall() error {
	if b.opts.StartOver {
		return nil
	}
	if err := b.ledger.load(); err != nil {
		return err
	}
	latest := b.ledger.latest
	otherTask := latest.Task != hash(b.opts.Task)
	if otherTask && latest.Last {
		b.ledger.forget()
	}
	missing := maps.Clone(b.ledger.places)
	for _, row := range b.Rows {
		delete(missing, row.key)
	}
	for _, key := range slices.Sorted(maps.Keys(missing)) {
		e, err := b.ledger.get(key)
		switch counts := e.Outcome == phone.Finished || e.Irreversible > 0 || e.TakenOver; {
		case err != nil:
			return err
		case counts && otherTask:
			return exit.Misusef("%s was left half done with another task: use the same words to go on, "+
				"or add --start-over to run every row, also those that are done", b.opts.File)
		case counts:
			return exit.Misusef("the row that was on line %d of %s has run, and has since been changed or removed: "+
				"put it back to go on, or add --start-over to run every row, also those that are done",
				e.Line, b.opts.File)
		}
	}
	return nil
}

// Task returns the task with the row's values put in.
func (b *Batch) Task(r Row) string { return flow.Vars(r.Vars(b.Columns)).Expand(b.opts.Task) }

// Shown returns the row's values, but for any that the task calls a password.
func (b *Batch) Shown(r Row) []string {
	masked, values := phone.MaskTask(b.Task(r)), slices.Clone(r.Values)
	for i, value := range values {
		if !strings.Contains(masked, value) {
			values[i] = "***"
		}
	}
	return values
}

// Left returns the rows that are still to run. One that was cut off comes first,
// so that it resumes with the totals that it stopped with.
func (b *Batch) Left() []Row {
	var open, fresh []Row
	for _, row := range b.Rows {
		switch {
		case !b.ledger.has(row.key):
			fresh = append(fresh, row)
		case b.isOpen(row):
			open = append(open, row)
		}
	}
	return append(open, fresh...)
}

// isOpen reports whether the list stopped in the middle of this row.
func (b *Batch) isOpen(r Row) bool { return b.ledger.latest.Open && b.ledger.latest.Key == r.key }
