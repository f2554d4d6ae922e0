package phone

import (
	"context"
	"strings"
	"sync"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
)

// Agent carries out tasks on one phone, one after another.
type Agent struct {
	cfg      Config
	running  sync.Mutex
	controls controls
}

// New checks cfg and returns an agent. It touches neither phone nor model.
func New(cfg Config) (*Agent, error) {
	cfg, err := cfg.withDefaults()
	if err != nil {
		return nil, err
	}
	if cfg.Model == nil {
		return nil, say.Errorf("there is no model: set Config.Model, for example with model.New")
	}
	return &Agent{cfg: cfg}, nil
}

// Run carries out a task. The result is always filled in, and says how the run
// ended; only [Failed] and [Interrupted] come with an error.
//
// Every run goes to the same [Config.Recorder], so for a journal of each, make
// an Agent for each.
func (a *Agent) Run(ctx context.Context, task string) (Result, error) {
	return a.RunFrom(ctx, State{Task: task})
}

// RunFrom is Run for a task that follows earlier ones, or for a run that is
// being resumed. Steps, quota, totals, refusals and notes carry over, and no
// earlier yes does.
func (a *Agent) RunFrom(ctx context.Context, from State) (Result, error) {
	if strings.TrimSpace(from.Task) == "" {
		return a.unstarted(context.Background(), from, say.Errorf("the task is empty: say what to do on the phone"))
	}
	if !a.running.TryLock() {
		busy := say.Errorf("the agent is already running a task: wait for it to end")
		return a.unstarted(context.Background(), from, busy)
	}
	defer a.running.Unlock()

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer a.controls.attach(func() { stop(&ending{outcome: Stopped, message: say.In(a.cfg.Display, sayStopped)}) })()
	if limit := a.cfg.Timeout; limit > 0 {
		var cancel context.CancelFunc
		timedOut := &ending{outcome: TimedOut, message: say.In(a.cfg.Display, sayTimedOut, limit)}
		ctx, cancel = context.WithTimeoutCause(ctx, limit, timedOut)
		defer cancel()
	}

	s, err := Open(ctx, a.cfg, from)
	if err != nil {
		return a.unstarted(ctx, from, err)
	}
	l := loop{Session: s, controls: &a.controls, task: from.Task, earlier: from.Earlier, instruction: from.Instruction}
	l.run(ctx)
	return s.Close(ctx)
}

// unstarted is the result of a run that got no session. One that was being
// resumed still says what it has done.
func (a *Agent) unstarted(ctx context.Context, from State, err error) (Result, error) {
	s := &Session{cfg: a.cfg, vault: newVault(a.cfg.Secrets, from), ledger: newLedger(from)}
	s.fail(ctx, err)
	r := s.summarize(secret.ForCaller)
	r.Elapsed = 0
	return r, s.ended.err
}
