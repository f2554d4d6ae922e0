package words

import (
	"regexp"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
)

var placeholder = regexp.MustCompile(`\{\{\s*secret\s*:\s*([^{}\s]*)\s*\}\}`)

// Typed returns text that is to be typed, with each secret named in plain words.
func Typed(l prompts.Lang, text string) string {
	text = strings.ReplaceAll(text, "[hidden]", say.In(l, "[hidden]"))
	return placeholder.ReplaceAllString(text, say.In(l, "[secret %s]", "${1}"))
}
