package station

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/phone"
)

// maxUnfollowed is how long a run goes on with no word from its workflow, which
// may have been terminated. It is then interrupted, and can be resumed.
const maxUnfollowed = 2 * time.Minute

// job is one stay of a task on a phone. This file has its side of the exchange
// of orders and reports.
type job struct {
	*station
	lease farm.Lease
	task  farm.Task
	log   *slog.Logger

	ctx       context.Context // Ends when the run is to be interrupted.
	interrupt context.CancelFunc
	wanted    context.Context // Ends with that, or when the task is cancelled.
	cancel    context.CancelFunc
	orphaned  *time.Timer
	broken    chan struct{} // Closed if the job ends without a last report.

	// Only the run's own goroutine uses these.
	entry entry
	ended *phone.Result // As the journal has it, if that is its last record.
	head  string

	monitor   // It guards the fields below.
	state     phone.State
	report    farm.Report
	seen      string        // The latest report that the workflow has stored.
	pending   *phone.Ruling // The irreversible action that is next.
	permitted int           // The step that the workflow knows of.
	reply     *farm.Reply
	cancelled bool
	// There is no report until the journal has been recalled, and then none
	// until there is news, unless one is owed to a workflow that lost touch.
	recalled, owed bool
}

func newJob(s *station, o farm.Order, id string) *job {
	j := &job{
		station: s, lease: o.Lease, task: o.Task, log: s.Log.With("task_id", id, "device", o.Lease.Phone),
		broken: make(chan struct{}), report: farm.Report{Bound: o.Bound},
	}
	j.ctx, j.interrupt = context.WithCancel(s.life)
	j.wanted, j.cancel = context.WithCancel(j.ctx)
	j.orphaned = time.AfterFunc(maxUnfollowed, j.interrupt)
	return j
}

func (j *job) obey(o farm.Order) {
	j.orphaned.Reset(maxUnfollowed)
	j.update(func() {
		j.owed = j.owed || o.AtOnce || o.Seen != ""
		if j.owed && j.recalled && j.report.ID == "" {
			j.report.ID = rand.Text()
		}
		switch {
		case o.Stop:
			j.cancelled = true
			j.cancel()
		case j.cancelled:
		case o.Seen == j.report.ID:
			if j.pending != nil {
				j.permitted = j.pending.Step
			}
			j.seen, j.reply = o.Seen, cmp.Or(o.Reply, j.reply)
		}
	})
}

// begin starts from what the journal has.
func (j *job) begin(state phone.State) {
	var owed bool
	j.update(func() { j.state, j.recalled, owed = state, true, j.owed })
	if owed {
		j.publish(func(r *farm.Report) { r.RunID = j.entry.RunID })
	}
}

// publish makes a new report, as f amends the last one.
func (j *job) publish(f func(*farm.Report)) {
	j.update(func() {
		r := &j.report
		f(r)
		state := j.state
		if j.pending != nil {
			state.Decisions = append(slices.Clip(state.Decisions), *j.pending)
		}
		r.ID, r.Irreversible = rand.Text(), state.Irreversible()
		r.Irreversible, r.Bound = brief(r.Irreversible), r.Bound || len(r.Irreversible) > 0
	})
}

func (j *job) latest() (farm.Report, <-chan struct{}) {
	j.lock.Lock()
	defer j.lock.Unlock()
	return j.report, j.next()
}

// finish tells the followers how the job ended.
func (j *job) finish(last farm.Report, ended bool) {
	j.orphaned.Stop()
	j.interrupt()
	if !ended {
		close(j.broken)
		return
	}
	last.ID = rand.Text()
	j.update(func() { j.report = last })
}

// facts returns what is known for sure.
func (j *job) facts() (sent []phone.Ruling, bound, cancelled bool) {
	j.lock.Lock()
	defer j.lock.Unlock()
	sent = j.state.Irreversible()
	return brief(sent), j.report.Bound || len(sent) > 0, j.cancelled
}

func (j *job) movable() bool {
	_, bound, _ := j.facts()
	return farm.Order{Task: j.task, Bound: bound}.Movable()
}
