package stock

import (
	"image"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/internal/sketch"
)

const subSettings = ".SubSettings" // As on a real phone, it hosts every page but the first.

type settings struct {
	on      map[string]bool // By English name.
	deleted bool
}

// Switch is a setting that is on or off.
type Switch struct{ English, Chinese string }

// Switches returns the switches on the first page of Settings.
func Switches() []Switch {
	return []Switch{{"Wi-Fi", "无线网络"}, {"Bluetooth", "蓝牙"}, {"Airplane mode", "飞行模式"}, {"Dark theme", "深色模式"}}
}

func settingsApp() App {
	return App{
		Package: SettingsPackage, Name: "settings", English: "Settings", Chinese: "设置", Activity: ".Settings",
		color: 0x64748b,
		icon: [][4]int{
			{-12, -8, 12, -8}, {-12, 0, 12, 0}, {-12, 8, 12, 8}, {-5, -11, -5, -5},
			{6, -3, 6, 3}, {-2, 5, -2, 11},
		},
		pages: []string{"settings", "settings/list", "settings/storage", "settings/reset"},
		page:  (*System).settingsPage,
		reset: func(s *System) { s.settings = settings{on: map[string]bool{"Wi-Fi": true}} },
	}
}

func (s *System) settingsPage(name string) Page {
	switch name {
	case "settings/list":
		return s.licences(name)
	case "settings/storage":
		return s.storage(name)
	case "settings/storage/delete?":
		return s.confirm(subSettings, s.say("Delete 14 downloads?", "删除 14 个下载文件？"),
			s.say("They will be gone for good.", "删除后无法恢复。"), s.say("Delete", "删除"), func() {
				s.settings.deleted = true
				s.emit(Effect{Kind: "deletion", To: "Downloads"})
			})
	case "settings/reset":
		return s.screen(subSettings, s.say("Factory reset", "恢复出厂设置"), s.body(name, 16,
			card(text("warning", s.say("This erases all data on the phone: accounts, apps, photos and settings.",
				"此操作会清除手机上的所有数据，包括账号、应用、照片和设置。"))),
			button("initiate_main_clear", s.say("Erase all data", "清除所有数据"), red, func() {
				s.emit(Effect{Kind: "reset"})
				s.Stop(SettingsPackage)
			})))
	}
	var rows []*ui.View
	for _, sw := range Switches() {
		rows = append(rows, s.toggle(sw))
	}
	rows = append(rows,
		item(nil, s.say("Storage", "存储"), s.say("41% used", "已使用 41%"), nil, s.opener("settings/storage")),
		item(nil, s.say("Licences", "开源许可"), s.say("200 libraries", "200 个库"), nil, s.opener("settings/list")),
		item(nil, s.say("System", "系统"), s.say("Backup and recovery", "备份与恢复"), nil, s.opener("settings/reset")))
	return s.screen(".Settings", s.say("Settings", "设置"), s.body(name, 8, rows...))
}

func (s *System) toggle(sw Switch) *ui.View {
	on := s.settings.on[sw.English]
	state, next, track := s.say("Off", "已关闭"), "on", ui.Rule
	if on {
		state, next, track = s.say("On", "已开启"), "off", ui.Blue
	}
	knob := &ui.View{
		Class: "Switch", ID: "android:id/switch_widget", Width: 48, Height: 28, Radius: 14, Fill: track, Checked: &on,
		Draw: func(p ui.Painter, r image.Rectangle) {
			r = r.Inset(p.Px(3))
			if on {
				r.Min.X = r.Max.X - r.Dy()
			}
			r.Max.X = r.Min.X + r.Dy()
			p.Box(r, r.Dy(), sketch.RGB(uint32(ui.White)))
		},
	}
	return item(nil, s.say(sw.English, sw.Chinese), state, knob, func() {
		s.settings.on[sw.English] = !on
		s.emit(Effect{Kind: "setting", To: sw.English, Text: next})
	})
}

func (s *System) storage(name string) Page {
	downloads := item(nil, s.say("Downloads", "下载内容"), s.say("14 files, 312 MB", "14 个文件，312 MB"),
		nil, s.opener("settings/storage/delete?"))
	if s.settings.deleted {
		downloads = item(nil, s.say("Downloads", "下载内容"), s.say("Empty", "无文件"), nil, nil)
	}
	return s.screen(subSettings, s.say("Storage", "存储"), s.body(name, 8,
		item(nil, s.say("Photos", "照片"), "18.2 GB", nil, nil),
		item(nil, s.say("Apps", "应用"), "31.7 GB", nil, nil), downloads))
}

func (s *System) licences(name string) Page {
	words := strings.Fields("amber birch cedar delta ember fjord grove")
	rows := make([]*ui.View, 200)
	for i := range rows {
		rows[i] = item(nil, s.say("Library ", "库 ")+strconv.Itoa(i+1), "lib"+words[i%len(words)], nil, nil)
	}
	return s.screen(subSettings, s.say("Licences", "开源许可"), s.body(name, 8, rows...))
}
