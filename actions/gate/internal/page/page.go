// Package page turns what is on a screen into plain facts: its texts, controls
// and fields, and the part that each plays in the layout. It knows no rule and
// no language. Start with [At], [Focused] or [FromLines].
//
// A control's role comes from the controls and containers around it, and never
// from the page's sentences. So adding a sentence changes no other fact.
package page

import (
	"image"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// maxItems bounds the work on one page. A screen can show about 150 texts.
const maxItems = 600

// Page is what a person would read before touching a control: its dialog or
// sheet if it is in one, and otherwise its window.
type Page struct {
	Screen   uitree.Screen
	Texts    []Text // From the top down.
	Controls []*Control
	Fields   []*Field

	Dialog bool // It floats above another page.
	Keypad bool // It draws its own digit keys.
	Shade  bool // It is where notifications are shown.
	Drawn  bool // It was read from pixels, so its fields and the extent of its controls are not known.
}

// Text is one text on a page.
type Text struct {
	Text   string
	Bounds image.Rectangle
	On     *Control // The control that it is part of, or nil.
	InList bool
}

// Control is something that can be pressed.
type Control struct {
	// Labels are its texts and descriptions, the main one first.
	Labels []string
	// Borrowed means that it has no text, and that its labels only stand beside it.
	Borrowed bool
	// ID is its resource id without the package, and Within has those of the
	// views around it, the nearest first.
	ID     string
	Within []string
	Bounds image.Rectangle

	Button     bool // The toolkit calls it a button.
	Icon       bool // It shows no text, though it may have a description.
	Inert      bool // The tree says that it takes no touches, which in a web page is often untrue.
	Slider     bool
	Switch, On bool // A check box and a radio button are switches too.
	Selected   bool
	InList     bool
	InTabs     bool
	InWeb      bool
	Encloses   bool // It is the card on which the touched control stands.

	class   string
	centred bool // Its text stands in its middle, as a button's does and a row's does not.
}

// Field is a text field.
type Field struct {
	// Hint is the name that the field gives itself. Before Android 15 there is
	// none in the tree, and an empty field gives it as its Text.
	Hint   string
	Text   string
	ID     string
	Bounds image.Rectangle // Empty if only the keyboard knows of the field.

	Password  bool
	Focused   bool
	Multiline bool
	Key       Key // What the keyboard's action key is for.
}

// Key is the purpose of a keyboard's action key, as Android's EditorInfo numbers it.
type Key uint32

// The keys that say something about their field.
const (
	KeySearch   Key = 3
	KeySend     Key = 4
	KeyNext     Key = 5
	KeyPrevious Key = 7
)

// Target is what an action works on a page. It has a control or a field, or
// neither if the page shows nothing there.
type Target struct {
	Page    *Page
	Control *Control
	Field   *Field
}

// readKeyboard adds what the keyboard knows of the focused field.
func (f *Field) readKeyboard(screen uitree.Screen) {
	const actionBits, multilineBit = 0xff, 0x20000
	known := screen.Field
	if known == nil || (known.Package != "" && known.Package != screen.Package) {
		return
	}
	if f.Hint == "" {
		f.Hint = known.Hint
	}
	f.Password = f.Password || known.Password()
	f.Multiline = known.InputType&multilineBit != 0
	f.Key = Key(known.Options & actionBits)
}
