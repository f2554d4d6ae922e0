package gate

import (
	"path"
	"slices"

	"github.com/phoneagent/phoneagent/actions/gate/internal/deed"
	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// meaning is what an action does.
type meaning struct {
	Name   string
	Kind   Kind
	Risk   Risk
	Reason say.Phrase
}

func meaningOf(r *deed.Rule) meaning { return meaning{r.Name, Kind(r.Kind), Risk(r.Risk), r.Reason} }

// The meanings that come from the action or the state of the phone, not from words.
var (
	observing  = meaning{"observe", Observe, Read, "this sends nothing to the phone"}
	navigating = meaning{"navigate", Navigate, Write, "this commits to nothing"}
	filling    = meaning{"fill", Navigate, Write, "this picks a field or an option"}
	drafting   = meaning{"type", Typing, Write, "this only types text"}
	locked     = meaning{"locked", Unknown, Write, "the phone is locked"}

	flagged    = meaning{"message", Flagged, Irreversible, "the model marked this action as sensitive"}
	strange    = meaning{"unknown-action", Unknown, Irreversible, "what this key or action does is not known"}
	unreadable = meaning{"unknown-screen", Unknown, Write,
		"this screen cannot be read, so going on means weaker protection"}
	afterTyping = meaning{"after-typing", Unknown, Irreversible,
		"this screen cannot be read, and this may send what was just typed"}
	paymentPIN = meaning{"payment-pin", Password, Irreversible, "entering this completes a payment"}
	protected  = meaning{"protected-screen", Unknown, Write, "the screen is protected and cannot be seen"}
)

// ruleNames lists the built-in rules that a user's rule may name as its "rule".
func ruleNames() (names []string) {
	for _, m := range []meaning{
		observing, navigating, filling, drafting, flagged, strange, unreadable, afterTyping, paymentPIN, foreignLink,
		installingBuild,
	} {
		names = append(names, m.Name)
	}
	for _, r := range deed.Rules() {
		names = append(names, r.Name)
	}
	return names
}

// globs reports whether name matches one of the patterns, in which * is any text.
func globs(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		ok, _ := path.Match(pattern, name)
		return ok
	})
}

// fold returns the form in which a user's phrases are compared with a text.
func fold(s string) string {
	const maxText = 300
	return phrase.Fold(text.Clip(s, maxText))
}
