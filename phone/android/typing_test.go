package android_test

import (
	"context"
	"encoding/base64"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

const (
	awkwardASCII = ` it's "5" & $(id); a|b \n 100%s %%s * ` + "`id` "
	awkwardText  = awkwardASCII + "\n第二行\t😀"
)

func TestTyping(t *testing.T) {
	for _, tt := range []struct {
		android     int
		quirk       phonetest.Quirk
		text, cure  string // A cure means that the text cannot be typed.
		alsoBlocked bool
	}{
		{android: 14, text: awkwardText},
		{android: 14, text: ""},
		{android: 7, text: strings.Repeat("好", 3000)},
		{android: 16, text: awkwardText},
		{android: 14, quirk: phonetest.DisabledKeyboard, text: awkwardText},
		{android: 14, quirk: phonetest.SlowKeyboard, text: awkwardText},
		{android: 14, quirk: phonetest.OldKeyboard, text: awkwardText},
		{android: 16, quirk: phonetest.OldKeyboard, text: awkwardASCII},
		{android: 16, quirk: phonetest.OldKeyboard, text: "你好", cure: "v2.5-dev"},
		{android: 14, quirk: phonetest.NoADBKeyboard, text: strings.Repeat(awkwardASCII, 4)},
		{android: 14, quirk: phonetest.NoADBKeyboard, text: ""},
		{android: 12, quirk: phonetest.NoADBKeyboard, text: awkwardASCII},
		{android: 14, quirk: phonetest.NoADBKeyboard, text: "two\nlines", cure: "install ADBKeyBoard"},
		{android: 14, quirk: phonetest.OPPO, text: awkwardASCII},
		{android: 14, quirk: phonetest.OPPO, text: "你好", cure: "禁止权限监控", alsoBlocked: true},
	} {
		opts := phonetest.Options{Android: tt.android, Page: phonetest.PageChat}
		if tt.quirk != "" {
			opts.Quirks = quirks(tt.quirk)
		}
		t.Run(describe(opts), func(t *testing.T) {
			t.Parallel()
			p, d := start(t, opts)
			field := focus(t, p, d, "Message")
			check(t, p.Type("a draft"))
			before, err := d.ProbeKeyboard(t.Context())
			check(t, err)

			err = d.Input(t.Context(), phone.Input{Kind: phone.InputText, Text: tt.text, Field: field})
			want := "a draft"
			switch {
			case tt.alsoBlocked:
				wantError(t, err, tt.cure, phone.ErrInputBlocked)
			case tt.cure != "":
				wantError(t, err, tt.cure, phone.ErrNotSent)
			default:
				check(t, err)
				want = tt.text
			}
			if got := fieldText(p); got != want {
				t.Errorf("the field has %q, want %q", got, want)
			}
			if after, _ := d.ProbeKeyboard(t.Context()); after != before || p.Keyboard() != phonetest.UserKeyboard {
				t.Errorf("the keyboard is %s; ADBKeyBoard was %+v and is %+v", p.Keyboard(), before, after)
			}
			if unknown := p.Unknown(); len(unknown) > 0 {
				t.Errorf("the shell was asked to run %q", unknown)
			}
		})
	}
}

func TestKeysEmptyAFieldOnEveryMake(t *testing.T) {
	for _, maker := range quirks(phonetest.Samsung, phonetest.Huawei, phonetest.NoKeyCombination) {
		p, d := start(t, phonetest.Options{Page: phonetest.PageChat, Quirks: quirks(maker, phonetest.NoADBKeyboard)})
		focus(t, p, d, "Message")
		for erase, old := range map[int]string{0: "100", 3: "100", 210: strings.Repeat("1", 210)} {
			check(t, p.Type(old))
			check(t, d.Input(t.Context(), phone.Input{Kind: phone.InputText, Text: "8", Erase: erase}))
			if got := fieldText(p); got != "8" || len(p.Unknown()) > 0 {
				t.Errorf("%s, erasing %d: the field has %q; unknown commands: %q", maker, erase, got, p.Unknown())
			}
		}
	}
}

func fieldText(p *phonetest.Phone) (text string) {
	if n := p.Tree().Focused(); !n.Password {
		return strings.TrimPrefix(n.Text, "Message") // An empty field gives its hint.
	}
	for _, e := range p.Effects() {
		if e.Kind == "typed" {
			text = e.Text
		}
	}
	return text
}

func TestAnyTextRoundTrips(t *testing.T) {
	for quirk, texts := range map[phonetest.Quirk]*rapid.Generator[string]{
		phonetest.DisabledKeyboard: rapid.String(),
		phonetest.NoADBKeyboard:    rapid.StringMatching(`([ -~]|%s|%| ){0,80}`),
	} {
		p, d := start(t, phonetest.Options{Page: phonetest.PageChat, Quirks: quirks(quirk)})
		field := focus(t, p, d, "Message")
		for seed := range 25 {
			text := texts.Example(seed)
			check(t, d.Input(t.Context(), phone.Input{Kind: phone.InputText, Text: text, Field: field}))
			if got := fieldText(p); got != text {
				t.Errorf("%s: typed %q, and the field has %q", quirk, text, got)
			}
		}
	}
}

func TestAPasswordIsInNoCommandLine(t *testing.T) {
	for _, q := range [][]phonetest.Quirk{nil, quirks(phonetest.NoADBKeyboard), quirks(phonetest.SecureKeyboard)} {
		const password = phonetest.BankPassword
		p, d := start(t, phonetest.Options{Page: phonetest.PageLogin, Bank: phonetest.Bank{Granted: true}, Quirks: q})
		field := focus(t, p, d, "Password")
		if !field.Password() {
			t.Errorf("%v: %+v is no password field", q, field)
		}
		check(t, d.Input(t.Context(), phone.Input{Kind: phone.InputText, Text: password, Field: field}))
		leaks := append(commandsWith(p, password),
			commandsWith(p, base64.RawStdEncoding.EncodeToString([]byte(password)))...)
		if got := fieldText(p); got != password || len(leaks) > 0 {
			t.Errorf("%v: the field has %q, and these lines have it too: %q", q, got, leaks)
		}
	}
}

func TestASecureKeyboardNamesItsSwitch(t *testing.T) {
	p, d := start(t, phonetest.Options{
		Page: phonetest.PageLogin, Bank: phonetest.Bank{Granted: true}, Quirks: quirks(phonetest.SecureKeyboard),
	})
	focus(t, p, d, "Password")
	wantError(t, d.Input(t.Context(), phone.Input{Kind: phone.InputText, Text: "密码"}), "安全键盘", phone.ErrNotSent)
}

func TestSubmitUsesTheFieldsAction(t *testing.T) {
	p, d := start(t, phonetest.Options{Page: phonetest.PageChat})
	focus(t, p, d, "Message")
	check(t, d.Input(t.Context(), phone.Input{Kind: phone.InputText, Text: "到了", Submit: true}))
	effects := p.Effects()
	last := effects[len(effects)-1]
	if last.Kind != "message" || last.Text != "到了" || len(commandsWith(p, "--ei code 4")) != 1 {
		t.Errorf("effects %+v", effects)
	}
}

func TestTheKeyboardComesBack(t *testing.T) {
	text := phone.Input{Kind: phone.InputText, Text: "你好"}
	wantOwn := func(t *testing.T, p *phonetest.Phone) {
		t.Helper()
		if got := p.Keyboard(); got != phonetest.UserKeyboard {
			t.Errorf("the keyboard is %s", got)
		}
	}
	t.Run("after Ctrl-C", func(t *testing.T) {
		p, d := start(t, phonetest.Options{Page: phonetest.PageChat})
		focus(t, p, d, "Message")
		ctx, cancel := context.WithCancel(t.Context())
		p.OnInput(func(phonetest.Input) { cancel() })
		_ = d.Input(ctx, text) // It may finish before it notices.
		wantOwn(t, p)
	})
	for _, by := range []string{"Reconnect", "Close", "Open"} {
		t.Run("after a lost link, by "+by, func(t *testing.T) {
			p := phonetest.NewPhone(phonetest.Options{Page: phonetest.PageChat})
			opts := plugIn(t, p)
			d := open(t, opts)
			focus(t, p, d, "Message")
			p.OnInput(func(phonetest.Input) { p.Disconnect() })
			wantError(t, d.Input(t.Context(), text), "", phone.ErrDisconnected)
			if p.Keyboard() == phonetest.UserKeyboard {
				t.Fatal("the keyboard was never switched")
			}
			crashed := opts // The files as a process that died now would leave them.
			crashed.Dir = t.TempDir()
			check(t, os.CopyFS(crashed.Dir, os.DirFS(opts.Dir)))
			p.Reconnect()
			switch by {
			case "Reconnect":
				check(t, d.Reconnect(t.Context()))
			case "Close":
				check(t, d.Close())
			case "Open":
				open(t, crashed)
			}
			wantOwn(t, p)
		})
	}
}
