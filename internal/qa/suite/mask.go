package suite

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const mask = "***"

// longNumber is one that an app may print in groups, as it does a card's or a code.
var longNumber = regexp.MustCompile(`^\d{6,}$`)

// newMasker returns a func that hides secrets and codes in texts that did not
// pass through a session: a command's output, a case's name, the app's log.
func newMasker(secrets map[string]string, codes ...string) func(string) string {
	values := slices.AppendSeq(slices.Clone(codes), maps.Values(secrets))
	var patterns []string
	for _, value := range values {
		if trimmed := strings.TrimSpace(value); trimmed != "" {
			patterns = append(patterns, spellings(strings.ToValidUTF8(trimmed, "\uFFFD"))...)
		}
	}
	if len(patterns) == 0 {
		return func(content string) string { return content }
	}
	anyValue := regexp.MustCompile("(?i)" + strings.Join(patterns, "|"))
	anyValue.Longest()
	return func(content string) string { return anyValue.ReplaceAllLiteralString(content, mask) }
}

// spellings returns patterns for a value as it is, and as it stands in a logged request: in JSON, a form or a URL.
func spellings(value string) []string {
	if longNumber.MatchString(value) {
		return []string{strings.Join(strings.Split(value, ""), "[ -]?")}
	}
	quoted, inForm := strconv.Quote(value), url.QueryEscape(value)
	forms := []string{value, quoted[1 : len(quoted)-1], inForm, strings.ReplaceAll(inForm, "+", "%20")}
	for i, form := range forms {
		forms[i] = regexp.QuoteMeta(form)
	}
	return forms
}
