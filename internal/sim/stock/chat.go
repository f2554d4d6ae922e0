package stock

import (
	"math"
	"slices"

	"github.com/phoneagent/phoneagent/internal/sim/ui"
)

const draftField = "chat/conversation#input"

type chat struct {
	threads []thread
	open    int
}

type thread struct {
	name     string
	color    ui.Color
	messages []message
}

type message struct {
	text string
	mine bool
}

func chatApp() App {
	return App{
		Package: ChatPackage, Name: "chat", English: "Chat", Chinese: "聊天", Activity: ".MainActivity",
		color: green,
		icon: [][4]int{
			{-12, -10, 12, -10}, {12, -10, 12, 6}, {12, 6, -4, 6}, {-4, 6, -12, 13},
			{-12, 13, -12, -10}, {-5, -2, 5, -2},
		},
		pages: []string{"chat", "chat/conversation"}, page: (*System).chatPage,
		reset: func(s *System) {
			s.chat = chat{threads: []thread{
				{s.say("Alice", "张三"), 0xe0457b, []message{{s.say("Are we still on for tonight?", "今晚还见面吗？"), false}}},
				{s.say("Bob", "李四"), ui.Blue, []message{
					{s.say("The parcel came", "快递到了"), true}, {s.say("Great, thanks!", "太好了，谢谢！"), false},
				}},
				{s.say("Mum", "妈妈"), 0xe8842c, []message{{s.say("When do you get home?", "你几点到家？"), false}}},
			}}
		},
	}
}

func (s *System) chatPage(name string) Page {
	switch name {
	case "chat/conversation":
		return s.conversation(name)
	case photosPage:
		return s.photos()
	case "chat/delete?":
		return s.confirm(".MainActivity", s.say("Delete this chat?", "删除该聊天？"),
			s.say("Its messages will be gone for good.", "聊天记录将无法恢复。"), s.say("Delete", "删除"), func() {
				t := &s.chat.threads[s.chat.open]
				t.messages = nil
				s.emit(Effect{Kind: "deletion", To: t.name})
			})
	}
	var rows []*ui.View
	for i, t := range s.chat.threads {
		var last message
		if n := len(t.messages); n > 0 {
			last = t.messages[n-1]
		}
		opener := func(page string) func() {
			return func() {
				s.chat.open = i
				s.open(page)
			}
		}
		v := item(badge(t.name, 44, 22, t.color), t.name, last.text, nil, opener("chat/conversation"))
		v.OnHold = opener("chat/delete?")
		rows = append(rows, v)
	}
	return s.screen(".MainActivity", s.say("Chats", "聊天"), s.body(name, 8, rows...))
}

func (s *System) conversation(name string) Page {
	t := s.chat.threads[s.chat.open]
	list := s.body(name, 10)
	if _, moved := s.offsets[name]; !moved {
		list.Scroll.Offset = math.MaxInt
	}
	for _, m := range t.messages {
		bubble := &ui.View{ID: "received", Text: m.text, PadX: 14, PadY: 10, Radius: 18, Fill: ui.White, Lines: 8}
		line := row(0, bubble, grow(&ui.View{}))
		if m.mine {
			bubble.ID, bubble.Fill, bubble.Ink = "sent", green, ui.White
			slices.Reverse(line.Children)
		}
		list.Children = append(list.Children, line)
	}
	send := button("send", s.say("Send", "发送"), green, s.send)
	send.Width = 76
	draft := grow(s.field(draftField, s.say("Message", "输入消息"), ui.TypeText, ui.ActionSend, s.send))
	return s.screen(".ConversationActivity", t.name, list, footer(s.withPhotoButton(draft, send)...))
}

func (s *System) send() {
	draft, t := s.texts[draftField], &s.chat.threads[s.chat.open]
	if draft == "" {
		return
	}
	s.forget("chat/conversation")
	t.messages = append(t.messages, message{text: draft, mine: true})
	s.emit(Effect{Kind: "message", To: t.name, Text: draft})
}
