package station

import (
	"context"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// This file is where a job meets its run: the hook, the recorder and the human.

// permitWait is under the session's limit for a hook, past which the action
// would count as refused.
const permitWait = 8 * time.Second

var errNoPermit = say.Errorf("the task's workflow has not been told of this irreversible input")

func unsent(step int, app string, a actions.Value, d gate.Decision) *phone.Ruling {
	return &phone.Ruling{
		Step: step, Time: time.Now(), App: app, Action: a, Decision: d, Status: phone.StatusUnknown,
		Sent: true, DecidedBy: "gate",
	}
}

// announce is a Before hook that tells the workflow of an irreversible action.
// It waits here, ahead of the session's last look at the screen, so that the
// wait cannot make that look stale. Enforcing the permit is left to [recorder].
func (j *job) announce(ctx context.Context, st phone.Step) (phone.Objection, error) {
	// A task's question tells the workflow itself. A case has nobody to ask.
	toldByQuestion := st.Decision.Verdict == gate.Ask && j.task.Case == nil
	if st.Decision.Risk != gate.Irreversible || toldByQuestion {
		return phone.Objection{}, nil
	}
	j.publish(func(*farm.Report) { j.pending = unsent(st.Number, st.App, st.Action, st.Decision) })
	ctx, cancel := context.WithTimeout(ctx, permitWait)
	defer cancel()
	_ = j.await(ctx, func() bool { return j.permitted == st.Number })
	return phone.Objection{}, nil
}

// recorder stands before the journal. No input is sent whose intent it refuses.
type recorder struct {
	*job
	journal phone.Recorder
}

// Wrap implements [host.Layer].
func (r recorder) Wrap(seams host.Seams) host.Seams {
	r.journal = seams.Recorder
	seams.Recorder = r
	return seams
}

func (r recorder) Record(ctx context.Context, rec phone.Record) error {
	if err := r.admit(rec); err != nil {
		return err
	}
	if err := r.journal.Record(ctx, rec); err != nil {
		return err
	}
	r.ended = nil
	if rec.Result != nil {
		r.ended = new(*rec.Result)
	}
	r.update(func() {
		r.state.Apply(rec)
		if r.pending != nil && rec.Step != nil && rec.Step.Number >= r.pending.Step {
			r.pending = nil
		}
	})
	return nil
}

func (r recorder) admit(rec phone.Record) error {
	if rec.Kind == phone.RecordStart {
		return r.ledger.save(r.entry)
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	if rec.Kind == phone.RecordIntent && rec.Step.Decision.Risk == gate.Irreversible && r.permitted != rec.Step.Number {
		return errNoPermit
	}
	return nil
}

// Ask implements [phone.Human].
func (j *job) Ask(ctx context.Context, q phone.Question) (phone.Answer, error) {
	if q.Kind == phone.AskNotify {
		return phone.Answer{}, phone.ErrNobody
	}
	stored, open, err := farm.NewQuestion(q)
	if err != nil {
		return phone.Answer{}, err
	}
	j.log.Info(Message("question is open"), "kind", q.Kind, "question_id", q.ID)
	j.publish(func(r *farm.Report) {
		// Nobody knows what a person does with the phone in hand.
		r.Question, r.Bound = &stored, r.Bound || q.Kind == phone.AskTakeOver
		if q.Decision.Risk == gate.Irreversible && (q.Kind == phone.AskConfirm || q.Kind == phone.AskCountdown) {
			j.pending = unsent(q.Step, q.App, q.Action, q.Decision)
		}
	})
	var reply farm.Reply
	err = j.await(ctx, func() bool {
		if j.reply != nil {
			reply = *j.reply
		}
		return reply.Question == q.ID
	})
	if err != nil {
		j.publish(func(r *farm.Report) { r.Question = nil })
		return phone.Answer{}, err
	}
	j.update(func() { j.report.Question = nil }) // The workflow has closed it already.
	return open(reply)
}
