package phone

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

var errTakeOverEnded = say.Errorf("the takeover has ended, so the phone no longer takes touches from here")

// manualInput implements [Hands] for one takeover. The goroutine that opened the
// takeover holds the session's turn, so it does the work that callers request.
type manualInput struct {
	session  *Session
	run      context.Context // It ends with the run.
	open     context.Context // It ends with the question.
	requests chan func(context.Context)
	watching sync.WaitGroup
}

func (s *Session) newManualInput(run, open context.Context) *manualInput {
	return &manualInput{session: s, run: run, open: open, requests: make(chan func(context.Context))}
}

// servingHuman serves a takeover's manual input on the goroutine that asks.
type servingHuman struct{ Human }

func (h servingHuman) Ask(ctx context.Context, q Question) (Answer, error) {
	manual, ok := q.Hands.(*manualInput)
	if !ok {
		return h.Human.Ask(ctx, q)
	}
	unanswered, answered := context.WithCancel(ctx)
	reply := async.Detach(func() (Answer, error) {
		defer answered()
		return h.Human.Ask(ctx, q)
	})
	for unanswered.Err() == nil {
		select {
		case work := <-manual.requests:
			work(unanswered)
		case <-unanswered.Done():
		}
	}
	return reply.Result()
}

// request has [servingHuman.Ask] do work, and waits for it. The work's
// context ends with ctx or with the question.
func (m *manualInput) request(ctx context.Context, work func(context.Context) error) error {
	done := make(chan error, 1)
	serve := func(unanswered context.Context) {
		both, cancel := context.WithCancel(unanswered)
		defer cancel()
		stop := context.AfterFunc(ctx, cancel)
		defer stop()
		done <- async.Catch(func() error { return work(both) })
	}
	select {
	case m.requests <- serve:
		return <-done
	case <-m.open.Done():
		return errTakeOverEnded
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Look implements [Hands].
func (m *manualInput) Look(ctx context.Context) (obs *Observation, err error) {
	err = m.request(ctx, func(ctx context.Context) (err error) {
		obs, err = m.session.observer.look(ctx)
		return m.session.vault.MaskError(err)
	})
	return obs, err
}

// Do implements [Hands].
func (m *manualInput) Do(ctx context.Context, obs *Observation, a actions.Action, channel string) (Step, error) {
	var step Step
	err := m.request(ctx, func(ctx context.Context) (err error) {
		step, err = m.do(ctx, obs, a, channel)
		return err
	})
	return step, err
}

func (m *manualInput) do(ctx context.Context, obs *Observation, a actions.Action, channel string) (Step, error) {
	s := m.session
	if err := s.owns(obs); err != nil {
		return Step{}, err
	}
	if _, interact := a.(actions.Interact); interact || inputFor(a, obs.Screen.Size).Kind == "" {
		return Step{}, say.Errorf("only a touch, text, a key or a launch can be sent by hand")
	}
	at := s.newAttempt(obs, ByHuman, a)
	at.step.Answer = &Answer{Choice: gate.Yes, Channel: cmp.Or(channel, "human"), Time: time.Now()}
	switch {
	case obs.Protected:
		s.conclude(at, StatusFailed, sayFailed, sayHandsProtected)
	case !at.judge(ctx):
	case at.spellsSecret():
		s.conclude(at, StatusFailed, sayFailed, sayHandsKeys)
		at.step.Action, at.step.Decision = actions.Value{}, gate.Decision{}
	case at.step.Decision.Verdict.Stricter(gate.TakeOver):
		s.conclude(at, StatusRefused, sayBlocked, at.step.Decision.Reasons)
	case s.cfg.Mode == Rehearse && at.step.Decision.Risk == gate.Irreversible:
		s.conclude(at, StatusPreviewed, sayRehearsed, at.step.Decision.Reasons)
	case at.recheck(ctx):
		at.send(m.run, ctx)
	}
	at.dropIfCalledOff()
	// The model hears what was touched, but never what a person typed.
	t, typed := at.action.(actions.Type)
	if typed && entersCode(at.step) && !secret.HasPlaceholder(t.Text) && t.Text != "" {
		t.Text = secret.Placeholder(s.vault.Supply("typed", t.Text))
		at.step.Action.Action = t
	}
	return s.finishAttempt(m.run, at), s.over()
}

// spellsSecret reports whether the attempt touches one key of a password or a
// PIN, which could be read back from the places of the recorded touches.
func (at *attempt) spellsSecret() bool {
	if len(at.input.Points) == 0 {
		return false
	}
	screen, d := at.ev.Screen, at.step.Decision
	onKeyboard := screen.WindowAt(at.input.Points[0]).Kind == uitree.KeyboardWindow
	return d.Kind.Secret() || (onKeyboard && screen.Field.Password())
}
