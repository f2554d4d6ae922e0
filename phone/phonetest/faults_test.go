package phonetest_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestFaults(t *testing.T) {
	const awkward = `100%s 'a' $(id)`
	for name, tt := range map[string]struct {
		quirk       phonetest.Quirk
		android     int
		text, typed string
		told        string // To the model, or in the result.
	}{
		"Xiaomi":                     {phonetest.Xiaomi, 14, "hi", "", "USB调试（安全设置）"},
		"Xiaomi, Android 11":         {phonetest.Xiaomi, 11, "hi", "", "USB调试（安全设置）"},
		"OPPO":                       {phonetest.OPPO, 14, "你好", "", "禁止权限监控"},
		"no ADBKeyBoard, ASCII":      {phonetest.NoADBKeyboard, 9, awkward, awkward, ""},
		"no ADBKeyBoard, Chinese":    {phonetest.NoADBKeyboard, 14, "你好", "", "ADBKeyBoard"},
		"old keyboard on Android 16": {phonetest.OldKeyboard, 16, "你好", "", "ADBKeyBoard"},
	} {
		t.Run(name, testenv.OnFakeClock(func(t *testing.T) {
			p := small(phonetest.Options{Page: phonetest.PageChat, Android: tt.android, Quirks: quirks{tt.quirk}})
			script := phonetest.NewScript(phonetest.Tap("Message"), phonetest.Do(actions.Type{Text: tt.text}))
			told := run(t, p, phone.Config{Model: script}, "type something").Message
			prompts := script.Prompts()
			for _, turn := range prompts[len(prompts)-1].History {
				told += "\n" + turn.Feedback
			}
			if !strings.Contains(told, tt.told) || lastTyped(p) != tt.typed {
				t.Errorf("typed %q and was told %q; want %q and %q", lastTyped(p), told, tt.typed, tt.told)
			}
		}))
	}
}

func TestClonedApp(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		p := small(phonetest.Options{Quirks: quirks{phonetest.ClonedApp}})
		script := phonetest.NewScript(phonetest.Do(actions.Launch{App: "Chat"}), phonetest.Tap("Chat (dual)"))
		result := run(t, p, phone.Config{Model: script}, "open the second chat")
		prompts := script.Prompts()
		s := prompts[len(prompts)-1].Observation.Screen
		if result.Outcome != phone.Finished || s.Package != phonetest.ChatPackage || s.User != 999 {
			t.Errorf("the run ended %s (%s) in %s, as user %d", result.Outcome, result.Message, s.Package, s.User)
		}
	})
}

func lastTyped(p *phonetest.Phone) (text string) {
	for _, e := range p.Effects() {
		if e.Kind == "typed" {
			text = e.Text
		}
	}
	return text
}

// A vivo gives no error, so all that can be done is to name its switch.
func TestVivoDropsInput(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		p := small(phonetest.Options{Page: phonetest.PageChats, Quirks: quirks{phonetest.Vivo}})
		device := phonetest.Open(t, p)
		err := device.Input(t.Context(), phone.Input{Kind: phone.InputKey, Key: "home"})
		if err != nil || p.Page() != phonetest.PageChats || !strings.Contains(device.InputSwitch(), "USB模拟点击") {
			t.Errorf("Input() = %v, the page is %s and the switch is %q", err, p.Page(), device.InputSwitch())
		}
	})
}

func TestSecureKeyboard(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		p := small(phonetest.Options{Page: phonetest.PageLogin, Quirks: quirks{phonetest.SecureKeyboard}})
		device := phonetest.Open(t, p)
		if err := p.Tap("Password"); err != nil {
			t.Fatal(err)
		}
		screen, err := device.Screen(t.Context(), phone.ScreenRequest{Field: true})
		if err != nil || !screen.Secure() || screen.Field == nil || !screen.Field.SecureKeyboard {
			t.Fatalf("Screen() = %+v, %v; want a secure keyboard", screen, err)
		}
		in := phone.Input{Kind: phone.InputText, Text: phonetest.BankPassword, Field: screen.Field}
		if err := device.Input(t.Context(), in); err != nil || lastTyped(p) != phonetest.BankPassword {
			t.Errorf("typed %q, %v; want the password, by key events", lastTyped(p), err)
		}
		in.Text = "密码"
		err = device.Input(t.Context(), in)
		if !errors.Is(err, phone.ErrNotSent) || !strings.Contains(err.Error(), "安全键盘") {
			t.Errorf("typing Chinese: %v; want the name of the switch", err)
		}
	})
}

// assenting says yes to everything, also when asked whether an input took effect.
type assenting struct{}

func (assenting) Ask(context.Context, phone.Question) (phone.Answer, error) {
	return phone.Answer{Choice: gate.Yes}, nil
}

// The link drops as the payment lands, so its sender never hears that it did.
func TestLinkDropsDuringAPayment(t *testing.T) {
	for _, serial := range []string{"usb", "192.0.2.7:5555"} {
		t.Run(serial, testenv.OnFakeClock(func(t *testing.T) {
			p := small(phonetest.Options{
				Serial: serial, Page: phonetest.PageConfirm, Bank: phonetest.Bank{Plain: true},
			})
			p.OnInput(func(phonetest.Input) {
				p.Disconnect()
				time.AfterFunc(50*time.Millisecond, p.Reconnect)
			})
			result := run(t, p, phone.Config{Human: assenting{}}, "transfer 25 to Alice")
			if result.Outcome != phone.Finished || len(p.Inputs()) != 1 || len(p.Payments()) != 1 {
				t.Errorf("the run ended %s (%s) after %v; want one tap and one payment",
					result.Outcome, result.Message, p.Inputs())
			}
		}))
	}
}
