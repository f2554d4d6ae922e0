package station

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
)

// maxResumes ends a run that keeps losing its phone or its server.
const maxResumes = 20

// run does what is left of the task. Unless it was interrupted, it returns the last report.
func (j *job) run() (last farm.Report, ended bool) {
	var err error
	j.entry, err = j.ledger.load(j.lease)
	if err != nil {
		return farm.Report{Result: j.lost(err)}, true
	}
	if j.entry.Last != nil {
		return *j.entry.Last, true
	}
	result, err := j.carryOut()
	switch {
	case result != nil:
		j.log.Info(Message("task has ended"), "outcome", result.Outcome, "run_id", result.RunID)
		last.Result = result
	case j.ctx.Err() != nil:
		j.log.Warn(Message("task is interrupted"), "run_id", j.entry.RunID)
		return last, false
	default:
		j.log.Warn(Message("task is given back"), "why", err)
		last.Released, last.Trouble = true, j.explain(err)
	}
	j.entry.Last = &last
	if err := j.ledger.save(j.entry); err != nil { // The journal can still say how it ended.
		j.log.Warn(Message("cannot note the task's end"), "error", err)
	}
	return last, true
}

// carryOut returns the result, or else why the task is to leave this phone.
func (j *job) carryOut() (*farm.Result, error) {
	if err := j.task.Check(); err != nil {
		return new(farm.Rejected(j.explain(err))), nil
	}
	if err := j.recall(); err != nil {
		return j.lost(err), nil
	}
	if j.over() && j.task.Case == nil {
		return j.result(nil), nil
	}
	for resumes := 0; ; resumes++ {
		result, err := j.attempt()
		_, _, cancelled := j.facts()
		switch {
		case result != nil:
			return result, nil
		case cancelled:
			return j.unfinished(phone.Stopped, farm.Cancelled), nil
		case j.ctx.Err() != nil, j.movable():
			return nil, err
		case resumes == maxResumes, errors.Is(err, errOutOfPatience), errors.Is(err, phone.ErrInputBlocked):
			return j.unfinished(phone.Failed, j.explain(err)), nil
		}
		j.log.Warn(Message("task is held up"), "why", err)
		j.awaitWorkflow(err)
	}
}

// awaitWorkflow returns once the workflow is known to be listening.
func (j *job) awaitWorkflow(trouble error) {
	j.publish(func(r *farm.Report) { r.Trouble = j.explain(trouble) })
	_ = j.await(j.wanted, func() bool { return j.seen == j.report.ID }) // The next attempt notices an end.
}

// recall reads what an earlier process did of the task.
func (j *job) recall() error {
	err := say.Errorf("this worker has no record of it")
	var run *journal.Run
	if j.entry.RunID != "" {
		run, err = journal.Read(j.runDir())
	}
	if err == nil {
		if n := len(run.Entries); n > 0 {
			j.ended, j.head = run.Entries[n-1].Result, run.Head()
		}
		j.begin(run.State())
		return nil
	}
	// Only the workflow can vouch that nothing irreversible was permitted.
	if _, bound, _ := j.facts(); bound {
		return err
	}
	j.entry.RunID = ""
	j.begin(phone.State{})
	return nil
}

func (j *job) runDir() string { return filepath.Join(j.host.Settings.Runs.Dir, j.entry.RunID) }

// over reports whether the run came to an end that resuming would not change.
func (j *job) over() bool {
	return j.ended != nil && j.ended.Outcome != phone.Interrupted && j.ended.Outcome != phone.Failed
}

// attempt runs or resumes the task. It returns the result, or else what cut it short.
func (j *job) attempt() (*farm.Result, error) {
	device, err := j.awaitPhone()
	if err != nil {
		return nil, err
	}
	defer func() {
		if err := device.Close(); err != nil {
			j.log.Warn(Message("cannot restore the phone"), "error", err)
		}
	}()
	if j.task.Case != nil {
		return j.runCase(device)
	}
	_, err = j.Run(j.ctx, host.Job{
		Device: device, State: phone.State{Task: j.task.Text}, Terms: new(j.Terms()),
		Humans: []phone.Human{j, j.Notify},
	})
	mayGoElsewhere := err != nil && j.unbegun()
	if j.cutShort(err) || mayGoElsewhere {
		return nil, err
	}
	return j.result(err), nil
}

func (j *job) cutShort(err error) bool {
	return err != nil && (j.ctx.Err() != nil || errors.Is(err, errNoPermit) ||
		errors.Is(err, phone.ErrDisconnected) || errors.Is(err, phone.ErrInputBlocked))
}

// unbegun reports whether a failure came before the model's first answer, and
// another phone may try. So a worker with a broken model does not drain the queue.
func (j *job) unbegun() bool { return j.state.Usage.Calls == 0 && j.state.Steps == 0 && j.movable() }

var errOutOfPatience = say.Errorf("the phone could not be used in time")

// awaitPhone takes and opens the phone. It waits only if the task cannot move.
func (j *job) awaitPhone() (host.Device, error) {
	for giveUp := time.Now().Add(j.task.Patient()); j.wanted.Err() == nil; {
		device, err := j.openPhone()
		switch {
		case err == nil:
			j.setTrouble("")
			return device, nil
		case j.movable():
			return nil, err
		case time.Now().After(giveUp):
			return nil, say.Errorf("%w: %w", errOutOfPatience, err)
		}
		j.setTrouble(j.explain(err))
		_ = async.Sleep(j.wanted, scanEvery)
	}
	return nil, j.wanted.Err()
}

func (j *job) setTrouble(trouble string) {
	if r, _ := j.latest(); r.Trouble != trouble {
		j.publish(func(r *farm.Report) { r.Trouble = trouble })
	}
}

func (j *job) openPhone() (host.Device, error) {
	offered := len(j.Phones) == 0 || slices.Contains(j.Phones, j.lease.Phone)
	if !offered || j.lease.Phone == "" {
		return nil, say.Errorf("this worker does not offer the phone")
	}
	if !j.rack.take(j.lease.Phone, j.lease.Key, !j.movable()) {
		return nil, say.Errorf("another task has the phone")
	}
	return j.host.OpenPhone(j.wanted, j.lease.Phone, false)
}

// Terms are the worker's, within the task's limits.
func (j *job) Terms() host.Terms {
	terms := j.host.Terms()
	terms.MaxSteps = lower(terms.MaxSteps, j.task.MaxSteps)
	terms.Timeout = lower(terms.Timeout, j.task.Timeout)
	return terms
}

// Run is [host.Host.Run] from where the journal ends. The job must have Terms.
func (j *job) Run(ctx context.Context, job host.Job) (host.Result, error) {
	if j.over() { // Only a case's checks are left.
		return j.result(nil).Result, nil
	}
	// The worker's owner decides what it may do today, in a resumed run too.
	job.Amend = &host.Amendment{Policy: &job.Terms.Policy, MaxSteps: job.Terms.MaxSteps}
	job.Before = append(job.Before, j.announce)
	job.Layers = slices.Insert(job.Layers, 0, host.Layer(recorder{job: j}))
	unhook := func() bool { return false }
	job.OnStart = append(job.OnStart, func(r host.Run) {
		j.entry.RunID = r.ID
		j.update(func() { j.report.RunID, j.pending, j.permitted = r.ID, nil, 0 })
		unhook = context.AfterFunc(j.wanted, func() {
			if _, _, cancelled := j.facts(); cancelled {
				r.Stop()
			}
		})
	})
	job.Resume, j.ended = j.entry.RunID, nil
	j.log.Info(Message("task is running"), "resumed", job.Resume != "")
	result, err := j.host.Run(ctx, job)
	unhook()
	j.head = cmp.Or(result.RunHead, j.head)
	if j.head == "" {
		j.entry.RunID = "" // Nothing was recorded, so there is nothing to resume.
	}
	return result, err
}

// lower returns the lower of two limits, of which zero is none.
func lower[T int | time.Duration](a, b T) T { return min(cmp.Or(a, b), cmp.Or(b, a)) }
