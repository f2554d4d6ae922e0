package phone

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"time"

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
	if sent := s.latestInput; sent != nil {
		obs.Effect = s.effect(sent, obs)
		s.addFeedback(sent.step.Number, obs.Effect)
		s.latestInput = nil
	}
	s.readAhead(obs)
	s.listApps()
	s.watcher.Follow(obs.current, s.tune)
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
			err = s.prepare(ctx, Setup{Kind: InputWake})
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
	began := time.Now()
	var early *draft
	shot, err := s.watcher.Settle(ctx, func(shot *watch.Shot) {
		if frame := shot.Frame; !shot.Protected() {
			early = &draft{frame, async.Start(&s.background, func() (*screenshot.Image, error) { return s.encode(frame) })}
		}
	})
	if err != nil {
		return nil, err
	}
	if size := shot.Screen.Size; size.X <= 0 || size.Y <= 0 {
		return nil, fmt.Errorf("the phone says that its screen is %dx%d: a Device must fill in Screen.Size", size.X, size.Y)
	}
	s.warnOfFailedCapture(shot)
	var swiped []image.Point // A swipe on a video brings the next video.
	if s.latestInput != nil && s.latestInput.input.Kind == InputSwipe {
		swiped = s.latestInput.input.Points
	}
	obs := s.newObservation(s.current, shot)
	obs.timings.Observe = time.Since(began)
	if before := s.latest; before != nil && watch.SameWindow(before.Screen, obs.Screen) {
		obs.treeless.Store(before.treeless.Load())
		if !before.Protected && !obs.Protected && !s.watcher.Differs(before.shot, shot, swiped...) {
			obs.repeats = before.shot
		}
	}
	s.latest = obs
	return obs, s.render(ctx, obs, early)
}

// newObservation returns an observation that is good until current ends. It has
// yet to be rendered.
func (s *Session) newObservation(current context.Context, shot *watch.Shot) *Observation {
	return &Observation{
		Screen: shot.Screen, App: s.appName(shot.Screen), Protected: shot.Protected(), Moving: !shot.Moving.Empty(),
		Frame: shot.Frame, session: s, shot: shot, current: current,
	}
}

// draft is an image that was begun before its frame was known to be the last.
type draft struct {
	frame *screenshot.Frame
	image *async.Task[*screenshot.Image]
}

// render hides what must not be seen in obs.Frame, and encodes it.
func (s *Session) render(ctx context.Context, obs *Observation, early *draft) (err error) {
	stop := measure(&obs.timings.Observe)
	if obs.Protected {
		s.standIn(ctx, obs)
	} else {
		obs.maskFrame(ctx, s.vault)
	}
	stop()

	defer measure(&obs.timings.Encode)()
	if early != nil && early.frame == obs.Frame {
		obs.Image, err = early.image.Wait(ctx)
	} else {
		obs.Image, err = s.encode(obs.Frame)
	}
	return cmp.Or(ctx.Err(), err)
}

func (s *Session) encode(f *screenshot.Frame) (*screenshot.Image, error) {
	return f.Encode(screenshot.Fit(f.Bounds().Size(), s.cfg.MaxImageSide))
}

// standIn replaces a protected screen with black, or with a wireframe.
func (s *Session) standIn(ctx context.Context, obs *Observation) {
	obs.Frame = screenshot.Black(obs.Screen.Size)
	obs.see = !obs.Screen.Locked && s.maySee(ctx, obs.Screen)
	if !obs.see {
		return
	}
	if tree, err := obs.Tree(ctx); err == nil && len(tree.Elements()) > 0 {
		tree = tree.MapText(func(text string) string { return s.vault.Mask(text, secret.ForRecord) })
		obs.Frame, obs.Wireframe = screenshot.New(sketch.Wireframe(tree, obs.Screen.Size)), true
	}
}

// outdate voids every observation so far, and stops reading their trees.
func (s *Session) outdate() {
	s.watcher.Pause()
	if s.endCurrent != nil {
		s.endCurrent()
	}
	s.current, s.endCurrent = context.WithCancel(s.life)
}

// tune lets the device use the time until the phone is next needed.
func (s *Session) tune(ctx context.Context) {
	if tuner, ok := s.cfg.Device.(Tuner); ok {
		tuner.Tune(ctx)
	}
}
