package watch_test

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/phone/internal/watch"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const ms = time.Millisecond

var screen = image.Rect(0, 0, 200, 400)

// patch is a box of one colour. It takes another at each tick, if it has one.
type patch struct {
	box  image.Rectangle
	name string
	tick time.Duration
}

var (
	button    = patch{image.Rect(20, 330, 180, 350), "Confirm", 0}
	caret     = patch{image.Rect(30, 200, 32, 216), "caret", 500 * ms}
	clock     = patch{image.Rect(4, 2, 40, 14), "clock", 20 * ms} // It is in the status bar.
	spinner   = patch{image.Rect(90, 180, 110, 200), "spinner", 20 * ms}
	video     = patch{image.Rect(0, 60, 200, 180), "video", 20 * ms}
	carousel  = patch{image.Rect(0, 60, 200, 180), "carousel", 3 * time.Second}
	countdown = patch{image.Rect(150, 230, 160, 240), "countdown", time.Second}
)

// camera shows patches, and takes as long as a phone on a cable.
type camera struct {
	// What show adds starts to slide in after lag, and takes transition to arrive.
	lag, transition time.Duration
	noDigests       bool

	mu               sync.Mutex
	patches, added   []patch
	shown            time.Time
	captures, hashes int
}

func (c *camera) show(patches ...patch) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.patches, c.added, c.shown = append(c.patches, c.added...), patches, time.Now()
}

// paint returns the screen, and adds one to count.
func (c *camera) paint(count *int) *image.RGBA {
	c.mu.Lock()
	defer c.mu.Unlock()
	*count++
	patches := slices.Concat([]patch{{screen, "paper", 0}, button}, c.patches)
	if left := c.lag + c.transition - time.Since(c.shown); left <= c.transition {
		for _, p := range c.added {
			if left > 0 {
				p.box = p.box.Add(image.Pt(0, 1+int(100*left/c.transition)))
			}
			patches = append(patches, p)
		}
	}
	m := image.NewRGBA(screen)
	for _, p := range patches {
		if p.tick > 0 {
			p.name += fmt.Sprint(time.Now().UnixNano() / int64(p.tick))
		}
		sum := crc32.ChecksumIEEE([]byte(p.name))
		ink := color.RGBA{R: uint8(sum), G: uint8(sum >> 8), B: uint8(sum >> 16), A: 0xff}
		draw.Draw(m, p.box, image.NewUniform(ink), image.Point{}, draw.Src)
	}
	return m
}

func digest(m *image.RGBA) string { return fmt.Sprint(crc32.ChecksumIEEE(m.Pix)) }

func (c *camera) Screen(ctx context.Context, _ bool) (uitree.Screen, error) {
	bar := uitree.Window{Kind: uitree.BarWindow, Bounds: image.Rect(0, 0, 200, 16)}
	return uitree.Screen{Size: screen.Max, Focus: "main", Windows: []uitree.Window{bar}}, async.Sleep(ctx, 40*ms)
}

func (c *camera) Capture(ctx context.Context, _ *screenshot.Frame) (watch.Picture, error) {
	m := c.paint(&c.captures)
	picture := watch.Picture{Frame: screenshot.New(m)}
	if !c.noDigests {
		picture.Digest = digest(m)
	}
	return picture, async.Sleep(ctx, 200*ms)
}

func (c *camera) Digest(ctx context.Context) (string, error) {
	if c.noDigests {
		return "", errors.ErrUnsupported
	}
	sum := digest(c.paint(&c.hashes))
	return sum, async.Sleep(ctx, 120*ms)
}

func settle(t *testing.T, w *watch.Watcher) *watch.Shot {
	t.Helper()
	shot, err := w.Settle(t.Context(), func(*watch.Shot) {})
	if err != nil {
		t.Fatal(err)
	}
	return shot
}

// turnPage is an input that brings the nth page.
func turnPage(c *camera, w *watch.Watcher, n int) {
	c.show(patch{image.Rect(20, 250, 180, 270), fmt.Sprint("page ", n), 0})
	w.Expect("tap")
}

func TestSettleWaitsForTheScreenAndNoLonger(t *testing.T) {
	for name, tt := range map[string]struct {
		patches         []patch
		lag, transition time.Duration
		limit           time.Duration
	}{
		"instant":    {nil, 0, 0, 600 * ms},
		"transition": {nil, 0, 300 * ms, 850 * ms},
		"late":       {nil, 800 * ms, 300 * ms, 1750 * ms},
		"long":       {nil, 0, 2500 * ms, 3100 * ms},
		"caret":      {[]patch{caret}, 600 * ms, 0, 1300 * ms},
		"clock":      {[]patch{clock}, 0, 300 * ms, 1900 * ms},
		"spinner":    {[]patch{spinner}, 0, 300 * ms, 900 * ms},
		"video":      {[]patch{video}, 0, 300 * ms, 900 * ms},
	} {
		for _, noDigests := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", noDigests=", noDigests), testenv.OnFakeClock(func(t *testing.T) {
				c := &camera{patches: tt.patches, lag: tt.lag, transition: tt.transition, noDigests: noDigests}
				w := watch.New(c)
				settle(t, w)
				for n := range 3 {
					start := time.Now()
					turnPage(c, w, n)
					shot := settle(t, w)
					if took := time.Since(start); took > tt.limit {
						t.Errorf("wait %d took %v, want at most %v", n, took, tt.limit)
					}
					time.Sleep(tt.lag + tt.transition)
					atRest := screenshot.New(c.paint(new(int)))
					if diff := shot.Frame.Changes(atRest, image.Rect(0, 220, 200, 400)); diff != nil {
						t.Errorf("wait %d gave an unsettled frame, which differs at %v", n, diff)
					}
				}
			}))
		}
	}
}

func TestAnInputThatChangesNothingCostsASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := watch.New(&camera{})
		settle(t, w)
		w.Expect("tap")
		start := time.Now()
		settle(t, w)
		if took := time.Since(start); took < time.Second || took > 1450*ms {
			t.Errorf("it took %v", took)
		}
	})
}

func TestASteadyPhoneIsCapturedOnceAStepAsItComesToRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := &camera{transition: 300 * ms}
		w := watch.New(c)
		settle(t, w)
		turnPage(c, w, -1)
		settle(t, w)
		start, captures := time.Now(), c.captures
		for n := range 10 {
			turnPage(c, w, n)
			settle(t, w)
		}
		// The transition, a capture, and the flags after it come to 540 ms.
		if step := time.Since(start) / 10; step > 580*ms || c.captures-captures != 10 {
			t.Errorf("a step takes %v, and ten make %d captures", step, c.captures-captures)
		}
	})
}

// think follows the screen for a while, and then checks it for a tap at finger.
func think(t *testing.T, w *watch.Watcher, finger image.Point, risky bool, meanwhile func()) bool {
	t.Helper()
	judged := settle(t, w)
	w.Follow(t.Context(), func(context.Context) {})
	time.Sleep(10 * time.Second)
	meanwhile()
	holds, err := w.Holds(t.Context(), judged, watch.Check{
		SameReceiver: func(uitree.Screen) bool { return true }, Risky: risky,
		Finger: &finger, Aim: image.Rect(0, finger.Y-10, 200, finger.Y+10),
	})
	if err != nil {
		t.Fatal(err)
	}
	return holds
}

func TestNothingIsHashedWhileAVideoPlaysNorCapturedWhileAllIsStill(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		playing, still := &camera{patches: []patch{video}}, &camera{}
		for _, c := range []*camera{playing, still} {
			w := watch.New(c)
			settle(t, w)
			c.hashes, c.captures = 0, 0
			think(t, w, image.Pt(100, 340), false, func() {})
		}
		if playing.hashes > 0 || still.captures > 1 {
			t.Errorf("the video was hashed %d times, and the still screen captured %d", playing.hashes, still.captures)
		}
	})
}

// These pages cannot be read, so the pixels are all that there is to go on.
func TestHolds(t *testing.T) {
	var (
		onButton, onPicture = image.Pt(100, 340), image.Pt(100, 120)

		amount      = func(x, y int) patch { return patch{image.Rect(x, y, x+10, y+10), "¥95", 0} }
		card        = patch{image.Rect(50, 80, 150, 160), "Pay now", 0}
		sheet       = patch{video.box, "Pay now", 0}
		bottomSheet = patch{image.Rect(0, 120, 200, 300), "Pay now", 0}
		smallButton = patch{image.Rect(85, 110, 115, 130), "Buy", 0}
		stroke      = patch{image.Rect(60, 230, 62, 236), "what makes a 3 an 8", 0}
	)
	for name, tt := range map[string]struct {
		moving, comes patch
		finger        image.Point
		risky, want   bool
	}{
		"a caret":                     {moving: caret, finger: onButton, risky: true, want: true},
		"a carousel":                  {moving: carousel, finger: onButton, want: true},
		"a carousel under the finger": {moving: carousel, finger: onPicture, want: true},
		"a carousel at a checkout":    {moving: carousel, finger: onButton, risky: true, want: true},
		"a countdown at a checkout":   {moving: countdown, finger: onButton, risky: true, want: true},
		"a video under the finger":    {moving: video, finger: onPicture, want: true},

		"a late total":                     {comes: amount(20, 30), finger: onButton},
		"a total in a spinner's place":     {moving: spinner, comes: patch{spinner.box, "¥95", 0}, finger: onButton},
		"a sheet in a carousel's place":    {moving: carousel, comes: sheet, finger: onPicture},
		"the same at a checkout":           {moving: carousel, comes: sheet, finger: onButton, risky: true},
		"a sheet in a video's place":       {moving: video, comes: sheet, finger: onButton},
		"a sheet over half of a carousel":  {moving: carousel, comes: bottomSheet, finger: onButton},
		"a card on a carousel":             {moving: carousel, comes: card, finger: onButton},
		"a card on a video":                {moving: video, comes: card, finger: onButton},
		"a small button on a video":        {moving: video, comes: smallButton, finger: onPicture},
		"one stroke of a digit":            {comes: stroke, finger: onButton, risky: true},
		"an amount in a countdown's line":  {moving: countdown, comes: amount(120, 230), finger: onButton, risky: true},
		"an amount just under a countdown": {moving: countdown, comes: amount(150, 241), finger: onButton, risky: true},
		"an amount just under a carousel":  {moving: carousel, comes: amount(20, 181), finger: onButton, risky: true},
	} {
		t.Run(name, testenv.OnFakeClock(func(t *testing.T) {
			c := &camera{patches: []patch{tt.moving}}
			if got := think(t, watch.New(c), tt.finger, tt.risky, func() { c.show(tt.comes) }); got != tt.want {
				t.Errorf("Holds = %v, want %v", got, tt.want)
			}
		}))
	}
}

func TestAPriceThatRisesTwiceIsNotMotion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, price := &camera{}, image.Rect(20, 30, 80, 40)
		rise := func() {
			c.show(patch{price, "¥30", 0})
			time.AfterFunc(2*time.Second, func() { c.show(patch{price, "¥95", 0}) })
		}
		if think(t, watch.New(c), image.Pt(100, 340), true, rise) {
			t.Error("the yes stood")
		}
	})
}
