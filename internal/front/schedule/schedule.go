// Package schedule starts jobs when their cron lines are due. Start with [Open].
//
// Each time is put on disk as used before its job starts, so none runs twice. A
// time that passes with nobody to run it is reported, and is not made up.
package schedule

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/prompts"
)

const (
	// grace is how late a job may still start.
	grace = time.Minute
	// longestSleep bounds the wait between two looks at the clock, since a timer
	// notices neither a clock that is set nor a computer that has slept.
	longestSleep = 15 * time.Second
	// maxCounted is where the counting of missed times stops.
	maxCounted = 10000
	keptText   = 500 // Characters of a task or an answer.
)

// Why a schedule does not take a command.
var (
	ErrUnknown = say.Errorf("there is no such schedule")
	ErrBusy    = say.Errorf("this schedule's last run has not ended: wait for it, or stop it")
	ErrClosed  = say.Errorf("the schedules have stopped")
)

// Job is a schedule, and the way to carry it out.
type Job struct {
	config.Schedule
	// Run carries the job out once, and returns when it has ended.
	Run func() host.Result
}

// Options is what a [Scheduler] needs besides its jobs. The funcs are called one
// at a time, and must neither wait nor call the scheduler.
type Options struct {
	// File keeps the state across a restart. If it is empty, nothing is kept.
	File string
	Lang prompts.Lang

	OnChange func([]Status)
	OnMissed func(name string, m Missed)
	// OnCutOff is told of a run that an earlier process did not live to end.
	OnCutOff func(Job, host.Result)
	Warn     func(error)

	now func() time.Time // If nil, the system's clock.
}

// Status is how a schedule stands.
type Status struct {
	Name     string    `json:"name"`
	Cron     string    `json:"cron"`
	TimeZone string    `json:"time_zone,omitempty"`
	Task     string    `json:"task"`
	Device   string    `json:"device,omitempty"`
	Paused   bool      `json:"paused"`
	Next     time.Time `json:"next,omitzero"` // Zero while it is paused.
	Last     Run       `json:"last,omitzero"`
	Missed   Missed    `json:"missed,omitzero"` // The latest that were.
}

// Run is one run of a schedule.
type Run struct {
	Time    time.Time     `json:"time"`
	Outcome phone.Outcome `json:"outcome"` // It is "running" from the moment that it is queued.
	Message string        `json:"message,omitempty"`
	ID      string        `json:"run_id,omitempty"`
}

// Missed is a stretch of times at which a schedule did not run.
type Missed struct {
	First time.Time `json:"first"`
	Count int       `json:"count"`
	Why   string    `json:"why"`
}

// Scheduler runs jobs on time. Its methods may be called from any goroutine.
type Scheduler struct {
	opts   Options
	opened time.Time
	work   sync.WaitGroup

	mu      sync.Mutex // Guards the fields below, and each entry's record.
	entries []*entry
	ledger  *ledger
	closed  bool
}

// entry is a job with its times and its past.
type entry struct {
	Job
	calendar
	record
}

func (e *entry) running() bool { return e.Last.Outcome == journal.Running }

// Open reads the state of the jobs. None runs on time before [Scheduler.Start].
func Open(jobs []Job, opts Options) (*Scheduler, error) {
	if opts.now == nil {
		opts.now = time.Now
	}
	l, err := openLedger(opts.File)
	if err != nil {
		return nil, err
	}
	s := &Scheduler{opts: opts, opened: opts.now().Round(0), ledger: l}
	for _, job := range jobs {
		if err := s.add(job); err != nil {
			l.close()
			return nil, say.Errorf("schedule %s: %w", job.Name, err)
		}
	}
	if err := s.commit(); err != nil {
		l.close()
		return nil, err
	}
	return s, nil
}

func (s *Scheduler) add(job Job) error {
	times, err := newCalendar(job.Schedule)
	if err != nil {
		return err
	}
	e := &entry{job, times, s.ledger.Schedules[job.Name]}
	// A line that is new or was edited has missed nothing.
	if timing := job.Cron + " " + job.TimeZone; e.Timing != timing {
		e.Timing, e.Through = timing, later(e.Through, s.opened).In(e.zone)
	}
	if e.running() {
		e.Last.Outcome = journal.CutOff
		e.Last.Message = say.In(s.opts.Lang,
			"phoneagent ended during this run. `phoneagent runs` shows what it had done.")
		s.opts.OnCutOff(job, host.Result{Result: phone.Result{Outcome: e.Last.Outcome, Message: e.Last.Message}})
	}
	s.entries = append(s.entries, e)
	return nil
}

// Start runs each job when it is due, until ctx ends.
func (s *Scheduler) Start(ctx context.Context) {
	s.work.Go(func() {
		for ctx.Err() == nil {
			select {
			case <-time.After(s.tick()):
			case <-ctx.Done():
			}
		}
	})
}

// Close waits for the runs that are under way. End the context of Start first.
func (s *Scheduler) Close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.work.Wait()
	s.ledger.close()
}

// tick deals with the times that have come, and returns how long to sleep.
func (s *Scheduler) tick() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	now, sleep := s.opts.now().Round(0), longestSleep
	for _, e := range s.entries {
		if e.Paused {
			continue
		}
		s.skipMissed(e, later(s.opened, now.Add(-grace)))
		s.startDue(e, now)
		if next := e.next(e.Through); !next.IsZero() {
			sleep = min(sleep, next.Sub(now))
		}
	}
	return sleep
}

// skipMissed reports the times up to cutoff, for which it is too late.
func (s *Scheduler) skipMissed(e *entry, cutoff time.Time) {
	missed := Missed{First: e.next(e.Through)}
	for t := missed.First; hasCome(t, cutoff) && missed.Count < maxCounted; t = e.next(t) {
		missed.Count++
	}
	if missed.Count == 0 {
		return
	}
	missed.Why = say.In(s.opts.Lang,
		"phoneagent was not running, the computer was asleep, or its clock was set forward")
	e.Through = cutoff.In(e.zone)
	s.miss(e, missed)
}

func (s *Scheduler) startDue(e *entry, now time.Time) {
	due := e.next(e.Through)
	if !hasCome(due, now) {
		return
	}
	e.Through = due
	err := s.start(e, due)
	if err == nil {
		return
	}
	missed := Missed{First: due, Count: 1, Why: say.Error(s.opts.Lang, err)}
	if errors.Is(err, ErrBusy) {
		missed.Why = say.In(s.opts.Lang, "its last run had not ended")
	}
	s.miss(e, missed)
}

func hasCome(due, now time.Time) bool { return !due.IsZero() && !due.After(now) }

func (s *Scheduler) miss(e *entry, missed Missed) {
	e.Missed = missed
	s.opts.OnMissed(e.Name, missed)
	s.commitOrWarn()
}

// start runs the job, unless that cannot be put on disk first. s.mu is held.
func (s *Scheduler) start(e *entry, at time.Time) error {
	switch {
	case s.closed:
		return ErrClosed
	case e.running():
		return ErrBusy
	}
	before := e.Last
	e.Last = Run{Time: at, Outcome: journal.Running}
	if err := s.ledger.save(s.entries); err != nil {
		e.Last = before
		return err
	}
	s.show()
	s.work.Go(func() {
		r := e.Run()
		s.mu.Lock()
		defer s.mu.Unlock()
		e.Last = Run{Time: at, Outcome: r.Outcome, Message: text.Clip(r.Message, keptText), ID: r.RunID}
		s.commitOrWarn()
	})
	return nil
}

// RunNow starts a job outside its times, even if it is paused.
func (s *Scheduler) RunNow(name string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	e, err := s.find(name)
	if err != nil {
		return err
	}
	return s.start(e, s.opts.now())
}

// SetPaused pauses a job's times, or goes on with those that are still to come.
func (s *Scheduler) SetPaused(name string, paused bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	e, err := s.find(name)
	if err != nil {
		return err
	}
	if e.Paused && !paused {
		e.Through = later(e.Through, s.opts.now().Round(0).In(e.zone))
	}
	e.Paused = paused
	return s.commit()
}

func (s *Scheduler) find(name string) (*entry, error) {
	i := slices.IndexFunc(s.entries, func(e *entry) bool { return e.Name == name })
	if i < 0 {
		return nil, ErrUnknown
	}
	return s.entries[i], nil
}

// commit shows and stores a change. s.mu is held.
func (s *Scheduler) commit() error {
	s.show()
	return s.ledger.save(s.entries)
}

func (s *Scheduler) commitOrWarn() {
	if err := s.commit(); err != nil {
		s.opts.Warn(err)
	}
}

func (s *Scheduler) show() {
	all := make([]Status, len(s.entries))
	for i, e := range s.entries {
		all[i] = Status{
			Name: e.Name, Cron: e.Cron, TimeZone: e.TimeZone, Task: text.Clip(phone.MaskTask(e.Task), keptText),
			Device: e.DeviceID, Paused: e.Paused, Last: e.Last, Missed: e.Missed,
		}
		if !e.Paused {
			all[i].Next = e.next(e.Through)
		}
	}
	s.opts.OnChange(all)
}
