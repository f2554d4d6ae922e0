package stock

import (
	"fmt"

	"github.com/phoneagent/phoneagent/internal/sim/ui"
)

const photosPage = "chat/photos"

// withPhotoButton adds a way to the picker to a conversation's footer, if there is a picture to pick.
func (s *System) withPhotoButton(views ...*ui.View) []*ui.View {
	if len(s.Gallery) == 0 {
		return views
	}
	return append(views, link("photos", s.say("Photo", "照片"), green, s.opener(photosPage)))
}

// photos is the chat's picker. Each picture has a button that sends it.
func (s *System) photos() Page {
	var rows []*ui.View
	for _, name := range s.Gallery {
		send := button("send_photo", s.say("Send", "发送"), green, func() {
			t := &s.chat.threads[s.chat.open]
			t.messages = append(t.messages, message{text: name, mine: true})
			s.emit(Effect{Kind: "message", To: t.name, Text: name})
			s.close()
		})
		send.Width = 76
		rows = append(rows, item(badge(name, 44, 4, green), name, "", send, nil))
	}
	return s.screen(".PickerActivity", s.chat.threads[s.chat.open].name, s.body(photosPage, 8, rows...))
}

// exportLink saves the bank's statement among the downloads.
func (s *System) exportLink() *ui.View {
	if s.bank.exported {
		return caption("exported", s.say("Saved to Downloads", "已保存到下载目录"))
	}
	return link("export", s.say("Export as CSV", "导出 CSV"), ui.Blue, func() {
		content := "payee,cents\n"
		for _, t := range s.bank.sent {
			content += fmt.Sprintf("%s,%d\n", t.payee, t.cents)
		}
		s.bank.exported = true
		if s.Save != nil {
			s.Save("Download/statement.csv", content+"Metro card,10000\nGrocer,8640\n")
		}
	})
}
