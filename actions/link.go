package actions

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/phoneagent/phoneagent/internal/say"
)

// maxLink is the longest link, in bytes. It has to fit in one command to the phone.
const maxLink = 3000

var linkScheme = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+._-]*):.`)

// closedSchemes lead to the phone's own files, run code, or name any part of any app.
var closedSchemes = []string{"android-app", "content", "data", "file", "intent", "javascript"}

func checkLink(link string) error {
	scheme := linkScheme.FindStringSubmatch(link)
	invisible := func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }
	switch {
	case scheme == nil:
		return say.Errorf(`the link has no scheme: write all of it, as in url="https://example.com"`)
	case slices.Contains(closedSchemes, strings.ToLower(scheme[1])):
		return say.Errorf("%s: links are never opened: use a web address, or an app's own link", scheme[1])
	case len(link) > maxLink:
		return say.Errorf("the link has %d bytes and the limit is %d", len(link), maxLink)
	case strings.ContainsFunc(link, invisible):
		return say.Errorf("the link holds a space or an invisible character: write a space as %%20")
	case strings.Contains(link, "{{secret:"):
		return say.Errorf("a secret cannot be part of a link: open the page, and type it there")
	}
	return nil
}
