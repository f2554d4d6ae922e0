package model

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/call"
	"github.com/phoneagent/phoneagent/phone"
)

func uiTARS() grammar {
	return grammar{
		patch: 28, images: 5,
		sampling: sampling{maxTokens: 400, params: []param{{"temperature", "0"}}},
		layout: func(r *request, s scene) {
			r.add(user, paragraphs(s.system, "## User Instruction\n"+s.task))
			replay(r, s, func(t phone.Turn, on canvas) string {
				return "Thought: " + t.Reasoning + "\nAction: " + asTARS(t.Action.Action, on)
			})
		},
		locate: call.LocateLabelled,
		bind: func(c call.Call, on canvas) (actions.Action, error) {
			args := c.Args()
			action := tarsAction(c.Name, args, on)
			return action, args.Err()
		},
	}
}

// scrollReach is how far a scroll moves the finger, in thousandths.
const scrollReach = 300

func tarsAction(verb string, args *call.Args, on canvas) actions.Action {
	start, end := []string{"start_box", "point", "start_point"}, []string{"end_box", "end_point"}
	message := args.OptionalText("message")
	switch verb {
	case "click":
		return actions.Tap{At: on.point(args, start...), Message: message}
	case "longpress":
		return actions.LongPress{At: on.point(args, start...), Duration: args.PressTime("time"), Message: message}
	case "type":
		text, submit := strings.CutSuffix(args.Text("content"), "\n")
		return actions.Type{Text: text, Submit: submit, Message: message}
	case "drag":
		return actions.Drag{From: on.point(args, start...), To: on.point(args, end...), Message: message}
	case "scroll":
		if args.Has(end...) {
			return actions.Swipe{From: on.point(args, start...), To: on.point(args, end...), Message: message}
		}
		from := centre()
		if args.Has(start...) {
			from = on.point(args, start...)
		}
		// The direction is the view's, so the finger goes the other way.
		return stroke(args, from, image.Pt(-scrollReach, -scrollReach), message)
	case "openapp":
		return actions.Launch{App: args.Text("app_name"), Message: message}
	case "pressback":
		return actions.Back{Message: message}
	case "presshome":
		return actions.Home{Message: message}
	case "wait":
		return actions.Wait{Duration: args.Duration("time"), Message: message}
	case "calluser":
		return actions.TakeOver{Message: cmp.Or(args.OptionalText("content"), message)}
	case "finished":
		return actions.Finish{Message: cmp.Or(args.OptionalText("content"), message), Failed: args.Has("status") && args.Failed()}
	}
	args.Fail("there is no action %.40q: use one of those that were listed", verb)
	return nil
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
	case actions.Back:
		return write("press_back")
	case actions.Home:
		return write("press_home")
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
