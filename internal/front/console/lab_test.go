package console

import (
	"cmp"
	"context"
	"encoding/json"
	"image"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/time/rate"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

// lab is a console whose backend has simulated phones, named "a", "b" and so on.
type lab struct {
	client
	phones  []*phonetest.Phone
	devices map[string]phone.Device
	runs    string

	mu     sync.Mutex
	config phone.Config
}

func newLab(t testing.TB, config phone.Config, phones ...phonetest.Options) *lab {
	l := &lab{config: config, devices: map[string]phone.Device{}, runs: t.TempDir()}
	l.config.Apps = phonetest.Apps()
	for i, opts := range phones {
		opts.Serial, opts.Size = string(rune('a'+i)), cmp.Or(opts.Size, image.Pt(180, 400))
		p := phonetest.NewPhone(opts)
		l.phones, l.devices[opts.Serial] = append(l.phones, p), phonetest.Open(t, p)
	}
	l.client = owner(t, start(t, Options{Backend: l, Runs: l.runs}))
	l.c.limits.reads.SetLimit(rate.Inf) // Tests poll far faster than pages do.
	return l
}

func (l *lab) Phones(context.Context) (list []Phone, _ error) {
	for id := range l.devices {
		list = append(list, Phone{DeviceInfo: phone.DeviceInfo{ID: id}})
	}
	slices.SortFunc(list, func(a, b Phone) int { return strings.Compare(a.ID, b.ID) })
	return list, nil
}

func (l *lab) Model(context.Context) (string, error) { return "script", nil }

func (l *lab) configFor(device string) phone.Config {
	l.mu.Lock()
	defer l.mu.Unlock()
	cfg := l.config
	cfg.Device = l.devices[device]
	return cfg
}

// script gives later runs a model that takes these steps, and then finishes.
func (l *lab) script(steps ...phonetest.Step) *phonetest.Script {
	l.mu.Lock()
	defer l.mu.Unlock()
	script := phonetest.NewScript(steps...)
	l.config.Model = script
	return script
}

func (l *lab) Run(ctx context.Context, job Job, human phone.Human, task *Task) (phone.Result, error) {
	state := phone.State{Task: job.Task}
	j, err := journal.Create(l.runs)
	if job.Resume != "" {
		dir, _ := journal.Find(l.runs, job.Resume)
		j, state, err = journal.Resume(dir)
	}
	if err != nil {
		return phone.Result{}, err
	}
	defer j.Close()
	cfg := l.configFor(job.Device)
	cfg.Human, cfg.OnEvent, cfg.Recorder = phone.AnyOf(cfg.Human, human), task.Event, j
	agent, err := phone.New(cfg)
	if err != nil {
		return phone.Result{}, err
	}
	task.Begin(Run{ID: j.ID(), Device: job.Device, Controls: agent, Stop: agent.Stop})
	return agent.RunFrom(ctx, state)
}

type labInspector struct{ *phone.Session }

func (i labInspector) Close() { _, _ = i.Session.Close(context.Background()) }

func (l *lab) Inspect(ctx context.Context, device string) (Inspector, error) {
	s, err := phone.Open(ctx, l.configFor(device), phone.State{})
	return labInspector{s}, err
}

func (l *lab) begin(job Job) taskView {
	l.t.Helper()
	if job.Resume == "" {
		job.Task = cmp.Or(job.Task, "do it")
	}
	body, _ := json.Marshal(job)
	return parse[taskView](l.t, l.want(202, "POST /api/v1/tasks", string(body)))
}

func (l *lab) tell(task taskView, c command) {
	l.t.Helper()
	eventually(l.t, "the task to take commands", func() bool { return slices.Contains(l.task(task.ID).Commands, c) })
	l.want(202, "POST /api/v1/tasks/"+task.ID+"/control", `{"command":"`+string(c)+`"}`)
}

func (l *lab) thinking(task taskView) {
	l.t.Helper()
	eventually(l.t, "the model's turn", func() bool { return l.task(task.ID).Thinking })
}

// ponder reasons aloud until the step is called off.
func ponder(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
	p.OnReasoning("Let me think ")
	p.OnReasoning("about <b>this</b> for a good long while. Nothing here is obvious at first sight. ")
	<-ctx.Done()
	return phone.Reply{}, ctx.Err()
}
