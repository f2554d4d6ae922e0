package phone

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// amountText matches a number with a currency before or after it, and captures
// the sign, the whole part with its separators, and one or two decimals.
var amountText = regexp.MustCompile(
	`^(?:[A-Z]{3}|[A-Z]{0,2}\p{Sc}|R[ps]\.?|RM)?[\s\p{Zs}]*(-?)\p{Sc}?` +
		`([\d.,'\p{Zs}]*?)(?:[.,](\d{0,2}))?[\s\p{Zs}]*(?:[A-Z]{3}|\p{Sc}|[元円원%])?$`)

// arrived reports whether typed is what the focused field holds, or else went
// to another field or became a chip before the focus moved on.
func arrived(typed string, focused *uitree.Node, tree *uitree.Tree) bool {
	if typed == "" { // An empty field gives its hint as its text, and few trees say what the hint is.
		return focused.Hint == "" || focused.Text == "" || focused.Text == focused.Hint
	}
	if sameEntry(typed, focused.Text) {
		return true
	}
	// Some toolkits join a field's label to its text.
	if label := cmp.Or(focused.Hint, focused.Description); label != "" {
		if sameEntry(typed, strings.Trim(strings.Replace(focused.Text, label, "", 1), ", \n")) {
			return true
		}
	}
	if strings.Contains(letters(focused.Text), letters(typed)) {
		return false
	}
	const longestKey = 3 // A shorter text may be a key's or a badge's by chance.
	for n := range tree.All() {
		if (n.Editable() || len(typed) > longestKey) && sameEntry(typed, n.Text) {
			return true
		}
	}
	return false
}

// sameEntry reports whether shown is typed, but for what a field does as it
// formats: case, spacing, separators, a currency, zeros and a dialling code.
func sameEntry(typed, shown string) bool {
	if typed == shown || strings.Contains(shown, "••") { // A field that masks its text cannot be read back.
		return true
	}
	const shortestPhoneNumber, longestDiallingCode = 7, 3
	want, got := letters(typed), letters(shown)
	if strings.HasPrefix(shown, "+") && len(want) >= shortestPhoneNumber {
		code, ok := strings.CutSuffix(got, strings.TrimPrefix(want, "0"))
		return ok && len(code) <= longestDiallingCode
	}
	a, typedAmount := amountOf(typed)
	b, shownAmount := amountOf(shown)
	if typedAmount && shownAmount {
		return a == b
	}
	return want != "" && want == got
}

// amountOf spells a number in one way. Leading zeros stay, as an account needs them.
func amountOf(text string) (amount string, ok bool) {
	m := amountText.FindStringSubmatch(text)
	if m == nil || letters(m[2]+m[3]) == "" {
		return "", false
	}
	return m[1] + cmp.Or(letters(m[2]), "0") + "." + strings.TrimRight(m[3], "0"), true
}

// letters drops what a field may add or change as it formats its text.
func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}
