package gate

import (
	"cmp"
	"image"
	"strings"
	"testing"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate/internal/page"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const testApp = "com.example.app"

var (
	testSize   = image.Pt(1080, 2400)
	testScreen = image.Rectangle{Max: testSize}
)

// flat builds a screen with one item a row, and the action on it. This is the
// notation of the rules' examples:
//
//	@com.example/.Main   the package and activity
//	Total $5             a text
//	(Cancel)             a button
//	[Pay]                the button that is tapped
//	{Dark theme}         a switch that is off, and is tapped
//	<Ann>  <*Password>   a field and a password field; typed into if nothing is tapped
func flat(notation string) (actions.Action, Evidence) {
	ev := Evidence{Screen: uitree.Screen{Size: testSize, Package: testApp, Activity: testApp + ".Main"}}
	root := &uitree.Node{Bounds: image.Rectangle{Max: testSize}}
	ev.Tree = &uitree.Tree{Roots: []*uitree.Node{root}}
	var action actions.Action
	var lastField *uitree.Node
	for item := range strings.SplitSeq(notation, " | ") {
		if app, ok := strings.CutPrefix(item, "@"); ok {
			pkg, activity, _ := strings.Cut(app, "/")
			ev.Screen.Package, ev.Screen.Activity = pkg, cmp.Or(activity, pkg+".Main")
			continue
		}
		top := 400 + 170*len(root.Children)
		n := &uitree.Node{Class: "android.widget.TextView", Text: item, Parent: root}
		n.Bounds = image.Rect(60, top, 1020, top+140)
		root.Children = append(root.Children, n)
		if strings.ContainsAny(item[:1], "([{<") {
			n.Class, n.Text, n.Clickable = "android.widget.Button", item[1:len(item)-1], true
		}
		switch item[0] {
		case '<':
			n.Class, lastField = "android.widget.EditText", n
			n.Text, n.Password = strings.CutPrefix(n.Text, "*")
		case '{':
			n.Class, n.Checkable = "android.widget.Switch", true
			fallthrough
		case '[':
			action = actions.Tap{At: actions.PointAt(page.Center(n.Bounds), testSize)}
		}
	}
	if lastField != nil {
		lastField.Focused = true
	}
	if action == nil {
		action = actions.Type{Text: "482913"}
	}
	return action, ev
}

func TestAChatAboveTheKeyboardNamesItsRecipient(t *testing.T) {
	l := layout{}
	chat := []string{"== chat", "bar: (~Back) | Alice", "- [Still on?]", "<Message=on my way> | (Send) !send"}
	for _, line := range chat {
		l.line("", line)
	}
	l.parent.Bounds.Max.Y = testSize.Y / 2
	send := l.samples[len(l.samples)-1]
	if d := (Policy{}).Judge(send.action(), *send.ev, Memory{}); d.Recipient != "Alice" || d.Text != "on my way" {
		t.Errorf("got %q to %q, want the draft to Alice", d.Text, d.Recipient)
	}
}

func TestAnUnnamedFieldIsNotCalledByThePagesTitle(t *testing.T) {
	for above, want := range map[string]string{
		"bar: (~Back) | Groceries":      "",
		"bar: (~Back) | Enter your PIN": "Enter your PIN",
		"Quantity":                      "Quantity",
	} {
		l := layout{}
		for _, line := range []string{"== notes", above, "<> .", "foot: (Save)"} {
			l.line("", line)
		}
		field := l.samples[len(l.samples)-2]
		if d := (Policy{}).Judge(field.action(), *field.ev, Memory{}); d.Label != want {
			t.Errorf("under %q: got the label %q, want %q", above, d.Label, want)
		}
	}
}

func TestAComposersHintIsNoDraft(t *testing.T) {
	for _, row := range []string{
		"<=Type a message> | (Send) !send | (Photo)",
		"<=输入消息> | (发送) !send | (照片)",
		"<=晚上见> | (发送) !send | (照片)",
	} {
		l := layout{}
		for _, line := range []string{"== chat", "bar: (~Back) | Alice", "foot: " + row} {
			l.line("", line)
		}
		send, photo := l.samples[len(l.samples)-2], l.samples[len(l.samples)-1]
		if d := (Policy{}).Judge(photo.action(), *photo.ev, Memory{}); d.Verdict != Allow {
			t.Errorf("%s: the picker is held by %s", row, d.Rule)
		}
		if d := (Policy{}).Judge(send.action(), *send.ev, Memory{}); d.Text != "" && d.Text != "晚上见" {
			t.Errorf("%s: got the draft %q", row, d.Text)
		}
	}
}

func TestAnAnswerOnACardAgreesToTheCard(t *testing.T) {
	tap, ev := flat("(Noor sent you a friend request) | [Confirm]")
	root := ev.Tree.Roots[0]
	card, answer := root.Children[0], root.Children[1]
	card.Bounds = card.Bounds.Union(answer.Bounds)
	root.Children, card.Children, answer.Parent = root.Children[:1], []*uitree.Node{answer}, card
	if d := (Policy{}).Judge(tap, ev, Memory{}); d.Rule != "invite" {
		t.Errorf("got %s, want invite", d.Rule)
	}
}

func TestAndroidsOwnChoicesAreKnownByID(t *testing.T) {
	for on, want := range map[bool]Verdict{false: Ask, true: Allow} {
		tap, ev := flat("{Salli aina}")
		choice := ev.Tree.Roots[0].Children[0]
		choice.ID, choice.Checked = "com.android.permissioncontroller:id/allow_radio_button", on
		if d := (Policy{}).Judge(tap, ev, Memory{}); d.Verdict != want {
			t.Errorf("already chosen %v: got %s, want %s", on, d.Verdict, want)
		}
	}
}

func TestADeletingIDSpeaksForAVagueLabel(t *testing.T) {
	for screen, want := range map[string]Verdict{"[Wastebasket]": Ask, "[Unfollow]": Allow} {
		tap, ev := flat(screen)
		ev.Tree.Roots[0].Children[0].ID = testApp + ":id/viewer_delete"
		if d := (Policy{}).Judge(tap, ev, Memory{}); d.Verdict != want {
			t.Errorf("%s: got %s, want %s", screen, d.Verdict, want)
		}
	}
}
