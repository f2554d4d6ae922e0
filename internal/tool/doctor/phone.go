package doctor

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
)

// slowCapture is the time beyond which captures, not the model, set a run's pace.
const slowCapture = 1500 * time.Millisecond

// KeyboardPage is where ADBKeyBoard is published.
const KeyboardPage = "https://github.com/senzhk/ADBKeyBoard"

func (d Doctor) phone(ctx context.Context) []Check {
	link := d.Connect(ctx)
	if link.Device == nil {
		return append(link.Checks, d.skip(d.say("needs a phone"), Capture, Input, Keyboard, Tree)...)
	}
	defer link.Device.Close()
	p := Probe{d, link.Device}
	// Capture goes first and alone, so that its time is its own.
	capture := d.single(Capture, phoneLimit, p.capture)(ctx)
	rest := sideBySide(ctx,
		d.single(Input, phoneLimit, p.input),
		d.single(Keyboard, phoneLimit, p.keyboard),
		d.single(Tree, phoneLimit, p.tree),
	)
	return slices.Concat(link.Checks, capture, rest)
}

// Probe checks a phone that is open.
type Probe struct {
	Doctor
	Device *android.Device
}

// Input checks that the phone takes input, with a key that does nothing.
func (p Probe) Input(ctx context.Context) Check { return p.single(Input, phoneLimit, p.input)(ctx)[0] }

// Keyboard checks that text other than ASCII can be typed.
func (p Probe) Keyboard(ctx context.Context) Check {
	return p.single(Keyboard, phoneLimit, p.keyboard)(ctx)[0]
}

func (p Probe) replugCure() string {
	return p.say("Check the cable or the Wi-Fi, and try again.")
}

func (p Probe) capture(ctx context.Context) Check {
	again := p.say("Unlock the phone, go to its home screen, and check again.")
	screen, err := p.Device.Screen(ctx, phone.ScreenRequest{})
	switch {
	case err != nil:
		return failed(p.say("the phone's windows cannot be read"), p.replugCure()).because(err)
	case screen.Asleep:
		return warned(p.say("not tried, since the screen is off"), again)
	case screen.Locked:
		return warned(p.say("not tried, since the phone is locked"), again)
	case screen.Secure():
		return warned(p.say("not tried, since %s protects this screen", screen.Package), again)
	}
	best, err := p.timeCapture(ctx)
	if errors.Is(err, phone.ErrCaptureRefused) {
		return failed(
			p.say("the phone gives no picture, or a black one"),
			p.say("Go to the home screen and check again. On a managed phone, screenshots may be forbidden."),
		).because(err)
	} else if err != nil {
		return failed(p.say("the capture failed"), p.replugCure()).because(err)
	}
	c := passed(p.say("%d×%d in %s (%s)", screen.Size.X, screen.Size.Y, words.Duration(best.Time), best.Method))
	c.Elapsed = best.Time
	if best.Time > slowCapture {
		c.Status, c.Cure = Warned, p.say("That slows every step. Use a USB cable without a hub, or 5 GHz Wi-Fi.")
	}
	return c
}

// timeCapture returns the quickest way to capture, once a capture has shown a picture.
func (p Probe) timeCapture(ctx context.Context) (android.CaptureTime, error) {
	got, err := p.Device.Capture(ctx, phone.CaptureRequest{})
	if err != nil {
		return android.CaptureTime{}, err
	}
	if _, black := got.Frame.Blank(got.Frame.Bounds()); black {
		return android.CaptureTime{}, phone.ErrCaptureRefused
	}
	times, err := p.Device.ProbeCapture(ctx)
	if err != nil {
		return android.CaptureTime{}, err
	}
	return times[0], nil
}

func (p Probe) input(ctx context.Context) Check {
	info, _ := p.Device.Info(ctx) // It never fails.
	switch err := p.Device.ProbeInput(ctx); {
	case errors.Is(err, phone.ErrInputBlocked):
		return failed(p.say("the phone refuses input from a computer"), p.switchCure())
	case err != nil:
		return failed(p.say("the phone did not take a key press"), p.replugCure()).because(err)
	case slices.Contains([]string{"vivo", "iqoo"}, strings.ToLower(info.Manufacturer)):
		return warned(p.say("this make can drop taps without an error, which cannot be checked"), p.switchCure())
	}
	return passed(p.say("allowed"))
}

func (p Probe) switchCure() string {
	if step := p.Device.InputSwitch(); step != "" {
		return p.say("On the phone, %s.", say.Phrase(step))
	}
	return p.say("In Developer options, turn on the switch that lets USB debugging simulate input.")
}

func (p Probe) keyboard(ctx context.Context) Check {
	k, err := p.Device.ProbeKeyboard(ctx)
	switch {
	case err != nil:
		return warned(p.say("the phone's keyboards cannot be read"), p.replugCure()).because(err)
	case !Installed(k):
		return warned(
			p.say("no ADBKeyBoard, so only ASCII can be typed"),
			p.say("Download v2.5-dev or later from %s, and `phoneagent setup` installs it.", KeyboardPage),
		)
	case k.Problem != "":
		c := warned(
			p.say("the phone does not let its keyboard be switched, so only ASCII can be typed"),
			p.switchCure(),
		)
		if !strings.HasPrefix(k.Problem, phone.ErrInputBlocked.Error()) { // That would only repeat the cure.
			c.Detail = k.Problem
		}
		return c
	case k.Selected:
		return warned(
			p.say("ADBKeyBoard is the phone's keyboard, so any app can type through it"),
			p.say("Select your own keyboard again: phoneagent switches only while it types."),
		)
	}
	summary := p.say("ADBKeyBoard is installed")
	// Old and new builds give the same version, so a reminder is all there can be.
	info, _ := p.Device.Info(ctx)
	if release, _ := strconv.Atoi(info.Android); release >= 16 {
		summary += p.say("; on this Android it has to be v2.5-dev or later")
	}
	return passed(summary)
}

// Installed reports whether ADBKeyBoard is on the phone, usable or not.
func Installed(k android.Keyboard) bool { return k.Version != "" || k.Enabled }

func (p Probe) tree(ctx context.Context) Check {
	start := time.Now()
	tree, err := p.Device.Tree(ctx)
	took := time.Since(start)
	var c Check
	if err != nil {
		c = warned(
			p.say("none came in %s, and without it a run asks you more often", words.Duration(took)),
			p.say("Check again on a still screen, with Appium and uiautomator2 stopped.")).because(err)
	} else {
		c = passed(p.say("%d elements in %s", len(tree.Elements()), words.Duration(took)))
	}
	c.Elapsed = took
	return c
}
