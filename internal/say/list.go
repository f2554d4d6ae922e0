package say

import (
	"slices"
	"sync"
)

// Phrases returns the phrases that the catalogue holds, in order. The list is shared, so do not change it.
var Phrases = sync.OnceValue(func() []Phrase {
	var phrases []Phrase
	domain := catalogue().GetDomain()
	for english := range domain.GetTranslations() {
		if english != "" { // That entry is the header.
			phrases = append(phrases, Phrase(english))
		}
	}
	for context, translations := range domain.GetCtxTranslations() {
		for english := range translations {
			phrases = append(phrases, Phrase(context+"::"+english))
		}
	}
	slices.Sort(phrases)
	return phrases
})
