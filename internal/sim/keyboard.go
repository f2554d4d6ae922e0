package sim

import (
	"context"
	"encoding/base64"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/internal/sketch"
)

// UserKeyboard is the input method that a phone's owner has selected.
const UserKeyboard = "com.android.inputmethod.latin/.LatinIME"

const (
	adbKeyboardPackage = "com.android.adbkeyboard"
	adbKeyboard        = adbKeyboardPackage + "/.AdbIME"
	secureKeyboard     = "com.miui.securityinputmethod/.latin.LatinIME"
	slowBind           = 400 * time.Millisecond
)

type keyboards struct {
	installed, enabled []string
	selected           string
	boundAt            time.Time
	allSelected        bool // The whole text of the focused field is selected.
}

func newKeyboards(c Config) keyboards {
	k := keyboards{installed: []string{UserKeyboard}, enabled: []string{UserKeyboard}, selected: UserKeyboard}
	if !c.has(NoADBKeyboard) {
		k.installed = append(k.installed, adbKeyboard)
		if !c.has(DisabledKeyboard) {
			k.enabled = append(k.enabled, adbKeyboard)
		}
	}
	return k
}

func (k *keyboards) bound() bool { return !time.Now().Before(k.boundAt) }

// activeKeyboard returns the input method that serves a field, which may be nil.
func (p *Phone) activeKeyboard(f *ui.Field) string {
	if f.Password() && p.config.has(SecureKeyboard) {
		return secureKeyboard
	}
	return p.keyboards.selected
}

func (p *Phone) keyboardWindow(f *ui.Field, content image.Rectangle) window {
	id := p.activeKeyboard(f)
	root := &ui.View{Text: "ADB Keyboard {ON}", Height: 24, Size: 12, Fill: ui.Rule, Align: sketch.Center}
	if id != adbKeyboard {
		root = p.keys(f)
	}
	content.Min.Y = content.Max.Y - root.HeightAt(content.Dx(), p.density)
	ui.Layout(root, content, p.density)
	pkg, _, _ := strings.Cut(id, "/")
	return window{
		title: "InputMethod", pkg: pkg, kind: windowType{"INPUT_METHOD", 2011}, frame: content, root: root,
		secure: id == secureKeyboard,
	}
}

func (p *Phone) keys(f *ui.Field) *ui.View {
	key := func(label string, tap func()) *ui.View {
		return &ui.View{
			Text: label, Grow: true, Height: 42, Size: 18, Radius: 7, Fill: ui.White, Align: sketch.Center, OnTap: tap,
		}
	}
	line := func(keys ...*ui.View) *ui.View { return &ui.View{Axis: ui.Across, Gap: 5, Children: keys} }
	letters := func(all string) (keys []*ui.View) {
		for letter := range strings.SplitSeq(all, "") {
			keys = append(keys, key(letter, func() { p.commit(letter) }))
		}
		return keys
	}
	rows := []string{"qwertyuiop", "asdfghjkl", "zxcvbnm"}
	if f.InputType&0xf == ui.TypeNumber {
		rows = []string{"1234", "5678", "90."}
	}
	say := p.config.Lang.Pick
	action := key(map[uint32]string{
		ui.ActionSearch: say("Search", "搜索"), ui.ActionSend: say("Send", "发送"),
		ui.ActionNext: say("Next", "下一项"), ui.ActionDone: say("Done", "完成"),
	}[f.Action], p.submit)
	action.Grow, action.Width, action.Size, action.Fill, action.Ink = false, 76, 15, ui.Blue, ui.White
	return &ui.View{Fill: ui.Rule, PadX: 5, PadY: 8, Gap: 7, Children: []*ui.View{
		line(letters(rows[0])...), line(letters(rows[1])...), line(append(letters(rows[2]), key("←", p.erase))...),
		line(append(letters(" "), action)...),
	}}
}

func (p *Phone) ime(_ context.Context, c shell.Call) int {
	if p.config.has(OPPO) {
		return throw(c, "SecurityException: uid 2000 does not have android.permission.WRITE_SECURE_SETTINGS.")
	}
	if !slices.Contains([]string{"list", "enable", "disable", "set"}, c.Arg(0)) {
		return shell.Unsupported
	}
	var answer string
	ok := read(p, func() (ok bool) {
		answer, ok = p.manageKeyboards(c)
		return ok
	})
	if !ok {
		return c.Failf(255, "%s", answer)
	}
	return c.Printf("%s\n", answer)
}

func (p *Phone) manageKeyboards(c shell.Call) (answer string, ok bool) {
	k, verb, id := &p.keyboards, c.Arg(0), c.Arg(-1)
	switch {
	case verb == "list" && c.Has("-a"):
		return strings.Join(k.installed, "\n"), true
	case verb == "list":
		return strings.Join(k.enabled, "\n"), true
	case verb == "set" && !slices.Contains(k.enabled, id):
		return "Unknown input method " + id + " cannot be selected for user #0", false
	case !slices.Contains(k.installed, id):
		return "Unknown input method " + id + " cannot be " + verb + "d for user #0", false
	}
	p.scene = nil
	if verb == "set" {
		if p.config.has(SlowKeyboard) && k.selected != id {
			k.boundAt = time.Now().Add(slowBind)
		}
		k.selected = id
		return "Input method " + id + " selected for user #0", true
	}
	k.enabled = slices.DeleteFunc(k.enabled, func(other string) bool { return other == id })
	if verb == "enable" {
		k.enabled = append(k.enabled, id)
	} else if k.selected == id {
		k.selected = UserKeyboard
	}
	return "Input method " + id + ": now " + verb + "d for user #0", true
}

// listening reports whether ADBKeyBoard would act on a broadcast.
func (p *Phone) listening() bool {
	s := p.actual()
	if p.activeKeyboard(s.editor()) != adbKeyboard || !p.keyboards.bound() {
		return false
	}
	return !p.config.has(OldKeyboard) || (s.keyboard && p.config.Android < 16)
}

// broadcast says that it succeeded whether or not anything was typed.
func (p *Phone) broadcast(ctx context.Context, c shell.Call) int {
	var in Input
	var do func()
	switch c.Option("-a") {
	case "ADB_INPUT_B64":
		text, _ := base64.StdEncoding.DecodeString(c.Option("msg")) // The keyboard types what it can.
		in, do = Input{Kind: "text", Text: string(text)}, func() { p.commit(string(text)) }
	case "android.intent.action.MEDIA_SCANNER_SCAN_FILE":
		return p.scanBroadcast(c)
	case "ADB_CLEAR_TEXT":
		in, do = Input{Kind: "clear"}, func() { p.edit(func(string) string { return "" }) }
	case "ADB_EDITOR_CODE":
		in, do = Input{Kind: "key", Key: "enter"}, p.submit
	default:
		return shell.Unsupported
	}
	if read(p, p.listening) {
		p.deliver(ctx, in, do)
	}
	return c.Printf("Broadcasting: Intent { act=%s flg=0x400000 }\nBroadcast completed: result=0\n", c.Option("-a"))
}

func (p *Phone) settings(_ context.Context, c shell.Call) int {
	switch strings.Join(c.Args, " ") {
	case "get secure default_input_method":
		return c.Printf("%s\n", p.Keyboard())
	case "get secure enabled_input_methods":
		return c.Printf("%s\n", read(p, func() string { return strings.Join(p.keyboards.enabled, ":") }))
	}
	if c.Arg(0) == "get" {
		return c.Printf("null\n")
	}
	return shell.Unsupported
}
