package phone

import (
	"context"
	"errors"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

// Observe returns the screen once it holds still. After an action it first
// waits for the change that the action brings, for about a second at most.
// It wakes a sleeping phone, and waits for one whose link has dropped.
func (s *Session) Observe(ctx context.Context) (*Observation, error) {
	s.turn.Lock()
	defer s.turn.Unlock()
	if s.result != nil {
		return nil, s.ended
	}
	obs, err := s.observe(ctx)
	return obs, s.vault.MaskError(err)
}

// Look is Observe for showing a phone that nobody is driving. It reads no tree
// until one is needed, and neither wakes the phone nor waits for it.
func (s *Session) Look(ctx context.Context) (*Observation, error) {
	s.turn.Lock()
	defer s.turn.Unlock()
	if s.result != nil {
		return nil, s.ended
	}
	obs, err := s.observer.look(ctx)
	return obs, s.vault.MaskError(err)
}

// observe also shows the screen to the display, and starts on what can be done
// while the next action is being chosen.
func (s *Session) observe(ctx context.Context) (*Observation, error) {
	ob := s.observer
	// A tree that is still being read would hold up the new one.
	if ob.latest != nil && ob.latest.begun.Load() && ob.latest.readingTree() {
		ob.outdate()
	}
	obs, err := s.lookUnlocked(ctx)
	if err != nil {
		return nil, err
	}
	obs.read()
	obs.Effect = ob.reportCrashes(ctx, obs)
	if sent := ob.latestInput; sent != nil {
		obs.Effect = strings.TrimSpace(ob.effect(sent, obs) + " " + obs.Effect)
		s.ledger.addFeedback(sent.step.Number, obs.Effect)
		ob.latestInput = nil
	} else {
		obs.crashNotice = obs.Effect
	}
	ob.readAhead(obs)
	s.installed.listApps()
	ob.watcher.Follow(obs.current, ob.tune)
	s.events.send(Event{Kind: EventObserved, Image: obs.Image, Step: new(s.masked(s.newStep(obs, "")))})
	return obs, nil
}

var errAsleep = say.Errorf("the phone's screen is off: turn it on, and try again")

func (ob *observer) lookAwake(ctx context.Context) (*Observation, error) {
	const maxDrops = 3
	for drops, woken := 0, false; ; {
		obs, err := ob.look(ctx)
		switch {
		case errors.Is(err, ErrDisconnected) && drops < maxDrops:
			drops++
			err = ob.reconnect(ctx, err)
		case err == nil && obs.Screen.Asleep && (woken || ob.session.cfg.Mode == DryRun):
			err = errAsleep
		case err == nil && obs.Screen.Asleep:
			woken = true
			err = ob.session.prepare(ctx, Setup{Kind: InputWake})
			if errors.Is(err, ErrNotSent) {
				err = errAsleep
			}
		default:
			return obs, err
		}
		if err != nil {
			return nil, err
		}
	}
}

func (ob *observer) reconnect(ctx context.Context, cause error) error {
	s := ob.session
	r, ok := s.cfg.Device.(Reconnecter)
	if !ok || s.cfg.Reconnect < 0 || ctx.Err() != nil {
		return cause
	}
	s.warn(sayLinkDown, s.cfg.Reconnect)
	ctx, cancel := context.WithTimeout(ctx, s.cfg.Reconnect)
	defer cancel()
	if r.Reconnect(ctx) != nil {
		return say.Errorf("%w (it did not come back within %v)", cause, s.cfg.Reconnect)
	}
	s.warn(sayLinkUp)
	return nil
}
