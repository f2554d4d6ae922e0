package model

import (
	"fmt"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/call"
	"github.com/phoneagent/phoneagent/phone"
)

func uiTARS() grammar {
	return grammar{
		patch: 28, images: 5, fit: wholePatches,
		sampling: sampling{maxTokens: 400, params: []param{{"temperature", "0"}}},
		layout: func(r *request, s scene) {
			r.add(user, paragraphs(s.system, "## User Instruction\n"+s.task))
			replay(r, s, func(t phone.Turn, on canvas) string {
				return "Thought: " + t.Reasoning + "\nAction: " + asTARS(t.Action.Action, on)
			})
		},
		locate: call.LocateLabelled,
		bind:   usage{point: "start_box", start: "start_box", end: "end_box", scrollsView: true, lineSubmits: true}.bind,
	}
}

var tarsEscapes = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`)

// asTARS writes a past action as the model would have.
func asTARS(action actions.Action, on canvas) string {
	text := func(name, s string) string { return name + "='" + tarsEscapes.Replace(s) + "'" }
	box := func(name string, p actions.Point) string {
		at := on.own(p)
		return fmt.Sprintf("%s='<|box_start|>(%d,%d)<|box_end|>'", name, at[0], at[1])
	}
	write := func(verb string, args ...string) string {
		if flag := actions.Flag(action); flag != "" {
			args = append(args, text("message", flag))
		}
		return verb + "(" + strings.Join(args, ", ") + ")"
	}
	switch a := action.(type) {
	case actions.Tap:
		return write("click", box("start_box", a.At))
	case actions.DoubleTap:
		return write("left_double", box("start_box", a.At))
	case actions.Interact:
		return write("call_user", text("content", a.Message))
	case actions.LongPress:
		return write("long_press", box("start_box", a.At))
	case actions.Swipe:
		if way := direction(a.To, a.From); way != "" { // The view goes against the finger.
			return write("scroll", box("start_box", a.From), text("direction", way))
		}
		return write("scroll", box("start_box", a.From), box("end_box", a.To))
	case actions.Drag:
		return write("drag", box("start_box", a.From), box("end_box", a.To))
	case actions.Type:
		if a.Submit {
			a.Text += "\n"
		}
		return write("type", text("content", a.Text))
	case actions.Launch:
		return write("open_app", text("app_name", a.App))
	case actions.OpenLink:
		return write("open_link", text("url", a.URL))
	case actions.Back:
		return write("press_back")
	case actions.Home:
		return write("press_home")
	case actions.Key:
		return write("hotkey", text("key", a.Name))
	case actions.Wait:
		return write("wait")
	case actions.TakeOver:
		return write("call_user", text("content", a.Message))
	case actions.Finish:
		if a.Failed {
			return write("finished", text("content", a.Message), text("status", "failure"))
		}
		return write("finished", text("content", a.Message))
	}
	return action.String()
}
