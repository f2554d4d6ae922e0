package station

import (
	"context"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"

	"github.com/phoneagent/phoneagent/internal/farm"
)

// serveQueues keeps one Temporal worker on the queue of each phone and label
// that the rack has, and none on any other.
func (s *station) serveQueues() {
	wanted := map[string]bool{}
	for _, p := range s.rack.phones() {
		for _, t := range p.Targets() {
			wanted[t.Queue()] = true
		}
	}
	for queue, w := range s.claimers {
		if !wanted[queue] {
			s.running.Go(w.Stop)
			delete(s.claimers, queue)
		}
	}
	for queue := range wanted {
		if s.claimers[queue] != nil {
			continue
		}
		w, err := s.serveQueue(queue)
		if err != nil {
			s.Log.Warn(Message("cannot serve a queue yet"), "queue", queue, "error", err)
			return // The next scan tries again.
		}
		s.claimers[queue] = w
	}
}

func (s *station) serveQueue(queue string) (worker.Worker, error) {
	unused, err := worker.NewFixedSizeSlotSupplier(2)
	if err != nil {
		return nil, err
	}
	tuner, err := worker.NewCompositeTuner(worker.CompositeTunerOptions{
		ActivitySlotSupplier: &claimSlot{rack: s.rack, queue: queue, turn: make(chan struct{}, 1)},
		WorkflowSlotSupplier: unused, LocalActivitySlotSupplier: unused, NexusSlotSupplier: unused,
		SessionActivitySlotSupplier: unused,
	})
	if err != nil {
		return nil, err
	}
	w := worker.New(s.client.Client, queue, worker.Options{
		Identity: s.queue, DisableWorkflowWorker: true, Tuner: tuner, MaxConcurrentActivityTaskPollers: 1,
		WorkerStopTimeout: stopTimeout,
	})
	w.RegisterActivityWithOptions(func(_ context.Context, t farm.Ticket) (farm.Lease, error) {
		id := s.rack.claim(queue, t.Key)
		if id == "" { // The phone went to another queue while this poll was open.
			return farm.Lease{}, temporal.NewApplicationErrorWithOptions("no phone is free", "Busy",
				temporal.ApplicationErrorOptions{Category: temporal.ApplicationErrorCategoryBenign})
		}
		return farm.Lease{Ticket: t, Queue: s.queue, Worker: s.Name, Phone: id}, nil
	}, activity.RegisterOptions{Name: farm.ClaimActivity})
	return w, w.Start()
}

// claimSlot is a [worker.SlotSupplier] that lets a queue be polled for one claim
// at a time, and only while a phone is free. So waiting tasks stay with Temporal.
type claimSlot struct {
	rack  *rack
	queue string
	turn  chan struct{}
}

func (t *claimSlot) ReserveSlot(ctx context.Context, _ worker.SlotReservationInfo) (*worker.SlotPermit, error) {
	select {
	case t.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err := t.rack.awaitFree(ctx, t.queue); err != nil {
		<-t.turn
		return nil, err
	}
	return &worker.SlotPermit{}, nil
}

func (t *claimSlot) ReleaseSlot(worker.SlotReleaseInfo)                         { <-t.turn }
func (*claimSlot) TryReserveSlot(worker.SlotReservationInfo) *worker.SlotPermit { return nil }
func (*claimSlot) MarkSlotUsed(worker.SlotMarkUsedInfo)                         {}
func (*claimSlot) MaxSlots() int                                                { return 1 }
