package sim

import (
	"fmt"
	"image"
	"image/draw"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/internal/sketch"
)

const blink = 500 * time.Millisecond

// moment is all that makes one scene look different from one time to another.
type moment struct {
	played  time.Duration
	caret   bool
	seconds int
}

func (p *Phone) moment(s *scene) (m moment) {
	age := time.Since(p.started)
	if s.page.Beat > 0 {
		m.played = age.Truncate(s.page.Beat)
	}
	m.caret = s.field != nil && p.config.has(Caret) && age/blink%2 == 0
	if p.config.has(Clock) {
		m.seconds = int(age / time.Second)
	}
	return m
}

// frame returns a scene as it looks now, with its secure windows black if censored.
func (p *Phone) frame(s *scene, censored bool) *frame {
	slot := &s.frames[0]
	if censored {
		slot = &s.frames[1]
	}
	if now := p.moment(s); *slot == nil || (*slot).moment != now {
		*slot = newFrame(p.paint(s, now, censored), p.config)
		(*slot).moment = now
	}
	return *slot
}

// captured returns the frame that screencap gets, which during a transition
// has the new page sliding in over the old.
func (p *Phone) captured() *frame {
	capture := func(s *scene) *frame { return p.frame(s, s.secure() && !p.config.has(CapturesSecure)) }
	s := p.shown()
	left := p.latency.Lag + p.latency.Transition - time.Since(p.changed)
	if p.previous == nil || left <= 0 || p.latency.Transition == 0 || p.previous.page.Name == s.page.Name {
		return capture(s)
	}
	mixed := image.NewRGBA(image.Rectangle{Max: p.config.Size})
	copy(mixed.Pix, capture(p.previous).image.Pix)
	edge := 1 + int(float64(mixed.Rect.Dx())*float64(left)/float64(p.latency.Transition))
	draw.Draw(mixed, mixed.Rect.Add(image.Pt(edge, 0)), capture(s).image, image.Point{}, draw.Src)
	return newFrame(mixed, p.config)
}

func (p *Phone) paint(s *scene, m moment, censored bool) *image.RGBA {
	canvas := sketch.Canvas{RGBA: image.NewRGBA(image.Rectangle{Max: p.config.Size})}
	painter := ui.Painter{Canvas: canvas, Density: p.density, Time: m.played, Caret: m.caret}
	background := s.page.Bar
	if s.page.Dialog {
		background = s.windows[0].root.Fill
	}
	if s.page.Name == asleepPage {
		painter.Box(painter.Rect, 0, sketch.RGB(0))
		return painter.RGBA
	}
	painter.Box(painter.Rect, 0, sketch.RGB(uint32(background)))
	for _, w := range s.windows {
		if w.dialog {
			painter.Dim()
		}
		switch {
		case w.secure && censored:
			painter.Box(w.frame, 0, sketch.RGB(0))
			background = ui.Black
		case w.root != nil:
			painter.Paint(w.root)
		}
	}
	p.paintBars(painter, m, background < 0x800000 || s.page.Dialog)
	return painter.RGBA
}

func (p *Phone) paintBars(c ui.Painter, m moment, dark bool) {
	ink := sketch.RGB(uint32(ui.Ink))
	if dark {
		ink = sketch.RGB(uint32(ui.White))
	}
	// box places a rectangle, given in dp, from a point of the screen.
	box := func(from image.Point, left, top, right, bottom int) image.Rectangle {
		return image.Rect(c.Px(left), c.Px(top), c.Px(right), c.Px(bottom)).Add(from)
	}
	clock := "9:41"
	if p.config.has(Clock) {
		clock = fmt.Sprintf("9:%02d:%02d", (41+m.seconds/60)%60, m.seconds%60)
	}
	c.Text(box(image.Point{}, 18, 2, 120, statusBarHeight), clock, sketch.Style{Size: c.Px(13), Bold: true, Color: ink})
	corner := image.Pt(c.Rect.Max.X, 0)
	for i := range 4 {
		c.Box(box(corner, -66+4*i, 16-2*i, -63+4*i, 20), 0, ink)
	}
	c.Outline(box(corner, -42, 9, -20, 21), c.Px(3), c.Px(1), ink)
	c.Box(box(corner, -40, 11, -26, 19), c.Px(1), ink)
	c.Box(box(image.Pt(c.Rect.Max.X/2, c.Rect.Max.Y), -48, -12, 48, -8), c.Px(2), ink)
}
