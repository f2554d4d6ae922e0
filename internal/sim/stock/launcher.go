package stock

import (
	"image"
	"slices"

	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/internal/sketch"
)

const wallpaper ui.Color = 0x22345e

func launcherApp() App {
	return App{
		Package: LauncherPackage, Name: "home", English: "Launcher", Chinese: "桌面", Activity: ".Launcher",
		pages: []string{"home"}, page: (*System).launcher,
	}
}

func (s *System) launcher(name string) Page {
	if isDialog(name) {
		return s.chooser()
	}
	const perRow = 4
	grid := &ui.View{ID: "workspace", Gap: 20}
	for apps := range slices.Chunk(s.apps[1:], perRow) {
		line := row(0)
		for _, app := range apps {
			line.Children = append(line.Children, s.icon(app))
		}
		for len(line.Children) < perRow {
			line.Children = append(line.Children, grow(&ui.View{}))
		}
		grid.Children = append(grid.Children, line)
	}
	return Page{Activity: ".Launcher", Bar: wallpaper, Root: &ui.View{
		ID: "launcher", Fill: wallpaper, PadX: 12, PadY: 56, Gap: 4, Draw: drawWallpaper,
		Children: []*ui.View{
			{ID: "clock", Text: "9:41", Size: 64, Ink: ui.White, Align: sketch.Center},
			{ID: "date", Text: s.say("Simulated phone", "模拟手机"), Ink: 0xb9c6e8, Align: sketch.Center},
			{Height: 64},
			grid,
		},
	}}
}

func (s *System) icon(app App) *ui.View {
	name := s.say(app.English, app.Chinese)
	picture := ui.Strokes(ui.White, app.icon...)
	return &ui.View{
		ID: "icon", Desc: name, Grow: true, Gap: 6, OnTap: func() { s.Launch(app.Package) },
		Children: []*ui.View{
			{Class: "ImageView", Width: 56, Height: 56, Radius: 16, Fill: app.color, Draw: picture},
			{Text: name, Size: 13, Ink: ui.White, Align: sketch.Center},
		},
	}
}

// ChooseChat asks which of two copies of the chat to open, as Xiaomi's phones do.
func (s *System) ChooseChat() {
	s.Home()
	s.replace("home", "home/chooser?")
}

func (s *System) chooser() Page {
	choose := func(clone bool) func() {
		return func() {
			s.close()
			s.Clone = clone
			s.Launch(ChatPackage)
		}
	}
	p := dialog("com.miui.xspace.ui.activity.XSpaceResolveActivity", s.say("Open with", "请选择要使用的应用"), "",
		link("app1", s.say("Chat", "聊天"), ui.Blue, choose(false)),
		link("app2", s.say("Chat (dual)", "聊天（双开）"), ui.Blue, choose(true)))
	p.Package = "com.miui.securitycore"
	return p
}

// drawWallpaper shades the background in flat bands, which compress well. Both ends
// match the system bars.
func drawWallpaper(p ui.Painter, r image.Rectangle) {
	const bands = 48
	for i := range bands {
		band := image.Rect(r.Min.X, r.Min.Y+r.Dy()*i/bands, r.Max.X, r.Min.Y+r.Dy()*(i+1)/bands)
		glow := uint32(min(i, bands-1-i))
		p.Box(band, 0, sketch.RGB(uint32(wallpaper)+glow*0x010103))
	}
}

// LockScreen returns the page that covers a locked phone.
func (s *System) LockScreen() Page {
	return Page{Name: "lock", Package: "com.android.systemui", Bar: wallpaper, Root: &ui.View{
		ID: "keyguard", Fill: wallpaper, PadY: 120, Gap: 8, Draw: drawWallpaper,
		Children: []*ui.View{
			{ID: "clock", Text: "9:41", Size: 64, Ink: ui.White, Align: sketch.Center},
			{ID: "keyguard_message", Text: s.say("Unlock to continue", "解锁后继续"), Ink: ui.White, Align: sketch.Center},
		},
	}}
}
