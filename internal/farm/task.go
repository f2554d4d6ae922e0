package farm

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// The names that histories hold.
const (
	taskWorkflow   = "phonefarm.task"
	suiteWorkflow  = "phonefarm.suite"
	rosterWorkflow = "phonefarm.roster"
	answerUpdate   = "answer"
	filesQuery     = "files"
	statusMemo     = "status"
)

// RegisterWorkflows readies a worker of [Queue], or a replayer.
func RegisterWorkflows(r interface {
	RegisterWorkflowWithOptions(any, workflow.RegisterOptions)
}) {
	r.RegisterWorkflowWithOptions(runTask, workflow.RegisterOptions{Name: taskWorkflow})
	r.RegisterWorkflowWithOptions(runSuite, workflow.RegisterOptions{Name: suiteWorkflow})
	r.RegisterWorkflowWithOptions(callRoll, workflow.RegisterOptions{Name: rosterWorkflow})
}

const (
	// maxStays ends a task that every phone gives back.
	maxStays = 10
	// maxFollow is how long one activity follows a run, before another does.
	maxFollow = 7 * 24 * time.Hour
	maxTitle  = 200
)

// taskRun is the state of a task's workflow.
type taskRun struct {
	task   Task
	status Status
	cancel workflow.Context // Ends when the task is cancelled.
	ctx    workflow.Context // Outlives that, since the run has to be stopped.

	order Order
	last  Report
}

// runTask never fails: whatever happens is in the Result.
//
// It leaves the checking of the task, its version too, to the worker that gets
// it. Those rules change between releases, and a workflow that branched on them
// could not replay its history after an upgrade.
func runTask(ctx workflow.Context, task Task) (Result, error) {
	e := &taskRun{task: task, cancel: ctx, status: task.Queued()}
	e.ctx, _ = workflow.NewDisconnectedContext(ctx)
	err := workflow.SetUpdateHandlerWithOptions(ctx, answerUpdate, e.answer, workflow.UpdateHandlerOptions{
		Validator: func(r Reply) error { return e.status.Question.accepts(r) },
	})
	if err != nil {
		return Result{}, err
	}
	result := e.run()
	detail := string(result.Outcome)
	if result.Case != nil {
		detail = string(result.Case.Status)
	}
	e.show(Done, detail, nil)
	return result, nil
}

// Queued implements [Work].
func (t Task) Queued() Status {
	return Status{State: Queued, Title: text.Clip(t.Text, maxTitle), Detail: english(sayWaitingFor, t.Target)}
}

func (e *taskRun) run() Result {
	for stay := 1; ; stay++ {
		lease, err := e.claim(stay)
		if err != nil && e.cancelled() {
			return Ended(phone.Stopped, Cancelled, nil)
		}
		if err != nil {
			return Ended(phone.Failed, english(sayInVain, e.task.Patient(), e.task.Target), nil)
		}
		e.order, e.last = Order{Lease: lease, Task: e.task}, Report{}
		e.status.Worker, e.status.Phone = lease.Worker, lease.Phone
		e.show(Running, "", nil)

		result, left := e.stay()
		switch {
		case result != nil:
			result.Worker, result.Device = lease.Worker, lease.Phone
			return *result
		case stay == maxStays:
			return Ended(phone.Failed, english(sayNoPhoneCould, maxStays, left), nil)
		}
		e.status.Worker, e.status.Phone = "", ""
		e.show(Queued, english(sayLeft, lease.Phone, left), nil)
	}
}

func (e *taskRun) cancelled() bool { return e.cancel.Err() != nil }

func (e *taskRun) claim(stay int) (lease Lease, err error) {
	ctx := workflow.WithActivityOptions(e.cancel, workflow.ActivityOptions{
		TaskQueue:              e.task.Target.Queue(),
		ScheduleToCloseTimeout: e.task.Patient(), StartToCloseTimeout: HeartbeatTimeout,
		RetryPolicy: &temporal.RetryPolicy{InitialInterval: 100 * time.Millisecond, MaximumInterval: time.Second},
	})
	ticket := Ticket{Key: fmt.Sprint(workflow.GetInfo(ctx).OriginalRunID, "-", stay)}
	err = workflow.ExecuteActivity(ctx, ClaimActivity, ticket).Get(ctx, &lease)
	return lease, err
}

// stay follows the run on one phone. It returns how the task ended, or else why
// it is to move.
func (e *taskRun) stay() (result *Result, left string) {
	for {
		report, err := e.follow()
		timeout, _ := errors.AsType[*temporal.TimeoutError](err)
		switch {
		case errors.Is(err, errOvertaken):
		case timeout != nil && timeout.TimeoutType() == enums.TIMEOUT_TYPE_SCHEDULE_TO_START:
			return e.abandon()
		case err != nil:
			e.order.AtOnce = true
			e.show(Stalled, english(sayWaitingForWorker), nil)
			_ = workflow.Sleep(e.ctx, time.Second) // Nothing cancels it.
		case report.Result != nil:
			if r := report.Result; r.Unconfirmed && len(r.Irreversible) == 0 { // The worker has lost its record.
				r.Irreversible = append(r.Irreversible, e.last.Irreversible...)
			}
			return report.Result, ""
		case report.Released:
			return nil, report.Trouble
		default:
			e.take(report)
		}
	}
}

var errOvertaken = say.Errorf("there is a newer order")

// follow sends the present order, and waits for a report or for a reason to send another.
func (e *taskRun) follow() (report Report, err error) {
	e.order.Stop = e.cancelled()
	sent := e.order
	ctx, drop := workflow.WithCancel(e.ctx)
	defer drop()
	reply := workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		TaskQueue: sent.Lease.Queue, ScheduleToStartTimeout: e.absence(), StartToCloseTimeout: maxFollow,
		HeartbeatTimeout: HeartbeatTimeout, RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 1},
	}), FollowActivity, sent)
	_ = workflow.Await(e.ctx, func() bool { // Nothing cancels it.
		return reply.IsReady() || e.order.Reply != sent.Reply || e.cancelled() != sent.Stop
	})
	if !reply.IsReady() {
		return Report{}, errOvertaken
	}
	err = reply.Get(e.ctx, &report)
	return report, err
}

// take stores a report, and so permits what it lists.
func (e *taskRun) take(r Report) {
	e.last = r
	e.order.Seen, e.order.AtOnce = r.ID, false
	e.order.Bound = e.order.Bound || r.Bound
	answered := e.order.Reply
	switch {
	case r.Question != nil && (answered == nil || answered.Question != r.Question.ID):
		e.show(Asking, "", r.Question)
	case r.Trouble != "":
		e.show(Stalled, r.Trouble, nil)
	default:
		e.show(Running, "", nil)
	}
}

// Movable reports whether the task may go to another phone.
func (o Order) Movable() bool { return !o.Bound && o.Task.Target.Phone == "" }

// absence is how long the worker may stay away.
func (e *taskRun) absence() time.Duration {
	if e.order.Movable() || e.order.Stop {
		return cmp.Or(e.task.MoveAfter, DefaultMoveAfter)
	}
	return e.task.Patient()
}

// abandon gives up on a worker. Should it be alive after all, it gets no
// further permission, and so can send nothing irreversible but what is listed.
func (e *taskRun) abandon() (*Result, string) {
	why := english(sayAway, e.order.Lease.Worker, e.absence())
	r := Ended(phone.Failed, why, e.last.Irreversible)
	switch {
	case e.order.Stop:
		r.Outcome, r.Message = phone.Stopped, english(sayCancelledAnd, why)
	case e.order.Movable():
		return nil, why
	}
	r.RunID, r.Unconfirmed = e.last.RunID, e.order.Bound
	if r.Unconfirmed {
		r.Message = english(sayLookAtPhone, r.Message)
	}
	return &r, ""
}

func (e *taskRun) answer(_ workflow.Context, r Reply) error {
	if err := e.status.Question.accepts(r); err != nil { // Two may have passed the validator together.
		return err
	}
	e.order.Reply = &r
	e.show(Running, "", nil)
	return nil
}

func (e *taskRun) show(state State, detail string, q *Question) {
	if s := &e.status; s.State != state || s.Detail != detail || s.Question != q {
		s.State, s.Detail, s.Question = state, detail, q
		publish(e.ctx, *s)
	}
}

func publish(ctx workflow.Context, s Status) {
	if err := workflow.UpsertMemo(ctx, memo(s)); err != nil {
		workflow.GetLogger(ctx).Warn("The status was not stored.", "error", err)
	}
}

func memo(s Status) map[string]any { return map[string]any{statusMemo: s} }
