package deed

import (
	"slices"
	"testing"
	"unicode"
)

// Loading panics on a key, a phrase or a rule's name that is wrong.
func TestLanguagesLoad(t *testing.T) {
	for _, l := range languages() {
		for _, script := range l.Scripts {
			if unicode.Scripts[script] == nil {
				t.Errorf("%q is not a Unicode script", script)
			}
		}
		if !slices.Contains([]verbPlace{verbFirst, verbLast, verbEither}, l.Verb) {
			t.Errorf("%v: verb is %q, want first, last or either", l.Scripts, l.Verb)
		}
		for group := range l.words().Permissions {
			if !slices.Contains(PermissionGroups(), group) {
				t.Errorf("%v: %q is not a group of permissions", l.Scripts, group)
			}
		}
	}
}
