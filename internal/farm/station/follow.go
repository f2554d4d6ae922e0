package station

import (
	"context"
	"time"

	"go.temporal.io/sdk/activity"

	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/say"
)

// follow hands an order to its job, starting that if need be, and waits for
// the next report. The job goes on whatever becomes of the activity.
func (s *station) follow(ctx context.Context, o farm.Order) (farm.Report, error) {
	j, err := s.job(o, activity.GetInfo(ctx).WorkflowExecution.ID)
	if err != nil {
		return farm.Report{}, err
	}
	beat := time.NewTicker(beatEvery)
	defer beat.Stop()
	for {
		report, changed := j.latest()
		if report.ID != "" && (report.ID != o.Seen || o.AtOnce) {
			return report, nil
		}
		select {
		case <-changed:
		case <-beat.C:
			j.orphaned.Reset(maxUnfollowed)
			activity.RecordHeartbeat(ctx)
		case <-j.broken:
			return farm.Report{}, errLeaving
		case <-ctx.Done():
			return farm.Report{}, ctx.Err()
		}
	}
}

var errLeaving = say.Errorf("the run was interrupted, and will be resumed")

func (s *station) job(o farm.Order, task string) (*job, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.life.Err() != nil {
		return nil, errLeaving
	}
	key := o.Lease.Key
	if j := s.jobs[key]; j != nil {
		j.obey(o)
		return j, nil
	}
	j := newJob(s, o, task)
	j.obey(o)
	s.jobs[key] = j
	s.running.Go(func() {
		last, ended := j.run()
		s.rack.free(o.Lease.Phone, key, last.Released)
		s.mu.Lock()
		delete(s.jobs, key)
		s.mu.Unlock()
		j.finish(last, ended)
	})
	return j, nil
}
