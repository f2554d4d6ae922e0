package model

import (
	"image"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/call"
	"github.com/phoneagent/phoneagent/phone"
)

func maiUI() grammar {
	return grammar{
		extent: image.Pt(999, 999), patch: 32, images: 3, knowsApps: true,
		sampling: sampling{maxTokens: 2048, params: []param{
			{"temperature", "0"}, {"top_p", "1"}, {"top_k", "-1"}, {"repetition_penalty", "1"}, {"seed", "42"},
		}},
		layout: func(r *request, s scene) {
			r.add(system, s.system)
			r.add(user, s.task)
			replay(r, s, maiUIReply)
		},
		locate: call.LocateTool, bind: mobileUsage().bind,
	}
}

func maiUIReply(t phone.Turn, on canvas) string {
	m := asMobileUse(t.Action.Action, on)
	m.Button, m.Time = strings.ToLower(m.Button), 0
	swipe, _ := t.Action.Action.(actions.Swipe)
	switch way := direction(swipe.From, swipe.To); {
	case way != "":
		m.Way, m.To = way, nil
	case m.Action == "interact":
		m.Action = "ask_user"
	case m.Status == "failure":
		m.Status = "fail"
	}
	return "<thinking>\n" + t.Reasoning + "\n</thinking>\n<tool_call>\n" + m.String() + "\n</tool_call>"
}
