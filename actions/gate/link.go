package gate

import (
	"regexp"

	"github.com/phoneagent/phoneagent/actions"
)

var foreignLink = meaning{"link", Unknown, Irreversible,
	"a link can pay or send as it opens, and no person typed this one"}

// linkOrigin matches a link's scheme and host, and passes over a user's name that poses as the host.
var linkOrigin = regexp.MustCompile(`^([^:]+://)(?:[^/\\?#]*@)?([^/\\?#]+)`)

// readLink takes a link that a person typed for a launch, and any other for a
// deed whose effect is unknown. The label is where the link really leads.
func readLink(a actions.OpenLink, ev Evidence) reading {
	r := reading{meaning: foreignLink, text: a.URL}
	if ev.LinkTyped {
		r.meaning = navigating
	}
	if m := linkOrigin.FindStringSubmatch(a.URL); m != nil {
		r.label = m[1] + m[2]
	}
	return r
}

// opensApp reports whether a goes to the app in [Evidence.Launch], whatever is on the screen.
func opensApp(a actions.Action) bool {
	switch a.(type) {
	case actions.Launch, actions.OpenLink:
		return true
	}
	return false
}
