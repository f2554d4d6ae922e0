package text

import (
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/width"

	"github.com/phoneagent/phoneagent/internal/say"
)

// Suggest says what to write in place of an unknown word: the nearest known
// one, or all of them if none is near.
func Suggest(word string, known []string) say.Text {
	if best := Nearest(word, known); best != "" {
		return say.Textf("did you mean %q?", best)
	}
	return say.Textf("use one of %s", strings.Join(known, ", "))
}

// Nearest returns the known word that word could be a slip for, or "".
func Nearest(word string, known []string) string {
	word = strings.ToLower(width.Fold.String(Clip(word, 60)))
	best, least := "", len(word)/3+2
	for _, k := range known {
		if d := levenshtein.ComputeDistance(word, k); d < least {
			best, least = k, d
		}
	}
	return best
}
