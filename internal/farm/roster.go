package farm

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/phoneagent/phoneagent/internal/say"
)

// ErrNoWorker means that nothing serves the farm's task queue.
var ErrNoWorker = say.Errorf("no worker is running: start `phonefarm worker` on a machine with phones, " +
	"or `phonefarm worker --demo`")

// rollTimeout is how long a worker has to say what it offers.
const rollTimeout = 5 * time.Second

// callRoll asks the workers with these queues what they offer.
func callRoll(ctx workflow.Context, queues []string) ([]Offer, error) {
	asked := make([]workflow.Future, len(queues))
	for i, queue := range queues {
		asked[i] = workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
			TaskQueue: queue, ScheduleToCloseTimeout: rollTimeout,
			RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 1},
		}), OfferActivity)
	}
	offers := make([]Offer, len(queues))
	for i, answer := range asked {
		if answer.Get(ctx, &offers[i]) != nil {
			name, _, _ := strings.Cut(strings.TrimPrefix(queues[i], workerPrefix), "/")
			offers[i] = Offer{Worker: name, Phones: []OfferedPhone{}, Problem: english(sayWorkerIsSilent)}
		}
	}
	return offers, nil
}

// pollers returns the workers that polled a queue in the last few minutes.
func (c *Client) pollers(ctx context.Context, queue string, kind enums.TaskQueueType) ([]string, error) {
	described, err := c.DescribeTaskQueue(ctx, queue, kind)
	var workers []string
	for _, p := range described.GetPollers() {
		if strings.HasPrefix(p.GetIdentity(), workerPrefix) {
			workers = append(workers, p.GetIdentity())
		}
	}
	slices.Sort(workers)
	return slices.Compact(workers), err
}

// AwaitWorker waits, for a few seconds at most, until the server lists the worker
// with this queue. Before that, a submitter would be told that there is none.
func (c *Client) AwaitWorker(ctx context.Context, queue string) {
	ctx, cancel := context.WithTimeout(ctx, 2*rollTimeout)
	defer cancel()
	for ctx.Err() == nil {
		if workers, _ := c.pollers(ctx, Queue, enums.TASK_QUEUE_TYPE_WORKFLOW); slices.Contains(workers, queue) {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// Offers returns each worker's phones.
func (c *Client) Offers(ctx context.Context) (offers []Offer, err error) {
	workers, err := c.pollers(ctx, Queue, enums.TASK_QUEUE_TYPE_WORKFLOW)
	if err != nil {
		return nil, err
	}
	if len(workers) == 0 {
		return nil, ErrNoWorker
	}
	run, err := c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: "roster-" + rand.Text(), TaskQueue: Queue,
		WorkflowExecutionTimeout: workerTimeout, WorkflowTaskTimeout: rollTimeout,
	}, rosterWorkflow, workers)
	if err != nil {
		return nil, err
	}
	err = run.Get(ctx, &offers)
	if temporal.IsTimeoutError(err) {
		return nil, ErrNoWorker
	}
	return offers, err
}

// CheckTarget reports an error unless a worker offers such a phone, or lately did.
func (c *Client) CheckTarget(ctx context.Context, t Target) error {
	// Only a free phone polls, so silence here proves nothing.
	if workers, err := c.pollers(ctx, t.Queue(), enums.TASK_QUEUE_TYPE_ACTIVITY); err != nil || len(workers) > 0 {
		return err
	}
	offers, err := c.Offers(ctx)
	if err != nil {
		return err
	}
	for _, o := range offers {
		for _, p := range o.Phones {
			if slices.ContainsFunc(p.Targets(), func(has Target) bool { return has.Queue() == t.Queue() }) {
				return nil
			}
		}
	}
	return say.Errorf("no worker offers %v: see `phonefarm devices`", t)
}
