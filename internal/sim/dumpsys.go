package sim

import (
	"bytes"
	"context"
	"fmt"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
	"github.com/phoneagent/phoneagent/internal/sim/ui"
)

// dump is the output of dumpsys in the making. It is written under the phone's lock.
type dump struct {
	*Phone
	scene *scene
	text  bytes.Buffer
}

func (d *dump) line(format string, args ...any) { fmt.Fprintf(&d.text, format+"\n", args...) }

func (p *Phone) dumpsys(ctx context.Context, c shell.Call) int {
	if c.Arg(0) == "-t" && len(c.Args) > 2 {
		c.Args = c.Args[2:]
	}
	shell.Sleep(ctx, p.delays().Dump)
	d := &dump{Phone: p}
	known := read(p, func() bool {
		d.scene = p.shown()
		return d.service(c.Arg(0), c.Arg(1))
	})
	if !known {
		return shell.Unsupported
	}
	return c.Emit(d.text.Bytes())
}

func (d *dump) service(name, arg string) (known bool) {
	switch name {
	case "window":
		if arg == "displays" && d.busy {
			d.busy = false
			d.line("\n*** SERVICE 'window' DUMP TIMEOUT (10000ms) EXPIRED ***")
			return true
		}
		if arg == "displays" && d.elsewhere != "" {
			d.line("  Display: mDisplayId=2\n  mFocusedApp=ActivityRecord{5d1c0aa u0 %s t41}", d.elsewhere)
		}
		return d.window(arg)
	case "input_method":
		d.inputMethod()
	case "power":
		d.line("POWER MANAGER (dumpsys power)\n\nPower Manager State:\n  mWakefulness=%s\n  mWakefulnessChanging=false",
			d.ifAwake("Awake", "Asleep"))
	case "display":
		d.viewports()
	case "SurfaceFlinger":
		if d.config.has(Foldable) {
			d.line("Display %s (HWC display 1): port=1 pnpId=SIM displayName=\"cover\"", coverDisplay)
		}
		d.line("Display %s (HWC display 0): port=0 pnpId=SIM displayName=\"main\"", mainDisplay)
	case "activity":
		if arg == "broadcasts" {
			d.receivers()
			break
		}
		d.line("ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)\n  ResumedActivity: %s",
			activityRecord(d.scene.activity))
	case "dropbox":
		d.dropbox()
	case "package":
		d.appPackage(arg)
	default:
		return false
	}
	return true
}

func (d *dump) ifAwake(awake, asleep string) string {
	if d.scene.page.Name == asleepPage {
		return asleep
	}
	return awake
}

func (d *dump) viewports() {
	viewport := func(active bool, logical int, physical string) string {
		return fmt.Sprintf("DisplayViewport{type=INTERNAL, valid=true, isActive=%t, displayId=%d, "+
			"uniqueId='local:%s', physicalPort=%[2]d, orientation=0}", active, logical, physical)
	}
	all := viewport(true, 0, mainDisplay)
	if d.config.has(Foldable) {
		all = viewport(false, 1, coverDisplay) + ", " + all
	}
	d.line("DISPLAY MANAGER (dumpsys display)\n  mViewports=[%s]", all)
}

func (d *dump) receivers() {
	d.line("ACTIVITY MANAGER BROADCAST STATE (dumpsys activity broadcasts)\n  Registered Receivers:")
	if d.listening() {
		d.line("  * ReceiverList{3f1c9ab 4711 %s/10211/u0}\n    Filter #0:\n      Action: \"ADB_INPUT_B64\"",
			adbKeyboardPackage)
	}
}

func (d *dump) appPackage(pkg string) {
	if _, ok := stock.Find(pkg); !ok && (pkg != adbKeyboardPackage || !d.hasADBKeyboard()) {
		d.line("Unable to find package: %s", pkg)
		return
	}
	d.line("Packages:\n  Package [%s] (5c1f0aa):\n    versionCode=1 minSdk=24 targetSdk=34\n    versionName=2.0", pkg)
	d.line("    signatures=PackageSignatures{9e1b7c2 version:2, signatures:[1a2b3c4d], past signatures:[]}")
}

func (d *dump) inputMethod() {
	field := d.scene.editor()
	active, bound := d.activeKeyboard(field), d.keyboards.bound()
	d.line("Current Input Method Manager state:\n  mCurMethodId=%s", active)
	d.line("  mCurId=%s mHaveConnection=true mBoundToMethod=%t mVisibleBound=false", active, bound)
	d.line("  mShowRequested=%t mShowExplicitlyRequested=false mShowForced=false mInputShown=%[1]t", d.scene.keyboard)
	// The history has a password field, to catch a reader that takes the first match.
	d.line("  mStartInputHistory:\n    StartInput #1:\n" +
		"      inputType=0x81 imeOptions=0x6 fieldId=0x7f0a0123 fieldName=null")
	client := "mCurrentTextBoxAttribute"
	if d.config.Android >= 14 {
		client = "mCurrentEditorInfo"
	}
	d.line("\nInput method client state for android.view.inputmethod.InputMethodManager@41c7a2e:\n  mActive=true")
	d.editorInfo(client, field)
	if bound {
		d.line("\nInput method service state for %s:", active)
		d.line("  mInputStarted=%t mInputViewStarted=%t mCandidatesViewStarted=false", field != nil, d.scene.keyboard)
		d.editorInfo("mInputEditorInfo", field)
		d.line("  mIsInputViewShown=%t mStatusIcon=0", d.scene.keyboard)
	}
}

func (d *dump) editorInfo(name string, f *ui.Field) {
	if f == nil {
		d.line("  %s: null", name)
		return
	}
	d.line("  %s:\n    inputType=%#x imeOptions=%#x privateImeOptions=null\n    actionLabel=null actionId=0",
		name, f.InputType, f.Action)
	d.line("    hintText=%s label=null\n    packageName=%s autofillId=null fieldId=2131362083 fieldName=null",
		f.Hint, d.scene.focused().pkg)
}
