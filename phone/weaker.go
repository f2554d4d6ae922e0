package phone

import "github.com/phoneagent/phoneagent/internal/say"

// unknownScreenRule is the gate's rule that asks about weaker protection.
const unknownScreenRule = "unknown-screen"

const sayAllowUnknown say.Phrase = "" +
	"%[1]s shows a screen that cannot be read, and nobody could be asked about going on with weaker protection. " +
	"To allow that and nothing more, add this line under rules in the policy file: " +
	"- {app: %[2]q, rule: " + unknownScreenRule + ", verdict: allow}"

// refuseUnasked refuses an action that nobody could be asked about. If that was
// about weaker protection, a model's run ends, since its every touch in this
// app would meet the same fate.
func (at *attempt) refuseUnasked() {
	s := at.session
	d := at.step.Decision
	if d.Rule != unknownScreenRule || d.Package == "" {
		s.conclude(at, StatusRefused, sayNobodyToConfirm, d.Reasons)
		return
	}
	s.conclude(at, StatusRefused, sayAllowUnknown, at.step.App, d.Package)
	if at.step.By == ByModel {
		s.end(ending{outcome: Refused, message: at.step.Remark})
	}
}
