package doctor

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/run/words"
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
		return append(link.Checks, d.skip(d.say("needs a phone", "需要先连接手机"), Capture, Input, Keyboard, Tree)...)
	}
	defer link.Device.Close()
	p := Probe{d, link.Device}
	// Capture goes first and alone, so that its time is its own.
	capture := d.single(Capture, phoneLimit, p.capture)(ctx)
	return slices.Concat(link.Checks, capture, sideBySide(
		ctx,
		d.single(
			Input,
			phoneLimit,
			p.input,
		),
		d.single(Keyboard, phoneLimit, p.keyboard),
		d.single(Tree, phoneLimit, p.tree),
	))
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
	return p.say("Check the cable or the Wi-Fi, and try again.", "请检查数据线或 Wi-Fi，然后重试。")
}

func (p Probe) capture(ctx context.Context) Check {
	again := p.say("Unlock the phone, go to its home screen, and check again.", "请解锁手机并回到桌面，然后重新检查。")
	screen, err := p.Device.Screen(ctx, phone.ScreenRequest{})
	switch {
	case err != nil:
		return failed(p.say("the phone's windows cannot be read", "无法读取手机的窗口信息"), p.replugCure()).because(err)
	case screen.Asleep:
		return warned(p.say("not tried, since the screen is off", "屏幕已熄灭，未测试"), again)
	case screen.Locked:
		return warned(p.say("not tried, since the phone is locked", "手机已锁屏，未测试"), again)
	case screen.Secure():
		return warned(p.say("not tried, since %s protects this screen", "%s 禁止截取当前屏幕，未测试", screen.Package), again)
	}
	best, err := p.timeCapture(ctx)
	if errors.Is(err, phone.ErrCaptureRefused) {
		return failed(
			p.say("the phone gives no picture, or a black one", "手机没有返回画面，或画面全黑"),
			p.say(
				"Go to the home screen and check again. On a managed phone, screenshots may be forbidden.",
				"请回到桌面后重新检查。受企业管理的手机可能禁止截屏。",
			),
		).because(err)
	} else if err != nil {
		return failed(p.say("the capture failed", "截屏失败"), p.replugCure()).because(err)
	}
	c := passed(
		p.say(
			"%d×%d in %s (%s)",
			"%d×%d，用时 %s（%s）",
			screen.Size.X,
			screen.Size.Y,
			words.Duration(best.Time),
			best.Method,
		),
	)
	c.Elapsed = best.Time
	if best.Time > slowCapture {
		c.Status, c.Cure = Warned, p.say(
			"That slows every step. Use a USB cable without a hub, or 5 GHz Wi-Fi.",
			"这会拖慢每一步。请用数据线直连电脑，或改用 5 GHz Wi-Fi。",
		)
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
		return failed(p.say("the phone refuses input from a computer", "手机拒绝来自电脑的触控"), p.switchCure())
	case err != nil:
		return failed(p.say("the phone did not take a key press", "手机没有接受按键"), p.replugCure()).because(err)
	case slices.Contains([]string{"vivo", "iqoo"}, strings.ToLower(info.Manufacturer)):
		return warned(
			p.say("this make can drop taps without an error, which cannot be checked", "该品牌的手机可能丢弃点击而不报错，无法检测"),
			p.switchCure(),
		)
	}
	return passed(p.say("allowed", "已允许"))
}

// switchCure puts the maker's switch, which has its name in both languages, in the user's.
func (p Probe) switchCure() string {
	step := p.Device.InputSwitch()
	english, rest, named := strings.Cut(step, " / ")
	if !named {
		return p.say(
			"In Developer options, turn on the switch that lets USB debugging simulate input.",
			"请在“开发者选项”中开启允许 USB 调试模拟点击的开关。",
		)
	}
	chinese, _, restart := strings.Cut(rest, ", then restart")
	chinese = "请在“开发者选项”中开启“" + chinese + "”"
	if restart {
		chinese += "，然后重启手机"
	}
	return p.Settings.Lang.Pick("On the phone, "+english+" / "+rest+".", chinese+"。")
}

func (p Probe) keyboard(ctx context.Context) Check {
	k, err := p.Device.ProbeKeyboard(ctx)
	switch {
	case err != nil:
		return warned(p.say("the phone's keyboards cannot be read", "无法读取手机的输入法"), p.replugCure()).because(err)
	case !Installed(k):
		return warned(
			p.say("no ADBKeyBoard, so only ASCII can be typed", "未安装 ADBKeyBoard，无法输入中文"),
			p.say(
				"Download v2.5-dev or later from %s, and `phoneagent setup` installs it.",
				"从 %s 下载 v2.5-dev 或更新的版本，再用 `phoneagent setup` 安装。",
				KeyboardPage,
			),
		)
	case k.Problem != "":
		c := warned(
			p.say("the phone does not let its keyboard be switched, so only ASCII can be typed", "手机不允许切换输入法，无法输入中文"),
			p.switchCure(),
		)
		if p.Device.InputSwitch() == "" {
			c.Detail = k.Problem
		}
		return c
	case k.Selected:
		return warned(
			p.say(
				"ADBKeyBoard is the phone's keyboard, so any app can type through it",
				"ADBKeyBoard 是当前输入法，任何应用都能借它输入",
			),
			p.say(
				"Select your own keyboard again: phoneagent switches only while it types.",
				"请换回你自己的输入法：phoneagent 只在输入时临时切换。",
			),
		)
	}
	summary := p.say("ADBKeyBoard is installed", "已安装 ADBKeyBoard")
	// Old and new builds give the same version, so a reminder is all there can be.
	info, _ := p.Device.Info(ctx)
	if release, _ := strconv.Atoi(info.Android); release >= 16 {
		summary += p.say("; on this Android it has to be v2.5-dev or later", "；此 Android 版本需要 v2.5-dev 或更新的版本")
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
			p.say("none came in %s, and without it a run asks you more often",
				"等待 %s 仍无法读取；读不到时，运行中会更频繁地询问你", words.Duration(took)),
			p.say("Check again on a still screen, with Appium and uiautomator2 stopped.",
				"请停用 Appium 和 uiautomator2，在静止的页面上重新检查。")).because(err)
	} else {
		c = passed(p.say("%d elements in %s", "%d 个元素，用时 %s", len(tree.Elements()), words.Duration(took)))
	}
	c.Elapsed = took
	return c
}
