package phonetest

import (
	"image"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim"
	"github.com/phoneagent/phoneagent/prompts"
)

// Options describes a [Phone]. The zero Options is a small, quick, faultless one.
// What a step costs goes with the number of pixels, above all under the race
// detector; the apps lay out alike at 180x400, though no person could read them.
type Options struct {
	// Serial is "phonetest" if empty. Phones on one server need one each. An
	// address, such as "192.0.2.7:5555", puts the phone on Wi-Fi; it is never dialled.
	Serial  string
	Lang    prompts.Lang // Of the apps. Empty means English.
	Size    image.Point  // As the screen is turned. Zero means 360x800.
	Android int          // From 7 to 16. Zero means 14.
	Quirks  []Quirk
	Page    Page // Where it starts. Empty means PageHome.
	Bank    Bank
	Latency Latency

	_ struct{}
}

// Latency is how slow a phone is. Each zero field costs nothing.
type Latency struct {
	Command time.Duration // To start any command line.
	Capture time.Duration // For screencap, after it has read the screen.
	Input   time.Duration // Before an input lands. If set, a swipe also takes its own time.
	Dump    time.Duration // For each dumpsys.
	Tree    time.Duration // For uiautomator.

	Lag        time.Duration // From an input until the screen starts to show its result.
	Transition time.Duration // For a new page to slide in after that.

	BytesPerSecond int // What the link carries. Zero means no limit.

	_ struct{}
}

// Quirk is a way in which a real phone has been reported to differ. Quirks combine.
type Quirk string

// Screens and captures.
const (
	Caret          Quirk = sim.Caret          // The caret blinks.
	Clock          Quirk = sim.Clock          // The status bar shows seconds.
	Foldable       Quirk = sim.Foldable       // A dark cover display is listed, and captured, first.
	Landscape      Quirk = sim.Landscape      // A tablet on its side, 1152x720 unless Size is set.
	Resized        Quirk = sim.Resized        // The size is overridden, so captures are larger than the screen.
	Banner         Quirk = sim.Banner         // A warning comes ahead of each image.
	RGBX           Quirk = sim.RGBX           // The format of raw captures is RGBX_8888.
	RGB888         Quirk = sim.RGB888         // The format of raw captures is RGB_888.
	RGB565         Quirk = sim.RGB565         // The format of raw captures is RGB_565.
	BGRA           Quirk = sim.BGRA           // The format of raw captures is BGRA_8888.
	RefusesSecure  Quirk = sim.RefusesSecure  // Capturing a secure screen fails with "Status: -1".
	CapturesSecure Quirk = sim.CapturesSecure // A secure screen is captured like any other.
)

// The system and its tools.
const (
	NotUTF8      Quirk = sim.NotUTF8      // A property and a window's title are in GBK.
	StaleANR     Quirk = sim.StaleANR     // The window dump opens with an old focus and window list.
	HexFlags     Quirk = sim.HexFlags     // Window flags are in bare hex, as Samsung has them.
	FewTools     Quirk = sim.FewTools     // There is no gzip, md5sum, head or tail.
	NoTree       Quirk = sim.NoTree       // uiautomator always fails.
	WorkProfile  Quirk = sim.WorkProfile  // The bank is installed for user 10 alone.
	ClonedApp    Quirk = sim.ClonedApp    // The chat has a clone, so launching it raises a chooser.
	LeakCanary   Quirk = sim.LeakCanary   // The shop lists LeakCanary's icon ahead of its own.
	OtherDisplay Quirk = sim.OtherDisplay // Apps open on a second display.
	Crashing     Quirk = sim.Crashing     // An app that is launched over adb dies before it shows.
	BusyDumps    Quirk = sim.BusyDumps    // The first dump of the displays after each input times out.
	Unauthorized Quirk = sim.Unauthorized // Its owner has not accepted this computer.
)

// Input and keyboards.
const (
	Xiaomi           Quirk = sim.Xiaomi           // Input fails for want of INJECT_EVENTS.
	Vivo             Quirk = sim.Vivo             // Input vanishes with no error.
	OPPO             Quirk = sim.OPPO             // The ime command is refused.
	Samsung          Quirk = sim.Samsung          // Delete takes only the last character of a selection.
	Huawei           Quirk = sim.Huawei           // Ctrl+A types an "a".
	NoKeyCombination Quirk = sim.NoKeyCombination // The command for Ctrl+A is refused, and exits 0.
	NoADBKeyboard    Quirk = sim.NoADBKeyboard    // ADBKeyBoard is not installed.
	DisabledKeyboard Quirk = sim.DisabledKeyboard // ADBKeyBoard is not enabled.
	SlowKeyboard     Quirk = sim.SlowKeyboard     // ADBKeyBoard takes 400 ms to bind.
	OldKeyboard      Quirk = sim.OldKeyboard      // ADBKeyBoard listens only while it shows, and never on 16.
	SecureKeyboard   Quirk = sim.SecureKeyboard   // The vendor's keyboard takes over password fields.
)

// UserKeyboard is the input method that the phone's owner has selected.
const UserKeyboard = sim.UserKeyboard
