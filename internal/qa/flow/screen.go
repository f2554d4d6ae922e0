package flow

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	maxLandmarks      = 3
	maxLandmarkLength = 60
)

// Screen is what a step expects to see. An empty field expects nothing.
type Screen struct {
	App      string `yaml:"app"`
	Activity string `yaml:"activity"`
	// Shows are texts that must all be there. They tell apart the pages and
	// dialogs of one activity.
	Shows []string `yaml:"shows"`
}

// shortActivity returns the activity in front as a manifest names it: from the
// dot on, if its class is in the app's own package.
func shortActivity(s uitree.Screen) string {
	if rest, ok := strings.CutPrefix(s.Activity, s.Package+"."); ok {
		return "." + rest
	}
	return s.Activity
}

// IsActivity reports whether name is the activity in front: its full class
// name, or the end of that from a dot on.
func IsActivity(s uitree.Screen, name string) bool {
	return s.Activity == name || strings.HasSuffix(s.Activity, "."+strings.TrimPrefix(name, "."))
}

// OrUnknown returns the name of an app or an activity for a message, even if the phone gave none.
func OrUnknown(name string) say.Sayer { return say.Or(name, "name::unknown") }

// expectation describes v by its topmost texts that look as if they will last:
// short, without figures, and outside what scrolls.
func (v view) expectation(vars Vars) Screen {
	s := Screen{App: cmp.Or(v.screen.Package, "unknown"), Activity: shortActivity(v.screen)}
	var fixed, scrolling []uitree.Element
	for _, e := range v.elements {
		words := placeholder.ReplaceAllString(vars.abstract(e.Label), "")
		lasting := utf8.RuneCountInString(words) <= maxLandmarkLength && !strings.ContainsFunc(words, unicode.IsDigit)
		if e.Role != uitree.RoleText || !lasting {
			continue
		}
		scrollsIt := func(l uitree.Element) bool { return l.Role == uitree.RoleList && e.Bounds.In(l.Bounds) }
		if slices.ContainsFunc(v.elements, scrollsIt) {
			scrolling = append(scrolling, e)
		} else {
			fixed = append(fixed, e)
		}
	}
	if len(fixed) == 0 && len(scrolling) > 0 {
		fixed = scrolling[:1]
	}
	slices.SortStableFunc(fixed, func(a, b uitree.Element) int { return cmp.Compare(a.Bounds.Min.Y, b.Bounds.Min.Y) })
	for _, e := range fixed {
		if len(s.Shows) < maxLandmarks && !slices.Contains(s.Shows, e.Label) {
			s.Shows = append(s.Shows, e.Label)
		}
	}
	return s
}

// meets reports how v differs from what s expects.
func (v view) meets(s Screen) error {
	switch {
	case s.App != "" && s.App != v.screen.Package:
		return say.Errorf("the app in front is %s, not %s", OrUnknown(v.screen.Package), s.App)
	case s.Activity != "" && !IsActivity(v.screen, s.Activity):
		return say.Errorf("the activity in front is %s, not %s", OrUnknown(shortActivity(v.screen)), s.Activity)
	case len(s.Shows) > 0 && len(v.elements) == 0:
		return say.Errorf("the screen's text cannot be read")
	}
	for _, text := range s.Shows {
		same := sameText(text)
		if !slices.ContainsFunc(v.elements, func(e uitree.Element) bool { return same(e.Label) }) {
			return say.Errorf("the screen does not show %q", text)
		}
	}
	return nil
}

func (s Screen) samePage(o Screen) bool { return s.App == o.App && s.Activity == o.Activity }

func (s Screen) equal(o Screen) bool { return s.samePage(o) && slices.Equal(s.Shows, o.Shows) }
