package gate

import (
	"slices"

	"github.com/phoneagent/phoneagent/actions/gate/internal/deed"
	"github.com/phoneagent/phoneagent/internal/say"
)

// applyPolicy takes the user's rules, then what only a person may answer, and
// then whatever answers a built-in question.
func (t *trial) applyPolicy(misplaced, refused say.Sayer) {
	ruled := t.applyRules()
	switch {
	case t.d.Verdict.Stricter(Ask): // Nothing below is stricter than the rule.
	case misplaced != nil:
		t.askAPerson("misplaced-secret", misplaced)
	case refused != nil:
		t.askAPerson("refused", refused)
	case !ruled && t.repeat == nil && t.d.Verdict == Ask:
		t.lift()
	}
	if t.repeat != nil && t.d.Verdict == Ask {
		t.explainRepeat(!ruled && misplaced == nil && refused == nil)
	}
}

// askAPerson makes the action wait for a yes that neither a rule nor trust can give.
func (t *trial) askAPerson(rule string, reason say.Sayer) {
	t.d.Countdown = 0
	t.decide(Ask, rule, reason)
}

// lift turns a built-in question into an allow, if something answers it.
func (t *trial) lift() {
	t.d.LiftedBy = t.lifter()
	if t.d.LiftedBy == "" {
		t.d.CanAlways = t.canAlways()
		return
	}
	t.d.Verdict = Allow
}

// lifter returns what answers the built-in question, if anything does.
func (t *trial) lifter() string {
	switch {
	case t.trusted():
		return "trust"
	case t.Yes:
		return "yes"
	case t.canAlways() && slices.Contains(t.mem.Always, t.d.Package+" "+t.d.Rule):
		return "always"
	case t.mem.covers(t.reading, t.d), t.answeredByGiving():
		return "earlier_answer"
	}
	return ""
}

// answeredByGiving reports whether supplying a code was also the yes to typing it.
// A code that was read from a message is nobody's yes to a payment.
func (t *trial) answeredByGiving() bool {
	paysUnseen := t.ev.CodeMessage != "" && t.d.Risk == Irreversible
	return t.ev.Supplied && t.Kind.Secret() && !paysUnseen
}

// canAlways is false for whatever may be a payment, and where each action must ask.
func (t *trial) canAlways() bool {
	switch {
	case t.d.MovesMoney() || t.d.Package == "" || t.meaning == afterTyping || t.restsOnOpinion():
		return false
	case t.meaning == foreignLink:
		return false // The next link may be a payment.
	case t.meaning == unreadable:
		return !slices.Contains(t.mem.Wary, t.d.Package)
	case t.meaning == flagged:
		return !deed.MentionsMoney(t.message) && (t.page == nil || !t.page.ShowsSum())
	}
	return true
}
