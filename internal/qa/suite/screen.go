package suite

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// screen is what checks look at.
type screen struct {
	uitree.Screen
	tree *uitree.Tree
	// noTree says why the tree has no text, if it has none.
	noTree error
	// texts has everything that can be read. If it is empty, no check of the
	// content can pass, not even one for an absence.
	texts []string
}

// newScreen takes the screen's tree, or why there is none, and the same tree with
// the lines from the pixels in it. Only texts come from those: they have no id or state.
func newScreen(s uitree.Screen, tree *uitree.Tree, treeErr error, filled *uitree.Tree) screen {
	seen := screen{Screen: s, tree: tree, texts: allTexts(filled)}
	if len(allTexts(tree)) == 0 {
		why := cmp.Or(treeErr, say.Errorf("the app exposes none"))
		seen.noTree = say.Errorf("the screen's text cannot be read: %w", why)
	}
	return seen
}

func allTexts(tree *uitree.Tree) []string {
	var texts []string
	for n := range tree.All() {
		if !n.Bounds.Empty() {
			texts = append(texts, textsOf(n)...)
		}
	}
	for _, e := range tree.Elements() { // A button's label may be in several pieces.
		if e.Label != "" && !slices.Contains(texts, e.Label) {
			texts = append(texts, e.Label)
		}
	}
	return texts
}

func textsOf(n *uitree.Node) []string {
	texts := []string{n.Text, n.Description}
	if n.Password {
		texts = texts[1:]
	}
	return slices.DeleteFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" })
}

func (k check) onScreen() bool { return k.Command == nil && k.Refused == nil }

func (k check) needsTree() bool { return k.onScreen() && k.App == nil && k.Activity == nil }

// satisfies returns why s fails k, or nil.
func (s screen) satisfies(k check) error {
	switch {
	case k.App != nil && *k.App != s.Package:
		return say.Errorf("the app in front is %s", flow.OrUnknown(s.Package))
	case k.Activity != nil && !flow.IsActivity(s.Screen, *k.Activity):
		return say.Errorf("the activity in front is %s", flow.OrUnknown(s.Activity))
	case !k.needsTree():
		return nil
	case len(s.texts) == 0:
		return s.unreadable()
	case k.Number != nil:
		return k.Number.holds(s)
	case k.Element != nil && s.noTree != nil:
		return say.Errorf("an element needs the screen's tree, so check for its text instead: %w", s.noTree)
	case k.Element != nil:
		return s.hasElement(*k.Element)
	case k.NoText != nil:
		if i := slices.IndexFunc(s.texts, mentions(*k.NoText)); i >= 0 {
			return say.Errorf("the screen shows %q", text.Clip(s.texts[i], 200))
		}
		return nil
	case k.Text != nil && slices.ContainsFunc(s.texts, mentions(*k.Text)):
		return nil
	case k.Pattern != nil && slices.ContainsFunc(s.texts, regexp.MustCompile(*k.Pattern).MatchString):
		return nil
	}
	return notAmong(s.texts)
}

// unreadable returns why the screen has no text, or nil if it has some.
func (s screen) unreadable() error {
	if len(s.texts) > 0 {
		return nil
	}
	return cmp.Or(s.noTree, say.Errorf("the screen's text cannot be read: its tree is another app's"))
}

// settles reports whether the screen satisfies the step's checks of it, and has the values to keep.
func (s screen) settles(step caseStep) bool {
	for _, r := range step.keep {
		if _, err := s.keep(r); err != nil {
			return false
		}
	}
	return !slices.ContainsFunc(step.checks, func(k check) bool { return k.onScreen() && s.satisfies(k) != nil })
}

func mentions(phrase string) func(string) bool {
	return func(text string) bool { return flow.Mentions(text, phrase) }
}

func notAmong(texts []string) error {
	var shown []string
	for _, content := range texts[:min(len(texts), 12)] {
		shown = append(shown, strings.Join(strings.Fields(content), " "))
	}
	if len(shown) < len(texts) {
		shown = append(shown, "…")
	}
	return say.Errorf("not found among: %s", text.Clip(strings.Join(shown, " | "), 400))
}

// hasElement wants at least one element that e picks, and each in e's state:
// one that is right must not hide a look-alike that is wrong.
func (s screen) hasElement(e elementCheck) error {
	found := false
	for n := range s.tree.All() {
		if !e.picks(n) {
			continue
		}
		found = true
		value := n.Text
		if n.Editable() && value == n.Hint { // An empty field reports its hint.
			value = ""
		}
		if e.Value != nil && n.Password {
			return say.Errorf("it is a password field, whose value is never read")
		}
		if e.Value != nil && strings.TrimSpace(value) != strings.TrimSpace(*e.Value) {
			return say.Errorf("its value is %q", text.Clip(value, 200))
		}
		for _, state := range e.states() {
			if got := state.of(n); got != *state.want {
				return say.Errorf("it is %s", state.describe(got))
			}
		}
	}
	switch {
	case found:
		return nil
	case e.ID != "" && e.Text == "":
		return notAmong(s.ids(e.ID))
	}
	return notAmong(s.texts)
}

// picks reports whether n is visible, and has the id and the text that e names.
func (e elementCheck) picks(n *uitree.Node) bool {
	hasID := e.ID == "" || e.ID == n.ID || e.ID == n.ShortID()
	hasText := e.Text == "" || slices.ContainsFunc(append(textsOf(n), n.Hint), mentions(e.Text))
	return !n.Bounds.Empty() && hasID && hasText
}

// ids returns the ids on the screen, those most like the wanted one first.
func (s screen) ids(wanted string) []string {
	var ids []string
	for n := range s.tree.All() {
		if id := n.ShortID(); id != "" && !n.Bounds.Empty() && !slices.Contains(ids, "#"+id) {
			ids = append(ids, "#"+id)
		}
	}
	slices.SortStableFunc(ids, func(a, b string) int {
		return levenshtein.ComputeDistance(a, wanted) - levenshtein.ComputeDistance(b, wanted)
	})
	return ids
}

// state is a yes or no that a check wants of an element.
type state struct {
	yes, no say.Phrase
	want    *bool
	of      func(*uitree.Node) bool
}

func (e elementCheck) states() []state {
	return slices.DeleteFunc([]state{
		{"state::enabled", "state::not enabled", e.Enabled, isEnabled},
		{"state::checked", "state::not checked", e.Checked, isChecked},
		{"state::selected", "state::not selected", e.Selected, isSelected},
		{"state::focused", "state::not focused", e.Focused, isFocused},
	}, func(s state) bool { return s.want == nil })
}

func (s state) describe(is bool) say.Phrase {
	if is {
		return s.yes
	}
	return s.no
}

// control returns the button or the row that n is the label of, or else n.
func control(n *uitree.Node) *uitree.Node {
	for c := n; c != nil; c = c.Parent {
		if c.Clickable || c.Checkable || c.Editable() {
			return c
		}
	}
	return n
}

func isEnabled(n *uitree.Node) bool  { return n.Enabled && control(n).Enabled }
func isSelected(n *uitree.Node) bool { return n.Selected || control(n).Selected }
func isFocused(n *uitree.Node) bool  { return n.Focused || control(n).Focused }

// isChecked looks at the switch in n's row, since a label has no state.
func isChecked(n *uitree.Node) bool {
	for c := range (&uitree.Tree{Roots: []*uitree.Node{n, control(n)}}).All() {
		if c.Checkable {
			return c.Checked
		}
	}
	return false
}
