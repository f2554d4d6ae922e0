package cli

import (
	"context"
	"time"

	"github.com/phoneagent/phoneagent/internal/front/console"
	"github.com/phoneagent/phoneagent/internal/front/tour"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
)

// hostBackend lets the console's page use a host.
type hostBackend struct {
	host  *host.Host
	ready chan struct{} // Closed once the host may run jobs.
}

// Phones leaves out the others if the settings name one.
func (b *hostBackend) Phones(ctx context.Context) ([]console.Phone, error) {
	listed, err := b.host.Phones(ctx)
	var phones []console.Phone
	for _, p := range listed {
		if only := b.host.Settings.DeviceID; only == "" || only == p.ID {
			info := phone.DeviceInfo{ID: p.ID, Model: p.Model, Simulated: p.Simulated}
			phones = append(phones, console.Phone{DeviceInfo: info, Problem: p.Problem})
		}
	}
	return phones, err
}

func (b *hostBackend) Model(ctx context.Context) (string, error) {
	if b.host.Settings.Demo {
		return "demo", nil
	}
	return b.host.Settings.Model, b.host.CheckModel(ctx)
}

func (b *hostBackend) Run(ctx context.Context, job console.Job, human phone.Human, task *console.Task) (phone.Result, error) {
	select {
	case <-b.ready:
	case <-ctx.Done():
		return phone.Result{Outcome: phone.Interrupted}, ctx.Err()
	}
	j := host.Job{Phone: job.Device, State: phone.State{Task: job.Task}, Resume: job.Resume}
	follow(&j, human, task)
	if s := b.host.Settings; s.Demo {
		j.Adjust = tour.Adjust(true)
		j.OnEvent = append(j.OnEvent, tour.SMS(s.Lang, func(text string) {
			task.Event(phone.Event{Kind: phone.EventWarning, Time: time.Now(), Text: text})
		}))
	}
	result, err := b.host.Run(ctx, j)
	return result.Result, err
}

func (b *hostBackend) Inspect(ctx context.Context, id string) (console.Inspector, error) {
	device, err := b.host.OpenPhone(ctx, id, true)
	if err != nil {
		return nil, err
	}
	cfg := b.host.Config()
	cfg.Device, cfg.Mode = device, phone.DryRun
	session, err := phone.Open(ctx, cfg, phone.State{})
	if err != nil {
		_ = device.Close() // Read-only, it has nothing to put back.
		return nil, err
	}
	return inspector{session, device}, nil
}

type inspector struct {
	*phone.Session
	device host.Device
}

// Close has nothing to report, since the session changed nothing.
func (i inspector) Close() {
	_, _ = i.Session.Close(context.Background())
	_ = i.device.Close()
}
