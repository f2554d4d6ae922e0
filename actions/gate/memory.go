package gate

import (
	"maps"
	"slices"

	"github.com/phoneagent/phoneagent/actions"
)

// Memory is what the gate carries from one action of a run to the next. The
// zero value starts a run. It survives a JSON round trip and holds no secret.
// Its methods return a changed copy, and never touch the receiver.
type Memory struct {
	Irreversible int `json:"irreversible,omitempty"` // The quota that is spent.
	// Totals is the money moved, by currency; "" has amounts that showed none.
	// Uncounted means that money was also moved whose amount could not be read.
	Totals    map[string]float64 `json:"totals,omitempty"`
	Uncounted bool               `json:"uncounted,omitempty"`

	// The rest is exported only to be stored: leave it to the methods.

	Payments []payment `json:"payments,omitempty"`
	// Paying has the inputs so far of the last payment, while it may have more.
	Paying   []paymentInput `json:"paying,omitempty"`
	Refusals []refusal      `json:"refusals,omitempty"`
	Always   []string       `json:"always,omitempty"` // Each is a package, a space and a rule.
	// Unread has each package where a person accepted that a screen cannot be
	// read, and Wary each package where they did not.
	Unread []string `json:"unread,omitempty"`
	Wary   []string `json:"wary,omitempty"`
	// Secrets has the package that each secret was first typed in.
	Secrets map[string]string `json:"secrets,omitempty"`

	// Typed is the package in which text awaits its first tap, and Credential
	// the one in which a credential has just been entered.
	Typed      string `json:"typed,omitempty"`
	Credential string `json:"credential,omitempty"`
	Entry      entry  `json:"entry,omitzero"`
}

// maxRemembered bounds each list. The oldest item makes way.
const maxRemembered = 100

// Choice is a person's answer to a question.
type Choice string

// The choices. Anything else, the zero value too, means No.
const (
	No     Choice = "no"
	Yes    Choice = "yes"
	Always Choice = "always" // Yes, and to this rule in this app for the rest of the run.
	Stop   Choice = "stop"   // No, and end the run.
)

// Answered remembers a person's choice about a, which was judged as d. It is
// not for a question that timed out or that nobody could be asked.
func (m Memory) Answered(a actions.Action, ev Evidence, d Decision, c Choice) Memory {
	unread := d.Rule == unreadable.Name
	switch {
	case d.Verdict == TakeOver:
	case c == Always && d.CanAlways:
		m.Always = with(m.Always, d.Package+" "+d.Rule)
	case c == Yes || c == Always:
		if unread && d.CanAlways {
			m.Unread = with(m.Unread, d.Package)
		}
	default:
		m.Refusals = with(m.Refusals, refusalOf(a, ev, d))
		if unread {
			m.Wary = with(m.Wary, d.Package)
		}
	}
	return m
}

// Sent remembers that a, judged as d, was or may have been sent to the phone.
func (m Memory) Sent(a actions.Action, ev Evidence, d Decision) Memory {
	r := read(a, ev)
	if r.Risk == Read && d.Risk == Read {
		return m
	}
	if d.Risk == Irreversible && !m.continuesPIN(r, d) {
		m.Irreversible++
	}
	m = m.paymentsAfter(a, r, ev, d)
	if d.Verdict == Ask { // A person's later yes takes back their no.
		sent := refusalOf(a, ev, d)
		takenBack := func(r refusal) bool { return !r.Doubt && r.sameControl(sent) }
		m.Refusals = slices.DeleteFunc(slices.Clone(m.Refusals), takenBack)
	}
	for _, name := range ev.Secrets {
		if _, typed := m.Secrets[name]; !typed && r.enters {
			m.Secrets = withKey(m.Secrets, name, d.Package)
		}
	}
	m.Entry = m.entryAfter(r, d)
	_, scrolls := a.(actions.Swipe)
	_, drags := a.(actions.Drag)
	_, backs := a.(actions.Back)
	switch {
	case r.enters && d.Kind.Secret() && d.Kind != Card && d.Risk == Credential:
		m.Credential, m.Typed = d.Package, d.Package
	case r.enters && !r.submits && !r.field.Search():
		m.Typed = d.Package
	case (scrolls || drags || backs) && d.Risk == Write: // The text is still there: Back only hides the keyboard.
	case r.meaning == filling && d.Risk == Write:
		m.Typed = ""
	default:
		m.Credential, m.Typed = "", ""
	}
	return m
}

// Doubt remembers that an irreversible input judged as d was sent, and that
// what came of it was never seen. From then on only a person's own yes lets
// a similar action through.
func (m Memory) Doubt(d Decision) Memory {
	r := refusalOf(nil, Evidence{}, d)
	r.Doubt = true
	m.Refusals, m.Entry = with(m.Refusals, r), entry{}
	return m.doubtPayment(d)
}

// Resumed forgets every earlier yes, and keeps quota, totals, payments and refusals.
func (m Memory) Resumed() Memory {
	m.Always, m.Unread, m.Credential, m.Entry = nil, nil, "", entry{}
	if len(m.Paying) > 0 {
		m.Paying = with(m.Paying, paymentInput{Part: interrupted})
	}
	return m
}

// covers reports whether an earlier answer is also the answer to d.
func (m Memory) covers(r reading, d Decision) bool {
	switch {
	case r.meaning == unreadable:
		return slices.Contains(m.Unread, d.Package) && !slices.Contains(m.Wary, d.Package)
	case d.Kind == SignIn:
		return m.Credential != "" && m.Credential == d.Package
	}
	return m.Entry.Approved && (m.continuesPIN(r, d) || m.confirmsPIN(r, d))
}

func with[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(slices.Clone(list[max(len(list)+1-maxRemembered, 0):]), item)
}

func withKey[V any](m map[string]V, key string, value V) map[string]V {
	changed := map[string]V{}
	maps.Copy(changed, m)
	changed[key] = value
	return changed
}
