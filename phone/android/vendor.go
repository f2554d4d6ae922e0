package android

import (
	"cmp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

func (p properties) madeBy(names ...string) bool {
	return slices.Contains(names, strings.ToLower(p.manufacturer)) || slices.Contains(names, strings.ToLower(p.brand))
}

// inputSwitch returns the step that lets a computer control this make of phone,
// or "" if it is not known to need one.
func (p properties) inputSwitch() say.Phrase {
	switch {
	case p.madeBy("xiaomi", "redmi", "poco"):
		return `in Developer options turn on "USB debugging (Security settings)" / USB调试（安全设置）, ` +
			"then restart the phone"
	case p.madeBy("vivo", "iqoo"):
		return `in Developer options turn on "USB simulated click" / USB模拟点击`
	case p.madeBy("oppo", "realme", "oneplus"):
		return `in Developer options turn on "Disable permission monitoring" / 禁止权限监控`
	}
	return ""
}

// blocked returns an error if out shows that the phone keeps input from adb.
func (p properties) blocked(out adb.Output) error {
	text := out.Text()
	denied := strings.Contains(text, "INJECT_EVENTS") || strings.Contains(text, "WRITE_SECURE_SETTINGS")
	killed := text == "Killed" && p.sdk < android12 // That is all that an older input says when it is denied.
	if !denied && !killed {
		return nil
	}
	return p.blockedError()
}

func (p properties) blockedError() error {
	cure := cmp.Or(p.inputSwitch(), "in Developer options, turn on the switch that lets USB debugging simulate input")
	return say.Errorf("%w: %s", phone.ErrInputBlocked, cure)
}

// secureKeyboard reports whether a package or a keyboard's id is one of those
// that makers force on password fields.
func secureKeyboard(id string) bool {
	switch pkg, _, _ := strings.Cut(id, "/"); pkg {
	case "com.miui.securityinputmethod", "com.huawei.secime", "com.hihonor.secime",
		"com.oplus.securitykeyboard", "com.coloros.securitykeyboard", "com.vivo.secime.service":
		return true
	}
	return false
}

// secureKeyboardSwitch says how to turn that keyboard off.
func (p properties) secureKeyboardSwitch() say.Phrase {
	if p.madeBy("huawei", "honor", "vivo", "iqoo") {
		return `turn off "Secure input" / 安全输入 in the phone's Settings, under language and input`
	}
	return `turn off "Secure keyboard" / 安全键盘 in the phone's Settings, under language and input`
}
