package phone

import (
	"maps"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
)

// takeAnswer puts the secrets and codes that a person gave into the vault,
// before anything shows them. It returns the answer with the names that its
// secrets go by, and the traces of its codes.
func takeAnswer(v *secret.Vault, q Question, a Answer) (_ Answer, traces []string) {
	if q.Kind != AskTakeOver {
		v.HidePasswordsIn(a.Note)
		a.Values, a.Secrets = nil, nil
		return a, nil
	}
	if q.Secret && len(a.Secrets) == 0 {
		a = asSecret(a)
	}
	given := a.Secrets
	a.Secrets = map[string]string{}
	var secrets []string
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if value := given[name]; value != "" {
			a.Secrets[v.Supply(name, value)] = secret.Hidden
			secrets = append(secrets, value)
		}
	}
	return a, v.Answered(a.Values, a.Note, secrets)
}

// asSecret takes whatever was given for a password field as a secret.
func asSecret(a Answer) Answer {
	a.Secrets, a.Values = a.Values, nil
	if len(a.Secrets) == 0 && len(strings.Fields(a.Note)) == 1 {
		a.Secrets, a.Note = map[string]string{answerKey: a.Note}, ""
	}
	return a
}

// describeAnswer tells the model what a person supplied.
func (s *Session) describeAnswer(a Answer) string {
	var parts []string
	if len(a.Values) > 0 {
		var pairs []string
		for _, key := range slices.Sorted(maps.Keys(a.Values)) {
			pairs = append(pairs, key+": "+a.Values[key])
		}
		parts = append(parts, s.forModel(sayValues, strings.Join(pairs, "; ")))
	}
	for _, name := range slices.Sorted(maps.Keys(a.Secrets)) {
		parts = append(parts, s.forModel(saySecret, secret.Placeholder(name)))
	}
	if a.Note != "" {
		parts = append(parts, s.forModel(sayPersonSaid, a.Note))
	}
	return strings.Join(parts, " ")
}

// place says where on the phone the observation is, at a step.
func (o *Observation) place(step int) secret.Place {
	return secret.Place{Package: o.Screen.Package, Window: o.Screen.Focus, Step: step, Unseen: o.Protected && !o.see}
}

// sayTypeGiven is what the model is told on a protected screen for which a
// person has just given a code.
const sayTypeGiven say.Phrase = "This screen is protected, so the image is black. " +
	"The user has just supplied a value for its focused field: Type it now, " +
	"exactly as given and without tapping first."
