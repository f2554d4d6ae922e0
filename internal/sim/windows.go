package sim

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
)

// window writes one section of "dumpsys window", or all of them.
func (d *dump) window(section string) (known bool) {
	switch section {
	case "":
		d.lastANR()
		d.policy()
		d.displays()
		d.windows(true)
	case "lastanr":
		d.lastANR()
	case "policy":
		d.policy()
	case "displays":
		d.displays()
	case "visible", "windows":
		d.windows(section == "windows")
	default:
		return false
	}
	return true
}

func (d *dump) lastANR() {
	d.line("WINDOW MANAGER LAST ANR (dumpsys window lastanr)")
	if !d.config.has(StaleANR) {
		d.line("  <no ANR has occurred since boot>")
		return
	}
	hung := window{
		title: "com.example.hung/com.example.hung.MainActivity", pkg: "com.example.hung", secure: true, focused: true,
	}
	d.line("  Application at fault: %s", activityRecord(hung))
	d.describe(0, 0, hung, true)
	d.focus(hung, hung)
}

func (d *dump) policy() {
	state := d.ifAwake("SCREEN_STATE_ON", "SCREEN_STATE_OFF")
	if d.config.Android < 8 {
		state = d.ifAwake("2", "0")
	}
	d.line("WINDOW MANAGER POLICY STATE (dumpsys window policy)\n    KeyguardServiceDelegate\n      showing=%t\n"+
		"      occluded=false\n      secure=true", d.locked)
	d.line("      screenState=%s", state)
	if d.config.Android >= 9 {
		d.line("      interactiveState=%s", d.ifAwake("INTERACTIVE_STATE_AWAKE", "INTERACTIVE_STATE_SLEEP"))
	}
}

func (d *dump) coverWindow() window {
	return window{
		title: systemUI + "/" + systemUI + ".subscreen.SubHomeActivity", pkg: systemUI,
		kind: windowType{"BASE_APPLICATION", 1}, frame: image.Rectangle{Max: d.config.Size.Div(2)},
	}
}

func (d *dump) displays() {
	d.line("WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)")
	if d.config.has(Foldable) {
		cover := d.coverWindow()
		d.line("  Display: mDisplayId=1 rootTasks=1\n    init=%s 160dpi cur=%[1]s app=%[1]s",
			dimensions(cover.frame.Max))
		d.line("  mCurrentFocus=null\n  mFocusedApp=%s\n    mRotation=0", activityRecord(cover))
	}
	d.line("  Display: mDisplayId=0 rootTasks=3\n    init=%s %ddpi cur=%s app=%[3]s rng=%[3]s-%[3]s",
		dimensions(d.config.upright(d.config.panel())), d.density.Px(160), dimensions(d.config.Size))
	d.line("    overrideConfig={1.0 winConfig={ mRotation=ROTATION_0 }}")
	if d.config.Android >= 10 {
		d.focus(d.scene.focused(), d.scene.activity)
	}
	if d.config.Android >= 11 {
		d.line("  DisplayRotation\n    mRotation=%d mDeferredRotationPauseCount=0\n    isKeyguardShowing=%t",
			d.config.rotation(), d.locked)
	}
}

func (d *dump) focus(focused, activity window) {
	record := activityRecord(activity)
	if d.config.Android < 11 {
		record = "AppWindowToken{20fe217e token=Token{21878739 " + record + "}}"
	}
	d.line("  mCurrentFocus=%s\n  mFocusedApp=%s", focused, record)
}

func activityRecord(w window) string {
	return fmt.Sprintf("ActivityRecord{d72327 u%d %s t42}", w.user, strings.Replace(w.title, "/"+w.pkg+".", "/.", 1))
}

func (d *dump) windows(hiddenToo bool) {
	d.line("WINDOW MANAGER WINDOWS (dumpsys window windows)")
	if d.config.has(Foldable) {
		d.describe(0, 1, d.coverWindow(), true)
	}
	if title := d.garbage(); title != "" {
		overlay := window{
			title: title, pkg: "com.vendor.overlay",
			kind: windowType{"APPLICATION_OVERLAY", 2038}, frame: image.Rect(0, 0, 1, 1),
		}
		d.describe(0, 0, overlay, true)
	}
	for i, w := range slices.Backward(d.scene.windows) {
		d.describe(i+1, 0, w, true)
	}
	if hiddenToo {
		const vault = "com.example.vault"
		d.describe(0, 0, window{title: vault + "/" + vault + ".MainActivity", pkg: vault, secure: true}, false)
		d.line("  mRotation=%d mAltOrientation=false", d.config.rotation())
	}
	if d.config.Android < 10 {
		d.focus(d.scene.focused(), d.scene.activity)
	} else {
		d.line("  mTopFocusedDisplayId=0")
	}
}

func (d *dump) describe(number, display int, w window, visible bool) {
	version := d.config.Android
	d.line("  Window #%d %s:\n    mDisplayId=%d rootTaskId=1 mSession=Session{b71c639 2635:u0a10105}",
		number, w, display)
	d.line("    mOwnerUid=%d showForAllUsers=false package=%s appop=NONE", w.user*100000+10100+len(w.pkg), w.pkg)
	switch bits, words := w.flags(); {
	case version < 9:
		d.line("    mAttrs=WM.LayoutParams{(0,0)(fillxfill) sim=#20 ty=%d fl=#%x pfl=0x20000 wanim=0x1030465}",
			w.kind.number, bits)
	case d.config.has(HexFlags):
		d.line("    mAttrs={(0,0)(fillxfill) sim={adjust=resize} ty=%s wanim=0x10302fd\n      fl=%x\n"+
			"      pfl=12002040}", w.kind.name, bits)
	default:
		d.line("    mAttrs={(0,0)(fillxfill) sim={adjust=resize} ty=%s wanim=0x10302fd\n      fl=%s\n"+
			"      pfl=NO_MOVE_ANIMATION USE_BLAST}", w.kind.name, words)
	}
	visibility := 8
	if visible {
		visibility = 0
	}
	d.line("    mViewVisibility=%#x mHaveFrame=true mObscured=false", visibility)
	if r := w.frame; w.title == "InputMethod" {
		d.line("    touchable region=SkRegion((%d,%d,%d,%d))", r.Min.X, r.Min.Y, r.Max.X, r.Max.Y)
	}
	d.line("    mHasSurface=%t isReadyForDisplay()=%[1]t mWindowRemovalAllowed=false", visible)
	if screen := bounds(image.Rectangle{Max: d.config.Size}); version >= 13 {
		d.line("    Frames: parent=%s display=%[1]s frame=%s last=%[2]s insetsChanged=false", screen, bounds(w.frame))
	} else {
		d.line("    mFrame=%s last=%[1]s\n    Frames: containing=%s parent=%[2]s", bounds(w.frame), screen)
	}
	if version >= 9 {
		d.line("    isOnScreen=%t\n    isVisible=%[1]t", visible)
	}
}

// flags returns the window's flags as bits, and as AOSP spells them out.
func (w window) flags() (bits uint32, words string) {
	var names []string
	for _, flag := range []struct {
		name string
		bit  uint32
		set  bool
	}{
		{"DIM_BEHIND", 0x2, w.dialog},
		{"NOT_FOCUSABLE", 0x8, w.kind.number >= 2000 && !w.focused},
		{"LAYOUT_IN_SCREEN", 0x100, true},
		{"SECURE", 0x2000, w.secure},
		{"SPLIT_TOUCH", 0x800000, true},
		{"HARDWARE_ACCELERATED", 0x1000000, true},
	} {
		if flag.set {
			bits, names = bits|flag.bit, append(names, flag.name)
		}
	}
	return bits, strings.Join(names, " ")
}

func (p *Phone) wm(_ context.Context, c shell.Call) int {
	if slices.Equal(c.Args, []string{"dismiss-keyguard"}) {
		return p.dismissKeyguard()
	}
	config := p.config
	if !slices.Equal(c.Args, []string{"size"}) {
		return shell.Unsupported
	}
	c.Printf("Physical size: %s\n", dimensions(config.upright(config.panel())))
	if config.has(Resized) {
		c.Printf("Override size: %s\n", dimensions(config.upright(config.Size)))
	}
	return 0
}

func (c Config) rotation() int {
	if c.has(Landscape) {
		return 1
	}
	return 0
}

// upright undoes the screen's rotation.
func (c Config) upright(size image.Point) image.Point {
	if c.has(Landscape) {
		return image.Pt(size.Y, size.X)
	}
	return size
}

func dimensions(size image.Point) string { return fmt.Sprintf("%dx%d", size.X, size.Y) }

func bounds(r image.Rectangle) string {
	return fmt.Sprintf("[%d,%d][%d,%d]", r.Min.X, r.Min.Y, r.Max.X, r.Max.Y)
}
