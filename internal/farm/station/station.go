// Package station is the farm's worker: it offers one host's phones on
// Temporal's task queues, and runs tasks on them with the host's own model,
// policy, secrets and journal. Start with [Run].
package station

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/worker"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
)

const (
	scanEvery = time.Second
	beatEvery = farm.HeartbeatTimeout / 5
	// stopTimeout is how long activities have to say that the worker is leaving.
	stopTimeout = 3 * time.Second
)

// Options sets up a worker.
type Options struct {
	// Name tells this worker from others. Started again with the same name and
	// the same folder for runs, it takes up its tasks.
	Name string
	// Labels has the ids of the phones that carry each label, or nil for all.
	Labels map[string][]string
	// Phones, unless empty, are the only ones to offer.
	Phones []string
	// Notify, if not nil, is also told of each question.
	Notify phone.Human
	Log    *slog.Logger
}

type station struct {
	Options
	host   *host.Host
	client *farm.Client
	ledger *ledger
	rack   *rack
	queue  string

	life     context.Context
	claimers map[string]worker.Worker // By the queue that each claims from.
	problem  string                   // Why the last scan failed.
	running  sync.WaitGroup

	mu   sync.Mutex
	jobs map[string]*job
}

// Run serves until ctx ends. Runs under way are then interrupted, and go on
// when the worker is next started. The host must record its runs.
func Run(ctx context.Context, c client.Client, h *host.Host, opts Options) error {
	ledger, err := openLedger(filepath.Join(h.Settings.Runs.Dir, ".farm", opts.Name))
	if err != nil {
		return err
	}
	defer ledger.close()
	life, end := context.WithCancelCause(ctx)
	defer end(nil)
	s := &station{
		Options: opts, host: h, client: &farm.Client{Client: c}, ledger: ledger, rack: newRack(),
		queue: farm.WorkerQueue(opts.Name, ledger.id), life: life, claimers: map[string]worker.Worker{},
		jobs: map[string]*job{},
	}
	for id, key := range ledger.unfinished() {
		s.rack.hold(id, key)
	}
	s.scan()

	flows := worker.New(c, farm.Queue, worker.Options{
		Identity: s.queue, LocalActivityWorkerOnly: true, OnFatalError: end,
	})
	farm.RegisterWorkflows(flows)
	own := worker.New(c, s.queue, worker.Options{
		Identity: s.queue, DisableWorkflowWorker: true, OnFatalError: end,
		MaxConcurrentActivityTaskPollers: 1, // Each poll that a vanished worker leaves open costs its task a time-out.
		MaxHeartbeatThrottleInterval:     beatEvery, WorkerStopTimeout: stopTimeout,
	})
	own.RegisterActivityWithOptions(s.follow, activity.RegisterOptions{Name: farm.FollowActivity})
	own.RegisterActivityWithOptions(s.offer, activity.RegisterOptions{Name: farm.OfferActivity})
	defer s.stop(own, flows)
	if err := errors.Join(own.Start(), flows.Start()); err != nil {
		end(err)
		return err
	}
	s.client.AwaitWorker(life, s.queue)
	s.Log.Info(Message("worker is ready"), "name", s.Name)
	for {
		s.serveQueues()
		if async.Sleep(life, scanEvery) != nil {
			break
		}
		s.scan()
	}
	if ctx.Err() != nil {
		return nil
	}
	return context.Cause(life)
}

// stop waits until every phone has been restored and every journal closed.
func (s *station) stop(own, flows worker.Worker) {
	s.mu.Lock() // No job starts after this, since life has ended.
	for _, w := range s.claimers {
		s.running.Go(w.Stop)
	}
	s.mu.Unlock()
	s.running.Go(own.Stop)
	s.running.Wait()
	flows.Stop()
}

// scan brings the rack up to date with adb.
func (s *station) scan() {
	ctx, cancel := context.WithTimeout(s.life, 10*time.Second)
	defer cancel()
	listed, err := s.host.Phones(ctx)
	if s.life.Err() != nil {
		return
	}
	if err != nil && err.Error() != s.problem {
		s.Log.Warn(Message("cannot list the phones"), "error", err)
	}
	s.problem = fmt.Sprint(err)
	var phones []farm.OfferedPhone
	for _, p := range listed {
		if len(s.Phones) == 0 || slices.Contains(s.Phones, p.ID) {
			phones = append(phones, s.offered(p))
		}
	}
	came, went := s.rack.setPhones(phones)
	for _, p := range came {
		if p.Problem != "" {
			s.Log.Warn(Message("phone cannot be used"), "device", p.ID, "why", p.Problem)
		} else {
			s.Log.Info(Message("phone is offered"), "device", p.ID, "labels", p.Labels)
		}
	}
	for _, id := range went {
		s.Log.Warn(Message("phone has gone"), "device", id)
	}
}

func (s *station) offered(p host.Phone) farm.OfferedPhone {
	offered := farm.OfferedPhone{ID: p.ID, Model: p.Model, Labels: s.labels(p.ID)}
	if err := adb.Problem(p.ID, p.State); err != nil {
		offered.Problem = s.explain(err)
	}
	return offered
}

func (s *station) labels(id string) []string {
	labels := []string{farm.AnyLabel, s.Name}
	for label, ids := range s.Labels {
		if ids == nil || slices.Contains(ids, id) {
			labels = append(labels, label)
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

func (s *station) offer(context.Context) (farm.Offer, error) {
	return farm.Offer{Worker: s.Name, Phones: s.rack.phones()}, nil
}
