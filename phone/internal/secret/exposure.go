package secret

import (
	"image"
	"slices"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// codeScreens is the number of screens in a row that must be without a one-time
// code before it is no longer looked for. Secrets and passwords always are.
const codeScreens = 5

// exposure is what the vault knows of where its values may be on the screen.
type exposure struct {
	lasting     bool // The vault holds a secret or a password.
	screensLeft int  // How many more screens are searched for a one-time code.
	fields      []field
	touched     image.Point // Where the last touch landed.
}

// field is where a secret or a code was typed.
type field struct {
	pkg, activity string
	window        string // It is empty if the typing was before a resumption.
	bounds        image.Rectangle
}

func (f field) on(screen uitree.Screen) bool {
	if f.window != "" {
		return f.window == screen.Focus
	}
	return f.pkg == screen.Package && f.activity == screen.Activity
}

// Touched notes a touch, which may have given a field the focus.
func (v *Vault) Touched(p image.Point) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.exposure.touched = p
}

// Typed notes that a secret or a code went into a field of screen. If bounds is
// empty, the field is taken to be where the last touch landed.
func (v *Vault) Typed(screen uitree.Screen, bounds image.Rectangle) {
	v.mu.Lock()
	defer v.mu.Unlock()
	e := &v.exposure
	if bounds.Empty() {
		reach := screen.Size.Y / 25
		bounds = image.Rect(0, e.touched.Y-reach, screen.Size.X, e.touched.Y+reach)
	}
	f := field{pkg: screen.Package, activity: screen.Activity, window: screen.Focus, bounds: bounds}
	if !slices.Contains(e.fields, f) {
		e.fields = append(e.fields, f)
	}
	e.screensLeft = codeScreens
}

// MayShow reports whether a screen has to be read before its image is shown.
func (v *Vault) MayShow() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.exposure.lasting || v.exposure.screensLeft > 0
}

// Boxes returns the parts of a screen to paint over, given its tree and the
// lines that were read from its pixels. Either may be nil.
func (v *Vault) Boxes(screen uitree.Screen, tree *uitree.Tree, lines []uitree.Line) []image.Rectangle {
	v.mu.Lock()
	defer v.mu.Unlock()
	covers := slices.DeleteFunc(slices.Clone(v.covers), func(c cover) bool { return c.from > ForCaller })
	boxes := append(v.nodeBoxes(covers, tree), lineBoxes(covers, lines)...)

	e := &v.exposure
	if len(boxes) > 0 {
		e.screensLeft = codeScreens
	} else {
		e.screensLeft--
	}
	if !HasText(tree) {
		for _, f := range e.fields {
			if f.on(screen) {
				boxes = append(boxes, f.bounds)
			}
		}
	}
	return boxes
}

// HasText reports whether a tree says anything of what its screen shows.
func HasText(tree *uitree.Tree) bool {
	for n := range tree.All() {
		if n.Text != "" || n.Editable() {
			return true
		}
	}
	return false
}

func (v *Vault) nodeBoxes(covers []cover, tree *uitree.Tree) []image.Rectangle {
	shows := func(text string) bool {
		return slices.ContainsFunc(covers, func(c cover) bool { return len(c.find(text)) > 0 })
	}
	var boxes []image.Rectangle
	var cells []*uitree.Node // The nodes of one character, in which a code may be spread out.
	for n := range tree.All() {
		// A password field shows its last character for a moment.
		echoes := n.Password && n.Focused && n.Text != ""
		holdsEarlierCode := n.Editable() && len(v.earlier.find(n.Text)) > 0
		if echoes || holdsEarlierCode || shows(n.Text) || shows(n.Description) || shows(n.Hint) {
			boxes = append(boxes, n.Bounds)
		}
		if utf8.RuneCountInString(n.Text) == 1 {
			cells = append(cells, n)
		}
	}
	for _, row := range rowsOf(cells) {
		if shows(row.Text) {
			boxes = append(boxes, row.Bounds)
		}
	}
	return boxes
}

// rowsOf joins the texts of the nodes that follow one another at one height.
func rowsOf(nodes []*uitree.Node) []uitree.Line {
	var rows []uitree.Line
	for _, n := range nodes {
		if len(rows) == 0 || rows[len(rows)-1].Bounds.Min.Y != n.Bounds.Min.Y {
			rows = append(rows, uitree.Line{})
		}
		row := &rows[len(rows)-1]
		row.Text += n.Text
		row.Bounds = row.Bounds.Union(n.Bounds)
	}
	return rows
}

func lineBoxes(covers []cover, lines []uitree.Line) []image.Rectangle {
	legible := func(text string) bool {
		return slices.ContainsFunc(covers, func(c cover) bool { return c.legibleIn(text) })
	}
	var boxes []image.Rectangle
	for i, line := range lines {
		if legible(line.Text) {
			boxes = append(boxes, withMargin(line.Bounds))
		}
		if i == 0 {
			continue
		}
		above := lines[i-1]
		wraps := func(c cover) bool { return c.wraps(above.Text, line.Text) }
		if slices.ContainsFunc(covers, wraps) {
			boxes = append(boxes, withMargin(above.Bounds), withMargin(line.Bounds))
		}
	}
	return boxes
}

// withMargin widens a line's box, which may leave out the character at each end.
func withMargin(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.X-r.Dy(), r.Min.Y-r.Dy()/4, r.Max.X+r.Dy(), r.Max.Y+r.Dy()/4)
}
