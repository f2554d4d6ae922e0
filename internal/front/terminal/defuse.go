package terminal

import (
	"regexp"
	"strings"
)

var promptMark = regexp.MustCompile(`(?i)[\[(]y/|press enter|回车`)

// Defuse respells the marks by which a person or a script knows a question, so
// that only a real one carries them. The text reads the same.
func Defuse(text string) string {
	return promptMark.ReplaceAllStringFunc(text, func(mark string) string {
		return strings.NewReplacer("/", "\u2215", " ", "\u00a0", "车", "\u200b车").Replace(mark)
	})
}
