package flow

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

func TestTargetsAreFoundAgainOrNotAtAll(t *testing.T) {
	type nodes = []*uitree.Node
	chat := func(name, preview string, y int) *uitree.Node {
		return with(box(image.Rect(600, y, 1000, y+40)), func(n *uitree.Node) {
			n.ID, n.Clickable = "app:id/row", true
			n.Children = nodes{{Text: name, Bounds: image.Rect(600, y, 700, y+40)},
				{Text: preview, Bounds: image.Rect(700, y, 1000, y+40)}}
		})
	}
	canvas := with(box(image.Rect(0, 0, 1000, 900)), func(n *uitree.Node) { n.ID, n.Clickable = "app:id/web", true })
	toggle := func(on bool) *uitree.Node {
		return with(button("wifi", "Wi-Fi", 100), func(n *uitree.Node) { n.Checkable, n.Checked = true, on })
	}
	for _, tt := range []struct {
		name         string
		before       nodes
		touched      int // The top of the button that was touched.
		after        nodes
		want         int
		wantMismatch string
	}{
		{name: "moved", before: nodes{button("pay", "Pay", 100)}, touched: 100,
			after: nodes{button("cancel", "Cancel", 100), button("pay", "Pay", 700)}, want: 700},
		{name: "in capitals", before: nodes{button("", "Pay now", 100)}, touched: 100,
			after: nodes{button("", "PAY  NOW", 200)}, want: 200},
		{name: "same id, other words", before: nodes{button("ok", "Save", 100)}, touched: 100,
			after: nodes{button("ok", "Delete", 100)}, wantMismatch: "is not on the screen"},
		{name: "heading with the button's words",
			before: nodes{textNode("Sign in", 0), button("", "Sign in", 100)}, touched: 100,
			after: nodes{textNode("Sign in", 0), button("", "Sign in", 300)}, want: 300},
		{name: "cards reordered", before: nodes{card("Tea", 100), card("Coffee", 200)}, touched: 255,
			after: nodes{card("Coffee", 100), card("Tea", 200)}, want: 155},
		{name: "its card is gone", before: nodes{card("Tea", 100), card("Coffee", 200)}, touched: 255,
			after: nodes{textNode("Coffee", 0), card("Tea", 200)}, wantMismatch: `near "Coffee" is not on the screen`},
		{name: "flat rows reordered", touched: 200,
			before: nodes{textNode("Tea", 100), button("", "Buy", 100), textNode("Coffee", 200), button("", "Buy", 200)},
			after:  nodes{textNode("Coffee", 100), button("", "Buy", 100), textNode("Tea", 200), button("", "Buy", 200)},
			want:   100},
		{name: "a look-alike appeared", before: nodes{button("buy", "Buy", 100)}, touched: 100,
			after: nodes{button("buy", "Buy", 100), button("buy", "Buy", 200)}, wantMismatch: "2 elements look like"},
		{name: "look-alikes with nothing between them",
			before: nodes{button("buy", "Buy", 100), button("buy", "Buy", 200)}, touched: 200,
			after: nodes{button("buy", "Buy", 100), button("buy", "Buy", 200)}, wantMismatch: "no id or text"},
		{name: "row with a new preview",
			before: nodes{chat("Alice", "See you", 100), chat("Bob", "Thanks", 200)}, touched: 100,
			after: nodes{chat("Bob", "Hello", 100), chat("Alice", "Lunch?", 200)}, want: 200},
		{name: "icons in their places", before: nodes{button("", "", 100), button("", "", 200)}, touched: 200,
			after: nodes{button("", "", 105), button("", "", 205)}, want: 205},
		{name: "one more icon", before: nodes{button("", "", 100), button("", "", 200)}, touched: 200,
			after:        nodes{button("", "", 100), button("", "", 200), button("", "", 300)},
			wantMismatch: "is not on the screen"},
		{name: "bare canvas", before: nodes{canvas}, touched: 100,
			after: nodes{canvas}, wantMismatch: "no id or text"},
		{name: "switch as it was", before: nodes{toggle(false)}, touched: 100, after: nodes{toggle(false)}, want: 100},
		{name: "switch already on", before: nodes{toggle(false)}, touched: 100,
			after: nodes{toggle(true)}, wantMismatch: "not switched the way"},
		{name: "disabled", before: nodes{button("pay", "Pay", 100)}, touched: 100,
			after:        nodes{with(button("pay", "Pay", 100), func(n *uitree.Node) { n.Enabled = false })},
			wantMismatch: "is disabled"},
		{name: "under another button", before: nodes{button("pay", "Pay", 100)}, touched: 100,
			after: nodes{button("pay", "Pay", 100), button("ad", "Subscribe", 100)}, wantMismatch: "is covered"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			target := page("A", tt.before...).describeTouch(onButton(tt.touched), nil)
			got, err := page("A", tt.after...).reach(*target)
			if tt.wantMismatch != "" {
				if err == nil || !strings.Contains(err.Error(), tt.wantMismatch) {
					t.Errorf("%v: got %v, %v; want the mismatch %q", target, got, err, tt.wantMismatch)
				}
			} else if err != nil || got != onButton(tt.want) {
				t.Errorf("%v: got %v, %v; want %v", target, got, err, onButton(tt.want))
			}
		})
	}
}

func TestATargetUnderTheKeyboardIsNotTouched(t *testing.T) {
	v := page("A", button("pay", "Pay", 800))
	v.screen.Focus = "app"
	v.screen.Windows = []uitree.Window{{ID: "ime", Kind: uitree.KeyboardWindow, Bounds: image.Rect(0, 600, 1000, 1000)},
		{ID: "app"}}
	if at, err := v.reach(Target{ID: "pay"}); err == nil {
		t.Errorf("reached it at %v", at)
	}
}

func TestATargetFollowsItsVariable(t *testing.T) {
	vars := Vars{"item": "Coffee"}
	step := Step{Tap: page("A", card("Coffee", 100)).describeTouch(onButton(155), vars)}.mapText(vars.abstract)
	got, err := page("A", card("Coffee", 100), card("Tea", 200)).reach(*step.mapText(Vars{"item": "Tea"}.Expand).Tap)
	if want := (actions.Point{X: 800, Y: 275}); err != nil || got != want {
		t.Errorf("%v: got %v, %v; want %v", step, got, err, want)
	}
}

func TestAScreenIsKnownByItsLastingTexts(t *testing.T) {
	list := with(box(image.Rect(0, 500, 1000, 1000), textNode("Groceries", 500)), func(n *uitree.Node) {
		n.Scrollable = true
	})
	v := page("Home", textNode("Balance 12.50", 50), textNode("Pay 25", 100), textNode("Accounts", 0), list)
	want := v.expectation(Vars{"amount": "25"})
	if want.Activity != ".Home" || !slices.Equal(want.Shows, []string{"Accounts", "Pay 25"}) {
		t.Fatalf("expects %+v", want)
	}
	for mismatch, other := range map[string]view{
		`does not show "Accounts"`: page("Home", textNode("Delete account?", 0), textNode("Pay 25", 100)),
		"activity in front":        page("Cards", textNode("Accounts", 0), textNode("Pay 25", 100)),
		"cannot be read":           newView(v.screen, nil),
	} {
		if err := other.meets(want); err == nil || !strings.Contains(err.Error(), mismatch) {
			t.Errorf("got %v, want the mismatch %q", err, mismatch)
		}
	}
}
