package model

import (
	"cmp"
	"image"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/call"
)

// bindMobileUse reads the mobile_use function of Qwen, GUI-Owl and MAI-UI.
// Their arguments differ but never clash, so each may use the others'.
func bindMobileUse(c call.Call, on canvas) (actions.Action, error) {
	args := c.Args()
	if c.Name != "mobileuse" && c.Name != "" {
		args.Fail("there is no function %.40q: call mobile_use", c.Name)
	}
	action := mobileAction(args, on)
	return action, args.Err()
}

func mobileAction(args *call.Args, on canvas) actions.Action {
	verb, message := args.Name("action"), args.OptionalText("message")
	switch verb {
	case "click":
		return actions.Tap{At: on.point(args, "coordinate"), Message: message}
	case "doubleclick":
		return actions.DoubleTap{At: on.point(args, "coordinate"), Message: message}
	case "longpress":
		return actions.LongPress{At: on.point(args, "coordinate"), Duration: args.PressTime("time"), Message: message}
	case "swipe", "scroll":
		swipe := mobileSwipe(args, verb, on, message)
		swipe.Duration = args.MoveTime("time")
		return swipe
	case "drag":
		from, to := mobilePath(args, on)
		return actions.Drag{From: from, To: to, Duration: args.MoveTime("time"), Message: message}
	case "type":
		return actions.Type{Text: args.Text("text"), Submit: args.Bool("submit"), Message: message}
	case "open":
		return actions.Launch{App: args.Text("text"), Message: message}
	case "key":
		return press(args.Key("text"), message)
	case "systembutton":
		switch button := args.Name("button"); button {
		case "back", "home", "enter":
			return press(button, message)
		case "menu":
			return press(recentApps, message)
		}
		args.Fail("button must be Back, Home, Menu or Enter")
	case "wait":
		return actions.Wait{Duration: args.Duration("time"), Message: message}
	case "interact", "askuser":
		return actions.Interact{Message: cmp.Or(args.OptionalText("text"), message)}
	case "calluser":
		return actions.TakeOver{Message: cmp.Or(args.OptionalText("text"), message)}
	case "answer":
		return actions.Finish{Message: args.Text("text")}
	case "terminate":
		return actions.Finish{Failed: args.Failed(), Message: cmp.Or(args.OptionalText("text"), message)}
	}
	args.Fail("there is no action %.40q: use one of those that were listed", verb)
	return nil
}

// recentApps is the key that these models call Menu.
const recentApps = "recents"

func press(key, message string) actions.Action {
	switch key {
	case "back":
		return actions.Back{Message: message}
	case "home":
		return actions.Home{Message: message}
	}
	return actions.Key{Name: key, Message: message}
}

func mobilePath(args *call.Args, on canvas) (from, to actions.Point) {
	return on.point(args, "coordinate", "start_coordinate"), on.point(args, "coordinate2", "end_coordinate")
}

func mobileSwipe(args *call.Args, verb string, on canvas, message string) actions.Swipe {
	// A scroll's direction could be the finger's or the view's, so it needs two points.
	if verb != "swipe" || !args.Has("direction") {
		from, to := mobilePath(args, on)
		return actions.Swipe{From: from, To: to, Message: message}
	}
	from := centre()
	if args.Has("coordinate") {
		from = on.point(args, "coordinate")
	}
	// MAI-UI expects a fifth of the width sideways, and two fifths of the width up or down.
	shape := on.size
	if shape.X <= 0 || shape.Y <= 0 {
		shape = image.Pt(9, 20)
	}
	return stroke(args, from, image.Pt(200, 400*shape.X/shape.Y), message)
}

// mobileUse is a past action as the model would have written it.
type mobileUse struct {
	Action  string  `json:"action"`
	At      *[2]int `json:"coordinate,omitempty"`
	To      *[2]int `json:"coordinate2,omitempty"`
	Start   *[2]int `json:"start_coordinate,omitempty"`
	End     *[2]int `json:"end_coordinate,omitempty"`
	Way     string  `json:"direction,omitempty"`
	Text    string  `json:"text,omitempty"`
	Button  string  `json:"button,omitempty"`
	Time    float64 `json:"time,omitempty"`
	Status  string  `json:"status,omitempty"`
	Message string  `json:"message,omitempty"`
}

func (m mobileUse) String() string { return `{"name":"mobile_use","arguments":` + compactJSON(m) + `}` }

func asMobileUse(action actions.Action, on canvas) mobileUse {
	m := mobileUse{Action: actions.Verb(action), Message: actions.Flag(action)}
	if p, ok := actions.Target(action); ok {
		m.At = new(on.own(p))
	}
	switch a := action.(type) {
	case actions.Tap:
		m.Action = "click"
	case actions.DoubleTap:
		m.Action = "double_click"
	case actions.LongPress:
		m.Action, m.Time = "long_press", a.Duration.Seconds()
	case actions.Swipe:
		m.Action, m.To = "swipe", new(on.own(a.To))
		m.Time = a.Duration.Seconds()
	case actions.Drag:
		m.Action, m.Start, m.End = "drag", m.At, new(on.own(a.To))
		m.At, m.Time = nil, a.Duration.Seconds()
	case actions.Type:
		m.Action, m.Text = "type", a.Text
	case actions.Launch:
		m.Action, m.Text = "open", a.App
	case actions.Back, actions.Home:
		m.Action, m.Button = "system_button", actions.Verb(a)
	case actions.Key:
		switch a.Name {
		case "enter":
			m.Action, m.Button = "system_button", "Enter"
		case recentApps:
			m.Action, m.Button = "system_button", "Menu"
		default:
			m.Action, m.Text = "key", a.Name
		}
	case actions.Wait:
		m.Action, m.Time = "wait", a.Duration.Seconds()
	case actions.Interact:
		m.Action, m.Text = "interact", a.Message
	case actions.TakeOver:
		m.Action, m.Text = "interact", a.Message
	case actions.Finish:
		m.Action, m.Text, m.Status = "terminate", a.Message, "success"
		if a.Failed {
			m.Status = "failure"
		}
	}
	return m
}
