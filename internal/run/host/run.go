package host

import (
	"context"

	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// Run carries out the job. Whatever happens, the phone is restored and released
// and the Result is filled in. The error is for the outcomes Failed and Interrupted.
func (h *Host) Run(ctx context.Context, job Job) (Result, error) {
	job = h.amended(job)
	result, err := h.run(ctx, job)
	for _, ended := range job.OnEnd {
		ended(result)
	}
	return result, err
}

func (h *Host) run(ctx context.Context, job Job) (Result, error) {
	if err := checkTask(job); err != nil {
		return h.unstarted(ctx, err)
	}
	l, err := h.lease(ctx, job)
	if err != nil {
		return h.unstarted(ctx, err)
	}
	defer l.release()
	agent, err := phone.New(l.cfg)
	if err != nil {
		return h.unstarted(ctx, exit.Misuse(err))
	}
	l.run.Agent, l.run.Stop = agent, agent.Stop
	l.announce()
	h.warnOfDialect(l.cfg)
	result, err := agent.RunFrom(ctx, l.state)
	return l.finish(ctx, result, err)
}

func checkTask(job Job) error {
	if job.Resume != "" {
		return nil
	}
	return exit.Misuse(text.CheckTask(job.State.Task))
}

// unstarted is the ending of a job that never reached its first step.
func (h *Host) unstarted(ctx context.Context, err error) (Result, error) {
	none := []phone.Ruling{}
	r := phone.Result{Outcome: phone.Failed, Decisions: none, Refused: none, Irreversible: none}
	r.Message = say.Error(h.Settings.Locale, err)
	if ctx.Err() != nil {
		r.Outcome, r.Message, err = phone.Interrupted, "", ctx.Err()
	}
	return Result{Result: r}, err
}

// Session is a job whose actions the caller chooses.
type Session struct {
	*phone.Session
	Run Run

	lease *lease
}

// Open starts the job without a model. The phone is held until [Session.Close].
func (h *Host) Open(ctx context.Context, job Job) (*Session, error) {
	l, err := h.lease(ctx, h.amended(job))
	if err != nil {
		return nil, err
	}
	l.announce()
	session, err := phone.Open(ctx, l.cfg, l.state)
	if err != nil {
		l.release()
		return nil, err
	}
	return &Session{Session: session, Run: l.run, lease: l}, nil
}

// Close ends the session and its record, and restores and releases the phone.
func (s *Session) Close(ctx context.Context) (Result, error) {
	defer s.lease.release()
	result, err := s.Session.Close(ctx)
	return s.lease.finish(ctx, result, err)
}
