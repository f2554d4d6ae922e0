package phone

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/sketch"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/phone/internal/watch"
	"github.com/phoneagent/phoneagent/screenshot"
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
	obs, err := s.look(ctx)
	return obs, s.vault.MaskError(err)
}

// observe also shows the screen to the display, and starts on what can be done
// while the next action is being chosen.
func (s *Session) observe(ctx context.Context) (*Observation, error) {
	if s.latest != nil && s.latest.begun.Load() && s.latest.readingTree() { // It would hold up the new one.
		s.outdate()
	}
	obs, err := s.lookAwake(ctx)
	if err != nil {
		return nil, err
	}
	obs.read()
	s.listApps()
	s.tune()
	s.events.send(Event{Kind: EventObserved, Image: obs.Image, Step: new(s.masked(s.newStep(obs, "")))})
	return obs, nil
}

var errAsleep = errors.New("the phone's screen is off: turn it on, and try again")

func (s *Session) lookAwake(ctx context.Context) (*Observation, error) {
	const maxDrops = 3
	for drops, woken := 0, false; ; {
		obs, err := s.look(ctx)
		switch {
		case errors.Is(err, ErrDisconnected) && drops < maxDrops:
			drops++
			err = s.reconnect(ctx, err)
		case err == nil && obs.Screen.Asleep && (woken || s.cfg.Mode == DryRun):
			err = errAsleep
		case err == nil && obs.Screen.Asleep:
			woken = true
			if err = s.prepare(ctx, Setup{Kind: InputWake}); errors.Is(err, ErrNotSent) {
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

func (s *Session) reconnect(ctx context.Context, cause error) error {
	r, ok := s.cfg.Device.(Reconnecter)
	if !ok || s.cfg.Reconnect < 0 || ctx.Err() != nil {
		return cause
	}
	s.warn(sayLinkDown, s.cfg.Reconnect)
	ctx, cancel := context.WithTimeout(ctx, s.cfg.Reconnect)
	defer cancel()
	if r.Reconnect(ctx) != nil {
		return fmt.Errorf("%w (it did not come back within %v)", cause, s.cfg.Reconnect)
	}
	s.warn(sayLinkUp)
	return nil
}

// look settles the screen and makes of it what may be shown.
func (s *Session) look(ctx context.Context) (*Observation, error) {
	s.pauseTuning()
	obs := &Observation{session: s}
	var (
		drafted *screenshot.Frame
		draft   *async.Task[*screenshot.Image]
	)
	stop := measure(&obs.timings.Observe)
	v, err := s.watcher.Settle(ctx, func(v *watch.Shot) {
		if frame := v.Frame; !v.Protected() {
			drafted, draft = frame, async.Start(&s.background, func() (*screenshot.Image, error) { return s.encode(frame) })
		}
	})
	if err != nil {
		return nil, err
	}
	if size := v.Screen.Size; size.X <= 0 || size.Y <= 0 {
		return nil, fmt.Errorf("the phone says that its screen is %dx%d: a Device must fill in Screen.Size", size.X, size.Y)
	}
	obs.shot, obs.Screen, obs.Frame = v, v.Screen, v.Frame
	obs.App, obs.Protected, obs.Moving = s.appName(v.Screen), v.Protected(), !v.Moving.Empty()
	obs.current, s.latest = s.current, obs
	if obs.Protected {
		s.standIn(ctx, obs)
	} else {
		obs.maskFrame(ctx, s.vault)
	}
	stop()

	defer measure(&obs.timings.Encode)()
	if obs.Frame == drafted {
		obs.Image, err = draft.Wait(ctx)
	} else {
		obs.Image, err = s.encode(obs.Frame)
	}
	return obs, cmp.Or(ctx.Err(), err)
}

func (s *Session) encode(f *screenshot.Frame) (*screenshot.Image, error) {
	return f.Encode(screenshot.Fit(f.Bounds().Size(), s.cfg.MaxImageSide))
}

// standIn replaces a protected screen with black, or with a wireframe.
func (s *Session) standIn(ctx context.Context, obs *Observation) {
	obs.Frame = screenshot.Black(obs.Screen.Size)
	if obs.see = !obs.Screen.Locked && s.maySee(ctx, obs.Screen); !obs.see {
		return
	}
	if tree, err := obs.Tree(ctx); err == nil && len(tree.Elements()) > 0 {
		tree = tree.MapText(func(text string) string { return s.vault.Mask(text, secret.ForRecord) })
		obs.Frame, obs.Wireframe = screenshot.New(sketch.Wireframe(tree, obs.Screen.Size)), true
	}
}

// outdate voids every observation so far, and stops reading their trees.
func (s *Session) outdate() {
	if s.endCurrent != nil {
		s.endCurrent()
	}
	s.current, s.endCurrent = context.WithCancel(s.life)
}

// tune lets the device use the time until the phone is next needed.
func (s *Session) tune() {
	tuner, ok := s.cfg.Device.(Tuner)
	if !ok {
		return
	}
	ctx, cancel := context.WithCancel(s.life)
	s.stopTune = cancel
	async.Start(&s.background, func() (struct{}, error) { // Nothing waits for it, and a run works without.
		tuner.Tune(ctx)
		return struct{}{}, nil
	})
}

func (s *Session) pauseTuning() {
	if s.stopTune != nil {
		s.stopTune()
	}
}
