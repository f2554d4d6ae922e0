// Package sim is a simulated Android phone: the windows of the apps in package
// stock, and the stock shell commands that show and work them, with the
// differences between versions and vendors that people have reported. Package
// phonetest is its public face.
package sim

import (
	"context"
	"fmt"
	"image"
	"slices"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/adbd"
	"github.com/phoneagent/phoneagent/internal/sim/shell"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	model = "Simulated phone"
	// maxCommands bounds the log of command lines, so that a long run stays flat.
	maxCommands = 4096
)

// Input is one input that came over adb.
type Input struct {
	Kind    string
	Points  []image.Point
	Text    string
	Key     string
	Package string
	Page    string
	Label   string
	Time    time.Time
}

// Phone is safe for concurrent use.
type Phone struct {
	Link *adbd.Device

	config  Config
	density ui.Density
	started time.Time
	shell   *shell.Shell

	mu             sync.Mutex
	apps           *stock.System
	keyboards      keyboards
	installer      installer
	elsewhere      string  // The component that is in front on a second display, if any.
	busy           bool    // The next dump times out.
	finger         *finger // Nil unless one is down.
	asleep, locked bool
	pad            pinPad
	latency        Latency

	scene    *scene    // What the apps show now; nil until it is needed.
	previous *scene    // What the screen showed before the last input, if it is slow to change.
	changed  time.Time // When that input came.

	inputs   []Input
	commands []string
	onInput  func(Input)
}

// New returns a phone that shows its launcher.
func New(c Config) *Phone {
	p := &Phone{
		config: c, started: time.Now(), apps: stock.New(c.Lang, c.Bank), keyboards: newKeyboards(c),
		density: ui.Density(min(float64(c.Size.X)/360, float64(c.Size.Y)/720)),
	}
	p.locked = c.Locked
	p.installer.splits = map[string][]string{}
	p.shell = shell.New(map[string]shell.Program{
		"screencap": p.screencap, "dumpsys": p.dumpsys, "uiautomator": p.uiautomator, "input": p.input,
		"am": p.am, "pm": p.pm, "cmd": p.cmd, "ime": p.ime, "settings": p.settings, "wm": p.wm,
		"getprop": p.getprop, "ip": ip, "content": p.content,
		"logcat": p.logcat, "pidof": p.pidof, "date": date, "sha256sum": p.sha256sum,
	}, c.missingTools()...)
	p.apps.Save = func(name, content string) { p.Files().Write(Storage+name, []byte(content)) }
	p.Link = &adbd.Device{Serial: c.Serial, Model: model, Unauthorized: c.has(Unauthorized), Shell: p.run}
	return p
}

func (p *Phone) run(ctx context.Context, line string, c shell.Call) int {
	p.with(func() {
		if len(p.commands) >= maxCommands {
			p.commands = slices.Delete(p.commands, 0, maxCommands/2)
		}
		p.commands = append(p.commands, line)
	})
	shell.Sleep(ctx, p.delays().Command)
	return p.shell.Run(ctx, line, c)
}

func (p *Phone) with(do func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	do()
}

// read returns what get does under the lock.
func read[T any](p *Phone, get func() T) T {
	p.mu.Lock()
	defer p.mu.Unlock()
	return get()
}

func (p *Phone) delays() Latency { return read(p, func() Latency { return p.latency }) }

// SetLatency changes how slow the phone is.
func (p *Phone) SetLatency(l Latency) {
	p.with(func() { p.latency = l })
	p.Link.SetRate(l.BytesPerSecond)
}

// OnInput sets the func that is called after each input.
func (p *Phone) OnInput(hook func(Input)) { p.with(func() { p.onInput = hook }) }

// Inputs returns the inputs so far.
func (p *Phone) Inputs() []Input { return read(p, func() []Input { return slices.Clone(p.inputs) }) }

// Effects returns what the apps have done.
func (p *Phone) Effects() []stock.Effect { return read(p, p.apps.Effects) }

// Commands returns the latest command lines.
func (p *Phone) Commands() []string {
	return read(p, func() []string { return slices.Clone(p.commands) })
}

// Unknown returns the commands that are not simulated.
func (p *Phone) Unknown() []string { return p.shell.Unknown() }

// SMSCode returns the code that the bank has sent, if any.
func (p *Phone) SMSCode() string { return read(p, p.apps.SMSCode) }

// Keyboard returns the id of the selected input method.
func (p *Phone) Keyboard() string { return read(p, func() string { return p.keyboards.selected }) }

// Page returns the name of the page in front.
func (p *Phone) Page() string { return read(p, func() string { return p.actual().page.Name }) }

// Look returns the windows and the tree of one moment.
func (p *Phone) Look() (screen uitree.Screen, tree *uitree.Tree) {
	p.with(func() {
		s := p.actual()
		screen = uitree.Screen{
			Size: p.config.Size, Package: s.focused().pkg, Activity: s.page.Activity, Locked: p.locked,
		}
		screen.Windows, tree = []uitree.Window{{Secure: s.secure()}}, s.tree()
	})
	return screen, tree
}

// Image returns what a person sees. The caller must not change it.
func (p *Phone) Image() *image.RGBA {
	return read(p, func() *image.RGBA { return p.frame(p.actual(), false).image })
}

// Show goes to a page at once, and reports whether there is one of that name.
func (p *Phone) Show(page string) bool {
	return read(p, func() bool {
		p.scene, p.previous = nil, nil
		if page == asleepPage {
			p.asleep = true
			return true
		}
		p.asleep, p.locked = false, page == lockPage
		return p.locked || p.apps.Show(page)
	})
}

// Touch is a person's tap. On the lock screen it unlocks the phone.
func (p *Phone) Touch(at image.Point) {
	p.with(func() {
		p.change(func() {
			if p.locked {
				p.locked = false
			} else {
				p.touch(at, false)
			}
		})
	})
}

// Type is a person replacing the text of the focused field.
func (p *Phone) Type(text string) error {
	return read(p, func() error {
		if p.actual().field == nil {
			return fmt.Errorf("no text field has the focus on page %q", p.actual().page.Name)
		}
		p.keyboards.allSelected = true
		p.change(func() { p.commit(text) })
		return nil
	})
}

// deliver performs an input and logs it, unless ctx ends while it is on its way.
func (p *Phone) deliver(ctx context.Context, in Input, do func()) {
	if !shell.Sleep(ctx, p.delays().Input) {
		return
	}
	hook := read(p, func() func(Input) {
		s := p.actual()
		in.Page, in.Time = s.page.Name, time.Now()
		if in.Package == "" {
			in.Package = s.focused().pkg
		}
		if len(in.Points) > 0 {
			w := s.windowAt(in.Points[0])
			in.Package, in.Label = w.pkg, w.root.At(in.Points[0], tappable).Label()
		}
		p.inputs = append(p.inputs, in)
		p.busy = p.config.has(BusyDumps)
		p.change(do)
		return p.onInput
	})
	if hook != nil {
		hook(in)
	}
}

// change lets do alter the phone, and starts the screen on its way to the result.
func (p *Phone) change(do func()) {
	if p.latency.Lag+p.latency.Transition > 0 {
		p.previous, p.changed = p.shown(), time.Now()
	}
	do()
	p.scene = nil
}
