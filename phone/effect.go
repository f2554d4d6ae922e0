package phone

import (
	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
)

// What an input led to, where the next image alone would not tell the model.
const (
	sayInFront   say.Phrase = "%s is now in front."
	sayUnchanged say.Phrase = "Nothing on the screen changed."
	sayAtEnd     say.Phrase = "Nothing moved: the end has been reached in that direction, or this does not scroll."
	sayNoSignYet say.Phrase = "The screen has not changed yet, but it may still take effect. " +
		"Wait, and do not repeat it."
)

// effect says what the input of an attempt led to, or returns "" if the next
// observation speaks for itself.
func (ob *observer) effect(at *attempt, next *Observation) string {
	s := ob.session
	before := at.obs
	_, swiped := at.action.(actions.Swipe)
	switch {
	case next.Screen.Package != "" && next.Screen.Package != before.Screen.Package:
		return s.forModel(sayInFront, next.App)
	case at.input.Kind == InputText, next.repeats != before.shot:
		return ""
	case ob.watcher.Differs(before.shot, next.shot, at.input.Points...):
		return "" // It touched something that moves, so there is no telling.
	case at.step.Decision.Risk == gate.Irreversible:
		return s.forModel(sayNoSignYet)
	case swiped:
		return s.forModel(sayAtEnd)
	}
	return s.forModel(sayUnchanged)
}
