// Package actions defines what a model may ask a phone to do, and reads a
// model's reply into one of those types. Start with [Parse].
//
// The set of actions is sealed: parse once, then switch on the type. Every
// action prints as the call that [Parse] reads back. Actions, and fields of
// them, may be added: give a switch a default, and name the fields in a literal.
//
// A Message on an action is the model's own warning that the action is
// sensitive, and makes the gate ask. On [TakeOver], [Interact], [Note] and
// [Finish] it is only their argument; [Flag] tells the two apart.
package actions

import (
	"fmt"
	"time"
)

// Action is one of the types in this package, as a value.
type Action interface {
	fmt.Stringer
	isAction()
}

// Launch opens an app by its name, an alias or its package.
type Launch struct {
	App     string
	Message string
}

// OpenLink opens a URL or a deep link in the app that takes it.
type OpenLink struct {
	URL     string
	Message string
}

// Tap touches a point once.
type Tap struct {
	At      Point
	Message string
}

// DoubleTap touches a point twice in quick succession.
type DoubleTap struct {
	At      Point
	Message string
}

// LongPress holds a finger on a point.
type LongPress struct {
	At       Point
	Message  string
	Duration time.Duration // Zero means long enough to count as a long press.
}

// Swipe moves a finger along a straight line.
type Swipe struct {
	From, To Point
	Message  string
	// Duration is how long the finger takes. With zero, a list moves about as far
	// as the finger does, and a pager turns.
	Duration time.Duration
}

// Drag holds a finger on a point until what is there is picked up, carries it
// along a straight line, and drops it.
type Drag struct {
	From, To Point
	Message  string
	Duration time.Duration // Of the move alone. Zero means a brisk one.
}

// Type replaces the text of the focused field.
type Type struct {
	Text    string
	Submit  bool // Then press the keyboard's action key: search, go or send.
	Message string
}

// Key presses one key. Name is in lower case, such as "enter" or "volume_up".
type Key struct {
	Name    string
	Message string
}

// Back presses the back key.
type Back struct{ Message string }

// Home presses the home key.
type Home struct{ Message string }

// Wait lets time pass.
type Wait struct {
	Duration time.Duration
	Message  string
}

// TakeOver hands the phone to a person. Message says what they should do.
type TakeOver struct{ Message string }

// Interact asks a person to choose or fill in something. With a point, that
// point is tapped first, to focus the field.
type Interact struct {
	At       Point
	HasPoint bool
	Message  string
}

// Note keeps the content of the present page for later.
type Note struct{ Message string }

// CallAPI has the model work on the notes that were kept.
type CallAPI struct {
	Instruction string
	Message     string
}

// Finish ends the task. Failed means that the model gave up.
type Finish struct {
	Message string
	Failed  bool
}

func (Launch) isAction()    {}
func (OpenLink) isAction()  {}
func (Tap) isAction()       {}
func (DoubleTap) isAction() {}
func (LongPress) isAction() {}
func (Swipe) isAction()     {}
func (Drag) isAction()      {}
func (Type) isAction()      {}
func (Key) isAction()       {}
func (Back) isAction()      {}
func (Home) isAction()      {}
func (Wait) isAction()      {}
func (TakeOver) isAction()  {}
func (Interact) isAction()  {}
func (Note) isAction()      {}
func (CallAPI) isAction()   {}
func (Finish) isAction()    {}

// Verb returns the action's name as a model writes it, such as "Long Press".
func Verb(a Action) string { return flatten(a).Action }

// Flag returns the message with which the model marked a as sensitive, or "".
func Flag(a Action) string {
	switch a.(type) {
	case TakeOver, Interact, Note, Finish:
		return ""
	}
	return flatten(a).Message
}

// Target returns the point at which a finger first lands, if a has one.
func Target(a Action) (Point, bool) {
	switch a := a.(type) {
	case Tap:
		return a.At, true
	case DoubleTap:
		return a.At, true
	case LongPress:
		return a.At, true
	case Swipe:
		return a.From, true
	case Drag:
		return a.From, true
	case Interact:
		return a.At, a.HasPoint
	}
	return Point{}, false
}
