package gate

import (
	"image"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate/internal/deed"
)

// reading is what the screen says about an action, before any policy.
type reading struct {
	meaning
	page         *deed.Page // Nil if nothing was read.
	label        string
	target       image.Rectangle
	unlabelled   bool // The pixels may say more than the tree did.
	notification bool // The target is part of a notification.

	field   *deed.Field // Where text goes, or which is submitted.
	text    string      // What is typed.
	enters  bool        // It puts characters in.
	oneKey  bool        // It is a single key of a pad or keyboard.
	submits bool        // It presses the keyboard's action key.
	blind   bool        // The screen could not be read there.
	pays    Kind        // For a payment's PIN: Payment or Transfer.
}

func read(a actions.Action, ev Evidence) reading {
	if installs(a, ev) {
		return reading{meaning: installingBuild, label: ev.Install}
	}
	switch a := a.(type) {
	case actions.Wait, actions.Note, actions.CallAPI, actions.Finish, actions.TakeOver:
		return reading{meaning: observing}
	case actions.Launch, actions.Back, actions.Home:
		return reading{meaning: navigating}
	case actions.OpenLink:
		return readLink(a, ev)
	case actions.Type:
		return readTyping(a, ev)
	case actions.Key:
		return readKey(a, ev)
	case actions.Swipe:
		return readTimedSwipe(a, ev)
	case actions.Drag:
		return readDrag(a, ev)
	case actions.Interact:
		if !a.HasPoint {
			return reading{meaning: observing}
		}
	}
	if at, ok := actions.Target(a); ok {
		return readTouch(at.Pixel(ev.Screen.Size), ev)
	}
	return reading{meaning: strange}
}

// graver returns the reading with the higher risk, or r if they are equal.
func (r reading) graver(other reading) reading {
	if other.Risk.above(r.Risk) {
		return other
	}
	return r
}
