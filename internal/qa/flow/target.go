package flow

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Target describes a control so that it can be found again, wherever it is.
// One with nothing but At cannot be, and its step always goes to the model.
type Target struct {
	ID   string `yaml:"id"`         // The resource id, without its package.
	Text string `yaml:"text,short"` // Its label, or a field's hint.
	// Near is a text in the same row or card, which tells look-alikes apart.
	Near string `yaml:"near"`
	// Among counts the look-alikes of a control without text, itself included.
	// While there are exactly as many, At says which one is meant.
	Among int `yaml:"among"`
	// Checked is the state that a switch must be in beforehand.
	Checked *bool `yaml:"checked"`
	At      Place `yaml:"at"`
}

func (t Target) String() string { return t.In(prompts.English) }

// In describes t in language l.
func (t Target) In(l prompts.Lang) string {
	var parts []string
	if t.Text != "" {
		parts = append(parts, strconv.Quote(t.Text))
	}
	if t.ID != "" {
		parts = append(parts, "#"+t.ID)
	}
	if t.Near != "" {
		parts = append(parts, say.In(l, "target::near %q", t.Near))
	}
	if t.At != nil && (len(parts) == 0 || t.Among > 0) {
		parts = append(parts, say.In(l, "target::at %v", t.At.point()))
	}
	return strings.Join(parts, " ")
}

// describeTouch returns the target of a touch at p.
func (v view) describeTouch(p actions.Point, vars Vars) *Target {
	if e, ok := v.at(p.Pixel(v.screen.Size)); ok {
		return v.describe(e, vars)
	}
	return &Target{At: placeOf(p)}
}

// describe returns the plainest target that finds e and nothing else. Texts
// that show one of vars come first, since they follow the data.
func (v view) describe(e uitree.Element, vars Vars) *Target {
	base := Target{ID: e.ID, At: placeOf(actions.PointAt(e.Center(), v.screen.Size)), Checked: v.state(e)}
	varies := func(text string) bool { return vars.abstract(text) != text }
	var withVars, plain, withNear []Target
	for _, text := range append(v.texts(e), "") {
		if text == "" && e.Label != "" {
			break
		}
		t := base
		t.Text = text
		if varies(text) {
			withVars = append(withVars, t)
		}
		plain = append(plain, t)
		for _, t.Near = range v.around(e, v.alike(t)) {
			if varies(t.Near) {
				withVars = append(withVars, t)
			}
			withNear = append(withNear, t)
		}
	}
	byPlace := base
	byPlace.Among = len(v.alike(base))
	for _, t := range slices.Concat(withVars, plain, withNear, []Target{byPlace}) {
		if found, err := v.find(t); err == nil && found == e && (t.Text != "" || e.Label == "") {
			return &t
		}
	}
	return &Target{At: base.At}
}

// state returns that of the switch that e is or holds, if there is one.
func (v view) state(e uitree.Element) *bool {
	for _, o := range v.elements {
		if o.Role == uitree.RoleSwitch && o.Bounds.In(e.Bounds) {
			return &o.Checked
		}
	}
	return nil
}

// alike returns the elements that have t's id and text.
func (v view) alike(t Target) []uitree.Element {
	var found, controls []uitree.Element
	for _, e := range v.elements {
		match := v.touchable(e) && (t.ID == "" || e.ID == t.ID)
		switch {
		case t.Text != "":
			match = match && Mentions(e.Label, t.Text) && slices.ContainsFunc(v.texts(e), sameText(t.Text))
		case t.ID == "":
			match = match && e.ID == "" && e.Label == ""
		}
		if match {
			found = append(found, e)
		}
		if match && e.Role != uitree.RoleText {
			controls = append(controls, e)
		}
	}
	if len(controls) > 0 { // A heading is no rival to the button that it names.
		return controls
	}
	return found
}

// find returns the one element that t describes. It never picks the likeliest.
func (v view) find(t Target) (uitree.Element, error) {
	if t.ID == "" && t.Text == "" && t.Near == "" && t.Among == 0 {
		return uitree.Element{}, say.Errorf("its target has no id or text to find it by")
	}
	alike := v.alike(t)
	found := slices.DeleteFunc(slices.Clone(alike), func(e uitree.Element) bool {
		wrongRow := t.Near != "" && !slices.ContainsFunc(v.around(e, alike), sameText(t.Near))
		wrongPlace := t.Among > 0 && (t.Among != len(alike) || !t.At.point().Pixel(v.screen.Size).In(e.Bounds))
		return wrongRow || wrongPlace
	})
	switch {
	case len(found) == 0:
		return uitree.Element{}, say.Errorf("%v is not on the screen", t)
	case len(found) > 1:
		return uitree.Element{}, say.Errorf("%d elements look like %v", len(found), t)
	}
	return found[0], nil
}

// reach returns a point at which a touch reaches t, in its recorded state.
func (v view) reach(t Target) (actions.Point, error) {
	e, err := v.find(t)
	if err != nil {
		return actions.Point{}, err
	}
	if e.Disabled {
		return actions.Point{}, say.Errorf("%v is disabled", t)
	}
	if state := v.state(e); t.Checked != nil && (state == nil || *state != *t.Checked) {
		return actions.Point{}, say.Errorf("%v is not switched the way that it was", t)
	}
	// A control in the middle of a row would take the touch in its place.
	for _, shift := range []int{0, -e.Bounds.Dx() / 3, e.Bounds.Dx() / 3} {
		p := actions.PointAt(e.Center().Add(image.Pt(shift, 0)), v.screen.Size)
		if got, ok := v.at(p.Pixel(v.screen.Size)); ok && got == e {
			return p, nil
		}
	}
	return actions.Point{}, say.Errorf("%v is covered", t)
}
