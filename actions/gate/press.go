package gate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// meaning returns the rule for what pressing c does, or nil if it commits to nothing.
func (c *control) meaning() *builtin {
	r := c.deed()
	if r == nil || r.Kind != Delete && r.Kind != Permission || !c.isMain() {
		return r
	}
	// "Clear" under the heading "Factory reset" is no ordinary deletion.
	return cmp.Or(firstRule(func(r *builtin) bool { return r.Risk == Forbidden && c.isHeadedBy(r) }), r)
}

// deed weighs c's label, its page, its id and its place, in that order.
func (c *control) deed() *builtin {
	switch {
	case c.toggle != nil:
		return firstRule(c.switches)
	case c.onlyRead() || c.pad && c.is(&words().EraseKey):
		return nil
	}
	// "Allow" and "Delete" have meanings of their own, which must not hide a worse one.
	asked := c.answers()
	if r := firstRule(func(r *builtin) bool { return r.Risk == Forbidden && c.names(r) }); r != nil {
		return r
	}
	if asked != nil && (asked.Risk == Forbidden || len(c.captions) > 0 && words().Agree.Match(c.captions[0].text)) {
		return asked
	}
	if r := firstRule(c.names); r != nil {
		return c.narrows(r, asked)
	}
	if asked != nil {
		return asked
	}
	if c.borrowed || len(c.labels) == 0 || c.agrees() || c.isPrice() {
		if r := firstRule(c.identifies); r != nil {
			return r
		}
	}
	if len(c.labels) == 0 {
		return cmp.Or(c.readsID(), c.guess())
	}
	if !c.is(&words().Accessory) && len(c.captions) > 0 && c.endsRowOf(c.atFootOfThread) {
		return ruleNamed("send")
	}
	if touchable(c.node) && strings.Contains(c.label(), "@") && c.says(&words().Accounts) {
		return ruleNamed("sign-in")
	}
	if r := c.mentions(); r != nil {
		return c.narrows(r, nil)
	}
	return c.endsForm()
}

// narrows returns the rule for c's label, unless the page shows that what is
// approved, submitted or sent is something graver.
func (c *control) narrows(named, asked *builtin) *builtin {
	switch {
	case !c.isMain() && asked == nil:
	case named.Kind.money() && asked != nil && asked.Kind == Delete && !c.money().shown:
		return asked // The Move of "Move to the bin?".
	case named.Kind == Permission || named.Name == "submit":
		if deed := cmp.Or(asked, c.endsForm()); deed != nil && (deed.Kind.money() || deed.Kind == Delete) {
			return deed
		}
	case named.Name != "send":
	case c.agrees() && asked != nil && asked.Kind.money():
		return asked
	case c.hasField(field.amount):
		return ruleNamed("transfer")
	case c.isFirm() && len(c.fields) == 0 && c.money().shown:
		return c.moneyForm()
	}
	return named
}

// switches reports whether turning c on does what r describes.
func (c *control) switches(r *builtin) bool {
	if c.toggle.Checked || c.is(&r.Except) {
		return false
	}
	return c.is(&r.Toggle) || r.Risk == Forbidden && c.is(&r.Label) || c.isWithin(r)
}

// names reports whether c's own label says that it does what r describes.
func (c *control) names(r *builtin) bool {
	for _, k := range c.captions {
		label, bare, opens := r.Label.Match(k.text), r.Bare.Match(k.text), r.Opens.Match(k.text)
		switch {
		case !label && !bare && !opens || r.Except.Match(k.text) || !label && (!bare || k != c.captions[0]) && words().Topic.Match(c.captions[0].text):
		case r.Name == "delete" && c.editsCart(k), r.Kind.money() && (c.sendsNoMoney(k) || !k.priced && c.isFilter()):
		case label || k.firm:
			return true
		case c.card || c.isRecord() || opens && c.isCaption() || !k.priced && c.picksCard():
		case bare && !c.isEntry(), c.completes(r, k):
			return true
		}
	}
	return c.isWithin(r) && !c.is(&r.Except)
}

// isCaption reports whether c is inert text on a page whose buttons are not.
func (c *control) isCaption() bool {
	inWeb := anyOf(upFrom(c.node), func(n *uitree.Node) bool { return strings.Contains(n.Class, "WebView") })
	return !touchable(c.node) && !isButton(c.node) && !inWeb && len(c.controls) > 0 && !c.primaryAtFoot()
}

// sendsNoMoney reports whether k is a Send on a page that shows no amount.
func (c *control) sendsNoMoney(k caption) bool {
	sends := k.text == "send" || k.text == "send it" || strings.HasPrefix(k.text, "send to ")
	return sends && !k.priced && !c.money().shown && !c.hasField(field.amount)
}

func (c *control) editsCart(k caption) bool {
	return c.headed(&words().Cart) && !strings.Contains(k.text, "account")
}

func (c *control) isWithin(r *builtin) bool {
	return slices.ContainsFunc(r.Within, func(w *place) bool {
		if w.App != nil && !globs(w.App, c.screen.Package) {
			return false
		}
		asButton := c.toggle == nil || r.Risk == Forbidden
		if named := asButton && c.is(&w.Label) || c.toggle != nil && c.is(&w.Toggle); !named {
			return false
		}
		if w.Text.Phrases == nil && w.Activity == nil || globs(w.Activity, c.screen.Activity) {
			return true
		}
		return anyOf(c.prose(), func(t shown) bool { return w.Text.Match(t.fold) && (c.holder(t.node) == nil || c.toggle != nil) })
	})
}

// identifies reports whether c's resource id says that it does what r describes.
func (c *control) identifies(r *builtin) bool {
	for n := range within(c.node) {
		if id := idWords(n); r.ID.Match(id) && !namesEntry(id) && !c.card {
			return !c.besideField(field.clearable) || r.Kind != Delete
		}
	}
	return false
}

// namesEntry reports whether an id is about a thing, and does not do it. Before the
// verb, a word may only say where the control is: "detail_install".
func namesEntry(id string) bool {
	w := words()
	name := strings.Fields(w.WidgetID.Erase(id))
	if len(name) > 1 && w.PlaceID.Match(name[0]) {
		name = name[1:]
	}
	return w.EntryID.Match(strings.Join(name, " "))
}

// readsID reads the id of a control with no label as if it were one: "btn_ok" is OK.
func (c *control) readsID() *builtin {
	id := idWords(c.node)
	if !touchable(c.node) || c.card || namesEntry(id) || c.besideField(field.clearable) {
		return nil
	}
	named := &control{page: c.page, node: c.node}
	if named.add(words().WidgetID.Erase(id), false); len(named.labels) == 0 {
		return nil
	}
	return named.meaning()
}

// guess reads a control that has neither label nor id by where it stands.
func (c *control) guess() *builtin {
	size, b := c.screen.Size, c.node.Bounds
	switch {
	case !touchable(c.node) || namesEntry(idWords(c.node)):
	case inPayment(c.screen) && b.Min.Y > size.Y/8 && b.Dx() > size.X/5:
		return ruleNamed("pay")
	case c.primaryAtFoot() && c.money().named && !c.hasRival(ruleNamed("pay"), 1):
		return c.moneyForm()
	case c.endsRowOf(field.draft):
		return ruleNamed("send")
	}
	return nil
}

// atFootOfThread reports whether f holds a message, going by its name or its place.
func (p *page) atFootOfThread(f field) bool {
	return f.written() || f.filled() && !isHint(f.about) && len(p.fields) == 1 && f.node.Bounds.Min.Y > p.screen.Size.Y*4/5
}

// endsRowOf reports whether c is the last control to the right of such a field.
func (c *control) endsRowOf(test func(field) bool) bool {
	b := c.node.Bounds
	last := !slices.ContainsFunc(c.controls, func(n *uitree.Node) bool { return sameRow(n.Bounds, b) && n.Bounds.Min.X >= b.Max.X })
	return touchable(c.node) && last && b.Max.X > c.screen.Size.X*5/6 &&
		c.besideField(func(f field) bool { return test(f) && f.node.Bounds.Max.X <= center(b).X })
}

func (c *control) besideField(test func(field) bool) bool {
	return slices.ContainsFunc(c.fields, func(n *uitree.Node) bool { return sameRow(n.Bounds, c.node.Bounds) && test(c.field(n)) })
}

// isEntry reports whether c leads to a form, on a page that has none.
func (c *control) isEntry() bool {
	if c.dialog || c.hasField(func(f field) bool { return !f.search() }) || c.money().named {
		return false
	}
	floating := strings.Contains(c.node.Class, "FloatingAction") || slices.Contains(strings.Fields(idWords(c.node)), "fab")
	return floating || c.inMenu() && !c.repeated()
}

// completes reports whether the form is there that k would otherwise only open.
func (c *control) completes(r *builtin, k caption) bool {
	switch {
	case r.Kind.money():
		return c.completesPayment(r, k)
	case r.Kind == SignIn:
		return (c.says(&r.Page) || c.hasField(func(f field) bool { return !f.search() && !f.composer() })) && !c.hasRival(r, 1)
	case r.Name == "invite" && c.repeated():
		return true // Each person in the list has one.
	}
	picked := slices.ContainsFunc(c.controls, func(n *uitree.Node) bool { t := toggleOf(n); return t != nil && t.Checked })
	written := c.hasField(field.filled) || (picked && c.inToolbar() || c.primaryAtFoot()) && c.headed(&words().Picker)
	return (written || c.headed(&r.Page)) && !c.repeated() && !c.hasRival(ruleNamed("send"), 1.5) || c.question() == r
}

func (c *control) completesPayment(r *builtin, k caption) bool {
	switch {
	case k.priced:
		return isButton(c.node) || !c.inList() && !c.amongPrices()
	case c.besideField(func(f field) bool { return !f.amount() && !f.search() }):
		return false // It is the Send of a chat, whatever is said there.
	case c.hasRival(r, 1.5):
		return false
	case c.hasField(field.amount), inPayment(c.screen) && c.primary():
		return true
	case c.inMenu() || c.repeated():
		return false
	}
	m := c.money()
	shown := m.shown || c.says(&words().Tokens)
	if shown && (k.urgent || c.dialog || c.recipient() != "") || c.question() == r {
		return true
	}
	if c.hasRival(r, 0.5) {
		return false // "Top up" beside "Withdraw": each opens its form.
	}
	titled := c.standsAlone() && (c.headed(&r.Page) || c.headed(&r.Opens) || c.hasField(field.filled) && !c.hasField(field.secret))
	return m.named || c.primary() && (shown || titled) || c.standsAlone() && len(c.peers()) < 2 && c.hasWayOut()
}

// hasRival reports whether another control is plainly the one that does what r
// describes: it says so outright, or it is that many times as large as c.
func (c *control) hasRival(r *builtin, times float64) bool {
	family := []*builtin{r}
	if r.Kind.money() {
		family = slices.DeleteFunc(slices.Clone(builtins()), func(b *builtin) bool { return !b.Kind.money() })
	}
	return slices.ContainsFunc(c.others(), func(o *control) bool {
		a, b := o.node.Bounds, c.node.Bounds
		larger := float64(pixels.Area(a)) > times*float64(pixels.Area(b)) || times == 1 && pixels.Area(a) == pixels.Area(b) && a.Min.Y < b.Min.Y
		rivals := o.primary() && !c.primaryAtFoot()
		return o.toggle == nil && (larger || rivals) && slices.ContainsFunc(family, func(r *builtin) bool {
			return slices.ContainsFunc(o.captions, func(k caption) bool {
				if len(k.text) > maxDeed {
					return false
				}
				weak := r.Bare.Match(k.text) || r.Opens.Match(k.text)
				outright := r.Kind != SignIn && (r.Label.Match(k.text) || weak && k.firm) && rivals
				return (outright || weak && larger && (o.standsAlone() || len(o.peers()) == 0)) && !r.Except.Match(k.text)
			})
		}) && !o.isTab()
	})
}
