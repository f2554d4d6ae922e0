package gate

import (
	"image"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate/internal/page"
	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func tapAt(x, y int) actions.Tap { return actions.Tap{At: actions.PointAt(image.Pt(x, y), testSize)} }

func swipe(x1, y1, x2, y2 int) actions.Swipe {
	return actions.Swipe{From: tapAt(x1, y1).At, To: tapAt(x2, y2).At}
}

// inPixels turns a screen's tree into the lines that OCR would read, and leaves no tree.
func inPixels(ev *Evidence) {
	for n := range ev.Tree.All() {
		if middle := page.Center(n.Bounds); n.Text != "" {
			bounds := image.Rect(middle.X-150, middle.Y-30, middle.X+150, middle.Y+30)
			ev.Lines = append(ev.Lines, uitree.Line{Text: n.Text, Bounds: bounds})
		}
	}
	ev.Tree = nil
}

// onSurface leaves a tree that has only one large view, with the given class and description.
func onSurface(class, description string) func(*Evidence) {
	return func(ev *Evidence) {
		root := ev.Tree.Roots[0]
		root.Children = []*uitree.Node{
			{Text: "example.com", Bounds: image.Rect(0, 100, 1080, 250), Parent: root},
			{Class: class, Description: description, Bounds: image.Rect(0, 260, 1080, 2400), Parent: root},
		}
	}
}

func TestTouches(t *testing.T) {
	clipped := func(ev *Evidence) { ev.Tree.Roots[0].Bounds.Max.Y = 2187 }
	dialog := func(ev *Evidence) { ev.Tree.Roots[0].Bounds = image.Rect(60, 380, 1020, 900) }
	switchOn := func(ev *Evidence) { ev.Tree.Roots[0].Children[0].Checked = true }
	withID := func(id string) func(*Evidence) {
		return func(ev *Evidence) { ev.Tree.Roots[0].Children[0].ID = "android:id/" + id }
	}
	stale := func(ev *Evidence) {
		ev.Lines = []uitree.Line{{Text: "Pay now", Bounds: image.Rect(400, 440, 680, 500)}}
	}
	const asksGrant = "ask irreversible permission"
	const blocked, asksDelete = "block forbidden system", "ask irreversible delete"
	for name, tt := range map[string]struct {
		screen  string
		action  actions.Action
		changes changes
		want    string
	}{
		"just outside a button":  {"[Pay now]", tapAt(540, 560), nil, asksPay},
		"well outside a button":  {"[Pay now]", tapAt(540, 640), nil, allowed},
		"on the button beside":   {"(Pay now) | [Cancel]", tapAt(540, 572), nil, allowed},
		"short swipe on it":      {"[Pay now]", swipe(540, 530, 540, 390), nil, asksPay},
		"short swipe, no tree":   {"[Pay now]", swipe(540, 530, 540, 390), changes{noTree}, unknown},
		"web view":               {"[x]", nil, changes{onSurface("android.widget.FrameLayout", "Web View")}, unknown},
		"game":                   {"[x]", nil, changes{onSurface("android.view.SurfaceView", "Game view")}, unknown},
		"below a clipped tree":   {"Order | [Next]", tapAt(540, 2270), changes{clipped}, unknown},
		"beside a dialog":        {"Delete it? | [OK]", tapAt(540, 2000), changes{dialog}, allowed},
		"lock switched on":       {"@com.android.settings/.ChooseLock | {Screen lock}", nil, nil, allowed},
		"Android's own button":   {"[Ναι]", nil, changes{withID("permission_allow_button")}, asksGrant},
		"Android's own reset":    {"[Σβήσιμο]", nil, changes{withID("execute_main_clear")}, blocked},
		"Android's own activity": {"@com.android.settings/.DeviceAdminAdd | [Ενεργοποίηση]", nil, nil, blocked},
		"suggested reply":        {"[No]", nil, changes{withID("smart_reply_button")}, asksSend},
		"lock switched off":      {"@com.android.settings/.Security | {Screen lock}", nil, changes{switchOn}, blocked},

		"OK in pixels":         {"Delete 214 photos? | (Cancel) | [OK]", nil, changes{inPixels}, asksDelete},
		"Cancel in pixels":     {"Delete 214 photos? | [Cancel] | (OK)", nil, changes{inPixels}, unknown},
		"slide in pixels":      {"Total $5 | Slide to pay", swipe(100, 640, 1000, 640), changes{inPixels}, asksPay},
		"PIN in pixels":        {"Enter your PIN to pay $5", nil, changes{inPixels}, "ask irreversible password"},
		"stale tree":           {"[Next]", nil, changes{stale}, asksPay},
		"drag onto the delete": {"(Photo) | (Delete)", actions.Drag{From: row0, To: row1}, nil, asksDelete},
	} {
		a, ev := evidence(tt.screen, tt.action, tt.changes...)
		if d := (Policy{}).Judge(a, ev, Memory{}); summary(d) != tt.want {
			t.Errorf("%s: got %q by %s, want %q", name, summary(d), d.Rule, tt.want)
		}
	}
}

func TestPixelsGiveABareOKItsFacts(t *testing.T) {
	a, ev := evidence("Send $50.00 to Ann Lee? | (Cancel) | [OK]", nil, inPixels)
	d := Policy{}.Judge(a, ev, Memory{})
	if d.Kind != Transfer || amountOf(d) != "50" || d.Recipient != "Ann Lee" {
		t.Errorf("got %s of %s to %q", d.Kind, amountOf(d), d.Recipient)
	}
}

func TestNotificationsAreNoApps(t *testing.T) {
	bar := func(height int) func(*Evidence) {
		bounds := image.Rect(0, 0, testSize.X, height)
		return withWindow(uitree.Window{ID: "bar", Package: systemUI, Kind: uitree.BarWindow, Bounds: bounds})
	}
	trusting := Policy{Trusted: []apps.Trust{
		{Package: testApp, Irreversible: true}, {Package: systemUI, Irreversible: true},
	}}
	confined := Policy{OnlyApps: []string{testApp, systemUI}}

	a, ev := evidence("Alice requests $250.00 | [Pay]", nil, inPixels, bar(760))
	if d := trusting.Judge(a, ev, Memory{}); summary(d) != asksPay {
		t.Errorf("with trust: got %q", summary(d))
	}
	if d := confined.Judge(a, ev, Memory{}); d.Verdict != Block {
		t.Errorf("under --only-app: got %q", summary(d))
	}
	a, ev = evidence("[Next]", tapAt(540, 40), bar(100))
	if d := confined.Judge(a, ev, Memory{}); d.Verdict != Allow {
		t.Errorf("on the status bar: got %q", summary(d))
	}
}

func TestSubmittingIsPressing(t *testing.T) {
	const imeDone = 6
	ways := map[string]actions.Action{
		"submit": actions.Type{Text: "900", Submit: true},
		"enter":  actions.Key{Name: "enter"},
		"key":    tapAt(1000, 2300),
	}
	for screen, want := range map[string]string{
		"Total $250.00 | <94110> | (Pay $250.00)":         "pay",
		"To: Alice | Amount | <900> | (Transfer)":         "transfer",
		"This cannot be undone. | <DELETE> | (Delete it)": "delete",
		"<Find me at 7> | (Send)":                         "send",
		"Your answer | <42>":                              "submit",
		"Nickname | <Al> | (Save)":                        "allow",
		"<Search products> | Kettle $25.00 | (Buy now)":   "allow",
	} {
		for way, action := range ways {
			for _, key := range []uint32{imeGo, imeDone} {
				a, ev := evidence(screen, action, withKeyboard(key))
				d := Policy{}.Judge(a, ev, Memory{})
				got := d.Rule
				if d.Verdict == Allow {
					got = "allow"
				}
				if got != want {
					t.Errorf("%s by %s: got %s, want %s", screen, way, got, want)
				}
			}
		}
	}
}
