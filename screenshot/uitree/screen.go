package uitree

import "image"

// Screen is what the window manager says about the display. Unlike the tree it
// is quick to read, and an app cannot hide from it.
type Screen struct {
	// Size is in the pixels that touches use, and follows rotation.
	Size image.Point `json:"size"`
	// Package owns the focused window. It is empty if none has the focus.
	Package string `json:"package,omitempty"`
	// Activity is the full class name of the activity in front, and
	// ActivityPackage its app. A system prompt leaves both naming the app
	// beneath it.
	Activity        string `json:"activity,omitempty"`
	ActivityPackage string `json:"activity_package,omitempty"`
	User            int    `json:"user,omitempty"`  // 10 and up for a work profile or a clone.
	Focus           string `json:"focus,omitempty"` // The ID of the focused window.
	// Windows are the visible windows, topmost first.
	Windows []Window `json:"windows,omitempty"`
	// Field is the text field that has the focus. It is nil if there is none,
	// or if it was not asked for.
	Field *Field `json:"field,omitempty"`

	Home   bool `json:"home,omitempty"`   // The launcher has the focus.
	Locked bool `json:"locked,omitempty"` // The lock screen is in front.
	Asleep bool `json:"asleep,omitempty"`
}

// WindowKind says what a window is for.
type WindowKind string

// The kinds of window.
const (
	AppWindow      WindowKind = "app"      // An activity, or its dialog or menu.
	KeyboardWindow WindowKind = "keyboard" // The soft keyboard.
	BarWindow      WindowKind = "bar"      // The status bar or the navigation bar.
	OverlayWindow  WindowKind = "overlay"  // Anything else above the apps.
)

// Window is one visible window.
type Window struct {
	ID          string          `json:"id"`
	Title       string          `json:"title,omitempty"` // An app chooses its own.
	Package     string          `json:"package,omitempty"`
	Kind        WindowKind      `json:"kind"`
	Bounds      image.Rectangle `json:"bounds"`                // Where it takes touches; empty if unknown.
	Secure      bool            `json:"secure,omitempty"`      // FLAG_SECURE.
	Untouchable bool            `json:"untouchable,omitempty"` // Touches pass through it.
}

// Field is a text field as the keyboard sees it.
type Field struct {
	Package   string `json:"package,omitempty"`
	Hint      string `json:"hint,omitempty"`
	InputType uint32 `json:"input_type"`  // Android's InputType bits.
	Options   uint32 `json:"ime_options"` // Android's EditorInfo.imeOptions bits.
	// SecureKeyboard means that a vendor's password keyboard has taken over.
	SecureKeyboard bool `json:"secure_keyboard,omitempty"`
}

// Password reports whether f takes a password or a PIN. A nil Field does not.
func (f *Field) Password() bool {
	if f == nil {
		return false
	}
	switch f.InputType & 0xfff {
	case 0x81, 0x91, 0xe1, 0x12: // text, visible, web, numeric
		return true
	}
	return f.SecureKeyboard
}

// Secure reports whether any visible window has FLAG_SECURE.
func (s Screen) Secure() bool {
	for _, w := range s.Windows {
		if w.Secure {
			return true
		}
	}
	return false
}

// WindowAt returns the window that a touch at pixel p reaches: the topmost one
// there, or the focused one, which takes what falls outside it.
func (s Screen) WindowAt(p image.Point) Window {
	for _, w := range s.Windows {
		if w.ID == s.Focus || (!w.Untouchable && p.In(w.Bounds)) {
			return w
		}
	}
	return Window{ID: s.Focus, Package: s.Package, Kind: AppWindow}
}

// Content returns the part of the screen that the system bars leave free.
func (s Screen) Content() image.Rectangle {
	r := image.Rectangle{Max: s.Size}
	for _, w := range s.Windows {
		b := w.Bounds
		switch {
		case w.Kind != BarWindow || b.Empty() || b.Dy() > s.Size.Y/8:
		case b.Min.Y <= 0:
			r.Min.Y = max(r.Min.Y, b.Max.Y)
		case b.Max.Y >= s.Size.Y:
			r.Max.Y = min(r.Max.Y, b.Min.Y)
		}
	}
	return r
}
