package phone

import (
	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
)

// What an input led to, where the next image alone would not tell the model.
var (
	sayInFront   = phrase{"%s is now in front.", "现在位于前台的是 %s。"}
	sayUnchanged = phrase{"Nothing on the screen changed.", "屏幕没有任何变化。"}
	sayAtEnd     = phrase{
		"Nothing moved: the end has been reached in that direction, or this does not scroll.",
		"内容没有移动：这个方向已经到头，或者这里不能滚动。",
	}
	sayNoSignYet = phrase{
		"The screen has not changed yet, but it may still take effect. Wait, and do not repeat it.",
		"屏幕暂时没有变化，但操作仍可能生效。请先等待，不要重复。",
	}
)

// effect says what the input of an attempt led to, or returns "" if the next
// observation speaks for itself.
func (ob *observer) effect(at *attempt, next *Observation) string {
	s := ob.session
	before := at.obs
	_, swiped := at.action.(actions.Swipe)
	switch {
	case next.Screen.Package != "" && next.Screen.Package != before.Screen.Package:
		return s.say(sayInFront, next.App)
	case at.input.Kind == InputText, next.repeats != before.shot:
		return ""
	case ob.watcher.Differs(before.shot, next.shot, at.input.Points...):
		return "" // It touched something that moves, so there is no telling.
	case at.step.Decision.Risk == gate.Irreversible:
		return s.say(sayNoSignYet)
	case swiped:
		return s.say(sayAtEnd)
	}
	return s.say(sayUnchanged)
}
