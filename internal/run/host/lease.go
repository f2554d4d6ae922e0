package host

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
)

// lease is what a job holds while it runs.
type lease struct {
	host  *Host
	job   Job
	cfg   phone.Config
	state phone.State
	run   Run

	journal *journal.Journal // Nil if nothing is recorded.
	device  Device           // Nil if the job brought its own.
}

func (h *Host) lease(ctx context.Context, job Job) (*lease, error) {
	// Callers may share these slices between jobs.
	job.Humans, job.OnEvent, job.OnStart = slices.Clip(job.Humans), slices.Clip(job.OnEvent), slices.Clip(job.OnStart)
	for _, amend := range h.attached {
		amend(&job)
	}
	l := &lease{host: h, job: job, cfg: h.Config(), state: job.State}
	err := l.openJournal()
	if err == nil {
		err = l.openPhone(ctx)
	}
	if err != nil {
		l.release()
		return nil, err
	}
	if l.journal != nil {
		l.cfg.Recorder, l.run.ID, l.run.Dir = l.journal, l.journal.ID(), l.journal.Dir()
	}
	if len(job.Humans) > 0 {
		l.cfg.Human = phone.AnyOf(job.Humans...)
	}
	if len(job.OnEvent) > 0 {
		l.cfg.OnEvent = l.emit
	}
	if job.Adjust != nil {
		job.Adjust(&l.cfg)
	}
	l.run.Task, l.run.Stop = phone.MaskTask(l.state.Task), func() {}
	return l, nil
}

func (l *lease) openJournal() (err error) {
	switch s := l.host.Settings; {
	case l.job.Resume != "":
		return l.resume()
	case !s.NoRecord:
		l.journal, err = journal.Create(s.Runs.Dir)
	}
	return err
}

// resume takes the run's terms from its journal, so that going on with it
// from another front end cannot loosen them.
func (l *lease) resume() error {
	dir, err := journal.Find(l.host.Settings.Runs.Dir, l.job.Resume)
	if err != nil {
		return SettingError{err}
	}
	if l.journal, l.state, err = journal.Resume(dir); err != nil {
		return err
	}
	start := l.journal.Start()
	l.job.Phone = cmp.Or(l.job.Phone, start.Device.ID)
	l.cfg.Policy, l.cfg.Lang, l.cfg.MaxSteps = start.Policy, start.Lang, start.MaxSteps
	l.cfg.Policy.Yes = false // No earlier yes carries over.
	if l.cfg.Mode != phone.DryRun {
		l.cfg.Mode = cmp.Or(start.Mode, l.cfg.Mode)
	}
	l.cfg.Secrets = map[string]string{}
	for _, name := range slices.Concat(start.Secrets, l.host.Settings.Secrets) {
		if l.cfg.Secrets[name], err = l.host.knownSecret(name); err != nil {
			return SettingError{err}
		}
	}
	return nil
}

func (l *lease) openPhone(ctx context.Context) (err error) {
	if l.cfg.Device = l.job.Device; l.cfg.Device == nil {
		if l.device, err = l.host.OpenPhone(ctx, l.job.Phone, false); err != nil {
			return err
		}
		l.cfg.Device = l.device
	}
	info, err := l.cfg.Device.Info(ctx)
	l.run.Phone = info.ID
	return err
}

func (l *lease) announce() {
	for _, f := range l.job.OnStart {
		f(l.run)
	}
}

func (l *lease) emit(e phone.Event) {
	for _, f := range l.job.OnEvent {
		f(e)
	}
}

// finish completes the record and the result.
func (l *lease) finish(ctx context.Context, result phone.Result, err error) (Result, error) {
	r := Result{Result: result, Device: l.run.Phone}
	if l.journal == nil || l.journal.Head() == "" {
		return r, err
	}
	r.RunID, r.RunDir, r.RunHead = l.run.ID, l.run.Dir, l.journal.Head()
	l.host.prune(ctx) // While its journal is open, this run is spared.
	if closeErr := l.journal.Close(); closeErr != nil && err == nil {
		r.Outcome, r.Message, err = phone.Failed, closeErr.Error(), closeErr
	}
	return r, err
}

// release lets go of all that is still held.
func (l *lease) release() {
	if l.journal != nil {
		_ = l.journal.Close() // Finish reports this, if anything was written.
	}
	if l.device == nil {
		return
	}
	if err := l.device.Close(); err != nil {
		l.emit(phone.Event{Kind: phone.EventWarning, Time: time.Now(), Text: err.Error()})
	}
}

// maxPruning bounds how long the end of a run waits for old runs to be removed.
const maxPruning = 2 * time.Second

// prune keeps the recorded runs within the user's limits.
func (h *Host) prune(ctx context.Context) {
	h.pruning.Do(func() {
		ctx, cancel := context.WithTimeout(ctx, maxPruning)
		defer cancel()
		runs := h.Settings.Runs
		// What fails is tried after the next run, and `runs prune` reports it.
		_, _ = journal.Prune(ctx, runs.Dir, journal.PruneOptions{MaxAge: time.Duration(runs.MaxAge), MaxBytes: int64(runs.MaxSize)})
	})
}
