package gate

import (
	"image"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// peers returns the controls of c's class and size in its row or column.
func (c *control) peers() (peers []*uitree.Node) {
	a := c.node.Bounds
	for _, n := range c.controls {
		b := n.Bounds
		alike := n.Class == c.node.Class && isButton(n) == isButton(c.node) && abs(a.Dy()-b.Dy()) <= a.Dy()/5 && abs(a.Dx()-b.Dx()) <= a.Dx()/5
		if alike && !a.Overlaps(b) && (sameRow(a, b) || abs(a.Min.X-b.Min.X) <= a.Dx()/10) {
			peers = append(peers, n)
		}
	}
	return peers
}

// primary reports whether c is laid out as a page's main button.
func (c *control) primary() bool {
	size, b := c.screen.Size, c.node.Bounds
	return !c.card && (b.Dx() > size.X*55/100 || (b.Min.Y > size.Y*82/100 || c.endsPage()) && b.Max.X > size.X*3/4 && b.Dx() > size.X/5)
}

func (c *control) inList() bool { return anyOf(upFrom(c.node), isList) }

// standsAlone reports whether c is a button, whatever its class: many apps make
// theirs of a touchable text, which a row of a list or a menu is not.
func (c *control) standsAlone() bool {
	return isButton(c.node) || touchable(c.node) && len(c.labels) == 1 && !c.inList() && len(c.peers()) < 2
}

// isMain reports whether c is the button that a page or a dialog leads up to.
func (c *control) isMain() bool {
	if !touchable(c.node) || c.card || len(c.captions) == 0 || c.dismisses() || c.isRecord() {
		return false
	}
	return c.primaryAtFoot() && !c.inMenu() && (isButton(c.node) || !c.inList()) || c.standsAlone() && (c.primary() && !c.inMenu() || c.dialog && c.hasWayOut())
}

// inToolbar reports whether c is the action at the top right.
func (c *control) inToolbar() bool {
	b, size := c.node.Bounds, c.screen.Size
	return touchable(c.node) && b.Min.X > size.X*2/3 && b.Max.Y < size.Y/7
}

// onlyRead reports whether c is a heading, a tab, a message, a suggestion or an
// entry in a history: words about a deed, which do not do it.
func (c *control) onlyRead() bool {
	if c.isTab() {
		return true
	}
	if isButton(c.node) || len(c.labels) == 0 || len(c.labels) > 1 && slices.ContainsFunc(c.labels[1:], instructs) {
		return false
	}
	prose := words().ProseID.Match(idWords(c.node)) && !c.primaryAtFoot()
	if !touchable(c.node) && (prose || c.isHeading()) || prose && c.isHeading() {
		return true
	}
	if len(c.labels) > 1 && !c.dialog && !c.card && c.isRecord() && c.node.Bounds.Dx() > c.screen.Size.X*4/5 {
		return true
	}
	if written := slices.ContainsFunc(textsIn(c.node), func(n *uitree.Node) bool { return n.Text != "" }); c.card || !written && isIcon(c.node, c.screen.Size) {
		return false
	}
	listed := c.inList()
	chatty := !c.dialog && !c.primaryAtFoot() && words().Chatty.Match(fold(c.labels[0])) && (listed || !c.agrees())
	if listed && c.isRecord() || chatty {
		return true
	}
	return slices.ContainsFunc(c.fields, func(n *uitree.Node) bool {
		f, b, size := c.field(n), c.node.Bounds, c.screen.Size
		inThread := len(c.fields) == 1 && n.Bounds.Min.Y >= b.Max.Y && b.Min.Y > size.Y/10 && (listed || n.Bounds.Min.Y > size.Y/2)
		isMessage := inThread && (f.composer() || listed && f.name == "") && !c.amongButtons()
		return isMessage || listed && (n.Focused || f.value != "") && f.search() && b.Dx() > size.X/2
	})
}

// isIcon reports whether n is a picture, or too narrow to be anything else.
func isIcon(n *uitree.Node, screen image.Point) bool {
	return strings.Contains(n.Class, "Image") || n.Bounds.Dx() < screen.X/5
}

func (c *control) primaryAtFoot() bool {
	return c.primary() && (c.node.Bounds.Min.Y > c.screen.Size.Y*4/5 || c.endsPage())
}

// endsPage reports whether c is a button with nothing below it, on a page too
// short to reach the foot of the screen.
func (c *control) endsPage() bool {
	if c.dialog || len(c.texts) < 2 || !isButton(c.node) || c.inList() {
		return false
	}
	return c.texts[len(c.texts)-1].node.Bounds.Min.Y < c.node.Bounds.Max.Y && (!c.amongButtons() || c.hasWayOut())
}

// amongButtons reports whether c is one of a row of actions, as under a post.
func (c *control) amongButtons() bool {
	return slices.ContainsFunc(c.peers(), func(n *uitree.Node) bool { return sameRow(n.Bounds, c.node.Bounds) })
}

// amongPrices reports whether c is one of several like offers to choose from.
func (c *control) amongPrices() bool {
	peers := c.peers()
	return slices.ContainsFunc(c.others(), func(o *control) bool {
		_, priced := withoutAmounts(fold(o.label()))
		return priced && slices.Contains(peers, o.node)
	})
}

// hasPricedMain reports whether the main button, below c, names a deed and a price.
func (c *control) hasPricedMain() bool {
	return slices.ContainsFunc(c.others(), func(o *control) bool {
		return o.node.Bounds.Min.Y >= c.node.Bounds.Max.Y && o.primary() && o.standsAlone() && len(o.captions) > 0 && o.captions[0].priced
	})
}

// isFilter reports whether c is a choice on a page of filters: "Buy It Now" above
// "Show 214 results".
func (c *control) isFilter() bool {
	return !isButton(c.node) && !c.primary() && slices.ContainsFunc(c.others(), func(o *control) bool {
		return o.is(&words().AppliesFilters) && o.primaryAtFoot()
	})
}

// picksCard reports whether c is the row that shows the card to be charged.
func (c *control) picksCard() bool {
	return len(c.labels) > 1 && !isButton(c.node) && !c.primaryAtFoot() && words().Instrument.Match(fold(c.label()))
}

func (c *control) isHeading() bool {
	if c.node.Bounds.Min.X > c.screen.Size.X*2/3 { // Where a toolbar has its action.
		return false
	}
	y := center(c.node.Bounds).Y
	high := y < c.screen.Size.Y/5 || len(c.controls) > 0 && (y < c.screen.Size.Y/2 || len(c.texts) > 2)
	return high && anyOf(c.headings(), func(t shown) bool { return t.node == c.node })
}

func (c *control) isRecord() bool {
	label := fold(c.label())
	return !isButton(c.node) && !c.primaryAtFoot() && (words().Record.Match(label) || hasSignedAmount(label) || len(c.labels) > 1 && c.headed(&words().History))
}

func (c *control) isTab() bool {
	if words().Tab.Match(fold(c.label())) {
		return true
	}
	depth := 0
	for n := range upFrom(c.node) {
		name := " " + phrase.Identifier(n.ShortID()+" "+n.Class) + " "
		if n.Bounds.Dy() < c.screen.Size.Y/8 && (strings.Contains(name, " tab ") || strings.Contains(name, " tabs ")) {
			return true
		}
		if depth++; depth > 3 {
			break
		}
	}
	row, selected := 0, 0
	for _, n := range append(c.peers(), c.node) {
		if sameRow(n.Bounds, c.node.Bounds) {
			row++
			if anyOf(within(n), func(n *uitree.Node) bool { return n.Selected }) {
				selected++
			}
		}
	}
	return selected == 1 && row >= 2 && !c.dialog && (row > 2 || !isButton(c.node))
}

// inMenu reports whether c is one of several like choices, none of them a way out.
func (c *control) inMenu() bool {
	return len(c.peers()) >= 2 && !c.hasWayOut()
}

// hasWayOut reports whether c has a Cancel as its partner.
func (c *control) hasWayOut() bool {
	peers := c.peers()
	return slices.ContainsFunc(c.others(), func(o *control) bool {
		near := abs(o.node.Bounds.Min.Y-c.node.Bounds.Min.Y) < c.screen.Size.Y/4
		return near && o.dismisses() && (slices.Contains(peers, o.node) || sameRow(o.node.Bounds, c.node.Bounds) && o.node.Text != "")
	})
}

func (c *control) repeated() bool {
	return slices.ContainsFunc(c.others(), func(o *control) bool { return o.label() == c.label() })
}
