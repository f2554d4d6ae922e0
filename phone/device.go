package phone

import (
	"context"
	"image"
	"io"
	"time"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Device is a phone. Package android has the real one. Its methods are called
// side by side, and each gives up when its context ends.
type Device interface {
	// Info returns what never changes.
	Info(ctx context.Context) (DeviceInfo, error)
	// Screen reads the windows.
	Screen(ctx context.Context, req ScreenRequest) (uitree.Screen, error)
	// Capture reads the pixels. If the link is alive but no usable image came,
	// the error wraps ErrCaptureRefused.
	Capture(ctx context.Context, req CaptureRequest) (Capture, error)
	// Tree reads the focused window's accessibility tree, which can take seconds.
	Tree(ctx context.Context) (*uitree.Tree, error)
	// Apps lists the apps that can be launched.
	Apps(ctx context.Context, req AppsRequest) ([]apps.App, error)
	// Input sends one input, once, and never retries it. An error means that the
	// input may have arrived, unless it wraps ErrNotSent.
	Input(ctx context.Context, in Input) error
}

// Errors by which a [Device] tells a session what to do next.
var (
	// ErrDisconnected means that the link is down. The session waits for it.
	ErrDisconnected = say.Errorf("the phone is not connected")
	// ErrCaptureRefused marks a screen as protected.
	ErrCaptureRefused = say.Errorf("the phone refused the capture")
	// ErrNotSent means that an input certainly had no effect. The model is told
	// why, and the run goes on.
	ErrNotSent = say.Errorf("nothing was sent")
	// ErrInputBlocked means that the phone takes no input until its owner
	// changes a setting. It ends the run.
	ErrInputBlocked = say.Errorf("the phone refuses input")
)

// DeviceInfo identifies a phone.
type DeviceInfo struct {
	ID           string `json:"id"` // As adb lists it.
	Manufacturer string `json:"manufacturer,omitempty"`
	Model        string `json:"model,omitempty"`
	Android      string `json:"android,omitempty"` // Such as "14".
	Simulated    bool   `json:"simulated,omitempty"`
}

// ScreenRequest says how much to read.
type ScreenRequest struct {
	Field bool // Also fill in [uitree.Screen.Field].
}

// CaptureRequest lets a device save work. It may ignore every field.
type CaptureRequest struct {
	// Previous is an earlier frame, with which the new one can share memory.
	Previous *screenshot.Frame
	// Area, unless empty, is the only part of Previous that has to be read
	// again. The rest of the result may be copied from Previous.
	Area image.Rectangle
}

// Capture is the screen at one moment.
type Capture struct {
	Frame *screenshot.Frame
	// Digest is what [Digester.Digest] would have returned at that moment, or
	// empty if the device cannot tell.
	Digest string
}

// AppsRequest says how much to read.
type AppsRequest struct {
	// Names asks for the name under each icon, which is slow the first time.
	Names bool
}

// InputKind names an [Input].
type InputKind string

// The kinds of input, with the fields that each uses.
const (
	InputTap       InputKind = "tap"        // Points[0]
	InputDoubleTap InputKind = "double_tap" // Points[0]
	InputSwipe     InputKind = "swipe"      // Points[0] to Points[1] in Duration; in place, it is a long press
	InputDrag      InputKind = "drag"       // holds Points[0], then carries it to Points[1] in Duration
	InputKeypad    InputKind = "keypad"     // a tap on each of Points, which are as secret as a PIN
	InputText      InputKind = "text"       // Text replaces the focused field's; Submit, Field
	InputKey       InputKind = "key"        // Key, such as "back", "home" or "enter"
	InputLaunch    InputKind = "launch"     // Package
	InputLink      InputKind = "link"       // opens the link in Text, in Package
	InputFile      InputKind = "file"       // stores Content as File, whose name must be free, for pickers to find
	InputWake      InputKind = "wake"       // turns the screen on
	InputKeepAwake InputKind = "keep_awake" // restarts the screen's time-out, and changes nothing else
	InputStopApp   InputKind = "stop_app"   // Package
	InputClearApp  InputKind = "clear_app"  // Package
	InputGrant     InputKind = "grant"      // Permission to Package
)

// Input is one thing done to a phone. Points are in screen pixels.
type Input struct {
	Kind       InputKind
	Points     []image.Point
	Duration   time.Duration
	Text       string        // May be a secret: keep it out of errors and logs.
	Submit     bool          // After Text, perform the field's editor action.
	Field      *uitree.Field // The focused field, if it is known.
	Key        string
	Package    string
	Permission string
	File       File
	Content    io.Reader
	Build      *Build

	// Halt lets a swipe come to rest before the finger lifts, and then take less
	// than Duration. A device that cannot do that may ignore it.
	Halt bool
	// Erase is at least the number of characters that Text replaces, or zero if
	// that is not known.
	Erase int
}

// Digester is a [Device] that can tell whether the screen moves more cheaply
// than by capturing it.
type Digester interface {
	// Digest returns a hash of the pixels, or errors.ErrUnsupported if, on this
	// phone, a capture would be about as quick.
	Digest(ctx context.Context) (string, error)
}

// Tuner is a [Device] that has work to do while the model thinks.
type Tuner interface {
	// Tune does a part of that work, and sends no input. It is called at each
	// step, and cancelled as soon as the phone is needed.
	Tune(ctx context.Context)
}

// Reconnecter is a [Device] whose link can come back.
type Reconnecter interface {
	// Reconnect returns once the same phone answers again.
	Reconnect(ctx context.Context) error
}

// Certifier is a [Device] that can say who signed an app. Without it, no
// pinned app is trusted.
type Certifier interface {
	// Signers returns the SHA-256, in lower-case hex, of each certificate that
	// the installed package is signed with.
	Signers(ctx context.Context, pkg string) ([]string, error)
}

// LinkResolver is a [Device] that can open links.
type LinkResolver interface {
	// ResolveLink returns the package that would get the link, and opens nothing.
	ResolveLink(ctx context.Context, link string) (string, error)
}
