package words

import (
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
)

// Action says in a few words what a does, such as `Tap “Pay now”`. The label
// is the gate's name for the target, and may be empty. The result holds text
// from the model and the screen.
func Action(l prompts.Lang, a actions.Action, label string) string {
	quoted := func(s string) string { return "“" + text.Clip(s, 60) + "”" }
	var target string
	if at, ok := actions.Target(a); ok {
		target = at.String()
		if label != "" {
			target = quoted(label)
		}
	}
	var verb string
	switch a := a.(type) {
	case actions.Launch:
		verb, target = say.In(l, "Open"), a.App
	case actions.OpenLink:
		verb, target = say.In(l, "Open link"), "“"+text.ClipMiddle(a.URL, 200)+"”"
	case actions.Tap:
		verb = say.In(l, "Tap")
	case actions.DoubleTap:
		verb = say.In(l, "Double tap")
	case actions.LongPress:
		verb = say.In(l, "Long press")
	case actions.Swipe:
		verb, target = swipe(l, a), ""
	case actions.Drag:
		verb, target = say.In(l, "Drag"), a.From.String()+" → "+a.To.String()
		if label != "" { // It may be that of either end.
			target += " " + quoted(label)
		}
	case actions.Type:
		verb, target = say.In(l, "Type"), quoted(Typed(l, a.Text))
		if a.Submit {
			return say.In(l, "Type %s and submit", target)
		}
	case actions.Key:
		verb, target = say.In(l, "Press"), a.Name
	case actions.Back:
		verb = say.In(l, "Go back")
	case actions.Home:
		verb = say.In(l, "Go home")
	case actions.Wait:
		verb, target = say.In(l, "Wait"), Duration(a.Duration)
	case actions.TakeOver:
		if label != "" { // Only a code that was read from the phone gives a takeover one: its sender.
			return say.In(l, "Use the code from %s", label)
		}
		verb = say.In(l, "Hand over")
	case actions.Interact:
		verb = say.In(l, "Ask for a choice")
	case actions.Note:
		verb = say.In(l, "Take a note")
	case actions.CallAPI:
		verb = say.In(l, "Work on the notes")
	case actions.Finish:
		verb = say.In(l, "Finish")
		if a.Failed {
			verb = say.In(l, "Give up")
		}
	}
	return strings.TrimSpace(verb + " " + target)
}

func swipe(l prompts.Lang, s actions.Swipe) string {
	dx, dy := s.To.X-s.From.X, s.To.Y-s.From.Y
	switch sideways := dx*dx > dy*dy; {
	case sideways && dx < 0:
		return say.In(l, "Swipe left")
	case sideways:
		return say.In(l, "Swipe right")
	case dy < 0:
		return say.In(l, "Swipe up")
	}
	return say.In(l, "Swipe down")
}
