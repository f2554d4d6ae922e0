package phone

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/phone/internal/watch"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	// treeWait is the longest that anything waits for a tree.
	treeWait = 3 * time.Second
	// A tree usually takes 2.2 s, of which the screen has to rest for one. It is
	// given up sooner on a screen that changes by itself: once it is overdue, and
	// the screen has had time to rest since its first change.
	treeOverdue = 3300 * time.Millisecond
	treeRest    = 1500 * time.Millisecond
)

// Observation is the screen at one moment, in the form that may be shown to a
// model: secrets are masked, and a protected screen is black.
type Observation struct {
	Screen uitree.Screen
	// App names the app in front: "System Home" for the launcher, and the
	// package if it has no known name.
	App string
	// Protected means that the screen cannot or must not be captured.
	Protected bool
	// Wireframe means that a protected screen is drawn from its tree, since its
	// app was granted "see".
	Wireframe bool
	// Moving means that the screen never held still, as with a video.
	Moving bool
	// Effect says, in the run's language, what the input just before this
	// observation led to: that nothing changed, that a list is at its end, or
	// which app is now in front. It also tells of an app that has crashed. It is
	// empty if there is nothing to remark.
	Effect string

	Frame *screenshot.Frame // At the screen's own size.
	Image *screenshot.Image // Frame, scaled and encoded.

	session *Session
	shot    *watch.Shot
	// repeats is the shot before this one, if only what moves by itself has changed since.
	repeats  *watch.Shot
	see      bool // The app was granted "see".
	timings  Timings
	likeness *likeness // See progress.identify.
	// crashNotice tells of a crash that followed no input, and so is in no step's feedback.
	crashNotice string

	// The tree and the focused field are read in the background, on first use.
	// current ends once input is sent, or a person has had the phone.
	current context.Context
	reading sync.Once
	begun   atomic.Bool
	asked   time.Time
	slow    atomic.Bool // The tree has had its time once.
	tree    *async.Task[*uitree.Tree]
	field   *async.Task[*uitree.Field]

	// treeless means that a tree is not expected: none has come in this window
	// since the last one failed to. It is still asked for, and used if it comes.
	treeless atomic.Bool

	vouching  sync.Once
	afterTree *async.Task[uitree.Screen]
}

// Tree returns the screen's accessibility tree, with secrets masked. It waits
// for it for 3 s in all; after that the error wraps [os.ErrDeadlineExceeded]
// until the tree has come. Where a tree has just failed to come, it does not wait
// if the screen is the same, or if [Observation.Lines] can read it. A protected
// screen has none to give, unless its app was granted "see".
func (o *Observation) Tree(ctx context.Context) (*uitree.Tree, error) {
	if o.session == nil {
		return nil, say.Errorf("this observation did not come from a session, so it has no tree")
	}
	if o.Protected && !o.see {
		return nil, say.Errorf("the screen is protected, so its text is withheld: " +
			`grant its app "see" in the policy to read it`)
	}
	if !o.Protected && !o.slow.Load() && o.doesWithoutTree(o.session.pixels.Installed()) {
		return nil, say.Errorf("this window has just failed to give a tree, so none is waited for")
	}
	tree, err := o.awaitTree(ctx)
	if err == nil {
		err = o.stayedOrdinary(ctx)
	}
	if err != nil {
		return nil, o.session.vault.MaskError(err)
	}
	return o.session.vault.MaskTree(tree, secret.ForModel), nil
}

// stayedOrdinary checks, once, that the tree is not that of a secure page which
// opened in the seconds after the capture.
func (o *Observation) stayedOrdinary(ctx context.Context) error {
	if o.Protected {
		return nil
	}
	o.vouching.Do(func() {
		if o.current.Err() == nil {
			o.afterTree = async.Start(&o.session.background, func() (uitree.Screen, error) {
				return o.session.cfg.Device.Screen(o.current, ScreenRequest{})
			})
		}
	})
	if o.afterTree == nil { // The phone has moved on, so its windows say nothing.
		return nil
	}
	screen, err := o.afterTree.Wait(ctx)
	if err == nil && screen.Secure() {
		return say.Errorf("a protected screen opened while the tree was being read, so its text is withheld")
	}
	return err
}

func (o *Observation) read() {
	o.reading.Do(func() {
		o.begun.Store(true)
		device, group := o.session.cfg.Device, &o.session.background
		o.asked = time.Now()
		o.tree = async.Start(group, func() (*uitree.Tree, error) {
			tree, err := device.Tree(o.current)
			if o.current.Err() == nil || time.Since(o.asked) > treeOverdue {
				o.treeless.Store(err != nil)
			}
			return tree, err
		})
		o.field = async.Start(group, func() (*uitree.Field, error) {
			screen, err := device.Screen(o.current, ScreenRequest{Field: true})
			return screen.Field, err
		})
	})
}

var errSlowTree = say.Errorf("the screen's tree has not come yet: %w", os.ErrDeadlineExceeded)

// rawTree returns the tree with nothing masked. It waits only if one is expected.
func (o *Observation) rawTree(ctx context.Context) (*uitree.Tree, error) {
	if o.lacksTree() {
		return nil, errSlowTree
	}
	return o.awaitTree(ctx)
}

// lacksTree reports whether the tree has not come, and is not expected.
func (o *Observation) lacksTree() bool { return o.readingTree() && o.treeless.Load() }

// awaitTree is rawTree for what has nothing else to go on, and so always waits.
func (o *Observation) awaitTree(ctx context.Context) (*uitree.Tree, error) {
	if o.readingTree() && o.slow.Load() {
		return nil, errSlowTree
	}
	const poll = 50 * time.Millisecond
	for end := time.Now().Add(treeWait); time.Now().Before(end) && !o.treeIsHopeless(); {
		briefly, cancel := context.WithTimeoutCause(ctx, poll, errSlowTree)
		tree, err := o.tree.Wait(briefly)
		cancel()
		if !errors.Is(err, errSlowTree) {
			return tree, err
		}
	}
	o.slow.Store(true)
	o.treeless.Store(true)
	return nil, errSlowTree
}

func (o *Observation) treeIsHopeless() bool {
	return o.readingTree() && o.session.observer.watcher.Restless() > treeRest && time.Since(o.asked) > treeOverdue
}

func (o *Observation) readingTree() bool {
	o.read()
	return !o.tree.Ready()
}

// readyTree returns the tree if it has arrived, or else nil.
func (o *Observation) readyTree() *uitree.Tree {
	if o.readingTree() {
		return nil
	}
	tree, _ := o.tree.Result()
	return tree
}

// focusedField returns nil if no field has the focus, or if that is not known.
func (o *Observation) focusedField(ctx context.Context) *uitree.Field {
	o.read()
	ctx, cancel := context.WithTimeout(ctx, treeWait)
	defer cancel()
	field, _ := o.field.Wait(ctx) // The gate treats an unknown field with care.
	return field
}

// blind reports whether the model has nothing to go on but a black image.
func (o *Observation) blind() bool { return o.Protected && !o.Wireframe }
