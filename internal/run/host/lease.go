package host

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
)

// lease is what a job holds while it runs.
type lease struct {
	host  *Host
	job   Job
	terms Terms
	cfg   phone.Config
	state phone.State
	run   Run

	journal *journal.Journal // Nil if nothing is recorded.
	device  Device           // Nil if the job brought its own.
}

// amended returns job as the host's channels have amended it.
func (h *Host) amended(job Job) Job {
	// Callers may share these slices between jobs.
	job.Humans = slices.Clip(job.Humans)
	job.OnEvent = slices.Clip(job.OnEvent)
	job.OnStart = slices.Clip(job.OnStart)
	job.OnEnd = slices.Clip(job.OnEnd)
	for _, attach := range h.attached {
		attach(&job)
	}
	return job
}

func (h *Host) lease(ctx context.Context, job Job) (*lease, error) {
	l := &lease{host: h, job: job, terms: h.Terms(), state: job.State}
	if job.Terms != nil {
		l.terms = *job.Terms
	}
	err := l.openJournal()
	if err == nil {
		err = l.openPhone(ctx)
	}
	if err != nil {
		l.release()
		return nil, err
	}
	l.configure()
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

func (l *lease) resume() error {
	dir, err := journal.Find(l.host.Settings.Runs.Dir, l.job.Resume)
	if err != nil {
		return exit.Misuse(err)
	}
	l.journal, l.state, err = journal.Resume(dir)
	if err != nil {
		return err
	}
	was := l.journal.Start()
	l.job.Phone = cmp.Or(l.job.Phone, was.Device.ID)
	l.terms, err = l.host.Resumed(was, l.state.Steps, l.terms, l.job.Amend)
	return err
}

func (l *lease) openPhone(ctx context.Context) error {
	if l.job.Device == nil {
		device, err := l.host.OpenPhone(ctx, l.job.Phone, false)
		if err != nil {
			return err
		}
		l.device, l.job.Device = device, device
	}
	info, err := l.job.Device.Info(ctx)
	l.run.Phone = info.ID
	return err
}

// configure joins the terms, the phone, the journal and the job's listeners.
func (l *lease) configure() {
	l.cfg = l.host.Config(l.job.Device, l.terms)
	l.cfg.TaskTyped = l.job.Typed && l.job.Resume == ""
	l.cfg.Attach, l.cfg.Collect = l.host.Settings.Attach, l.host.Settings.Collect
	l.cfg.CodesFromPhone = l.host.Settings.CodesFromPhone
	l.cfg.Before = slices.Concat(l.cfg.Before, l.job.Before)
	if len(l.job.OnEvent) > 0 {
		l.cfg.OnEvent = l.emit
	}

	seams := Seams{Model: l.cfg.Model}
	if l.journal != nil {
		seams.Recorder = l.journal
		l.run.ID, l.run.Dir = l.journal.ID(), l.journal.Dir()
	}
	if len(l.job.Humans) > 0 {
		seams.Human = phone.AnyOf(l.job.Humans...)
	}
	for _, layer := range l.job.Layers {
		seams = layer.Wrap(seams)
	}
	l.cfg.Model, l.cfg.Human, l.cfg.Recorder = seams.Model, seams.Human, seams.Recorder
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
		r.Outcome, r.Message, err = phone.Failed, say.Error(l.cfg.Display, closeErr), closeErr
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
		l.emit(phone.Event{Kind: phone.EventWarning, Time: time.Now(), Text: say.Error(l.host.Settings.Display(), err)})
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
		limits := journal.PruneOptions{MaxAge: time.Duration(runs.MaxAge), MaxBytes: int64(runs.MaxSize)}
		// What fails is tried after the next run, and `runs prune` reports it.
		_, _ = journal.Prune(ctx, runs.Dir, limits)
	})
}
