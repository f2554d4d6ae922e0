package gate

import (
	"image"
	"slices"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/internal/say"
)

// refusal is an action that a person said no to, or whose result is in doubt.
// It holds nothing that was typed.
type refusal struct {
	Package  string `json:"package,omitempty"`
	Activity string `json:"activity,omitempty"`
	Kind     Kind   `json:"kind"`
	Risk     Risk   `json:"risk"`
	// How is "touch" for every kind of touch, "scroll", "type", "submit", or another verb.
	How   string `json:"how,omitempty"`
	Label string `json:"label,omitempty"`
	// Around is the control, and what lies a few pixels from the touch.
	Around pixels.Box `json:"around,omitzero"`
	At     [2]int     `json:"at,omitzero"`
	Amount float64    `json:"amount,omitempty"`
	Money  bool       `json:"money,omitempty"`
	Doubt  bool       `json:"doubt,omitempty"`
}

func refusalOf(a actions.Action, ev Evidence, d Decision) refusal {
	r := refusal{
		Package: d.Package, Activity: d.Activity, Kind: d.Kind, Risk: d.Risk,
		How: "touch", Label: d.Label, Around: pixels.Box(d.Target), Money: d.MovesMoney(),
	}
	if d.Amount != nil {
		r.Amount = *d.Amount
	}
	at, touches := actions.Target(a)
	swipe, _ := a.(actions.Swipe)
	size := ev.Screen.Size
	switch typed, types := a.(actions.Type); {
	case pixels.Scrolls(swipe.From.Pixel(size), swipe.To.Pixel(size), size) && d.Target.Empty():
		r.How = "scroll"
	case touches:
		p := at.Pixel(ev.Screen.Size)
		r.At = [2]int{p.X, p.Y}
		r.Around = pixels.Box(d.Target.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1)).Inset(-ev.Screen.Size.X / 20))
	case typed.Submit:
		r.How = "submit"
	case types:
		r.How = "type"
	case a != nil:
		r.How = actions.Verb(a)
	}
	return r
}

// sameControl reports whether next works what r did, by any kind of touch.
func (r refusal) sameControl(next refusal) bool {
	sameWay := r.How == next.How || (r.How == "type" && next.How == "submit")
	otherSum := r.Amount != next.Amount && r.Amount != 0 && next.Amount != 0
	samePlace := r.Package == next.Package && (r.Activity == next.Activity || r.How == "Launch" || r.How == "Open Link")
	if !samePlace || !sameWay || otherSum {
		return false
	}
	bothLabelled := r.Label != "" && next.Label != ""
	if r.How != "touch" || bothLabelled {
		return r.Label == next.Label
	}
	return image.Pt(next.At[0], next.At[1]).In(image.Rectangle(r.Around))
}

// sameDeed reports whether next does what r did, by whatever means.
func (r refusal) sameDeed(next refusal) bool {
	if r.Money && next.Money {
		// A payment may come back in the app that takes it for the shop.
		sameSum := r.Amount == next.Amount && r.Amount != 0
		uncertain := r.Doubt || r.Amount == 0 || next.Amount == 0
		return sameSum || (r.Package == next.Package && uncertain)
	}
	return r.Package == next.Package && r.Kind == next.Kind && r.Risk.above(Write)
}

// earlierRefusal returns why the action needs a person's own yes, or nil. An
// action that looks harmless takes on the risk that it was refused with.
func (t *trial) earlierRefusal() say.Sayer {
	if t.Risk == Read {
		return nil
	}
	next := refusalOf(t.action, t.ev, t.d)
	for _, r := range slices.Backward(t.mem.Refusals) {
		sameScreen := r.Package == next.Package && r.Activity == next.Activity
		byKeyboard := t.submits && !t.field.Search() && r.Risk == Irreversible && sameScreen
		if !r.sameControl(next) && !r.sameDeed(next) && !byKeyboard {
			continue
		}
		if r.Risk.above(t.d.Risk) {
			t.Risk, t.Kind = r.Risk, r.Kind
			t.describe()
		}
		why := sayRefusedEarlier
		if r.Doubt {
			why = sayMaybeDone
		}
		if t.Name == navigating.Name || t.Name == drafting.Name || t.Name == filling.Name {
			return why
		}
		return say.Textf(sayBoth, t.d.Reasons, why)
	}
	if t.meaning == unreadable && slices.Contains(t.mem.Wary, t.d.Package) {
		return sayUnreadRefused
	}
	return nil
}
