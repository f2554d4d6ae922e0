package secret

import (
	"slices"
	"strings"
	"unicode"
)

// Text that is read from pixels has mistakes, and a line may hold only a part
// of a value. These lengths, in characters, say how much is made of that.
const (
	// minInexact is the shortest value that is found despite mistakes.
	minInexact = 6
	// charactersPerMistake sets how many mistakes a value may have.
	charactersPerMistake = 5
	// minFragment is the shortest part of a value that gives it away.
	minFragment = 8
)

// lookAlikes maps the characters that a reader confuses to one of their kind.
var lookAlikes = strings.NewReplacer("o", "0", "l", "1", "i", "1", "|", "1", "s", "5", "z", "2", "b", "8", "q", "9",
	"g", "9")

// outline reduces text to what survives being read from pixels.
func outline(text string) []rune {
	return slices.DeleteFunc([]rune(lookAlikes.Replace(strings.Map(fold, text))), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// legibleIn reports whether a line that was read from pixels shows the value,
// or enough of it.
func (c cover) legibleIn(line string) bool {
	if len(c.find(line)) > 0 {
		return true
	}
	value, read := outline(c.value), outline(line)
	if len(value) < minInexact {
		return false
	}
	if c.number && len(value) < minUniqueNumber {
		// Within a longer number, most of a short one turns up by chance.
		return slices.ContainsFunc(strings.Fields(line), func(word string) bool {
			digits := outline(word)
			return len(digits) <= len(value)+1 && mistakesIn(digits, value) <= 1
		})
	}
	for i := 0; i+minFragment <= len(value); i++ {
		fragment := string(value[i : i+minFragment])
		// An ordinary word inside a secret, as in "password123", gives little away.
		if strings.Contains(string(read), fragment) && !isWordOf(line, fragment) {
			return true
		}
	}
	return mistakesIn(read, value) <= len(value)/charactersPerMistake
}

// wraps reports whether the value begins at the end of one line and goes on in the next.
func (c cover) wraps(first, second string) bool {
	value, end, start := outline(c.value), string(outline(first)), string(outline(second))
	if len(value) < minInexact {
		return false
	}
	for i := 1; i < len(value); i++ {
		if strings.HasSuffix(end, string(value[:i])) && strings.HasPrefix(start, string(value[i:])) {
			return true
		}
	}
	return false
}

// isWordOf reports whether fragment is the outline of a word of line that has only letters.
func isWordOf(line, fragment string) bool {
	return slices.ContainsFunc(strings.Fields(line), func(word string) bool {
		return !hasDigit(word) && string(outline(word)) == fragment
	})
}

// mistakesIn returns the fewest edits that turn some part of text into value.
func mistakesIn(text, value []rune) int {
	// edits[j] is the cost of the first j characters of value, ending at the current one of text.
	edits := make([]int, len(value)+1)
	for j := range edits {
		edits[j] = j
	}
	fewest := len(value)
	for _, r := range text {
		diagonal := 0
		for j, want := range value {
			if r != want {
				diagonal++
			}
			cost := min(diagonal, edits[j]+1, edits[j+1]+1)
			diagonal, edits[j+1] = edits[j+1], cost
		}
		fewest = min(fewest, edits[len(value)])
	}
	return fewest
}
