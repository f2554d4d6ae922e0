package page

import (
	"image"
	"slices"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/internal/pixels"
)

// maxLabel is the most characters in the label of a button. More describes an item.
const maxLabel = 60

// Role is the part that a control plays in its page's layout.
type Role int

// The roles.
const (
	Plain  Role = iota // None of the others.
	Main               // The button that a page leads up to: a wide one, or the last at its foot.
	Action             // The action at the end of the bar at the top.
	Title              // Text in the bar at the top.
	Tab                // It shows another part of the app.
	Tile               // One of three or more like controls side by side.
	Option             // One of three or more like controls above one another.
	Row                // A wide item of a list, or a card with several texts.
)

// Role returns the part that c plays.
func (p *Page) Role(c *Control) Role {
	size, b := p.Screen.Size, c.Bounds
	beside, stacked := p.Peers(c)
	wide := b.Dx() > size.X*55/100
	atFoot := b.Min.Y > size.Y*4/5
	wordy := len(c.Labels) > 0 && utf8.RuneCountInString(c.Labels[0]) > maxLabel
	card := wordy || len(c.Labels) > 3 || (len(c.Labels) > 2 && b.Dy() > size.Y/9)
	pressable := atFoot || (c.centred && !c.Icon) || p.Drawn
	switch {
	case c.InTabs, p.isSelectable(c, beside):
		return Tab
	case p.InTopBar(b) && Center(b).X > size.X*2/3:
		return Action
	case p.InTopBar(b) && !c.Button && !c.Icon:
		return Title
	case card, !c.Button && b.Dx() > size.X/2 && (c.InList || !pressable):
		return Row
	case len(beside) >= 2:
		return Tile
	case len(stacked) >= 2:
		return Option
	case c.Inert && !c.Button && !atFoot:
		return Plain
	case wide && !p.Drawn, atFoot && b.Max.X > size.X*3/4 && b.Dx() > size.X/5:
		return Main
	case p.Drawn && atFoot && b.Max.X > size.X/2 && !wide:
		return Main
	}
	return Plain
}

// IsLast reports whether no main button comes after c.
func (p *Page) IsLast(c *Control) bool {
	return !slices.ContainsFunc(p.Controls, func(other *Control) bool {
		atFoot := other.Bounds.Min.Y > p.Screen.Size.Y*4/5
		return atFoot && other.Bounds.Min.Y >= c.Bounds.Max.Y && !other.Icon && p.Role(other) == Main
	})
}

// isSelectable reports whether c is in a row of like controls, one of which is selected.
func (p *Page) isSelectable(c *Control, beside []*Control) bool {
	if p.Dialog || len(beside) == 0 || (c.Button && len(beside) == 1) {
		return false
	}
	return c.Selected != slices.ContainsFunc(beside, func(peer *Control) bool { return peer.Selected })
}

// Peers returns the controls of c's class and size in its row, and in its column.
func (p *Page) Peers(c *Control) (beside, stacked []*Control) {
	a := c.Bounds
	for _, other := range p.Controls {
		b := other.Bounds
		sameKind := other.class == c.class && other.Button == c.Button
		sameSize := abs(a.Dy()-b.Dy()) <= a.Dy()/5 && abs(a.Dx()-b.Dx()) <= a.Dx()/5
		switch {
		case !sameKind || !sameSize || a.Overlaps(b):
		case SameRow(a, b):
			beside = append(beside, other)
		case abs(a.Min.X-b.Min.X) <= a.Dx()/10:
			stacked = append(stacked, other)
		}
	}
	return beside, stacked
}

// Partners returns the other answers that are offered with c: the controls with
// a text in its row, or close above or below it.
func (p *Page) Partners(c *Control) []*Control {
	if p.InTopBar(c.Bounds) {
		return nil
	}
	var partners []*Control
	for _, other := range p.Controls {
		a, b := c.Bounds, other.Bounds
		if other == c || other.Icon || other.Switch || p.InTopBar(b) {
			continue
		}
		aligned := min(abs(Center(a).X-Center(b).X), abs(a.Max.X-b.Max.X), abs(a.Min.X-b.Min.X)) < p.Screen.Size.X/40
		inColumn := aligned && abs(a.Min.Y-b.Min.Y) < p.Screen.Size.Y/5
		if SameRow(a, b) || inColumn {
			partners = append(partners, other)
		}
	}
	return partners
}

// EndsRow reports whether c is the last control to the right of field f, where Send is.
func (p *Page) EndsRow(c *Control, f *Field) bool {
	b := c.Bounds
	if !SameRow(b, f.Bounds) || Center(b).X < f.Bounds.Max.X || b.Max.X < p.Screen.Size.X*5/6 {
		return false
	}
	return !slices.ContainsFunc(p.Controls, func(other *Control) bool {
		return SameRow(other.Bounds, b) && other.Bounds.Min.X >= b.Max.X
	})
}

// Captions returns the texts that may name field f: those to its left, and then
// those just above it, the nearest first.
func (p *Page) Captions(f *Field) []Text {
	var left, above []Text
	for _, t := range p.Texts {
		b := t.Bounds
		gap := f.Bounds.Min.Y - b.Max.Y
		switch {
		case t.On != nil && !f.Bounds.In(t.On.Bounds):
		case SameRow(b, f.Bounds) && Center(b).X < Center(f.Bounds).X:
			left = append(left, t)
		case gap >= -f.Bounds.Dy()/4 && gap < p.Screen.Size.Y/16 && b.Min.X < f.Bounds.Max.X:
			above = append(above, t)
		}
	}
	slices.Reverse(above)
	return append(left, above...)
}

// Rows returns the page's texts line by line, each line from left to right.
func (p *Page) Rows() [][]Text {
	var rows [][]Text
	for _, t := range p.Texts {
		last := len(rows) - 1
		if last >= 0 && SameRow(rows[last][0].Bounds, t.Bounds) {
			rows[last] = append(rows[last], t)
		} else {
			rows = append(rows, []Text{t})
		}
	}
	for _, row := range rows {
		slices.SortStableFunc(row, func(a, b Text) int { return a.Bounds.Min.X - b.Bounds.Min.X })
	}
	return rows
}

// InTopBar reports whether r is in the bar at the top of a page.
func (p *Page) InTopBar(r image.Rectangle) bool {
	return !p.Dialog && Center(r).Y < p.Screen.Size.Y*11/100
}

// Reach returns r with the margin in which a touch may still press it.
func Reach(r image.Rectangle, screen image.Point) image.Rectangle {
	return r.Inset(-min(screen.X, screen.Y) / 30)
}

// SameRow reports whether a and b stand side by side.
func SameRow(a, b image.Rectangle) bool {
	shared := min(a.Max.Y, b.Max.Y) - max(a.Min.Y, b.Min.Y)
	return 2*shared > min(a.Dy(), b.Dy())
}

// Center returns the middle of r.
func Center(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// share returns the part of the screen that r covers.
func share(r image.Rectangle, screen image.Point) float64 {
	return float64(pixels.Area(r)) / float64(max(screen.X*screen.Y, 1))
}

func abs(x int) int { return max(x, -x) }
