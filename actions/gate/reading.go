package gate

import (
	"cmp"
	"image"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// reading is what the screen says about an action, before any policy.
type reading struct {
	meaning
	page       *page // Nil if nothing was read.
	label      string
	target     image.Rectangle
	unlabelled bool

	field   field  // Where text goes, or which is submitted.
	text    string // What is typed.
	enters  bool   // It puts characters in.
	oneKey  bool   // It is a single key of a pad or keyboard.
	submits bool   // It presses the keyboard's action key.
	blind   bool   // The screen could not be read there.
	pays    Kind   // For a payment's PIN: Payment or Transfer.
}

func read(a actions.Action, ev Evidence) reading {
	switch a := a.(type) {
	case actions.Wait, actions.Note, actions.CallAPI, actions.Finish, actions.TakeOver:
		return reading{meaning: observing}
	case actions.Launch, actions.Back, actions.Home:
		return reading{meaning: navigating}
	case actions.Type:
		return readTyping(a, ev)
	case actions.Key:
		return readKey(a, ev)
	case actions.Swipe:
		return readTimedSwipe(a, ev)
	case actions.Drag:
		return readDrag(a, ev)
	case actions.Interact:
		if !a.HasPoint {
			return reading{meaning: observing}
		}
	}
	if at, ok := actions.Target(a); ok {
		return readTouch(at.Pixel(ev.Screen.Size), ev)
	}
	return reading{meaning: strange}
}

func readTouch(at image.Point, ev Evidence) reading {
	switch w := ev.Screen.WindowAt(at); {
	case w.Kind == uitree.KeyboardWindow:
		return readKeyboard(at, w.Bounds, ev)
	case w.ID == ev.Screen.Focus:
	case w.Kind == uitree.BarWindow:
		return reading{meaning: navigating}
	default:
		ev.Tree = nil // It is another window's.
	}
	worst := reading{meaning: navigating, unlabelled: true}
	if blindAt(ev, at) {
		worst.meaning, worst.blind = unreadable, true
	} else {
		for _, n := range nodesAt(ev, at) {
			if r := readNode(n, at, ev); !worst.Risk.above(r.Risk) {
				worst = r
			}
		}
	}
	if worst.unlabelled {
		return worst.withHints(at, ev)
	}
	return worst
}

// blindAt reports whether the tree says nothing of what is at a pixel.
func blindAt(ev Evidence, at image.Point) bool {
	speaks := func(n *uitree.Node) bool { return nodeText(n) != "" || n.Editable() }
	n := ev.Tree.At(at)
	if n == nil { // Beside a dialog.
		return !anyOf(ev.Tree.All(), speaks)
	}
	if screen := (page{screen: ev.Screen}); !screen.large(n) {
		return false
	}
	bareWeb := strings.Contains(n.Class, "WebView") && len(n.Children) == 0 // Its text is only the page's title.
	return bareWeb || !anyOf(within(n), speaks)
}

func readNode(n *uitree.Node, at image.Point, ev Evidence) reading {
	p := readPage(ev, n)
	r := reading{meaning: navigating, page: p, target: n.Bounds}
	if n.Editable() {
		r.meaning, r.label = filling, p.field(n).name
		return r
	}
	c := p.control(n, at)
	r.label, r.unlabelled = c.label(), len(c.labels) == 0
	if digit, _, _ := strings.Cut(r.label, " "); p.pad && len(digit) == 1 && allDigits(digit) {
		return readPadKey(r)
	}
	if rule := c.meaning(); rule != nil {
		r.meaning, r.label = rule.meaning, cmp.Or(r.label, n.ShortID())
	} else if c.toggle != nil {
		r.meaning = filling
	}
	return r
}

func readSwipe(from, to image.Point, ev Evidence) reading {
	move, size := to.Sub(from), ev.Screen.Size
	if max(abs(move.X), abs(move.Y)) < min(size.X, size.Y)/25 {
		return readTouch(from, ev)
	}
	sideways, w := abs(move.X) > abs(move.Y), ev.Screen.WindowAt(from)
	if w.ID != ev.Screen.Focus || blindAt(ev, from) {
		if sideways && w.Kind != uitree.KeyboardWindow {
			return readTouch(from, ev)
		}
		return reading{meaning: navigating}
	}
	if r, ok := readSlider(from, sideways, ev); ok {
		return r
	}
	// A finger that is lifted where it landed presses the button, unless a list takes the swipe.
	for _, n := range nodesAt(ev, from) {
		scrolls := !sideways && anyOf(upFrom(n), func(n *uitree.Node) bool { return n.Scrollable })
		name := strings.ToLower(n.Class + n.ID)
		slides := strings.Contains(name, "seekbar") || strings.Contains(name, "slide") || strings.Contains(name, "swipe_to")
		if to.In(n.Bounds) && !scrolls || sideways && slides {
			if r := readTouch(from, ev); r.Risk != Write {
				return r
			}
		}
	}
	return reading{meaning: navigating}
}

// readSlider looks for "slide to pay" in the finger's row, or "swipe up to" anywhere.
func readSlider(from image.Point, sideways bool, ev Evidence) (reading, bool) {
	p := readPage(ev, ev.Tree.At(from))
	for _, t := range p.texts {
		b := t.node.Bounds
		inRow := abs(center(b).Y-from.Y) <= b.Dy()/2+ev.Screen.Size.Y/25
		upward := strings.Contains(t.fold, " up ") || strings.Contains(t.fold, "上滑")
		if !namesGesture(t.fold) || upward == sideways || sideways && !inRow {
			continue
		}
		c := &control{page: p, node: &uitree.Node{Class: "Button", Clickable: true, Bounds: b}}
		c.add(t.raw, true)
		if rule := c.meaning(); rule != nil {
			return reading{meaning: rule.meaning, page: p, label: t.raw, target: b}, true
		}
	}
	return reading{}, false
}
