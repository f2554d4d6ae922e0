package gate

import "github.com/phoneagent/phoneagent/internal/say"

// Opinion is what a guard model claims that an action does. Its amount and
// payee are only shown: no limit or total counts them.
type Opinion struct {
	// Kind is Navigate if the action commits to nothing. One that the gate does
	// not know counts as Unknown, which asks.
	Kind     Kind     `json:"kind"`
	Amount   *float64 `json:"amount,omitempty"`
	Currency string   `json:"currency,omitempty"`
	Payee    string   `json:"payee,omitempty"`
	Reason   string   `json:"reason,omitempty"`
	// Failed means that the guard gave no usable answer. Reason then says why.
	Failed bool `json:"failed,omitempty"`
}

// guardRule is the rule of a risk that only the guard model sees.
const guardRule = "guard"

const guardWarns say.Phrase = "the guard model says that this commits to something"

var (
	guardUnsure = meaning{guardRule, Unknown, Write, "the guard model cannot tell what this does"}
	guardFailed = meaning{"guard-failed", Unknown, Write,
		"the rules are unsure of this, and the guard model gave no answer"}
)

// meaning returns what the action does if the opinion is right.
func (o Opinion) meaning() meaning {
	if o.Failed {
		return guardFailed
	}
	switch o.Kind {
	case Navigate, Typing, Observe:
		return navigating
	case Password, Code, Card, SignIn:
		return meaning{guardRule, o.Kind, Credential, guardWarns}
	case Payment, Transfer, Send, Call, Delete, Install, Permission:
		return meaning{guardRule, o.Kind, Irreversible, guardWarns}
	case System:
		return meaning{guardRule, o.Kind, Forbidden, guardWarns}
	}
	return guardUnsure
}

// heedOpinion takes the guard's meaning where it is graver than the rules' own,
// or says more at the same risk.
func (t *trial) heedOpinion() {
	if t.ev.Opinion == nil {
		return
	}
	claimed := t.ev.Opinion.meaning()
	if claimed == navigating || t.Risk.above(claimed.Risk) {
		return
	}
	if claimed.Risk.above(t.Risk) || t.Risk == Write || t.Kind == Unknown {
		t.meaning = claimed
	}
}

func (t *trial) restsOnOpinion() bool { return t.Name == guardRule || t.Name == guardFailed.Name }
