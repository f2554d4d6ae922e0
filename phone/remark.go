package phone

import (
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

// tell sets what became of a step, as the model is told it and as people are.
func (s *Session) tell(st *Step, status Status, p say.Phrase, args ...any) {
	st.Status, st.Feedback = status, s.forModel(p, args...)
	remark := forPeople(p)
	st.Remark = s.say(remark, args[:strings.Count(string(remark), "%")]...)
}

// forPeople returns p without its advice to the model. The result takes the
// first of p's arguments, or all of them.
func forPeople(p say.Phrase) say.Phrase {
	switch p {
	case sayBadReply:
		return "The model's reply could not be read."
	case sayUnknown:
		return "It is not known whether this reached the phone (%v)."
	case sayBlocked:
		return "Refused by the safety gate: %s."
	case sayRefused:
		return "A person said no (%s)."
	case sayNobodyToConfirm:
		return "This needs a person's approval (%s), and nobody could be asked."
	case sayChanged, sayOutdated:
		return "Not done, since the screen changed first."
	case sayYesVoid:
		return "Not done: the screen changed, so the approval is void."
	case sayNotFinished:
		return "Not finished, since the typed text is not in its field."
	case sayIncomplete:
		return "A check found the task incomplete (%s)."
	case sayHandedBack:
		return "The phone was handed back."
	case sayTookEffect:
		return "A person confirms that it took effect."
	case sayNoEffect:
		return "A person says that it had no effect."
	}
	return p
}
