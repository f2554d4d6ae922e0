package android_test

import (
	"context"
	"fmt"
	"image"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/phone/phonetest"
)

func TestInputsArrive(t *testing.T) {
	a, b := image.Pt(5, 400), image.Pt(6, 500)
	for _, version := range []int{9, 14} {
		for _, tt := range []struct {
			in   phone.Input
			want []string
		}{
			{tap(5, 400), []string{"tap [(5,400)]"}},
			{
				phone.Input{Kind: phone.InputDoubleTap, Points: []image.Point{a}},
				[]string{"tap [(5,400)]", "tap [(5,400)]"},
			},
			{
				phone.Input{Kind: phone.InputKeypad, Points: []image.Point{a, b}},
				[]string{"tap [(5,400)]", "tap [(6,500)]"},
			},
			{
				phone.Input{Kind: phone.InputSwipe, Points: []image.Point{a, b}, Duration: time.Second},
				[]string{"swipe [(5,400) (6,500)]"},
			},
			{phone.Input{Kind: phone.InputKey, Key: "back"}, []string{"key []back"}},
			{phone.Input{Kind: phone.InputLaunch, Package: phonetest.ShopPackage}, []string{"launch []"}},
			{phone.Input{Kind: phone.InputStopApp, Package: phonetest.BankPackage}, []string{"stop_app []"}},
			{phone.Input{Kind: phone.InputClearApp, Package: phonetest.BankPackage}, []string{"clear_app []"}},
			{
				phone.Input{
					Kind: phone.InputGrant, Package: phonetest.BankPackage, Permission: phonetest.BankPermission,
				}, []string{"grant []" + phonetest.BankPermission},
			},
		} {
			p, d := start(t, phonetest.Options{Android: version})
			check(t, d.Input(t.Context(), tt.in))
			var got []string
			for _, in := range p.Inputs() {
				got = append(got, fmt.Sprint(in.Kind, " ", in.Points, in.Key, in.Text))
			}
			if !slices.Equal(got, tt.want) {
				t.Errorf("Android %d, %s: got %q, want %q", version, tt.in.Kind, got, tt.want)
			}
		}
	}
}

func TestBadInputIsNotSent(t *testing.T) {
	p, d := start(t, phonetest.Options{})
	for why, in := range map[string]phone.Input{
		"kind of input":        {Kind: "shake"},
		"0 points":             {Kind: phone.InputTap},
		"off the screen":       tap(-1, 5),
		"no key called":        {Kind: phone.InputKey, Key: "4; echo"},
		"name of a package":    {Kind: phone.InputLaunch, Package: "com.app; echo"},
		"not installed":        {Kind: phone.InputLaunch, Package: "com.absent"},
		"name of a permission": {Kind: phone.InputGrant, Package: phonetest.BankPackage, Permission: "--all"},
		"UTF-8":                {Kind: phone.InputText, Text: "\xff"},
	} {
		wantError(t, d.Input(t.Context(), in), why, phone.ErrNotSent)
	}
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	for _, in := range []phone.Input{tap(1, 1), {Kind: phone.InputText, Text: "a"}} {
		wantError(t, d.Input(stopped, in), "canceled", phone.ErrNotSent)
	}
	if len(p.Inputs())+len(commandsWith(p, "echo")) > 0 {
		t.Errorf("the phone got %v", p.Commands())
	}
}

func TestBlockedInputNamesTheSwitch(t *testing.T) {
	for _, version := range []int{9, 12, 14} {
		_, d := start(t, phonetest.Options{Android: version, Quirks: quirks(phonetest.Xiaomi)})
		wantError(t, d.Input(t.Context(), tap(1, 1)), "USB调试（安全设置）", phone.ErrInputBlocked)
		wantError(t, d.ProbeInput(t.Context()), "Security settings", phone.ErrInputBlocked)
	}
}

func TestHomeLockAndSleep(t *testing.T) {
	for _, version := range []int{7, 11, 16} {
		p, d := start(t, phonetest.Options{Android: version})
		for page, want := range map[phonetest.Page]string{
			phonetest.PageHome: "home", phonetest.PageShop: "", phonetest.PageLock: "locked",
			phonetest.PageAsleep: "asleep",
		} {
			p.Show(phonetest.PageShop)
			p.Show(page)
			s, err := d.Screen(t.Context(), phone.ScreenRequest{})
			if s.Home != (want == "home") || s.Locked != (want == "locked") || s.Asleep != (want == "asleep") {
				t.Errorf("Android %d, %s: got %+v, %v", version, page, s, err)
			}
		}
	}
}

func TestNamesAreReadOnce(t *testing.T) {
	for _, opts := range []phonetest.Options{{Android: 7}, {Android: 14, Quirks: quirks(phonetest.WorkProfile)}} {
		p, d := start(t, opts)
		var reads []int
		for range 2 {
			list, err := d.Apps(t.Context(), phone.AppsRequest{Names: true})
			check(t, err)
			for _, name := range []string{"Test Bank", "测试银行"} {
				if app, err := apps.NewCatalog(nil).Resolve(name, list); app.Package != phonetest.BankPackage {
					t.Errorf("%s: %v in %v", describe(opts), err, list)
				}
			}
			reads = append(reads, len(commandsWith(p, "dd ")))
		}
		if reads[1] != reads[0] {
			t.Errorf("%s: APKs were read again", describe(opts))
		}
		check(t, d.Input(t.Context(), phone.Input{Kind: phone.InputLaunch, Package: phonetest.BankPackage}))
	}
}

func TestSignersTellALookAlike(t *testing.T) {
	for _, lookAlike := range []bool{false, true} {
		_, d := start(t, phonetest.Options{Bank: phonetest.Bank{LookAlike: lookAlike}})
		signers, err := d.Signers(t.Context(), phonetest.BankPackage)
		if len(signers) != 1 || (signers[0] != phonetest.BankSHA256()) != lookAlike {
			t.Errorf("look-alike %t: got %q, %v", lookAlike, signers, err)
		}
		_, err = d.Signers(t.Context(), "com.absent")
		wantError(t, err, "not installed")
	}
}

func TestProbesChangeNothing(t *testing.T) {
	p := phonetest.NewPhone(phonetest.Options{Quirks: quirks(phonetest.DisabledKeyboard)})
	opts := plugIn(t, p)
	opts.ReadOnly = true
	d := open(t, opts)
	check(t, d.ProbeInput(t.Context()))
	if k, err := d.ProbeKeyboard(t.Context()); k != (android.Keyboard{Version: "2.0"}) {
		t.Errorf("ProbeKeyboard = %+v, %v", k, err)
	}
	if times, err := d.ProbeCapture(t.Context()); len(times) != 3 || times[0].Time > times[2].Time {
		t.Errorf("ProbeCapture = %v, %v", times, err)
	}
	changes := append(commandsWith(p, "ime enable"), commandsWith(p, "ime set")...)
	if len(changes) > 0 || p.Page() != phonetest.PageHome {
		t.Errorf("the phone got %q, and shows %s", changes, p.Page())
	}
}

func TestALaunchMayBringBackTheAppsPermissionDialog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, d := start(t, phonetest.Options{})
		for _, kind := range []phone.InputKind{phone.InputClearApp, phone.InputLaunch, phone.InputLaunch} {
			check(t, d.Input(t.Context(), phone.Input{Kind: kind, Package: phonetest.BankPackage}))
			screen, err := d.Screen(t.Context(), phone.ScreenRequest{})
			check(t, err)
			if kind == phone.InputLaunch && screen.Package != "com.android.permissioncontroller" {
				t.Fatalf("%s is in front, want the permission dialog", screen.Package)
			}
		}
	})
}

func TestLaunch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for quirk, failure := range map[phonetest.Quirk]string{
			phonetest.LeakCanary: "", phonetest.BusyDumps: "", phonetest.OtherDisplay: "opened on display 2",
			phonetest.Crashing: "did not come to the front",
		} {
			p, d := start(t, phonetest.Options{Quirks: quirks(quirk)})
			_, err := d.Screen(t.Context(), phone.ScreenRequest{})
			check(t, err)
			err = d.Input(t.Context(), phone.Input{Kind: phone.InputLaunch, Package: phonetest.ShopPackage})
			if failure != "" {
				wantError(t, err, failure, phone.ErrNotSent)
			} else if err != nil || p.Page() != phonetest.PageShop {
				t.Errorf("%s: got %v, on page %s", quirk, err, p.Page())
			}
		}
	})
}

func TestADumpThatTimesOutIsAskedForAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, d := start(t, phonetest.Options{Quirks: quirks(phonetest.BusyDumps)})
		check(t, d.Input(t.Context(), tap(1, 1)))
		if s, err := d.Screen(t.Context(), phone.ScreenRequest{}); !s.Home {
			t.Errorf("got %+v, %v", s, err)
		}
	})
}

func TestAGestureThatIsCutShortIsCalledOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, d := start(t, phonetest.Options{Page: phonetest.PageQueue})
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		err := d.Input(ctx, phone.Input{Kind: phone.InputDrag, Points: []image.Point{{5, 120}, {5, 300}}})
		if err == nil || len(commandsWith(p, "CANCEL")) != 1 || len(p.Inputs()) > 0 {
			t.Errorf("got %v after %q", err, p.Commands())
		}
	})
}
