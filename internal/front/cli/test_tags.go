package cli

import (
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// tagFilter chooses cases by --tags and --exclude-tags.
type tagFilter struct {
	wanted, excluded []string
	known            []string // The tags of all cases, chosen or not.
}

func (f tagFilter) selects(c suite.Case) bool {
	has := func(tag string) bool { return hasTag(c.Tags, tag) }
	chosen := len(f.wanted) == 0 || slices.ContainsFunc(f.wanted, has)
	return chosen && !slices.ContainsFunc(f.excluded, has)
}

// warnings names the tags that no case has, since they may be mistyped.
func (f tagFilter) warnings() []say.Text {
	known := slices.Compact(slices.Sorted(slices.Values(f.known)))
	var warnings []say.Text
	for _, tag := range slices.Concat(f.wanted, f.excluded) {
		if hasTag(known, tag) {
			continue
		}
		warning := say.Textf("no case has the tag %q", tag)
		if len(known) > 0 {
			warning = say.Textf("no case has the tag %q: %s", tag, text.Suggest(tag, known))
		}
		warnings = append(warnings, warning)
	}
	return warnings
}

func hasTag(tags []string, tag string) bool {
	return slices.ContainsFunc(tags, func(t string) bool { return strings.EqualFold(t, strings.TrimSpace(tag)) })
}
