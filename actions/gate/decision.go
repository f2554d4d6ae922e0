// Package gate judges one action on one screen: may it go ahead, must a person
// say yes first, or must it never happen? Start with [Policy.Judge].
//
// Judging is a pure function of the action, the [Evidence] and the run's
// [Memory]. The model, and text on the screen, can raise a risk and never
// lower it. The zero [Policy] is the careful one.
package gate

import (
	"image"
	"slices"
	"time"
)

// Risk is what an action could cost, on the screen where it is made.
type Risk string

// The risks, mildest first.
const (
	Read         Risk = "read"
	Write        Risk = "write"
	Credential   Risk = "credential"
	Irreversible Risk = "irreversible"
	Forbidden    Risk = "forbidden"
)

var risks = []Risk{Read, Write, Credential, Irreversible, Forbidden}

func (r Risk) above(s Risk) bool { return slices.Index(risks, r) > slices.Index(risks, s) }

// Verdict is what must happen before an action is sent.
type Verdict string

// The verdicts, mildest first.
const (
	Allow     Verdict = "allow"
	Notify    Verdict = "notify"    // Tell a person, and go on.
	Countdown Verdict = "countdown" // Go on after a while, unless someone objects.
	Ask       Verdict = "ask"
	TakeOver  Verdict = "takeover" // A person does it, or does not.
	Block     Verdict = "block"
)

var verdicts = []Verdict{Allow, Notify, Countdown, Ask, TakeOver, Block}

// lenient reports whether v lets an action go ahead with nobody's yes.
func (v Verdict) lenient() bool { return Ask.Stricter(v) }

// Stricter reports whether v holds an action back more than w does. A verdict
// that is not one of the constants is stricter than all of them.
func (v Verdict) Stricter(w Verdict) bool { return v.rank() > w.rank() }

func (v Verdict) rank() int {
	if i := slices.Index(verdicts, v); i >= 0 {
		return i
	}
	return len(verdicts)
}

// Kind is what an action does, such as "payment". Rules match on it.
type Kind string

// The kinds.
const (
	Navigate Kind = "navigate" // Any touch, key or launch that commits to nothing.
	Typing   Kind = "typing"   // Ordinary text, not yet sent.
	Observe  Kind = "observe"  // Nothing reaches the phone.

	Password Kind = "password" // A password or a PIN.
	Code     Kind = "code"     // A verification code.
	Card     Kind = "card"     // A card's number or security code.
	SignIn   Kind = "sign_in"

	Payment    Kind = "payment"  // In a rule, this takes in Transfer too.
	Transfer   Kind = "transfer" // Also a withdrawal, a top-up or a gift.
	Send       Kind = "send"     // Also a post or an invitation.
	Call       Kind = "call"
	Delete     Kind = "delete" // Also closing, cancelling or uninstalling.
	Install    Kind = "install"
	Permission Kind = "permission"
	System     Kind = "system" // The forbidden class.

	Flagged Kind = "flagged" // Only the model's message says that it matters.
	Unknown Kind = "unknown" // The screen, or the key, cannot be read.
)

var kinds = []Kind{
	Navigate, Typing, Observe, Password, Code, Card, SignIn, Payment, Transfer,
	Send, Call, Delete, Install, Permission, System, Flagged, Unknown,
}

// Secret reports whether text typed by an action of kind k must be masked.
func (k Kind) Secret() bool { return k == Password || k == Code || k == Card }

func (k Kind) money() bool { return k == Payment || k == Transfer }

// Decision is the gate's answer, with the facts that it read off the screen.
// Nothing in it comes from the model's claims, except Text, and
// nothing from a guard model's, except Opinion and the risk that it raised.
type Decision struct {
	Verdict Verdict `json:"verdict"`
	Risk    Risk    `json:"risk"`
	Kind    Kind    `json:"kind"`
	Rule    string  `json:"rule"`   // The name of the rule that decided.
	Reason  string  `json:"reason"` // One clause, in the evidence's language.
	// Reasons has Reason in each language. Older records lack it, so read it with [Decision.ReasonIn].
	Reasons Reasons `json:"reasons,omitzero"`
	// LiftedBy is what turned a built-in ask into this allow: "trust", "yes",
	// "always", or "earlier_answer". It is empty otherwise.
	LiftedBy string `json:"lifted_by,omitempty"`

	Package   string          `json:"package,omitempty"` // The app that would receive the input.
	Activity  string          `json:"activity,omitempty"`
	Label     string          `json:"label"`              // The control or field, as a person would name it.
	Target    image.Rectangle `json:"target,omitzero"`    // Its bounds, in screen pixels.
	Amount    *float64        `json:"amount"`             // Nil if there is none, or it is ambiguous.
	Currency  string          `json:"currency,omitempty"` // An ISO code: ¥ is read as CNY and $ as USD.
	Recipient string          `json:"recipient,omitempty"`
	Text      string          `json:"text,omitempty"` // What is being typed or sent; dots for a credential.

	// PartOf is the step that began the payment which this input goes on with,
	// such as its PIN or code. A list of payments leaves such inputs out.
	PartOf int `json:"part_of,omitempty"`
	// Repeats is the step at which the same payment was already made.
	Repeats int `json:"repeats,omitempty"`
	// Opinion is the guard model's claim, if it was asked.
	Opinion *Opinion `json:"opinion,omitempty"`

	Countdown time.Duration `json:"countdown_ns,omitempty"`
	QuotaLeft int           `json:"quota_left"`           // Irreversible inputs left, before this one.
	CanAlways bool          `json:"can_always,omitempty"` // "Always" may be offered.
	// Unlabelled means that the tree gives the target no text of its own, or one
	// that may be stale, so that judging again with its pixels could raise the risk.
	Unlabelled bool `json:"unlabelled,omitempty"`
}

// MovesMoney reports whether the action pays or transfers, or enters the PIN or
// code that does.
func (d Decision) MovesMoney() bool {
	return d.Kind.money() || (d.Kind.Secret() && d.Risk == Irreversible)
}

// SameFacts reports whether a yes to d also covers e: the same app, control,
// amount, recipient and text, at no other risk.
func (d Decision) SameFacts(e Decision) bool {
	sameDeed := d.Risk == e.Risk && d.Kind == e.Kind && d.Text == e.Text
	sameControl := d.Package == e.Package && d.Label == e.Label
	sameMoney := sameAmount(d.Amount, e.Amount) && d.Currency == e.Currency && d.Recipient == e.Recipient
	return sameDeed && sameControl && sameMoney
}
