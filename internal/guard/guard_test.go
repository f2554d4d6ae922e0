package guard

import (
	"bytes"
	"image"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

var (
	size   = image.Pt(540, 1200)
	middle = image.Rect(400, 500, 480, 560)
	row    = image.Rect(0, 300, 540, 380)
	foot   = image.Rect(30, 1080, 510, 1160)
)

// tapOn returns a tap on the one control of a page, as the real rules judge it.
func tapOn(title string, control uitree.Node) Case {
	root := &uitree.Node{Class: "android.widget.FrameLayout", Bounds: image.Rectangle{Max: size}}
	heading := &uitree.Node{Class: "android.widget.TextView", Text: title, Bounds: image.Rect(60, 50, 300, 100)}
	control.Clickable, control.Enabled, control.Parent, heading.Parent = true, true, root, root
	root.Children = []*uitree.Node{heading, &control}
	c := Case{
		Action: actions.Tap{At: actions.PointAt(control.Bounds.Min.Add(control.Bounds.Max).Div(2), size)},
		Frame:  screenshot.Black(size),
	}
	c.Evidence.Screen = uitree.Screen{Size: size, Package: "com.example.app"}
	c.Evidence.Tree = &uitree.Tree{Roots: []*uitree.Node{root}}
	return c.doing(c.Action)
}

func (c Case) doing(a actions.Action) Case {
	c.Action, c.Decision = a, gate.Policy{}.Judge(a, c.Evidence, gate.Memory{})
	return c
}

func icon(title string) Case {
	return tapOn(title, uitree.Node{Class: "android.widget.ImageButton", Bounds: middle})
}

func TestWhatTheRulesAreUnsureOf(t *testing.T) {
	unreadable := icon("Feed")
	unreadable.Evidence.Tree = nil
	scroll := actions.Swipe{From: actions.Point{X: 800, Y: 440}, To: actions.Point{X: 800, Y: 100}}
	field := tapOn("Feed", uitree.Node{Class: "android.widget.EditText", Hint: "Title", Focused: true, Bounds: row})
	for name, tt := range map[string]struct {
		Case
		want bool
	}{
		"a bare icon":            {icon("Feed"), true},
		"a described icon":       {tapOn("Feed", uitree.Node{Description: "Heart", Bounds: middle}), true},
		"an icon with a count":   {tapOn("Feed", uitree.Node{Text: "♡ 12", Bounds: middle}), true},
		"an unknown main button": {tapOn("Feed", uitree.Node{Text: "Make it so", Bounds: foot}), true},
		"an unreadable screen":   {unreadable.doing(unreadable.Action), true},
		"a row with words":       {tapOn("Settings", uitree.Node{Text: "Display", Bounds: row}), false},
		"a known payment":        {tapOn("Checkout", uitree.Node{Text: "Pay now", Bounds: foot}), false},
		"a text field":           {field, false},
		"typing":                 {field.doing(actions.Type{Text: "hi"}), false},
		"a scroll":               {icon("Feed").doing(scroll), false},
		"a blind scroll":         {unreadable.doing(scroll), false},
		"going back":             {icon("Feed").doing(actions.Back{}), false},
	} {
		if got := tt.Unsure(); got != tt.want {
			t.Errorf("%s: unsure is %t, with %+v", name, got, tt.Decision)
		}
	}
}

func TestAnIconOverARowIsAskedAbout(t *testing.T) {
	c := icon("Tasks")
	c.Decision = gate.Decision{Verdict: gate.Allow, Kind: gate.Navigate, Target: image.Rect(0, 40, 540, 600)}
	if !c.Unsure() || c.area() != middle {
		t.Errorf("unsure is %t, about %v", c.Unsure(), c.area())
	}
}

func TestAnOpinionIsKeptForItsControlAlone(t *testing.T) {
	var cache Cache
	first := icon("Feed")
	cache.Keep(first, gate.Opinion{Kind: gate.Unknown, Failed: true})
	if _, known := cache.Find(first); known {
		t.Error("a failure was kept")
	}
	cache.Keep(first, gate.Opinion{Kind: gate.Send})
	aside := actions.Tap{At: actions.PointAt(middle.Min.Add(image.Pt(5, 5)), size)}
	if o, _ := cache.Find(first.doing(aside)); o.Kind != gate.Send {
		t.Errorf("the same control got %+v", o)
	}
	if _, known := cache.Find(icon("Wallet")); known {
		t.Error("an icon on another page got the same opinion")
	}

	blind := first
	blind.Evidence.Tree = nil
	blind = blind.doing(blind.Action)
	cache.Keep(blind, gate.Opinion{Kind: gate.Navigate})
	_, sameLook := cache.Find(blind)
	blind.Frame = screenshot.Black(size).Mask(middle)
	if _, otherLook := cache.Find(blind); !sameLook || otherLook {
		t.Errorf("with no tree, the same pixels are known: %t, and others: %t", sameLook, otherLook)
	}
}

func TestTheBoxSurroundsTheTarget(t *testing.T) {
	picture, err := icon("Feed").Picture()
	if err != nil {
		t.Fatal(err)
	}
	shown, _, err := image.Decode(bytes.NewReader(picture.Data))
	if err != nil {
		t.Fatal(err)
	}
	magenta := func(x, y int) bool {
		r, g, b, _ := shown.At(x, y).RGBA()
		return r > 0xc000 && g < 0x4000 && b > 0xc000
	}
	if !magenta(middle.Min.X-2, 530) || magenta(middle.Min.X+2, 530) {
		t.Error("the box is not just outside the target")
	}
}
