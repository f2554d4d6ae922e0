package farm

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/temporal"

	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	// catchUp is how late a run may start after the server was down. Temporal's
	// default of a year would make a payment that was due last night.
	catchUp = 10 * time.Minute
	// schedulePrefix keeps the farm's schedules apart from others in the namespace.
	schedulePrefix = Queue + "/"
	scheduleMemo   = "schedule"
)

// Schedule is work that is submitted on a cron line.
type Schedule struct {
	Name  string    `json:"name"`
	Cron  string    `json:"cron"`
	Zone  string    `json:"time_zone"` // An IANA name.
	Title string    `json:"title"`
	Next  time.Time `json:"next,omitzero"`
}

// Schedule has Temporal submit w whenever s is due, unless its last run is still going.
func (c *Client) Schedule(ctx context.Context, s Schedule, w Work) (Schedule, error) {
	s.Title = w.Queued().Title
	handle, err := c.ScheduleClient().Create(ctx, client.ScheduleOptions{
		ID:   schedulePrefix + s.Name,
		Spec: client.ScheduleSpec{CronExpressions: []string{s.Cron}, TimeZoneName: s.Zone},
		Action: &client.ScheduleWorkflowAction{
			ID: s.Name, Workflow: w.workflow(), Args: []any{w}, TaskQueue: Queue, Memo: memo(w.Queued()),
		},
		Overlap: enums.SCHEDULE_OVERLAP_POLICY_SKIP, CatchupWindow: catchUp, Memo: map[string]any{scheduleMemo: s},
	})
	if errors.Is(err, temporal.ErrScheduleAlreadyRunning) {
		return s, say.Errorf("schedule %s: %w: choose another, or run `phonefarm schedule delete %[1]s`",
			s.Name, ErrExists)
	}
	if err != nil {
		return s, err
	}
	// The schedule stands, whether or not its next time can be read.
	if described, err := handle.Describe(ctx); err == nil && len(described.Info.NextActionTimes) > 0 {
		s.Next = described.Info.NextActionTimes[0]
	}
	return s, nil
}

// Schedules returns the farm's schedules, by name. It may lag by a moment.
func (c *Client) Schedules(ctx context.Context) ([]Schedule, error) {
	listed, err := c.ScheduleClient().List(ctx, client.ScheduleListOptions{})
	if err != nil {
		return nil, err
	}
	schedules := []Schedule{}
	for listed.HasNext() {
		entry, err := listed.Next()
		if err != nil {
			return nil, err
		}
		if !strings.HasPrefix(entry.ID, schedulePrefix) {
			continue
		}
		var s Schedule
		stored := entry.Memo.GetFields()[scheduleMemo]
		if err := converter.GetDefaultDataConverter().FromPayload(stored, &s); err != nil {
			return nil, say.Errorf("schedule %s: %w", entry.ID, err)
		}
		if len(entry.NextActionTimes) > 0 && !entry.Paused {
			s.Next = entry.NextActionTimes[0]
		}
		schedules = append(schedules, s)
	}
	slices.SortFunc(schedules, func(a, b Schedule) int { return strings.Compare(a.Name, b.Name) })
	return schedules, nil
}

// Unschedule deletes a schedule. What it has submitted goes on.
func (c *Client) Unschedule(ctx context.Context, name string) error {
	err := c.ScheduleClient().GetHandle(ctx, schedulePrefix+name).Delete(ctx)
	if isNotFound(err) {
		return say.Errorf("schedule %q: %w: see `phonefarm schedule list`", name, ErrUnknown)
	}
	return err
}
