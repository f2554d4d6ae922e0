package farm

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	workflowpb "go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/temporal"

	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// workerTimeout is how long a call waits that only a worker can answer.
const workerTimeout = 20 * time.Second

// ErrUnknown means that a name is not that of a task, a suite or a schedule.
var ErrUnknown = say.Errorf("there is none of that name")

// ErrExists means that a name has been used.
var ErrExists = say.Errorf("that name is taken")

// Client submits work and looks after it.
type Client struct{ client.Client }

// Work is a [Task] or a [Suite].
type Work interface {
	// Queued returns its status before any worker has seen it.
	Queued() Status
	workflow() string
}

func (Task) workflow() string  { return taskWorkflow }
func (Suite) workflow() string { return suiteWorkflow }

// Submit queues w. An id works once, so submitting again after an unclear
// failure cannot do the work twice.
func (c *Client) Submit(ctx context.Context, id string, w Work) error {
	_, err := c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: id, TaskQueue: Queue, Memo: memo(w.Queued()),
		WorkflowIDReusePolicy:                    enums.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE,
		WorkflowExecutionErrorWhenAlreadyStarted: true,
	}, w.workflow(), w)
	if temporal.IsWorkflowExecutionAlreadyStartedError(err) {
		return say.Errorf("%s: %w, so nothing was submitted: see `phonefarm status %[1]s`", id, ErrExists)
	}
	return err
}

// Entry is a task or a suite as the server has it.
type Entry struct {
	ID        string    `json:"id"`
	Submitted time.Time `json:"submitted"`
	Status
	// Once it has ended, [Client.Status] sets one of these.
	Result *Result       `json:"result,omitempty"`
	Report *suite.Report `json:"report,omitempty"`
}

func entryOf(info *workflowpb.WorkflowExecutionInfo) Entry {
	e := Entry{
		ID: info.GetExecution().GetWorkflowId(), Submitted: info.GetStartTime().AsTime(),
		Status: statusOf(info.GetMemo()),
	}
	if how := info.GetStatus(); how != enums.WORKFLOW_EXECUTION_STATUS_RUNNING && e.State != Done {
		e.State, e.Detail, e.Question = Done, english(sayEndedByServer, how), nil
	}
	return e
}

func statusOf(m *common.Memo) Status {
	s := Status{State: Queued}
	// Another client may have set no status.
	_ = converter.GetDefaultDataConverter().FromPayload(m.GetFields()[statusMemo], &s)
	return s
}

// Status returns how id stands. It needs no worker.
func (c *Client) Status(ctx context.Context, id string) (Entry, error) {
	info, err := c.describe(ctx, id)
	if err != nil {
		return Entry{}, err
	}
	e, run := entryOf(info), c.GetWorkflow(ctx, id, info.GetExecution().GetRunId())
	switch {
	case e.State != Done:
	case info.GetStatus() != enums.WORKFLOW_EXECUTION_STATUS_COMPLETED:
		e.Result = new(Ended(phone.Failed, english(saySeeJournal, e.Detail), nil))
		e.Result.Unconfirmed = true
	case info.GetType().GetName() == suiteWorkflow:
		e.Report, err = c.wholeReport(ctx, run)
	default:
		err = run.Get(ctx, &e.Result)
	}
	return e, err
}

// describe returns the workflow of a task or a suite.
func (c *Client) describe(ctx context.Context, id string) (*workflowpb.WorkflowExecutionInfo, error) {
	unknown := say.Errorf("task %q: %w: see `phonefarm status --all`", id, ErrUnknown)
	described, err := c.DescribeWorkflow(ctx, id, "")
	if isNotFound(err) {
		return nil, unknown
	}
	if err != nil {
		return nil, err
	}
	info := described.RawResponse.GetWorkflowExecutionInfo()
	if kind := info.GetType().GetName(); kind != taskWorkflow && kind != suiteWorkflow {
		return nil, unknown
	}
	return info, nil
}

func isNotFound(err error) bool { return errors.As(err, new(*serviceerror.NotFound)) }

const pollEvery = time.Second

// Wait returns once id has ended, and outlasts a server's restart. Until then
// it calls progress at least once a second.
func (c *Client) Wait(ctx context.Context, id string, progress func(Entry)) (Entry, error) {
	var last Entry
	for began := time.Now(); ctx.Err() == nil; {
		e, err := c.Status(ctx, id)
		switch {
		case err == nil && e.State != Done:
			last = e
		case err == nil, last.ID == "", errors.Is(err, ErrUnknown), ctx.Err() != nil:
			return e, err
		default:
			last.Detail = english(sayLastHeard, err)
		}
		progress(last)
		select {
		case <-ctx.Done():
		case <-time.After(min(pollEvery, time.Since(began)/4)): // A quick task is noticed quickly.
		}
	}
	return Entry{}, ctx.Err()
}

// List returns up to limit tasks and suites, newest first. It may lag by a moment.
func (c *Client) List(ctx context.Context, withEnded bool, limit int) ([]Entry, error) {
	req := &workflowservice.ListWorkflowExecutionsRequest{
		Query: fmt.Sprintf("WorkflowType IN (%q, %q)", taskWorkflow, suiteWorkflow),
	}
	if !withEnded {
		req.Query += ` AND ExecutionStatus = "Running"`
	}
	entries := []Entry{}
	for {
		page, err := c.ListWorkflow(ctx, req)
		for _, info := range page.GetExecutions() {
			entries = append(entries, entryOf(info))
		}
		req.NextPageToken = page.GetNextPageToken()
		if len(req.NextPageToken) == 0 || len(entries) >= limit {
			return entries[:min(len(entries), limit)], err
		}
	}
}

// Answer gives a to the question q of the task id, unless that has closed.
func (c *Client) Answer(ctx context.Context, id string, q Question, a phone.Answer) error {
	reply, err := q.Seal(a)
	if err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, workerTimeout)
	defer cancel()
	update, err := c.UpdateWorkflow(limited, client.UpdateWorkflowOptions{
		WorkflowID: id, UpdateName: answerUpdate, Args: []any{reply},
		WaitForStage: client.WorkflowUpdateStageCompleted,
	})
	if err == nil {
		err = update.Get(limited, nil)
	}
	if refusal, ok := errors.AsType[*temporal.ApplicationError](err); ok {
		return say.Errorf("%s: see `phonefarm status %s`", retold(refusal.Message()), id)
	}
	if err != nil && ctx.Err() == nil && limited.Err() != nil {
		return say.Errorf("no worker took the answer in %v: start `phonefarm worker` again, "+
			"then see `phonefarm status %s`", workerTimeout, id)
	}
	return err
}

// Files returns the suite that a case is from.
func (c *Client) Files(ctx context.Context, ref CaseRef) (files Files, err error) {
	value, err := c.QueryWorkflow(ctx, ref.Suite, ref.Run, filesQuery)
	if err == nil {
		err = value.Get(&files)
	}
	return files, err
}
