package phone

import (
	"maps"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/phone/internal/secret"
)

// takeAnswer puts an answer's secrets and codes into the vault before anything
// shows it. It returns the answer with the names that its secrets go by.
func (s *Session) takeAnswer(q Question, a Answer) Answer {
	if q.Kind != AskTakeOver {
		s.vault.HidePasswordsIn(a.Note)
		a.Values, a.Secrets = nil, nil
		return a
	}
	given := maps.Clone(a.Secrets)
	if q.Secret && len(given) == 0 { // Whatever is typed for a password field is a secret.
		if given, a.Values = a.Values, nil; len(given) == 0 && a.Note != "" && !strings.ContainsRune(a.Note, ' ') {
			given, a.Note = map[string]string{answerKey: a.Note}, ""
		}
	}
	codes := secret.CodesInAnswer(q.Message, "", a.Note)
	for key, value := range a.Values {
		codes = append(codes, secret.CodesInAnswer(q.Message, key, value)...)
	}
	s.vault.Hide(codes...)
	a.Secrets = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if value := given[name]; value != "" {
			a.Secrets[s.vault.Supply(name, value)] = secret.Hidden
			codes = append(codes, value)
		}
	}
	s.vault.SetFresh(secret.Place{Package: q.Decision.Package, Step: q.Step}, codes)
	return a
}

func maskAnswer(v *secret.Vault, a Answer) Answer {
	a.Values, a.Note = maps.Clone(a.Values), v.Mask(a.Note, secret.ForRecord)
	for key, value := range a.Values {
		a.Values[key] = v.Mask(value, secret.ForRecord)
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
		parts = append(parts, s.say(sayValues, strings.Join(pairs, "; ")))
	}
	for _, name := range slices.Sorted(maps.Keys(a.Secrets)) {
		parts = append(parts, s.say(saySecret, secret.Placeholder(name)))
	}
	if a.Note != "" {
		parts = append(parts, s.say(sayPersonSaid, a.Note))
	}
	return strings.Join(parts, " ")
}
