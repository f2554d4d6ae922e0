package phone

import (
	"cmp"
	"context"
	"image"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/sketch"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/phone/internal/watch"
	"github.com/phoneagent/phoneagent/screenshot"
)

// observer makes a session's observations, and knows which are out of date.
type observer struct {
	session *Session
	watcher *watch.Watcher
	crashes crashWatch

	latest      *Observation
	latestInput *attempt // The attempt whose effect has yet to be seen, if any.
	// current ends whenever the observations so far go out of date.
	current    context.Context
	endCurrent context.CancelFunc
}

// look settles the screen and makes of it what may be shown.
func (ob *observer) look(ctx context.Context) (*Observation, error) {
	began := time.Now()
	var early *draft
	shot, err := ob.watcher.Settle(ctx, func(shot *watch.Shot) {
		if frame := shot.Frame; !shot.Protected() {
			encode := func() (*screenshot.Image, error) { return ob.encode(frame) }
			early = &draft{frame, async.Start(&ob.session.background, encode)}
		}
	})
	if err != nil {
		return nil, err
	}
	if size := shot.Screen.Size; size.X <= 0 || size.Y <= 0 {
		return nil, say.Errorf("the phone says that its screen is %dx%d: a Device must fill in Screen.Size",
			size.X, size.Y)
	}
	ob.warnOfFailedCapture(shot)
	var swiped []image.Point // A swipe on a video brings the next video.
	if ob.latestInput != nil && ob.latestInput.input.Kind == InputSwipe {
		swiped = ob.latestInput.input.Points
	}
	obs := ob.newObservation(ob.current, shot)
	obs.timings.Observe = time.Since(began)
	if before := ob.latest; before != nil && watch.SameWindow(before.Screen, obs.Screen) {
		obs.treeless.Store(before.treeless.Load())
		if !before.Protected && !obs.Protected && !ob.watcher.Differs(before.shot, shot, swiped...) {
			obs.repeats = before.shot
		}
	}
	ob.latest = obs
	return obs, ob.render(ctx, obs, early)
}

// newObservation returns an observation that is good until current ends. It has
// yet to be rendered.
func (ob *observer) newObservation(current context.Context, shot *watch.Shot) *Observation {
	return &Observation{
		Screen: shot.Screen, App: ob.session.installed.appName(shot.Screen),
		Protected: shot.Protected(), Moving: !shot.Moving.Empty(),
		Frame: shot.Frame, session: ob.session, shot: shot, current: current,
	}
}

// draft is an image that was begun before its frame was known to be the last.
type draft struct {
	frame *screenshot.Frame
	image *async.Task[*screenshot.Image]
}

// render hides what must not be seen in obs.Frame, and encodes it.
func (ob *observer) render(ctx context.Context, obs *Observation, early *draft) (err error) {
	stop := measure(&obs.timings.Observe)
	if obs.Protected {
		ob.standIn(ctx, obs)
	} else {
		obs.maskFrame(ctx, ob.session.vault)
		ob.session.codes.hideBanners(obs)
	}
	stop()

	defer measure(&obs.timings.Encode)()
	if early != nil && early.frame == obs.Frame {
		obs.Image, err = early.image.Wait(ctx)
	} else {
		obs.Image, err = ob.encode(obs.Frame)
	}
	return cmp.Or(ctx.Err(), err)
}

func (ob *observer) encode(f *screenshot.Frame) (*screenshot.Image, error) {
	return f.Encode(screenshot.Fit(f.Bounds().Size(), ob.session.cfg.MaxImageSide))
}

// standIn replaces a protected screen with black, or with a wireframe.
func (ob *observer) standIn(ctx context.Context, obs *Observation) {
	obs.Frame = screenshot.Black(obs.Screen.Size)
	obs.see = !obs.Screen.Locked && ob.session.installed.maySee(ctx, obs.Screen)
	if !obs.see {
		return
	}
	if tree, err := obs.Tree(ctx); err == nil && len(tree.Elements()) > 0 {
		tree = tree.MapText(func(text string) string { return ob.session.vault.Mask(text, secret.ForRecord) })
		obs.Frame, obs.Wireframe = screenshot.New(sketch.Wireframe(tree, obs.Screen.Size)), true
	}
}

// outdate voids every observation so far, and stops reading their trees.
func (ob *observer) outdate() {
	ob.watcher.Pause()
	if ob.endCurrent != nil {
		ob.endCurrent()
	}
	ob.current, ob.endCurrent = context.WithCancel(ob.session.life)
}

// tune lets the device use the time until the phone is next needed.
func (ob *observer) tune(ctx context.Context) {
	if tuner, ok := ob.session.cfg.Device.(Tuner); ok {
		tuner.Tune(ctx)
	}
}
