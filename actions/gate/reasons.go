package gate

import (
	"cmp"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
)

// Reasons is the reason for a decision, in English and in Chinese.
type Reasons struct {
	En string `json:"en"`
	Cn string `json:"cn"`
}

// In returns the reason in language l.
func (r Reasons) In(l prompts.Lang) string { return l.Pick(r.En, r.Cn) }

// ReasonIn returns the reason in language l, or else as it was given.
func (d Decision) ReasonIn(l prompts.Lang) string { return cmp.Or(d.Reasons.In(l), d.Reason) }

// explain sets the decision's reason.
func (t *trial) explain(reason say.Sayer) {
	t.d.Reasons = Reasons{En: reason.In(prompts.English), Cn: reason.In(prompts.Chinese)}
	t.d.Reason = t.d.Reasons.In(t.ev.Lang)
}

// The reasons that come from the policy and the run, and not from the screen.
const (
	sayBoth        say.Phrase = "%s, and %s"
	sayYourRule    say.Phrase = "%s (your rule %s)"
	sayOutOfBounds say.Phrase = "%s is not among the apps allowed by --only-app"
	sayQuotaSpent  say.Phrase = "the run's quota of %d irreversible actions is spent: raise --max-irreversible"

	sayMisplacedCode   say.Phrase = "a code does not belong in this field"
	sayMisplacedSecret say.Phrase = "the secret %s does not belong in this app or field"

	sayRefusedEarlier say.Phrase = "a similar action was refused earlier"
	sayMaybeDone      say.Phrase = "a similar action may already have been done"
	sayUnreadRefused  say.Phrase = "this screen cannot be read, and going on unchecked was refused earlier"

	sayPaid      say.Phrase = "the same amount was already paid at step %d"
	sayMaybePaid say.Phrase = "the same amount may already have been paid at step %d"
	sayPayAgain  say.Phrase = "%s; paying again takes a person's own yes, or a policy rule that names repeated-payment"
)
