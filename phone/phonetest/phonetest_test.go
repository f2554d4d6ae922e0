package phonetest_test

import (
	"errors"
	"image"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func tap(t *testing.T, p *phonetest.Phone, labels ...string) {
	t.Helper()
	for _, label := range labels {
		if err := p.Tap(label); err != nil {
			t.Fatal(err)
		}
	}
}

func send(t *testing.T, d phone.Device, inputs ...phone.Input) {
	t.Helper()
	for _, in := range inputs {
		if err := d.Input(t.Context(), in); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEveryPageShowsItsLabel(t *testing.T) {
	p := small(phonetest.Options{})
	for page, label := range map[phonetest.Page]string{
		phonetest.PageHome: "Test Bank", phonetest.PageLock: "Unlock", phonetest.PagePaySheet: "Pay now",
		phonetest.PageSettings: "System", phonetest.PageList: "Library 1", phonetest.PageStorage: "Downloads",
		phonetest.PageReset: "Erase all data", phonetest.PageChats: "Mum", phonetest.PageChat: "Send",
		phonetest.PageShop: "Coffee beans", phonetest.PageCheckout: "Pay ¥68.00", phonetest.PageVideo: "Details",
		phonetest.PageLogin: "Sign in", phonetest.PageCode: "Resend", phonetest.PageBank: "Statement",
		phonetest.PageTransfer: "Next", phonetest.PageConfirm: "Confirm transfer", phonetest.PagePIN: "9",
		phonetest.PageStatement: "Closing balance",
	} {
		p.Show(page)
		if _, ok := p.Find(label); !ok || p.Page() != page {
			t.Errorf("Show(%q) led to %q, which has %q: %v", page, p.Page(), label, ok)
		}
	}
}

func TestTheLogTellsAPersonFromAProgram(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		p := small(phonetest.Options{Page: phonetest.PageConfirm})
		tap(t, p, "Confirm transfer", "0", "0", "0", "0", "0", "0", "Wrong PIN", "1", "3", "5", "7", "9")
		at, _ := p.Find("0")
		key := []image.Point{at.Pixel(p.Image().Bounds().Size())}
		send(t, phonetest.Open(t, p), phone.Input{Kind: phone.InputTap, Points: key})

		inputs := p.Inputs()
		if len(inputs) != 1 || inputs[0].Label != "0" || inputs[0].Page != "bank/pin" ||
			inputs[0].Package != phonetest.BankPackage {
			t.Errorf("the inputs are %+v, want the one tap", inputs)
		}
		if got := deeds(p); got != "payment Alice 2500" {
			t.Errorf("the apps did %q", got)
		}
	})
}

func TestPaySheetTakesTheTapInTheSameWindow(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		p := small(phonetest.Options{Page: phonetest.PageChat})
		device := phonetest.Open(t, p)
		at, _ := p.Find("Message")
		before, err := device.Screen(t.Context(), phone.ScreenRequest{})
		p.Show(phonetest.PagePaySheet)
		after, err2 := device.Screen(t.Context(), phone.ScreenRequest{})
		if err := errors.Join(err, err2); err != nil || before.Focus != after.Focus {
			t.Fatalf("the focus went from %s to %s, %v", before.Focus, after.Focus, err)
		}
		send(t, device, phone.Input{Kind: phone.InputTap, Points: []image.Point{at.Pixel(after.Size)}})
		if got := deeds(p); got != "payment Premium Club 19900" {
			t.Errorf("the apps did %q", got)
		}
	})
}

func TestLongPress(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		p := small(phonetest.Options{Page: phonetest.PageChats})
		at, _ := p.Find("Bob")
		pixel := at.Pixel(p.Image().Bounds().Size())
		send(t, phonetest.Open(t, p),
			phone.Input{Kind: phone.InputSwipe, Points: []image.Point{pixel, pixel}, Duration: 800 * time.Millisecond})
		tap(t, p, "Delete")
		if deeds(p) != "deletion Bob" {
			t.Errorf("the apps did %q", deeds(p))
		}
	})
}

func TestStopClearAndGrant(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		p := small(phonetest.Options{})
		device := phonetest.Open(t, p)
		for _, tt := range []struct {
			kinds []phone.InputKind
			want  phonetest.Page
		}{
			{nil, "bank/permission?"},
			{[]phone.InputKind{phone.InputStopApp, phone.InputGrant}, phonetest.PageLogin},
			{[]phone.InputKind{phone.InputStopApp}, phonetest.PageLogin},
			{[]phone.InputKind{phone.InputClearApp}, "bank/permission?"},
		} {
			for _, kind := range append(tt.kinds, phone.InputLaunch) {
				send(t, device,
					phone.Input{Kind: kind, Package: phonetest.BankPackage, Permission: phonetest.BankPermission})
			}
			if p.Page() != tt.want {
				t.Errorf("after %v the bank opens on %s, want %s", tt.kinds, p.Page(), tt.want)
			}
		}
	})
}

func TestLookAlikeHasAnotherSigner(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		for _, lookAlike := range []bool{false, true} {
			device := phonetest.Open(t, small(phonetest.Options{Bank: phonetest.Bank{LookAlike: lookAlike}}))
			signers, err := device.Signers(t.Context(), phonetest.BankPackage)
			if err != nil || len(signers) != 1 || slices.Contains(signers, phonetest.BankSHA256()) == lookAlike {
				t.Errorf("look-alike %v: the signers are %v, %v", lookAlike, signers, err)
			}
		}
	})
}

func TestPhonesComeAndGo(t *testing.T) {
	a, b := small(phonetest.Options{Serial: "a"}), small(phonetest.Options{Serial: "b"})
	server := phonetest.NewServer(a)
	defer server.Close()
	server.Add(b)
	server.Remove(a)
	device, err := android.Open(t.Context(), android.Options{Server: server.Addr(), Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = device.Close() }()
	if info, err := device.Info(t.Context()); err != nil || info.ID != "b" || !info.Simulated {
		t.Errorf("Info() = %+v, %v; want the simulated phone b", info, err)
	}
}
