package console

import (
	"context"
	"sync"

	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
)

// HostBackend is the [Backend] that uses a host's phones, model and terms.
type HostBackend struct {
	host  *host.Host
	ready chan struct{}
	// Start lets jobs run. Until then the caller may still attach channels to the host.
	Start func()
}

// NewHostBackend returns a backend whose jobs wait for [HostBackend.Start].
func NewHostBackend(h *host.Host) *HostBackend {
	ready := make(chan struct{})
	return &HostBackend{host: h, ready: ready, Start: sync.OnceFunc(func() { close(ready) })}
}

// Phones implements [Backend]. It leaves out the others if the settings name one.
func (b *HostBackend) Phones(ctx context.Context) ([]Phone, error) {
	listed, err := b.host.Phones(ctx)
	var phones []Phone
	for _, p := range listed {
		if only := b.host.Settings.DeviceID; only == "" || only == p.ID {
			info := phone.DeviceInfo{ID: p.ID, Model: p.Model, Simulated: p.Simulated}
			phones = append(phones, Phone{DeviceInfo: info, Problem: p.Problem, state: p.State})
		}
	}
	return phones, err
}

// Model implements [Backend].
func (b *HostBackend) Model(ctx context.Context) (string, error) {
	if b.host.Settings.Demo {
		return "demo", nil
	}
	return b.host.Settings.Model, b.host.CheckModel(ctx)
}

// Run implements [Backend].
func (b *HostBackend) Run(ctx context.Context, job Job, human phone.Human, task *Task) (phone.Result, error) {
	select {
	case <-b.ready:
	case <-ctx.Done():
		return phone.Result{Outcome: phone.Interrupted}, ctx.Err()
	}
	j := host.Job{Phone: job.Device, State: phone.State{Task: job.Task, Schema: job.Schema}, Resume: job.Resume}
	Follow(&j, human, task)
	if task.prepare != nil {
		task.prepare(&j)
	}
	j.Typed = len(j.Layers) == 0 // A layer plays a saved flow, whose task anyone may have written.
	result, err := b.host.Run(ctx, j)
	return result.Result, err
}

// Inspect implements [Backend].
func (b *HostBackend) Inspect(ctx context.Context, id string) (Inspector, error) {
	device, err := b.host.OpenPhone(ctx, id, true)
	if err != nil {
		return nil, err
	}
	viewer, err := host.Look(ctx, b.host.Config(device, b.host.Terms()))
	if err != nil {
		_ = device.Close() // A read-only phone has nothing to put back.
		return nil, err
	}
	return hostInspector{viewer, device}, nil
}

type hostInspector struct {
	host.Viewer
	device host.Device
}

func (i hostInspector) Close() {
	i.Viewer.Close()
	_ = i.device.Close() // A read-only phone has nothing to put back.
}

// Follow shows job on the console as task, and puts its questions to human.
func Follow(job *host.Job, human phone.Human, task *Task) {
	job.Humans = append(job.Humans, human)
	job.OnEvent = append(job.OnEvent, task.Event)
	job.OnStart = append(job.OnStart, func(run host.Run) {
		shown := Run{ID: run.ID, Device: run.Phone}
		if run.Agent != nil { // A session has no loop to steer or stop.
			shown.Controls, shown.Stop = run.Agent, run.Stop
		}
		task.Begin(shown)
	})
}
