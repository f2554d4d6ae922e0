package phrase

import "strings"

// Sieve tells quickly that none of many lists can match a text, as is so for most texts.
type Sieve struct {
	words []glob
	seen  map[string]bool
}

// Add makes the sieve let through whatever l may match.
func (s *Sieve) Add(l List) {
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	for _, g := range l.globs {
		longest := ""
		for word := range strings.FieldsSeq(g.lead) {
			if len(word) > len(longest) {
				longest = word
			}
		}
		if !s.seen[longest] {
			s.seen[longest] = true
			s.words = append(s.words, glob{lead: longest, letters: signature(longest)})
		}
	}
}

// Passes reports whether one of the lists may match text, or a part of it.
func (s *Sieve) Passes(text string) bool {
	letters := signature(text)
	for i := range s.words {
		if g := &s.words[i]; g.letters&^letters == 0 && strings.Contains(text, g.lead) {
			return true
		}
	}
	return false
}
