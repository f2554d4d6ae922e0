package text

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/width"
)

// Suggest says what to write in place of an unknown word: the nearest known
// one, or all of them if none is near.
func Suggest(word string, known []string) string {
	word = strings.ToLower(width.Fold.String(Clip(word, 60)))
	best, least := "", len(word)/3+2
	for _, k := range known {
		if d := levenshtein.ComputeDistance(word, k); d < least {
			best, least = k, d
		}
	}
	if best == "" {
		return "use one of " + strings.Join(known, ", ")
	}
	return fmt.Sprintf("did you mean %q?", best)
}
