package batch

import (
	"context"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
)

// Runner carries out the job of one row, as [host.Host.Run] does.
type Runner func(Row, host.Job) (host.Result, error)

// Run runs the rows that are left, until one of them is cut short. It then returns
// that row's exit code as the error. A dry run or a rehearsal tries one row, and keeps nothing.
func (b *Batch) Run(ctx context.Context, run Runner) error {
	left := b.Left()
	if b.host.Terms().Mode != "" && len(left) > 0 {
		result, err := run(left[0], b.job(left[0]))
		return asError(exit.Of(result.Result, err))
	}
	var err error
	var nextWrite time.Time
	for i, row := range left {
		if ctx.Err() != nil {
			err = exit.Interrupted
			break
		}
		err = b.runRow(row, i == len(left)-1, run)
		if err != nil {
			break
		}
		// The output is written whole, so a long list of quick rows spends at most a tenth of its time on it.
		if began := time.Now(); began.After(nextWrite) {
			_ = b.write() // A spreadsheet may have the file open. The last write reports it.
			nextWrite = time.Now().Add(9 * time.Since(began))
		}
	}
	if writeErr := b.write(); writeErr != nil {
		return say.Errorf("%w: the answers are kept, and the same command writes them", writeErr)
	}
	return err
}

func asError(code exit.Code) error {
	if code == exit.OK {
		return nil
	}
	return code
}

func (b *Batch) job(row Row) host.Job {
	return host.Job{State: phone.State{Task: b.Task(row), Schema: b.opts.Schema, Memory: b.ledger.latest.Shared}}
}

// shared returns what one row hands on to the next: the money moved, and where each
// secret belongs. The quota, the refusals and every yes stay with their row.
func shared(m gate.Memory) gate.Memory {
	return gate.Memory{Totals: m.Totals, Uncounted: m.Uncounted, Secrets: m.Secrets}
}

func (b *Batch) runRow(row Row, last bool, run Runner) error {
	t := &tracker{ledger: b.ledger, entry: entry{Key: row.key, Line: row.Line, Task: hash(b.opts.Task)}}
	job := b.job(row)
	if b.isOpen(row) {
		t.entry = b.ledger.latest
		if !b.resumable(&t.entry) {
			t.entry.Open, t.entry.Last = false, last
			return b.ledger.put(t.entry)
		}
		// The command was given anew, so its terms hold for this row as for the rest.
		s, policy := b.host.Settings, b.host.Policy
		if t.entry.Irreversible > 0 {
			policy.Yes = false // The screen may no longer show what was sent, and the model would send it again.
		}
		amend := &host.Amendment{Policy: &policy, MaxSteps: s.MaxSteps}
		job = host.Job{Resume: t.entry.RunID, Amend: amend, Phone: s.DeviceID}
	}
	failedBefore := t.entry.Outcome == phone.Failed
	job.Layers = []host.Layer{t}
	job.OnStart = []func(host.Run){func(r host.Run) { t.entry.RunID = r.ID }}

	result, err := run(row, job)
	code := exit.Of(result.Result, err)
	if !t.begun {
		return code
	}
	e := t.entry
	e.Code = code
	switch e.Outcome {
	case phone.Interrupted, phone.Stopped, phone.Unanswered:
		e.Open = true
	case phone.Failed:
		// A phone or a model that fails would fail every row. A row that fails twice must not hold up the rest.
		e.Open = !result.Finished && !failedBefore
	default:
		e.Open = false
	}
	e.Last = last && !e.Open
	if err := b.ledger.put(e); err != nil {
		return err
	}
	if e.Open || e.Outcome == journal.CutOff {
		return code
	}
	return nil
}

// resumable reports whether the run of an open row can go on. If not, it gives
// the entry what is known of how the run ended, which may have been by hand.
func (b *Batch) resumable(e *entry) bool {
	var run *journal.Run
	dir, err := journal.Find(b.host.Settings.Runs.Dir, e.RunID)
	if err == nil {
		run, err = journal.Read(dir)
	}
	if err == nil && (run.Resumable() || run.Outcome == journal.Running) {
		return true
	}
	if err == nil && run.Outcome != journal.Damaged {
		end := run.Entries[len(run.Entries)-1].Record
		e.apply(end)
		e.Code = exit.Of(*end.Result, nil)
		return false
	}
	e.Outcome, e.Code = journal.CutOff, exit.Incomplete
	e.Message = say.In(b.host.Settings.Display(),
		"The row was cut off, and has no record to resume from. It was not run again: check it on the phone.")
	return false
}

// apply brings e up to date with a record of its run, which holds no secret.
func (e *entry) apply(r phone.Record) {
	e.Shared, e.Irreversible = shared(r.Memory), r.Memory.Irreversible
	e.TakenOver = e.TakenOver || r.Takeover != nil
	if end := r.Result; end != nil {
		e.Irreversible = len(end.Irreversible) // The quota counts a payment's button and its PIN apart.
		e.Outcome, e.Message, e.Data, e.Sources = end.Outcome, end.Message, end.Data, end.Sources
	}
}

// tracker is the [host.Layer] that enters a row in the ledger before its first
// step, and again before each takeover and each input that is not ordinary.
type tracker struct {
	ledger  *ledger
	entry   entry
	journal phone.Recorder // Nil if nothing is recorded.
	begun   bool
}

func (t *tracker) Wrap(seams host.Seams) host.Seams {
	t.journal, seams.Recorder = seams.Recorder, t
	return seams
}

func (t *tracker) Record(ctx context.Context, r phone.Record) error {
	if t.journal != nil {
		if err := t.journal.Record(ctx, r); err != nil {
			return err
		}
	}
	t.entry.apply(r)
	switch {
	case r.Kind == phone.RecordStart:
		t.begun = true
		t.entry.Open, t.entry.Outcome, t.entry.Code, t.entry.Message = true, journal.CutOff, exit.Incomplete, ""
	case r.Kind == phone.RecordTakeover:
	case r.Kind != phone.RecordIntent, r.Step.Decision.Risk == gate.Write:
		return nil
	}
	return t.ledger.put(t.entry)
}
