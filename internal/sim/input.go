package sim

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
)

func (p *Phone) input(ctx context.Context, c shell.Call) int {
	switch {
	case p.config.has(Xiaomi) && p.config.Android >= 13:
		return throw(c, "SecurityException: Injecting input events requires the caller (or the source of the "+
			"instrumentation, if any) to have the INJECT_EVENTS permission.")
	case p.config.has(Xiaomi):
		return throw(c, "SecurityException: Injecting to another application requires INJECT_EVENTS permission")
	case p.config.has(Vivo):
		return 0
	case len(c.Args) < 2:
		return shell.Unsupported
	}
	since := map[string]int{"draganddrop": 8, "motionevent": 10, "keycombination": 12}
	if p.config.Android < since[c.Arg(0)] {
		return c.Failf(0, "Error: Unknown command: %s", c.Arg(0))
	}
	switch c.Arg(0) {
	case "tap", "swipe", "draganddrop":
		return p.inputTouch(ctx, c)
	case "motionevent":
		return p.inputMotion(ctx, c)
	case "keyevent":
		return p.inputKeys(ctx, c.Args[1:])
	case "keycombination":
		return p.inputCombination(c)
	case "text":
		text := strings.ReplaceAll(c.Arg(1), "%s", " ")
		if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
			return throw(c, "NullPointerException: Attempt to get length of null array")
		}
		p.deliver(ctx, Input{Kind: "text", Text: text}, func() {
			line, _, enter := strings.Cut(text, "\n")
			p.commit(line)
			if enter {
				p.submit()
			}
		})
		return 0
	}
	return shell.Unsupported
}

func (p *Phone) inputCombination(c shell.Call) int {
	switch {
	case p.config.has(NoKeyCombination):
		return c.Printf("Unknown command: keycombination\n")
	case p.config.Android < 13 || !slices.Equal(c.Args[1:], []string{"113", "29"}):
	case p.config.has(Huawei):
		p.with(func() { p.commit("a") })
	default:
		p.with(func() { p.keyboards.allSelected = true })
	}
	return 0
}

// throw fails as a command does when the system server throws an exception.
func throw(c shell.Call, exception string) int {
	return c.Failf(255, "\nException occurred while executing '%s':\njava.lang.%s\n"+
		"\tat android.os.ShellCommand.exec(ShellCommand.java:38)", c.Arg(0), exception)
}

func keyName(code string) string {
	names := map[string]string{
		"3": "home", "4": "back", "26": "power", "66": "enter", "67": "del",
		"112": "forward_del", "123": "move_end", "223": "sleep", "224": "wakeup",
	}
	return cmp.Or(names[code], strings.ToLower(strings.TrimPrefix(code, "KEYCODE_")))
}

func (p *Phone) inputKeys(ctx context.Context, codes []string) int {
	if slices.Equal(codes, []string{"0"}) { // It does nothing but restart the screen's time-out.
		return 0
	}
	var names []string
	for _, code := range codes {
		names = append(names, keyName(code))
	}
	p.deliver(ctx, Input{Kind: "key", Key: strings.Join(slices.Compact(slices.Clone(names)), " ")}, func() {
		for _, name := range names {
			p.press(name)
		}
	})
	return 0
}

func (p *Phone) press(key string) {
	switch {
	case key == "wakeup" || key == "power":
		p.asleep = key == "power" && !p.asleep
	case key == "sleep":
		p.lockScreen()
	case p.asleep:
	case p.locked:
		p.pressOnPad(key)
	case key == "home":
		p.apps.Home()
	case key == "back":
		p.apps.Back()
	case key == "enter":
		p.submit()
	case key == "del":
		if p.config.has(Samsung) {
			p.keyboards.allSelected = false
		}
		p.erase()
		return
	case key == "forward_del": // The caret is always at the end, so only a selection goes.
		p.edit(func(text string) string { return text })
		return
	case key == "move_end":
		p.keyboards.allSelected = false
		return
	default:
		return
	}
	p.scene = nil
}

// edit changes the focused field, if there is one. Selected text goes first.
func (p *Phone) edit(change func(text string) string) {
	v, selected := p.actual().field, p.keyboards.allSelected
	p.keyboards.allSelected = false
	if v == nil {
		return
	}
	text := v.Field.Value
	if selected {
		text = ""
	}
	text = change(text)
	if text != v.Field.Value {
		v.Field.OnChange(text)
		p.scene = nil
	}
}

func (p *Phone) commit(typed string) {
	p.edit(func(text string) string {
		if typed != "" {
			p.apps.Typed(p.actual().field.ID, text+typed)
		}
		return text + typed
	})
}

func (p *Phone) erase() {
	p.edit(func(text string) string {
		_, size := utf8.DecodeLastRuneInString(text)
		return text[:len(text)-size]
	})
}

func (p *Phone) submit() {
	if v := p.actual().field; v != nil && v.Field.OnSubmit != nil {
		v.Field.OnSubmit()
	}
}
