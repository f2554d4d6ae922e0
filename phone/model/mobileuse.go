package model

import (
	"github.com/phoneagent/phoneagent/actions"
)

// mobileUsage is that of the mobile_use function of Qwen, GUI-Owl and MAI-UI.
func mobileUsage() usage { return usage{point: "coordinate", start: "coordinate", end: "coordinate2"} }

// mobileUse is a past action as the model would have written it.
type mobileUse struct {
	Action  string  `json:"action"`
	At      *[2]int `json:"coordinate,omitempty"`
	To      *[2]int `json:"coordinate2,omitempty"`
	Start   *[2]int `json:"start_coordinate,omitempty"`
	End     *[2]int `json:"end_coordinate,omitempty"`
	Way     string  `json:"direction,omitempty"`
	Text    string  `json:"text,omitempty"`
	Submit  bool    `json:"submit,omitempty"`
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
		m.Action, m.Text, m.Submit = "type", a.Text, a.Submit
	case actions.Launch:
		m.Action, m.Text = "open", a.App
	case actions.OpenLink:
		m.Action, m.Text = "open_link", a.URL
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
