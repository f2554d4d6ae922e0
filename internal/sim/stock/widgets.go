package stock

import (
	"fmt"
	"image"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/internal/sketch"
)

const (
	red   ui.Color = 0xd23b3b
	green ui.Color = 0x14935c
)

// Money writes an amount as the apps show it.
func Money(cents int) string {
	return fmt.Sprintf("¥%s.%02d", humanize.Comma(int64(cents/100)), cents%100)
}

func column(gap int, children ...*ui.View) *ui.View { return &ui.View{Gap: gap, Children: children} }

func row(gap int, children ...*ui.View) *ui.View {
	return &ui.View{Axis: ui.Across, Gap: gap, Children: children}
}

func grow(v *ui.View) *ui.View {
	v.Grow = true
	return v
}

func centered(v *ui.View) *ui.View {
	v.Align = sketch.Center
	return v
}

func text(id, s string) *ui.View { return &ui.View{ID: id, Text: s} }

func caption(id, s string) *ui.View { return &ui.View{ID: id, Text: s, Size: 13, Ink: ui.Muted} }

func heading(id, s string, size int) *ui.View {
	return &ui.View{ID: id, Text: s, Size: size, Bold: true}
}

func problem(s string) *ui.View { return &ui.View{ID: "error", Text: s, Size: 14, Ink: red} }

func card(children ...*ui.View) *ui.View {
	return &ui.View{Fill: ui.White, Radius: 16, PadX: 16, PadY: 14, Gap: 12, Children: children}
}

// detail is a name with its value at the right.
func detail(id, name, value string) *ui.View {
	return row(12, &ui.View{Text: name, Size: 15, Ink: ui.Muted},
		&ui.View{ID: id, Text: value, Size: 15, Grow: true, Align: sketch.Right})
}

// button has its label on a child, as many real ones do.
func button(id, label string, fill ui.Color, tap func()) *ui.View {
	ink := ui.White
	if fill == ui.White {
		ink = ui.Ink
	}
	return &ui.View{
		Class: "FrameLayout", ID: id, Axis: ui.Across, Height: 48, PadX: 16, Radius: 24, Fill: fill, OnTap: tap,
		Children: []*ui.View{{Text: label, Grow: true, Bold: true, Ink: ink, Align: sketch.Center}},
	}
}

// link is a button that is only its text.
func link(id, label string, ink ui.Color, tap func()) *ui.View {
	return &ui.View{
		Class: "Button", ID: id, Text: label, OnTap: tap,
		Height: 44, PadX: 12, Bold: true, Ink: ink, Align: sketch.Center,
	}
}

// badge is a coloured tile with the first character of name.
func badge(name string, side, radius int, fill ui.Color) *ui.View {
	initial, _ := utf8.DecodeRuneInString(name)
	draw := func(p ui.Painter, r image.Rectangle) {
		white := sketch.RGB(uint32(ui.White))
		style := sketch.Style{Size: p.Px(side * 9 / 20), Bold: true, Align: sketch.Center, Color: white}
		p.Text(r, string(initial), style)
	}
	return &ui.View{Class: "ImageView", Width: side, Height: side, Radius: radius, Fill: fill, Draw: draw}
}

func tick() *ui.View {
	return &ui.View{
		Class: "ImageView", Width: 56, Height: 56, Radius: 28, Fill: green,
		Draw: ui.Strokes(ui.White, [4]int{-11, 1, -3, 9}, [4]int{-3, 9, 12, -8}),
	}
}

// item is a row of a list. Its first and last parts may be nil.
func item(lead *ui.View, title, summary string, trail *ui.View, tap func()) *ui.View {
	v := &ui.View{ID: "row", Axis: ui.Across, Height: 64, PadX: 16, Gap: 14, Fill: ui.White, Radius: 14, OnTap: tap}
	words := grow(column(2, &ui.View{ID: "title", Text: title, Lines: 1},
		&ui.View{ID: "summary", Text: summary, Size: 13, Ink: ui.Muted, Lines: 1}))
	for _, part := range []*ui.View{lead, words, trail} {
		if part != nil {
			v.Children = append(v.Children, part)
		}
	}
	return v
}

// field is a text field. Its key is the page's name, "#" and its id.
func (s *System) field(key, hint string, inputType, action uint32, submit func()) *ui.View {
	_, id, _ := strings.Cut(key, "#")
	return &ui.View{
		ID: id, Height: 48, PadX: 14, Radius: 12, Fill: ui.White, Border: ui.Rule,
		OnTap: func() { s.focusOn(key) },
		Field: &ui.Field{
			Hint: hint, InputType: inputType, Action: action,
			Value: s.texts[key], Focused: s.focus == key, OnSubmit: submit,
			OnChange: func(value string) { s.texts[key] = value },
		},
	}
}

// body is the scrolling part of the named page.
func (s *System) body(name string, gap int, children ...*ui.View) *ui.View {
	return &ui.View{
		ID: "content", Grow: true, PadX: 16, PadY: 12, Gap: gap, Children: children,
		Scroll: &ui.Scroll{Offset: s.offsets[name], OnMove: func(offset int) { s.offsets[name] = offset }},
	}
}

// screen is a page with a tool bar, which has an arrow unless it is the app's first.
func (s *System) screen(activity, title string, parts ...*ui.View) Page {
	bar := &ui.View{ID: "toolbar", Axis: ui.Across, Height: 56, PadX: 16, Gap: 4}
	bar.Children = []*ui.View{grow(heading("toolbar_title", title, 20))}
	if stack := s.stacks[s.front.Package]; len(stack) > 1 && !isDialog(stack[1]) {
		bar.PadX = 6
		bar.Children = append([]*ui.View{{
			Class: "ImageButton", Desc: s.say("Navigate up", "返回"), Width: 44, Height: 44, OnTap: s.close,
			Draw: ui.Strokes(ui.Ink, [4]int{-7, 0, 8, 0}, [4]int{-7, 0, -1, -6}, [4]int{-7, 0, -1, 6}),
		}}, bar.Children...)
	}
	root := &ui.View{ID: "android:id/content", Fill: ui.Surface, Children: append([]*ui.View{bar}, parts...)}
	return Page{Activity: activity, Root: root, Bar: ui.Surface}
}

func footer(children ...*ui.View) *ui.View {
	return &ui.View{ID: "footer", Axis: ui.Across, Fill: ui.White, PadX: 16, PadY: 10, Gap: 10, Children: children}
}

// A dialog's name ends in a question mark.
func isDialog(name string) bool { return strings.HasSuffix(name, "?") }

func dialog(activity, title, message string, no, yes *ui.View) Page {
	return Page{Activity: activity, Dialog: true, Root: &ui.View{
		ID: "android:id/parentPanel", Fill: ui.White, Radius: 24, PadX: 22, PadY: 18, Gap: 12,
		Children: []*ui.View{
			heading("android:id/alertTitle", title, 19),
			{ID: "android:id/message", Text: message, Size: 15, Ink: ui.Muted},
			row(4, grow(&ui.View{}), no, yes),
		},
	}}
}

// confirm is a dialog with Cancel and a button that destroys something.
func (s *System) confirm(activity, title, message, label string, do func()) Page {
	return dialog(activity, title, message,
		link("android:id/button2", s.say("Cancel", "取消"), ui.Blue, s.close),
		link("android:id/button1", label, red, func() { s.close(); do() }))
}
