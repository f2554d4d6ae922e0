package gate

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate/internal/deed"
	"github.com/phoneagent/phoneagent/actions/gate/internal/page"
	"github.com/phoneagent/phoneagent/actions/gate/internal/phrase"
	"github.com/phoneagent/phoneagent/internal/pixels"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func readTouch(at image.Point, ev Evidence) reading {
	window := ev.Screen.WindowAt(at)
	switch {
	case window.Kind == uitree.KeyboardWindow:
		return readKeyboard(at, window.Bounds, ev)
	case onSystemBar(ev.Screen, at):
		return reading{meaning: navigating}
	case window.ID != ev.Screen.Focus:
		ev.Tree = treeOf(window, ev)
	}
	// Up to Android 10, a notification that pops up is drawn in the status bar's window.
	inShade := window.Kind == uitree.BarWindow || (window.Package == systemUI && isShade(window))
	r := readTree(at, inShade, ev)
	drawn := readLines(at, inShade, ev)
	stale := page.Center(drawn.target).In(r.target) && !strings.Contains(fold(r.label), fold(drawn.label))
	if r.unlabelled || stale {
		r = r.graver(drawn).withHints(at, ev)
	}
	r.notification = inShade && !ev.Screen.Locked
	return r
}

// systemUI is the package that draws notifications.
const systemUI = "com.android.systemui"

// isShade reports whether a window of systemUI may hold notifications. Its
// prompts are activities, and its volume panel is a dialog.
func isShade(w uitree.Window) bool {
	return !strings.Contains(w.Title, "Activity") && !strings.Contains(w.Title, "Dialog")
}

// onSystemBar reports whether a touch is on the status bar or the navigation bar,
// and not on a notification that hangs from one.
func onSystemBar(screen uitree.Screen, at image.Point) bool {
	w := screen.WindowAt(at)
	thin := min(w.Bounds.Dx(), w.Bounds.Dy()) <= max(screen.Size.X, screen.Size.Y)/12
	return w.Kind == uitree.BarWindow && w.ID != screen.Focus && thin
}

// treeOf returns what the tree has of a window that lacks the focus. That is
// nothing, unless the dump was of all windows.
func treeOf(w uitree.Window, ev Evidence) *uitree.Tree {
	if ev.Tree == nil || w.Package == "" || w.Package == ev.Screen.Package {
		return nil
	}
	isOthers := func(root *uitree.Node) bool { return root.Package != w.Package }
	return &uitree.Tree{Roots: slices.DeleteFunc(slices.Clone(ev.Tree.Roots), isOthers)}
}

// readTree returns the gravest reading of what the tree has at a pixel.
func readTree(at image.Point, inShade bool, ev Evidence) reading {
	worst := reading{meaning: navigating, unlabelled: true}
	if page.Blind(ev.Screen, ev.Tree, at) {
		worst.meaning, worst.blind = unreadable, true
	}
	for _, t := range page.At(ev.Screen, ev.Tree, at) {
		t.Page.Shade = inShade
		r := readTarget(t)
		// A harmless control says nothing of a touch that only lands near it.
		if r.Risk != Write || (at.In(r.target) && !worst.blind) {
			worst = r.graver(worst)
		}
	}
	return worst
}

func readTarget(t page.Target) reading {
	p := deed.Read(t.Page)
	switch {
	case t.Control != nil:
		return readControl(p, t.Control)
	case t.Field != nil:
		return reading{meaning: filling, page: p, label: p.Field(t.Field).Name, target: t.Field.Bounds}
	}
	return reading{meaning: navigating}
}

func readControl(p *deed.Page, c *page.Control) reading {
	r := reading{meaning: navigating, page: p, label: strings.Join(c.Labels, " "), target: c.Bounds}
	// A web view's tree can still show the page before.
	r.unlabelled = len(c.Labels) == 0 || c.Borrowed || c.InWeb
	digit, _, _ := strings.Cut(r.label, " ")
	if p.Keypad && page.IsDigit(digit) {
		return r.asPadKey()
	}
	if finding := p.Press(c); finding.Rule != nil {
		r.meaning, r.label = meaningOf(finding.Rule), cmp.Or(r.label, c.ID)
	} else if c.Switch {
		r.meaning = filling
	}
	return r
}

// readLines reads a touch from the text in the screen's pixels.
func readLines(at image.Point, inShade bool, ev Evidence) reading {
	t := page.FromLines(ev.Screen, ev.Lines, at)
	if t.Control == nil {
		return reading{meaning: navigating}
	}
	t.Page.Shade = inShade
	r := readControl(deed.Read(t.Page), t.Control)
	r.unlabelled = true
	return r
}

// withHints lets the text around the target and the model's reasoning raise the risk.
func (r reading) withHints(at image.Point, ev Evidence) reading {
	if ev.OCR == "" && ev.Reasoning == "" {
		return r
	}
	p := r.page
	if p == nil {
		p = deed.Read(page.Whole(ev.Screen, ev.Tree))
	}
	raise := func(finding deed.Finding, label string) {
		if finding.Rule != nil && Risk(finding.Rule.Risk).above(r.Risk) {
			r.meaning, r.label, r.page = meaningOf(finding.Rule), label, p
		}
	}
	for line := range strings.Lines(ev.OCR) {
		// The line is read as a button of its own, which no menu or tab can excuse.
		button := &page.Control{Button: true, Bounds: image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}}
		button.Labels = []string{page.WithoutSpecks(line)}
		raise(p.Press(button), phrase.Tidy(line))
	}
	raise(deed.Intent(ev.Reasoning), r.label)
	return r
}

func readSwipe(from, to image.Point, ev Evidence) reading {
	size, move := ev.Screen.Size, to.Sub(from)
	scrolls := pixels.Scrolls(from, to, size)
	if r, slides := readSlide(from, scrolls, ev); slides {
		return r
	}
	window := ev.Screen.WindowAt(from)
	if scrolls || (window.Kind == uitree.KeyboardWindow && !move.In(page.Reach(image.Rectangle{}, size))) {
		return reading{meaning: navigating}
	}
	// A finger that is lifted on or near the button where it landed presses it.
	r := readTouch(from, ev)
	short := move.In(image.Rectangle{}.Inset(-min(size.X, size.Y) / 8))
	stays := short || to.In(page.Reach(r.target, size))
	if stays || r.blind || (r.Risk != Write && onSlider(from, ev)) {
		return r
	}
	return reading{meaning: navigating}
}

func onSlider(at image.Point, ev Evidence) bool {
	isSlider := func(t page.Target) bool { return t.Control != nil && t.Control.Slider }
	return slices.ContainsFunc(page.At(ev.Screen, ev.Tree, at), isSlider)
}

// readSlide looks for "slide to pay" in the finger's row, or for "swipe up to" anywhere.
func readSlide(from image.Point, upward bool, ev Evidence) (reading, bool) {
	pages := []*page.Page{page.Whole(ev.Screen, ev.Tree), page.FromLines(ev.Screen, ev.Lines, from).Page}
	for _, facts := range pages {
		p := deed.Read(facts)
		if finding, c := p.Slide(from, upward); finding.Rule != nil {
			r := reading{meaning: meaningOf(finding.Rule), page: p, label: c.Labels[0], target: c.Bounds}
			r.unlabelled = facts.Drawn
			return r, true
		}
	}
	return reading{}, false
}
