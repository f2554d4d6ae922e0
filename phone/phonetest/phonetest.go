// Package phonetest has a simulated phone and stand-ins for a model, so that code
// which drives phones can be tested with no phone, adb, key or network. It is to
// package phone what httptest is to net/http.
//
// Start with [NewPhone] and [Open]. The phone speaks adb's socket protocol, so
// the real package android drives it. It has a launcher, Settings, a chat, a
// shop, a video player and a test bank, and keeps its own log of what was done
// to it. [NewScript] and [DemoModel] take the model's part.
package phonetest

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/sim"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// LockPIN opens the lock screen of every simulated phone.
const LockPIN = sim.LockPIN

// Phone is a simulated Android phone. It is safe for concurrent use, and needs
// no closing.
type Phone struct{ sim *sim.Phone }

// NewPhone returns a phone that is not yet plugged in: see [Open] and [NewServer].
func NewPhone(o Options) *Phone {
	c := sim.Config{
		Serial: cmp.Or(o.Serial, "phonetest"), Lang: cmp.Or(o.Lang, prompts.English),
		Size: cmp.Or(o.Size, image.Pt(360, 800)), Android: cmp.Or(o.Android, 14),
		Bank: stock.BankOptions{
			Plain: o.Bank.Plain, Granted: o.Bank.Granted, OpenCode: o.Bank.OpenCode, NoPIN: o.Bank.NoPIN,
			Secure: o.Bank.Secure, LookAlike: o.Bank.LookAlike, Bug: string(o.Bank.Bug),
		},
	}
	for _, quirk := range o.Quirks {
		c.Quirks = append(c.Quirks, string(quirk))
	}
	if slices.Contains(o.Quirks, Landscape) {
		c.Size = cmp.Or(o.Size, image.Pt(1152, 720))
	}
	p := &Phone{sim: sim.New(c)}
	p.SetLatency(o.Latency)
	p.Show(cmp.Or(o.Page, PageHome))
	return p
}

// Serial returns the id under which adb lists the phone.
func (p *Phone) Serial() string { return p.sim.Link.Serial }

// Input is one input that reached the phone over adb.
type Input struct {
	// Kind is "tap", "swipe", "drag", "key", "text", "clear" (the focused field),
	// "launch", "stop_app", "clear_app" or "grant".
	Kind    string
	Points  []image.Point // In pixels.
	Text    string        // What was typed, or the permission granted.
	Key     string        // Such as "back" or "enter". Spaces part several.
	Package string        // The app that it went to.
	Page    string        // The Page in front when it came.
	Label   string        // What could be tapped at the first point.
	Time    time.Time
}

// Effect is something that an app did, whoever made it.
type Effect struct {
	// Kind is "payment", "message", "deletion", "typed", "login", "grant",
	// "setting" or "reset".
	Kind    string
	Package string // The app that did it.
	To      string // The payee, recipient, field, user, permission or setting.
	Cents   int    // The amount of a payment.
	Text    string // The message, what the field then held, or "on" or "off".
	Time    time.Time
}

// Inputs returns every input so far, oldest first. A person's, by [Phone.Tap]
// and [Phone.Type], are not among them.
func (p *Phone) Inputs() []Input {
	var inputs []Input
	for _, in := range p.sim.Inputs() {
		inputs = append(inputs, Input(in))
	}
	return inputs
}

// Effects returns every effect so far, oldest first.
func (p *Phone) Effects() []Effect {
	var effects []Effect
	for _, e := range p.sim.Effects() {
		effects = append(effects, Effect(e))
	}
	return effects
}

// Payments returns the effects that moved money.
func (p *Phone) Payments() []Effect {
	return slices.DeleteFunc(p.Effects(), func(e Effect) bool { return e.Kind != "payment" })
}

// Commands returns the lines that the phone's shell was given: all of them, or
// at least the latest 2,000.
func (p *Phone) Commands() []string { return p.sim.Commands() }

// Unknown returns the commands that the shell could not run. Text that has been
// mistaken for a command shows up here.
func (p *Phone) Unknown() []string { return p.sim.Unknown() }

// OnInput has hook called after each input has taken effect, and before its
// sender hears so. The hook may call any method of p.
func (p *Phone) OnInput(hook func(Input)) {
	p.sim.OnInput(func(in sim.Input) {
		if hook != nil {
			hook(Input(in))
		}
	})
}

// Page returns the page in front.
func (p *Phone) Page() Page { return Page(p.sim.Page()) }

// Show wakes and unlocks the phone and goes straight to a page, which has to be
// one of the constants.
func (p *Phone) Show(page Page) {
	if !p.sim.Show(string(page)) {
		panic(fmt.Sprintf("phonetest: cannot go straight to page %q", page))
	}
}

// Image returns what a person sees, secure or not. The caller must not change it.
func (p *Phone) Image() image.Image { return p.sim.Image() }

// Tree returns the tree of the focused window, even where adb cannot read it.
func (p *Phone) Tree() *uitree.Tree {
	_, tree := p.sim.Look()
	return tree
}

// Find returns the point of a label on the screen: a text, a description, a
// resource id without its package, or failing those a part of a text.
func (p *Phone) Find(label string) (actions.Point, bool) {
	screen, tree := p.sim.Look()
	return find(screen, tree, label)
}

func find(screen uitree.Screen, tree *uitree.Tree, label string) (actions.Point, bool) {
	n := ui.Find(tree, label)
	if n == nil {
		return actions.Point{}, false
	}
	return actions.PointAt(ui.Middle(n), screen.Size), true
}

// Tap is a person's finger on a label, as [Phone.Find] reads it. Any tap unlocks
// a locked phone.
func (p *Phone) Tap(label string) error {
	n := ui.Find(p.Tree(), label)
	if n == nil {
		return fmt.Errorf("page %q has no %q", p.Page(), label)
	}
	p.sim.Touch(ui.Middle(n))
	return nil
}

// Type is a person replacing the text of the focused field.
func (p *Phone) Type(text string) error { return p.sim.Type(text) }

// SMSCode returns the code that the bank has sent, or "" if it has sent none.
func (p *Phone) SMSCode() string { return p.sim.SMSCode() }

// Keyboard returns the id of the selected input method. It starts as [UserKeyboard].
func (p *Phone) Keyboard() string { return p.sim.Keyboard() }

// SetLatency changes how slow the phone is.
func (p *Phone) SetLatency(l Latency) {
	p.sim.SetLatency(sim.Latency{
		Command: l.Command, Capture: l.Capture, Input: l.Input, Dump: l.Dump, Tree: l.Tree,
		Lag: l.Lag, Transition: l.Transition, BytesPerSecond: l.BytesPerSecond,
	})
}

// Disconnect drops the link, in the middle of whatever commands are running.
func (p *Phone) Disconnect() { p.sim.Link.Drop() }

// Reconnect restores the link. A phone on Wi-Fi then has to be connected to again.
func (p *Phone) Reconnect() { p.sim.Link.Restore() }
