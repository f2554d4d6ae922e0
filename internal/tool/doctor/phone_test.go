package doctor

import (
	"errors"
	"regexp"
	"testing"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/dev/testenv"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/phone/android"
	"github.com/phoneagent/phoneagent/phone/phonetest"
	"github.com/phoneagent/phoneagent/prompts"
)

func with(quirks ...phonetest.Quirk) phonetest.Options { return phonetest.Options{Quirks: quirks} }

// changing matches the commands that alter a phone. Key 0 does nothing.
var changing = regexp.MustCompile(
	`\b(input (tap|swipe|text|keyevent [1-9])|ime (set|enable|disable|reset)|settings (put|delete)|` +
		`am (start|broadcast|force-stop)|monkey|install|setprop|pm (clear|grant))`,
)

func TestEachFaultOfAPhoneIsNamedAndNothingIsChanged(t *testing.T) {
	for name, tt := range map[string]struct {
		phone            phonetest.Options
		id               ID
		status           Status
		english, chinese string
	}{
		"sound":        {with(), Capture, Passed, `360×800 in .*\((raw|gzip|png)\)|slows`, "用时"},
		"unauthorized": {with(phonetest.Unauthorized), Phone, Failed, "Allow USB debugging", "允许 USB 调试"},
		"xiaomi": {
			with(phonetest.Xiaomi), Input, Failed, `\(Security settings\).*restart`, "开启“USB调试（安全设置）”，然后重启手机。$",
		},
		"vivo":        {with(phonetest.Vivo), Input, Warned, "USB simulated click", "开启“USB模拟点击”。$"},
		"oppo":        {with(phonetest.OPPO), Keyboard, Warned, "Disable permission monitoring", "开启“禁止权限监控”。$"},
		"no keyboard": {with(phonetest.NoADBKeyboard), Keyboard, Warned, "v2.5-dev.*senzhk", "无法输入中文"},
		"not enabled": {with(phonetest.DisabledKeyboard), Keyboard, Passed, "is installed", "已安装"},
		"android 16":  {phonetest.Options{Android: 16}, Keyboard, Passed, "has to be v2.5-dev", "需要 v2.5-dev"},
		"no tree":     {with(phonetest.NoTree), Tree, Warned, "asks you more often", "更频繁"},
		"asleep":      {phonetest.Options{Page: phonetest.PageAsleep}, Capture, Warned, "screen is off", "熄灭"},
		"locked":      {phonetest.Options{Page: phonetest.PageLock}, Capture, Warned, "locked", "锁屏"},
		"secure": {
			phonetest.Options{Page: phonetest.PageStatement}, Capture, Warned, "protects this screen", "禁止截取",
		},
	} {
		t.Run(name, testenv.OnFakeClock(func(t *testing.T) {
			p := phonetest.NewPhone(tt.phone)
			server := phonetest.NewServer(p)
			defer server.Close()
			page, d := p.Page(), Doctor{Settings: config.Defaults(), System: Debian}
			d.Adb = android.Options{Dialer: server, Dir: t.TempDir()}
			d.Getenv = func(string) string { return "" }
			patterns := map[prompts.Lang]string{prompts.English: tt.english, prompts.Chinese: tt.chinese}
			for lang, pattern := range patterns {
				d.Settings.Lang = lang
				checks := d.phone(t.Context())
				expect(t, checks, tt.id, tt.status, pattern)
				failures := count(checks, Failed)
				if len(checks) != 6 || (failures > 0 && tt.status != Failed) || failures > 1 {
					t.Errorf("one fault gave %s", statuses(checks))
				}
			}
			for _, line := range p.Commands() {
				if changing.MatchString(line) {
					t.Errorf("the phone was sent %q", line)
				}
			}
			if len(p.Inputs())+len(p.Effects())+len(p.Unknown()) > 0 || p.Page() != page ||
				p.Keyboard() != phonetest.UserKeyboard {
				t.Errorf(
					"the phone changed: inputs %v, effects %v, page %s, keyboard %s",
					p.Inputs(),
					p.Effects(),
					p.Page(),
					p.Keyboard(),
				)
			}
		}))
	}
}

func TestAPhoneCanBeExaminedDuringARun(t *testing.T) {
	d := newDoctor(t, phonetest.NewPhone(phonetest.Options{}))
	held, err := android.Open(t.Context(), d.Adb)
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	expect(t, d.phone(t.Context()), Input, Passed, "allowed")
}

func TestChoosingAPhone(t *testing.T) {
	two := []*phonetest.Phone{
		phonetest.NewPhone(phonetest.Options{Serial: "one"}),
		phonetest.NewPhone(phonetest.Options{Serial: "two"}),
	}
	for _, tt := range []struct {
		phones      []*phonetest.Phone
		id, pattern string
	}{
		{nil, "", "no phone.*Build number"},
		{nil, "192.0.2.7:5555", "--connect 192.0.2.7:5555"},
		{two, "", "several.*one, two"},
		{two, "three", "three is not connected.*one, two"},
	} {
		d := newDoctor(t, tt.phones...)
		d.Settings.DeviceID = tt.id
		checks := d.phone(t.Context())
		expect(t, checks, Phone, Failed, tt.pattern)
		expect(t, checks, Tree, Skipped, "needs a phone")
	}
}

func TestCuresSuitTheSystem(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for system, want := range map[System][2]string{
		Debian:  {"apt install adb", "tesseract-ocr-chi-sim"},
		Fedora:  {"dnf install android-tools", "langpack-chi_sim"},
		Arch:    {"pacman -S android-tools", "data-chi_sim"},
		MacOS:   {"brew install --cask", "tesseract-lang"},
		Windows: {"winget install", "chi_sim.*PATH"},
		"":      {"platform-tools", "chi_sim.*PATH"},
	} {
		d := newDoctor(t)
		d.System, d.Adb.Server = system, deadAddress()
		checks := d.phone(t.Context())
		expect(t, checks, Adb, Failed, "not installed.*"+d.Adb.Server+".*"+want[0])
		expect(t, checks, Phone, Skipped, "needs adb")
		expect(t, d.computer(t.Context()), OCR, Warned, want[1])
	}
}

func TestStatesOfAPhoneThatIsNotReady(t *testing.T) {
	d := newDoctor(t)
	for listing, pattern := range map[android.Listing]string{
		{State: adb.NoPermissions}:           "android-sdk-platform-tools-common",
		{State: adb.Offline}:                 "Plug it in again",
		{State: adb.Offline, Wireless: true}: "--connect",
		{State: "recovery"}:                  "what adb said",
	} {
		expect(t, []Check{d.finish(Phone, d.unready(listing, errors.New("what adb said")))}, Phone, Failed, pattern)
	}
}
