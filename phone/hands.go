package phone

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

var errHandsBack = errors.New("the takeover has ended, so the phone no longer takes touches from here")

// hands stand in for the session while it waits in a takeover, holding its turn.
type hands struct {
	session  *Session
	run      context.Context // The run's.
	open     context.Context // Ends with the question.
	mu       sync.Mutex      // One use at a time.
	watching sync.WaitGroup
}

func (s *Session) lendHands(run, open context.Context) *hands {
	return &hands{session: s, run: run, open: open}
}

// takeBack waits for the last use. The question must have been closed.
func (h *hands) takeBack() {
	h.watching.Wait()
	h.mu.Lock()
	defer h.mu.Unlock()
}

// use takes the session's turn, and returns a context that ends with the question.
func (h *hands) use(ctx context.Context) (context.Context, func(), error) {
	h.mu.Lock()
	if h.open.Err() != nil {
		h.mu.Unlock()
		return nil, nil, errHandsBack
	}
	both, cancel := context.WithCancel(h.open)
	stop := context.AfterFunc(ctx, cancel)
	return both, func() {
		stop()
		cancel()
		h.mu.Unlock()
	}, nil
}

func (h *hands) Look(ctx context.Context) (*Observation, error) {
	ctx, done, err := h.use(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	obs, err := h.session.look(ctx)
	return obs, h.session.vault.MaskError(err)
}

func (h *hands) Do(ctx context.Context, obs *Observation, a actions.Action, channel string) (Step, error) {
	s := h.session
	ctx, done, err := h.use(ctx)
	if err != nil {
		return Step{}, err
	}
	defer done()
	if err := s.owns(obs); err != nil {
		return Step{}, err
	}
	if _, interact := a.(actions.Interact); interact || inputFor(a, obs.Screen.Size).Kind == "" {
		return Step{}, errors.New("only a touch, text, a key or a launch can be sent by hand")
	}
	at := s.newAttempt(obs, ByHuman, a)
	at.step.Answer = &Answer{Choice: gate.Yes, Channel: cmp.Or(channel, "human"), Time: time.Now()}
	switch {
	case obs.Protected:
		s.conclude(at, StatusFailed, sayFailed, s.say(sayHandsProtected))
	case !s.judge(ctx, at):
	case at.spellsSecret():
		s.conclude(at, StatusFailed, sayFailed, s.say(sayHandsKeys))
		at.step.Action, at.step.Decision = actions.Value{}, gate.Decision{}
	case at.step.Decision.Verdict.Stricter(gate.TakeOver):
		s.conclude(at, StatusRefused, sayBlocked, at.step.Decision.Reason)
	case s.cfg.Mode == Rehearse && at.step.Decision.Risk == gate.Irreversible:
		s.conclude(at, StatusPreviewed, sayRehearsed, at.step.Decision.Reason)
	case s.recheck(ctx, at):
		s.send(h.run, ctx, at)
	}
	if at.step.Status == "" {
		s.conclude(at, StatusDropped, sayCalledOff)
	}
	// The model hears what was touched, but never what a person typed.
	if t, ok := at.action.(actions.Type); ok && entersCode(at.step) && !secret.HasPlaceholder(t.Text) && t.Text != "" {
		t.Text = secret.Placeholder(s.vault.Supply("typed", t.Text))
		at.step.Action.Action = t
	}
	return s.finishAttempt(h.run, at), s.over()
}

// spellsSecret reports whether the attempt touches one key of a password or a
// PIN, which could be read back from the places of the recorded touches.
func (at *attempt) spellsSecret() bool {
	if len(at.input.Points) == 0 {
		return false
	}
	screen, d := at.ev.Screen, at.step.Decision
	return d.Kind.Secret() || screen.Field.Password() && screen.WindowAt(at.input.Points[0]).Kind == uitree.KeyboardWindow
}
