package gate

import (
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Evidence is everything known about the screen that an action is meant for.
type Evidence struct {
	Screen uitree.Screen
	// Tree is the focused window's tree, or nil if it could not be read.
	Tree *uitree.Tree
	// Lines is the text of the whole screen as read from its pixels, or nil if
	// it was not read. It can only raise a risk.
	Lines []uitree.Line
	// Protected means that the screen could not be captured, or has FLAG_SECURE.
	Protected bool
	// Signers has, for each pinned package, the SHA-256 of the certificates that
	// the installed app is signed with. A pinned package that is missing here
	// gets no trust.
	Signers map[string][]string

	// OCR is the text read from the pixels around the target, and Reasoning what
	// the model wrote before the action. They can only raise a risk.
	OCR       string
	Reasoning string

	// Opinion is what a guard model says of the action, or nil if none was asked.
	// It can only raise a risk.
	Opinion *Opinion

	// Step is the action's number in its run, by which later decisions refer to it.
	Step int
	// Launch is the package that a Launch or an OpenLink action resolved to.
	Launch string
	// LinkTyped means that a person typed exactly the link of an OpenLink action.
	LinkTyped bool
	// Install is the package of a build that is to be installed from the computer.
	// The action is then nil, and Signers has the build's own certificates.
	Install string
	// Secrets are the names of the secrets that a Type action would enter.
	Secrets []string
	// Supplied means that a Type action enters exactly a code or password that a
	// person gave in the latest takeover, in this same app. On a protected screen
	// that may not be seen, they gave it for this same window.
	Supplied bool
	// CodeMessage is the text message from which a Supplied code was read, if no
	// person gave it. It can only raise a risk, and no decision quotes it.
	CodeMessage string
	// Keypad means that a Type action would be entered by tapping keys that the
	// app draws.
	Keypad bool

	Lang prompts.Lang // The language of [Decision.Reason].

	_ struct{}
}
