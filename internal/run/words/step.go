package words

import (
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// Step says in a few words what a step did. The result holds text from the
// model and the screen.
func Step(l prompts.Lang, s phone.Step) string {
	switch {
	case s.Settles != 0:
		return say.In(l, "Did step %d take effect?", s.Settles)
	case s.Setup != nil && s.Setup.File != "":
		return say.In(l, "Attach %s", s.Setup.File)
	case s.Setup != nil && s.Setup.Kind == phone.InputUnlock:
		return say.In(l, "Enter the lock screen's PIN")
	case s.Setup != nil && s.Setup.Kind == phone.InputLock:
		return say.In(l, "Lock the phone")
	case s.Setup != nil:
		return Join(say.In(l, "Set-up"), setupKind(l, s.Setup.Kind), s.Setup.Package, s.Setup.Permission)
	case s.Action.Action != nil:
		return Action(l, s.Action.Action, s.Decision.Label)
	case s.Instruction != "":
		return say.In(l, "New instruction")
	case s.Status == phone.StatusUnanswered:
		return say.In(l, "A question for a person")
	case s.By == phone.ByHuman || s.Answer != nil:
		return say.In(l, "A person stepped in")
	}
	return say.In(l, "The reply named no action")
}

func setupKind(l prompts.Lang, k phone.InputKind) string {
	return names[phone.InputKind]{
		phone.InputInstall:  "setup::install",
		phone.InputLaunch:   "setup::launch",
		phone.InputStopApp:  "setup::stop_app",
		phone.InputClearApp: "setup::clear_app",
		phone.InputGrant:    "setup::grant",
	}.name(l, k)
}

// Lifted says why nobody was asked, given a decision's LiftedBy.
func Lifted(l prompts.Lang, by string) string {
	switch by {
	case "":
		return ""
	case "trust":
		return say.In(l, "allowed as a trusted app")
	case "yes":
		return say.In(l, "allowed by --yes")
	}
	return say.In(l, "covered by an earlier answer")
}

// Dot is what [Join] puts between parts.
const Dot = " · "

// Join lists the parts that are not empty, with dots between them.
func Join(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), Dot)
}
