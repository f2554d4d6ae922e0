package uitree

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/text"
)

// Role is what an [Element] is to a person.
type Role string

// The roles.
const (
	RoleText     Role = "text"
	RoleButton   Role = "button"
	RoleField    Role = "field"
	RolePassword Role = "password"
	RoleSwitch   Role = "switch" // Also a check box or a radio button.
	RoleList     Role = "list"   // Anything that scrolls.
)

// Element is something that a person could read or touch.
type Element struct {
	Role Role `json:"role"`
	// Label is its text or description. A button's includes the text inside it,
	// and a field's is its hint.
	Label string `json:"label,omitempty"`
	// Value is what a field holds. It is always empty for a password.
	Value  string          `json:"value,omitempty"`
	ID     string          `json:"id,omitempty"` // The resource id, without its package.
	Bounds image.Rectangle `json:"bounds"`

	Checked  bool `json:"checked,omitempty"`
	Selected bool `json:"selected,omitempty"`
	Focused  bool `json:"focused,omitempty"`
	Disabled bool `json:"disabled,omitempty"`
}

// Center returns the pixel in the middle of e.
func (e Element) Center() image.Point { return center(e.Bounds) }

func center(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// ShortID returns n's resource id without its package: "pay" for "com.example:id/pay".
func (n *Node) ShortID() string { return n.ID[strings.LastIndexByte(n.ID, '/')+1:] }

// maxMerged is the most texts that make up one button's label. A touchable
// node with more is a panel, and its texts are elements of their own.
const maxMerged = 6

// Elements lists what a person could read or touch, in the tree's order.
// Layout nodes are left out, and the texts inside a button become its label.
func (t *Tree) Elements() []Element {
	if t == nil {
		return nil
	}
	var out []Element
	for _, root := range t.Roots {
		out = appendElements(out, root)
	}
	return out
}

func appendElements(out []Element, n *Node) []Element {
	start := len(out)
	e, visible := n.element()
	if visible {
		out = append(out, e)
	}
	if n.Editable() && n.Password {
		return out
	}
	for _, c := range n.Children {
		out = appendElements(out, c)
	}
	if !visible || (e.Role != RoleButton && e.Role != RoleSwitch) {
		return out
	}
	inside := out[start+1:]
	var texts []string
	for _, c := range inside {
		if c.Role == RoleText && !strings.Contains(e.Label, c.Label) && !slices.Contains(texts, c.Label) {
			texts = append(texts, c.Label)
		}
		if len(texts) > maxMerged {
			break
		}
	}
	if len(texts) <= maxMerged {
		out[start].Label = strings.TrimSpace(e.Label + " " + strings.Join(texts, " "))
		out = out[:start+1+len(slices.DeleteFunc(inside, func(c Element) bool { return c.Role == RoleText }))]
	}
	if out[start].Label == "" && e.Role == RoleButton && len(out) > start+1 {
		return slices.Delete(out, start, start+1) // It only wraps other controls.
	}
	return out
}

func (n *Node) element() (e Element, visible bool) {
	text, description := oneLine(n.Text), oneLine(n.Description)
	e = Element{
		Label: cmp.Or(text, description), ID: n.ShortID(), Bounds: n.Bounds,
		Checked: n.Checked, Selected: n.Selected, Disabled: !n.Enabled,
	}
	switch {
	case n.Password:
		e.Role, e.Label, e.Focused = RolePassword, cmp.Or(oneLine(n.Hint), description), n.Focused
	case n.Editable():
		e.Role, e.Label, e.Focused = RoleField, cmp.Or(oneLine(n.Hint), description), n.Focused
		if text != e.Label {
			e.Value = text
		}
	case n.Checkable:
		e.Role = RoleSwitch
	case n.Scrollable:
		e.Role = RoleList
	case n.Clickable || n.LongClickable:
		e.Role = RoleButton
	case e.Label != "":
		e.Role = RoleText
	}
	return e, e.Role != "" && !n.Bounds.Empty()
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// Describe writes elements for a model, one a line and numbered from 1, with
// each centre in thousandths of a screen of the given size, as in
// `3. button "Search" [500,80]`.
//
// To stay within 5,000 characters it shortens labels first, and then leaves
// out lines in the middle and says so.
func Describe(elements []Element, size image.Point) string {
	var lines []string
	length := 0
	for _, width := range []int{300, 80, 40} {
		lines, length = lines[:0], 0
		for i, e := range elements {
			lines = append(lines, fmt.Sprintf("%d. %s", i+1, e.describe(size, width)))
			length += len([]rune(lines[i])) + 1
		}
		if length <= text.ForModel {
			return strings.Join(lines, "\n")
		}
	}
	const cut = "[... %d elements cut ...]"
	from, to := len(lines)/2, len(lines)/2
	for length > text.ForModel-len(cut)-10 {
		if from > len(lines)-to {
			from--
			length -= len([]rune(lines[from])) + 1
		} else {
			length -= len([]rune(lines[to])) + 1
			to++
		}
	}
	return strings.Join(slices.Replace(lines, from, to, fmt.Sprintf(cut, to-from)), "\n")
}

func (e Element) describe(size image.Point, width int) string {
	parts := []string{string(e.Role)}
	add := func(when bool, part string) {
		if when {
			parts = append(parts, part)
		}
	}
	add(e.Label != "", fmt.Sprintf("%q", text.Clip(e.Label, width)))
	add(e.Label == "" && e.ID != "", "#"+text.Clip(oneLine(e.ID), width))
	add(e.Value != "", fmt.Sprintf("= %q", text.Clip(e.Value, width)))
	add(true, actions.PointAt(e.Center(), size).String())
	add(e.Role == RoleSwitch && e.Checked, "on")
	add(e.Role == RoleSwitch && !e.Checked, "off")
	add(e.Selected, "selected")
	add(e.Focused, "focused")
	add(e.Disabled, "disabled")
	return strings.Join(parts, " ")
}
