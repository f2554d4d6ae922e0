package android

import (
	"errors"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

func TestEachStateHasItsCure(t *testing.T) {
	for d, want := range map[adb.Device]string{
		{Serial: "a", State: adb.Offline}:              "plug it in again",
		{Serial: "192.0.2.7:5555", State: adb.Offline}: "Wi-Fi",
		{Serial: "a", State: adb.NoPermissions}:        "udev rules",
		{Serial: "a", State: "authorizing"}:            "in a moment",
		{Serial: "a", State: "recovery"}:               "restart it into Android",
	} {
		if got := adb.Problem(d.Serial, d.State).Error(); !strings.Contains(got, want) {
			t.Errorf("%+v: got %q, want %q", d, got, want)
		}
	}
}

func TestEmulatorsDoNotShareALock(t *testing.T) {
	for serial, shared := range map[string]bool{
		"R58M12ABC": true, "EMULATOR35X1X4X0": false, "0123456789ABCDEF": false, "": false,
	} {
		if p := (properties{serial: serial}); (p.identity("a") == p.identity("b")) != shared {
			t.Errorf("serial %q: two links count as one phone is %t", serial, !shared)
		}
	}
}

func TestEachMakeHasItsSwitch(t *testing.T) {
	refused := adb.Output{Stderr: "java.lang.SecurityException: " +
		"Injecting to another application requires INJECT_EVENTS permission"}
	for brand, want := range map[string]string{
		"POCO": "安全设置", "iQOO": "USB模拟点击", "realme": "禁止权限监控", "Acme": "simulate input",
	} {
		err := (properties{brand: brand}).blocked(refused)
		if !errors.Is(err, phone.ErrInputBlocked) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", brand, err)
		}
	}
}

func TestCuresComeInChinese(t *testing.T) {
	dir := t.TempDir()
	held, err := acquire(dir, "server", "identity", "a", "setup")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = held.release() }()
	_, inUse := acquire(dir, "server", "identity", "a", "")
	huawei := &Device{props: properties{brand: "HUAWEI"}}
	for want, err := range map[string]error{
		"请在“开发者选项”中开启“USB模拟点击”":     properties{brand: "vivo"}.blockedError(),
		"关闭“安全输入”":                  notSent(huawei.secureKeyboardError()),
		"或用 `adb uninstall a.b` 卸载": installRefusal(adb.Output{Stdout: "VERSION_DOWNGRADE"}, "a.b"),
		"手机拒绝安装该构建：退出码 3":           installRefusal(adb.Output{Exit: 3}, "a.b"),
		"或另选一台：b":                   notListed("a", []adb.Device{{Serial: "b", State: adb.Ready}}),
		"起，用于 setup）":               inUse,
	} {
		if got := say.Error(prompts.Chinese, err); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
