package console

import (
	"cmp"
	"context"
	"encoding/json"
	"image"
	"os"
	"slices"
	"sync"
	"testing"

	"golang.org/x/time/rate"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

// lab is a console on a real host with simulated phones, named "a", "b" and so on.
type lab struct {
	client
	phones []*phonetest.Phone
	host   *host.Host
	runs   string

	mu    sync.Mutex
	model phone.Model
}

// newLab takes the Model, Policy, Secrets, Mode, limits and Confirm of cfg.
func newLab(t testing.TB, cfg phone.Config, phones ...phonetest.Options) *lab {
	l := &lab{runs: t.TempDir(), model: cfg.Model}
	adb := phonetest.NewServer()
	t.Cleanup(adb.Close)
	for i, opts := range phones {
		opts.Serial, opts.Size = string(rune('a'+i)), cmp.Or(opts.Size, image.Pt(180, 400))
		l.phones = append(l.phones, phonetest.NewPhone(opts))
		adb.Add(l.phones[i])
	}

	s := config.Defaults()
	s.Model, s.Policy, s.Apps, s.Runs.Dir = "script", os.DevNull, phonetest.Apps(), l.runs
	s.DryRun, s.Rehearse = cfg.Mode == phone.DryRun, cfg.Mode == phone.Rehearse
	s.Lang = cmp.Or(cfg.Lang, prompts.English)
	s.MaxSteps = cmp.Or(cfg.MaxSteps, s.MaxSteps)
	s.ApprovalTimeout = cmp.Or(config.Duration(cfg.ApprovalTimeout), s.ApprovalTimeout)
	h, err := host.New(s, host.Options{Link: android.Options{Server: adb.Addr(), Dir: t.TempDir()}})
	if err != nil {
		t.Fatal(err)
	}
	h.Model, h.Policy, h.Secrets = phonetest.Step(l.next), cfg.Policy, cfg.Secrets
	if cfg.Confirm != nil {
		h.Attach(func(job *host.Job) { job.Humans = append(job.Humans, confirmer(cfg.Confirm)) })
	}
	l.host = h

	backend := NewHostBackend(h)
	backend.Start()
	l.client = owner(t, start(t, Options{Backend: backend, Runs: l.runs}))
	l.c.limits.reads.SetLimit(rate.Inf) // Tests poll far faster than pages do.
	return l
}

// confirmer is a second channel, which answers only confirmations.
type confirmer func(context.Context, phone.Question) (bool, error)

func (confirm confirmer) Ask(ctx context.Context, q phone.Question) (phone.Answer, error) {
	if q.Kind != phone.AskConfirm {
		return phone.Answer{}, phone.ErrNobody
	}
	answer := phone.Answer{Choice: gate.No, Channel: "callback"}
	yes, err := confirm(ctx, q)
	if yes {
		answer.Choice = gate.Yes
	}
	return answer, err
}

func (l *lab) next(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
	l.mu.Lock()
	model := l.model
	l.mu.Unlock()
	return model.Next(ctx, p)
}

// script gives later runs a model that takes these steps, and then finishes.
func (l *lab) script(steps ...phonetest.Step) *phonetest.Script {
	l.mu.Lock()
	defer l.mu.Unlock()
	script := phonetest.NewScript(steps...)
	l.model = script
	return script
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
