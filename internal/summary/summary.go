// Package summary puts what the gate read, and what a guard model claims, into
// one line each.
package summary

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
)

// Decision gives the kind, amount, payee and control that the gate read, such
// as `payment, 25.00 CNY, to Alice, “Pay now”`.
func Decision(l prompts.Lang, d gate.Decision) string {
	kind, amount := Kind(l, d.Kind), Amount(d.Amount, d.Currency)
	if d.MovesMoney() {
		amount = cmp.Or(amount, say.In(l, "amount unread"))
		if d.Kind.Secret() {
			kind = say.In(l, "payment %s", kind)
		}
	}
	return join(l, kind, amount, payee(l, d.Recipient), quoted(d.Label))
}

// TakeOver is [Decision] for an action that a person is asked to do themselves.
func TakeOver(l prompts.Lang, app string, d gate.Decision) string {
	line := join(l, say.In(l, "takeover"), app)
	if d.Kind == "" || d.Kind == gate.Observe {
		return line
	}
	return join(l, line, Decision(l, d))
}

// Opinion gives a guard model's claim, or "" if it was not asked.
func Opinion(l prompts.Lang, o *gate.Opinion) string {
	switch {
	case o == nil:
		return ""
	case o.Failed:
		return join(l, say.In(l, "no answer"), o.Reason)
	}
	return join(l, Kind(l, o.Kind), Amount(o.Amount, o.Currency), payee(l, o.Payee), quoted(o.Reason))
}

// OpinionTitle is the heading under which [Opinion] is shown.
func OpinionTitle(l prompts.Lang) string {
	return say.In(l, "The guard model's claim")
}

// Amount writes money as "25.00 CNY", or returns "" if there is none.
func Amount(amount *float64, currency string) string {
	if amount == nil {
		return ""
	}
	digits := strconv.FormatFloat(*amount, 'f', -1, 64)
	if _, cents, _ := strings.Cut(digits, "."); len(cents) < 2 {
		digits = strconv.FormatFloat(*amount, 'f', 2, 64)
	}
	return strings.TrimSpace(digits + " " + currency)
}

// Kind names what an action does. A kind that it does not know is returned as it is.
func Kind(l prompts.Lang, k gate.Kind) string {
	name := map[gate.Kind]say.Phrase{
		gate.Password:   "password",
		gate.Code:       "verification code",
		gate.Card:       "card details",
		gate.SignIn:     "sign-in",
		gate.Payment:    "payment",
		gate.Transfer:   "transfer",
		gate.Send:       "sending",
		gate.Call:       "call",
		gate.Delete:     "deletion",
		gate.Install:    "installation",
		gate.Permission: "permission",
		gate.System:     "system change",
		gate.Flagged:    "flagged by the model",
		gate.Unknown:    "unknown effect",
		gate.Navigate:   "navigation",
		gate.Typing:     "typing",
		gate.Observe:    "looking",
	}[k]
	return cmp.Or(name.In(l), string(k))
}

func payee(l prompts.Lang, name string) string {
	if name == "" {
		return ""
	}
	return say.In(l, "to %s", name)
}

func quoted(s string) string {
	if s == "" {
		return ""
	}
	return "“" + s + "”"
}

func join(l prompts.Lang, parts ...string) string {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return text.Line(strings.Join(parts, say.In(l, ", ")))
}
