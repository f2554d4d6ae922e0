package gate

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate/internal/deed"
	"github.com/phoneagent/phoneagent/actions/gate/internal/page"
	"github.com/phoneagent/phoneagent/internal/say"
)

// readFocus reads the field that has the focus, and returns the control that has it if no field does.
func readFocus(ev Evidence) (reading, *page.Control) {
	t := page.Focused(ev.Screen, ev.Tree)
	r := reading{meaning: drafting}
	// A field that only the keyboard knows of is in a part that the tree does not show.
	hidden := t.Field != nil && !ev.Keypad && page.Blind(ev.Screen, ev.Tree, ev.Screen.Size.Div(2))
	r.blind = len(t.Page.Fields) == 0 && (hidden || !page.Speaks(ev.Screen, ev.Tree))
	r.unlabelled = r.blind
	if r.blind && len(ev.Lines) > 0 {
		t = page.FromLines(ev.Screen, ev.Lines, image.Pt(-ev.Screen.Size.X, 0))
	}
	r.page = deed.Read(t.Page)
	r.field = r.page.Field(t.Field)
	if r.field != nil {
		r.label, r.target = r.field.Name, r.field.Bounds
	}
	return r, t.Control
}

func readTyping(a actions.Type, ev Evidence) reading {
	r, _ := readFocus(ev)
	r.text, r.enters = a.Text, true
	credential := r.page.Type(r.field, deed.Entry{
		Text: a.Text, Secret: len(ev.Secrets) > 0, Supplied: ev.Supplied, Keypad: ev.Keypad, Blind: r.blind,
	})
	if credential != nil {
		r = r.asCredential(credential)
	} else if r.blind {
		r.meaning = unreadable
	}
	// A line break is the action key in a field that has no room for one.
	breaks := strings.ContainsAny(a.Text, "\r\n") && r.field != nil && r.field.Key == page.KeySend
	if !a.Submit && !breaks {
		return r
	}
	r.submits = true
	// A credential stays one, so that it is masked, unless it is being sent to someone.
	keepsKind := credential != nil && !r.field.Composer()
	submitted := r.submitted(a.Text)
	switch {
	case !submitted.Risk.above(r.Risk):
	case keepsKind && submitted.Kind.money():
		r.meaning, r.pays = paymentPIN, submitted.Kind
		r.Kind = Kind(credential.Kind)
	case keepsKind:
		kind := r.Kind
		r.meaning = submitted.meaning
		r.Kind = kind
	default:
		r.meaning = submitted.meaning
	}
	return r
}

// asCredential makes r the entry of a credential, which on a payment screen pays.
func (r reading) asCredential(credential *deed.Rule) reading {
	r.meaning = meaningOf(credential)
	if payment := r.page.Pays(credential); payment != nil {
		r.meaning, r.pays = paymentPIN, Kind(payment.Kind)
		r.Kind = Kind(credential.Kind)
	}
	return r
}

// asPadKey reads a digit of a pad that the app draws. The label of a credential's
// key is left out, since the labels of a run would spell the PIN.
func (r reading) asPadKey() reading {
	credential := r.page.PadKey()
	if credential == nil {
		r.meaning = filling
		return r
	}
	r.label, r.enters, r.oneKey = dots, true, true
	return r.asCredential(credential)
}

// readKeyboard reads a touch on the soft keyboard, whose action key is at its bottom right.
func readKeyboard(at image.Point, keyboard image.Rectangle, ev Evidence) reading {
	r, _ := readFocus(ev)
	in := at.Sub(keyboard.Min)
	if in.X > keyboard.Dx()*3/4 && in.Y > keyboard.Dy()*3/5 {
		r = r.submitted("")
		if r.Kind == Send {
			r.label = say.In(ev.Lang, "Send key")
		}
		return r
	}
	r.enters, r.oneKey = true, true
	if r.field.Secret() {
		return r.asCredential(r.field.Credential())
	}
	return r
}

// submitted returns what the keyboard's action key does in r's field, once typed is in it.
func (r reading) submitted(typed string) reading {
	f := r.field
	r.meaning, r.submits = navigating, true
	if f != nil && (f.Key == page.KeyNext || f.Key == page.KeyPrevious) {
		r.meaning = filling
		return r
	}
	switch finding := r.page.Submit(f, typed); {
	case finding.Rule != nil:
		r.meaning = meaningOf(finding.Rule)
	case f.Search():
	case r.blind:
		r.meaning = unreadable
	case f == nil || f.Bounds.Empty():
		r.meaning = strange
	}
	return r
}

// harmlessKeys move the focus, edit text or work the volume.
var harmlessKeys = strings.Fields(`
	back home recents app_switch menu search escape esc tab delete del backspace forward_del
	up down left right dpad_up dpad_down dpad_left dpad_right page_up page_down move_home move_end
	volume_up volume_down volume_mute media_play_pause media_next media_previous wakeup`)

func keyName(a actions.Key) string { return strings.TrimPrefix(strings.ToLower(a.Name), "keycode_") }

func readKey(a actions.Key, ev Evidence) reading {
	name := keyName(a)
	if slices.Contains(harmlessKeys, name) {
		return reading{meaning: navigating, label: name}
	}
	if !slices.Contains([]string{"enter", "dpad_center", "space"}, name) {
		return reading{meaning: strange, label: name}
	}
	r, focused := readFocus(ev)
	switch {
	case focused != nil: // These keys press whichever control has the focus.
		return readControl(r.page, focused)
	case name == "space" && r.field != nil:
		return r
	}
	r = r.submitted("")
	r.label = cmp.Or(r.label, name)
	return r
}
