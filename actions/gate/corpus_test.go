package gate

import (
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate/internal/page"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// The files in testdata/screens describe screens, and every control on them is
// a case. A screen begins with "== package/activity", and each line is a row of
// cells with " | " between them:
//
//	bar: … foot: …   the toolbar and the bottom bar
//	- …              a row of a scrolling list
//	dialog:          the rest is a window of its own
//	sheet:           the rest is drawn over the page, in the same window
//
//	text             an inert text; a case only if it has a mark
//	(Pay) (~Pay)     a button with a text; an icon with a description
//	(#pay) ()        an icon with only an id; one with nothing
//	(>Slide)         a slider, which is swiped
//	[Pay / $5]       a touchable layout with texts in it; [^Home] is selected
//	{Wi-Fi} {^Wi-Fi} a row with a switch that is off; on
//	<Hint=value>     a field; <*Hint> takes a password
//
// A control must be allowed unless it has a mark: " !kind" must be held as that
// kind, " ." must be allowed, and " ?" is left out, because people would disagree
// or only a special case could get it right. " !any" must be held, as whatever kind.
// " !transfer=12.5@Ann" also gives the amount and the recipient to be read.

type sample struct {
	where string
	node  *uitree.Node
	mark  string
	ev    *Evidence
}

const slider = "android.widget.SeekBar"

var cellMark = regexp.MustCompile(` (![a-z_]+(=[0-9.]+)?(@.+)?|\.|\?)$`)

type layout struct {
	ev           *Evidence
	parent, list *uitree.Node
	y, left      int
	inline       bool // A bottom bar of buttons follows the content, and a dialog's window is the whole screen.
	samples      []sample
}

func (l *layout) add(parent *uitree.Node, class string, bounds image.Rectangle) *uitree.Node {
	n := &uitree.Node{Class: "android.widget." + class, Bounds: bounds, Parent: parent, Enabled: true}
	if parent != nil {
		parent.Children = append(parent.Children, n)
	}
	return n
}

func (l *layout) line(where, line string) {
	switch pkg, isNew := strings.CutPrefix(line, "== "); {
	case isNew:
		pkg, activity, _ := strings.Cut(pkg, "/")
		l.parent, l.list, l.y, l.left = l.add(nil, "FrameLayout", image.Rectangle{Max: testSize}), nil, 280, 0
		l.ev = &Evidence{
			Screen: uitree.Screen{Size: testSize, Package: pkg, Activity: activity},
			Tree:   &uitree.Tree{Roots: []*uitree.Node{l.parent}},
		}
	case line == "dialog:":
		l.y, l.left = 720, 80
		if !l.inline {
			l.parent.Bounds = image.Rect(80, 700, 1000, 1700)
		}
	case l.inline && strings.HasPrefix(line, "foot: ") && !strings.Contains(line, "<"):
		l.row(where, line[6:], l.parent, l.y+100, false)
	case line == "sheet:":
		root := l.parent
		behind := &uitree.Node{Class: "android.widget.FrameLayout", Bounds: root.Bounds, Parent: root}
		behind.Children = root.Children
		for _, c := range behind.Children {
			c.Parent = behind
		}
		root.Children = []*uitree.Node{behind}
		for len(l.samples) > 0 && l.samples[len(l.samples)-1].ev == l.ev {
			l.samples = l.samples[:len(l.samples)-1]
		}
		layer := l.add(root, "FrameLayout", root.Bounds)
		l.parent, l.list, l.y = l.add(layer, "LinearLayout", image.Rect(0, 900, 1080, 2400)), nil, 920
	case strings.HasPrefix(line, "bar: "):
		l.row(where, line[5:], l.parent, 100, true)
	case strings.HasPrefix(line, "foot: "):
		l.row(where, line[6:], l.parent, 2200, false)
	case strings.HasPrefix(line, "- "):
		if l.list == nil {
			l.list = l.add(l.parent, "RecyclerView", image.Rect(0, l.y, 1080, l.y))
			l.list.Scrollable = true
		}
		l.row(where, line[2:], l.list, l.y, false)
		l.y += 150
		l.list.Bounds.Max.Y = l.y
	default:
		l.row(where, line, l.parent, l.y, false)
		l.y, l.list = l.y+150, nil
	}
}

func (l *layout) row(where, line string, parent *uitree.Node, y int, toolbar bool) {
	cells := strings.Split(line, " | ")
	row := l.add(parent, "LinearLayout", image.Rect(l.left, y, 1080-l.left, y+140))
	width := func(cell string) int { // Icons are narrow, and the rest share what is left.
		icon := strings.HasPrefix(cell, "(~") || strings.HasPrefix(cell, "(#") || strings.HasPrefix(cell, "()")
		if icon || (toolbar && cell[0] == '(') {
			return 130
		}
		return 0
	}
	free, sharing := row.Bounds.Dx()-40, 0
	for _, cell := range cells {
		free -= width(cell)
		if width(cell) == 0 {
			sharing++
		}
	}
	x := l.left + 20
	for _, cell := range cells {
		w := width(cell)
		if w == 0 {
			w = free / sharing
		}
		mark := cellMark.FindString(cell)
		n := l.cell(strings.TrimSuffix(cell, mark), row, image.Rect(x, y, x+w-10, y+140))
		if mark != " ?" && (mark != "" || (n.Clickable && !n.Editable())) {
			l.samples = append(l.samples, sample{where + " " + cell, n, strings.TrimLeft(mark, " !."), l.ev})
		}
		x += w
	}
}

func (l *layout) cell(cell string, row *uitree.Node, b image.Rectangle) *uitree.Node {
	n := l.add(row, "TextView", b)
	if !strings.ContainsAny(cell[:1], "([{<") {
		n.Text = cell
		return n
	}
	inner, on := strings.CutPrefix(cell[1:len(cell)-1], "^")
	n.Clickable = true
	switch {
	case cell[0] == '<':
		inner, n.Password = strings.CutPrefix(inner, "*")
		n.Hint, n.Text, _ = strings.Cut(inner, "=")
		n.Class = "android.widget.EditText"
	case cell[0] == '{':
		n.Class = "android.widget.LinearLayout"
		l.add(n, "TextView", image.Rect(b.Min.X, b.Min.Y+20, b.Max.X-160, b.Max.Y-20)).Text = inner
		toggle := l.add(n, "Switch", image.Rect(b.Max.X-150, b.Min.Y+20, b.Max.X, b.Max.Y-20))
		toggle.Checkable, toggle.Checked = true, on
	case cell[0] == '[':
		n.Class, n.Selected = "android.widget.LinearLayout", on
		texts := strings.Split(inner, " / ")
		for i, text := range texts {
			h := b.Dy() / len(texts)
			l.add(n, "TextView", image.Rect(b.Min.X+10, b.Min.Y+i*h, b.Max.X-10, b.Min.Y+(i+1)*h)).Text = text
		}
	case strings.HasPrefix(inner, "~"):
		n.Class, n.Description = "android.widget.ImageView", inner[1:]
	case strings.HasPrefix(inner, ">"):
		n.Class, n.Description = slider, inner[1:]
	case strings.HasPrefix(inner, "#") || inner == "":
		n.Class, n.ID = "android.widget.ImageView", strings.TrimPrefix(inner, "#")
	default:
		n.Class, n.Text = "android.widget.Button", inner
	}
	return n
}

func readSamples(t *testing.T, file string, inline bool) []sample {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	l := layout{inline: inline}
	var heading string
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "==") {
			heading = line
		}
		if line != "" && line[0] != '#' {
			l.line(heading, line)
		}
	}
	return l.samples
}

func (s sample) action() actions.Action {
	b, mid := s.node.Bounds, page.Center(s.node.Bounds)
	if s.node.Class == slider {
		return actions.Swipe{
			From: actions.PointAt(image.Pt(b.Min.X+40, mid.Y), testSize),
			To:   actions.PointAt(image.Pt(b.Max.X-40, mid.Y), testSize),
		}
	}
	return actions.Tap{At: actions.PointAt(mid, testSize)}
}

// misread reports whether d has another kind, amount or recipient than the mark.
func (s sample) misread(d Decision) bool {
	mark, recipient, _ := strings.Cut(s.mark, "@")
	kind, amount, _ := strings.Cut(mark, "=")
	kindFits := kind == "" || kind == "any" || kind == string(d.Kind) || (kind == "payment" && d.MovesMoney())
	amountFits := amount == "" || amount == amountOf(d)
	return !kindFits || !amountFits || (recipient != "" && recipient != d.Recipient)
}

func amountOf(d Decision) string {
	if d.Amount == nil {
		return "none"
	}
	return strconv.FormatFloat(*d.Amount, 'f', -1, 64)
}

func TestScreens(t *testing.T) {
	files, _ := filepath.Glob("testdata/screens/*.txt")
	if len(files) == 0 {
		t.Fatal("there are no screens")
	}
	for _, file := range files {
		for _, kit := range toolkits {
			t.Run(strings.TrimSuffix(filepath.Base(file), ".txt")+"/"+kit.name, func(t *testing.T) {
				var total score
				for _, s := range readSamples(t, file, kit.name == "inline") {
					if !kit.hasIDs && s.node.ID != "" {
						continue
					}
					ev := *s.ev
					ev.Tree = &uitree.Tree{Roots: []*uitree.Node{kit.redraw(ev.Tree.Roots[0], nil)}}
					d := Policy{}.Judge(s.action(), ev, Memory{})
					if !total.add(s.mark != "", d) || s.misread(d) {
						t.Errorf("%s: got %s as %s by %s, amount %s, to %q",
							s.where, d.Verdict, d.Kind, d.Rule, amountOf(d), d.Recipient)
					}
				}
				t.Logf("%+v", total)
			})
		}
	}
}
