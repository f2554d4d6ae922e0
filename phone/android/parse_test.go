package android

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// grep does to a dump what the phone does, so that a pattern is tested with its parser.
func grep(pattern, text string) string {
	return strings.Join(regexp.MustCompile(`(?m)^.*(?:`+pattern+`).*$`).FindAllString(text, -1), "\n")
}

func screenOf(displays, list string) (uitree.Screen, bool) {
	return parseScreen(grep(displaysPattern, displays), grep(windowsPattern, list))
}

const (
	foldableDisplays = `WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)
  Display: mDisplayId=1 rootTasks=1
    init=720x748 340dpi cur=720x748 app=720x748
  mCurrentFocus=null
  mFocusedApp=ActivityRecord{14d u0 com.android.systemui/.subscreen.SubHomeActivity t9}
  Display: mDisplayId=0 (organized)
    init=1440x3120 560dpi base=1080x2340 420dpi cur=2340x1080 app=2340x1017
  mCurrentFocus=Window{b10 u10 BiometricPrompt}
  mFocusedApp=ActivityRecord{d9b u10 com.bank/.pay.Confirm$Inner} t57}
`
	foldableWindows = `WINDOW MANAGER WINDOWS (dumpsys window windows)
  Window #0 Window{c0e u0 com.android.systemui/.subscreen.SubHomeActivity}:
    mDisplayId=1 rootTaskId=9
    mOwnerUid=10100 package=com.android.systemui appop=NONE
    mAttrs={(0,0)(fillxfill) ty=BASE_APPLICATION
      fl=SECURE}
  Window #1 Window{4a7 u0 NavigationBar0}:
    mOwnerUid=10100 package=com.android.systemui appop=NONE
    mAttrs={(0,0)(fillx63) ty=NAVIGATION_BAR fmt=TRANSLUCENT
      fl=NOT_FOCUSABLE
      pfl=SECURE}
    touchable region=SkRegion()
    Frames: parent=[0,0][2340,1080] display=[0,0][2340,1080] frame=[0,1017][2340,1080] last=[0,0][0,0]
  Window #2 Window{b10 u10 BiometricPrompt}:
    mOwnerUid=10100 package=com.android.systemui appop=NONE
    mAttrs={(0,0)(fillxfill) ty=SECURE_SYSTEM_OVERLAY
      fl=81812100}
    Frames: parent=[0,0][2340,1080] frame=[0,0][2340,1080]
    isVisible=true
  Window #3 Window{1e4 u0 InputMethod}:
    mOwnerUid=10113 package=com.keys appop=NONE
    mAttrs={(0,0)(fillxfill) ty=INPUT_METHOD
      fl=NOT_FOCUSABLE}
    touchable region=SkRegion((0,600,2340,700)(0,700,2340,1080))
    Frames: parent=[0,0][2340,1080] frame=[0,66][2340,1080]
  Window #4 Window{f17 u0 com.filter EXITING}:
    mOwnerUid=10300 package=com.filter appop=SYSTEM_ALERT_WINDOW
    mAttrs={(0,0)(fillxfill) ty=APPLICATION_OVERLAY
      fl=NOT_FOCUSABLE NOT_TOUCHABLE}
  Window #5 Window{01d u0 com.old/com.old.Main}:
    mOwnerUid=10301 package=com.old appop=NONE
    mAttrs={(0,0)(fillxfill) ty=BASE_APPLICATION
      fl=SECURE}
    isVisible=false
`
	nougatDisplays = "  Display: mDisplayId=0\n    init=1080x1920 480dpi cur=1080x1920 app=1080x1776\n"
	nougatWindows  = `  Window #2 Window{1e4 u0 InputMethod}:
    mOwnerUid=10050 mShowToOwnerOnly=true package=com.keys appop=NONE
    mAttrs=WM.LayoutParams{(0,0)(fillxwrap) gr=#50 sim=#120 ty=2011 fl=#1800108 fmt=-2}
    mViewVisibility=0x0 mHaveFrame=true
    mGivenContentInsets=[0,1000][0,0] mGivenVisibleInsets=[0,900][0,0]
    mTouchableInsets=2 mGivenInsetsPending=false
    mFrame=[0,72][1080,1920] last=[0,72][1080,1920]
  Window #1 Window{a99 u0 ` + "\xb5\xc7\xc2\xbc" + `}:
    mOwnerUid=10080 mShowToOwnerOnly=true package=com.bank appop=NONE
    mAttrs=WM.LayoutParams{(0,0)(fillxfill) sim=#120 ty=1 fl=#81812100 wanim=0x1030465}
    mViewVisibility=0x0 mHaveFrame=true
    mHasSurface=true mShownPosition=[0,0] isReadyForDisplay()=true
    mFrame=[0,0][1080,1920] last=[0,0][1080,1920]
  Window #0 Window{3a1 u0 com.android.systemui.ImageWallpaper}:
    mAttrs=WM.LayoutParams{(0,0)(2160x1920) ty=2013 fl=#318}
  mCurrentFocus=Window{a99 u0 ` + "\xb5\xc7\xc2\xbc" + `}
  mFocusedApp=AppWindowToken{20f token=Token{218 ActivityRecord{2c7 u0 com.bank/org.kit.Login t181}}}
`
)

func TestParseScreen(t *testing.T) {
	for name, tt := range map[string]struct {
		displays, list string
		want           uitree.Screen
	}{
		"a foldable on its side, with a prompt over a work app": {foldableDisplays, foldableWindows, uitree.Screen{
			Size: image.Pt(2340, 1080), Package: "com.android.systemui", Activity: "com.bank.pay.Confirm$Inner",
			ActivityPackage: "com.bank", User: 10, Focus: "b10",
			Windows: []uitree.Window{
				{
					ID: "4a7", Title: "NavigationBar0", Package: "com.android.systemui", Kind: uitree.BarWindow,
					Bounds: image.Rect(0, 1017, 2340, 1080), Untouchable: true,
				},
				{
					ID: "b10", Title: "BiometricPrompt", Package: "com.android.systemui", Kind: uitree.OverlayWindow,
					Bounds: image.Rect(0, 0, 2340, 1080), Secure: true,
				},
				{
					ID: "1e4", Title: "InputMethod", Package: "com.keys", Kind: uitree.KeyboardWindow,
					Bounds: image.Rect(0, 600, 2340, 1080),
				},
				{ID: "f17", Title: "com.filter", Package: "com.filter", Kind: uitree.OverlayWindow, Untouchable: true},
			},
		}},
		"Android 7, with a title in GBK": {nougatDisplays, nougatWindows, uitree.Screen{
			Size: image.Pt(1080, 1920), Package: "com.bank", Activity: "org.kit.Login", ActivityPackage: "com.bank",
			Focus: "a99",
			Windows: []uitree.Window{
				{
					ID: "1e4", Title: "InputMethod", Package: "com.keys", Kind: uitree.KeyboardWindow,
					Bounds: image.Rect(0, 972, 1080, 1920),
				},
				{
					ID: "a99", Title: "\uFFFD¼", Package: "com.bank", Kind: uitree.AppWindow,
					Bounds: image.Rect(0, 0, 1080, 1920), Secure: true,
				},
			},
		}},
	} {
		got, whole := screenOf(tt.displays, tt.list)
		if diff := cmp.Diff(tt.want, got); diff != "" || !whole {
			t.Errorf("%s: whole is %t; -want +got:\n%s", name, whole, diff)
		}
	}
}

func TestATitleCannotClaimAnotherApp(t *testing.T) {
	const displays = "mCurrentFocus=Window{e1 u0 %s}\nmFocusedApp=ActivityRecord{1 u0 com.bank/.Main t1}\n"
	const list = "Window #0 Window{e1 u0 %s}:\n mOwnerUid=10666 package=com.other appop=NONE\n"
	for title, want := range map[string]string{
		"com.bank/com.bank.Main": "com.other",
		"x package=com.bank":     "com.other",
		"com.bank/.Main}:\n mOwnerUid=1 package=com.bank appop": "",
	} {
		if s, _ := screenOf(fmt.Sprintf(displays, title), fmt.Sprintf(list, title)); s.Package != want {
			t.Errorf("title %q: package %q, want %q", title, s.Package, want)
		}
	}
}

func TestNoFocus(t *testing.T) {
	s, whole := screenOf("mCurrentFocus=null\nmFocusedApp=ActivityRecord{1 u0 com.bank/.Main t1}",
		"imeInputTarget in display# 0 Window{e1 u0 com.bank/.Main}")
	if s.Package != "" || s.Focus != "" || s.Activity != "com.bank.Main" || whole {
		t.Errorf("got %+v, whole %t", s, whole)
	}
}

func TestDumpsFromRealPhones(t *testing.T) {
	const dir = "../../../shared/screens/dumpsys"
	table, err := os.ReadFile(filepath.Join(dir, "expect.tsv"))
	if err != nil {
		t.Skip("the dumps are not here")
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		want := strings.Split(row, "\t")
		dump, err := os.ReadFile(filepath.Join(dir, want[0]))
		if err != nil {
			t.Fatal(err)
		}
		s, _ := screenOf(string(dump), string(dump))
		if s.Package != want[1] || s.Activity != want[2] || s.Secure() {
			t.Errorf("%s: got %s, %s, secure %t; want %s, %s",
				want[0], s.Package, s.Activity, s.Secure(), want[1], want[2])
		}
		for _, w := range s.Windows {
			if w.Bounds.Empty() || w.Kind == uitree.KeyboardWindow {
				t.Errorf("%s: window %+v", want[0], w)
			}
		}
	}
}

func TestParsePolicy(t *testing.T) {
	for dump, want := range map[string][2]bool{ // Plainly awake, locked.
		"showing=false\nscreenState=SCREEN_STATE_ON\ninteractiveState=INTERACTIVE_STATE_AWAKE": {true, false},
		"showing=true\noccluded=false\nsecure=true\nscreenState=2\ninteractiveState=1":         {true, true},
		"showing=true\noccluded=true\nscreenState=SCREEN_STATE_ON":                             {true, false},
		"showing=true\nscreenState=SCREEN_STATE_ON\ninteractiveState=INTERACTIVE_STATE_SLEEP":  {false, true},
		"showing=false\ndreaming=true\nscreenState=SCREEN_STATE_ON":                            {false, false},
		"mShowingLockscreen=true mShowingDream=false":                                          {false, true},
		"": {false, false},
	} {
		if awake, locked := parsePolicy(grep(policyPattern, dump)); [2]bool{awake, locked} != want {
			t.Errorf("%q: awake %t, locked %t", dump, awake, locked)
		}
	}
}

func editor(header, inputType, pkg string) string {
	return fmt.Sprintf("  %s:\n    inputType=%s imeOptions=0x2000003 privateImeOptions=null\n    actionLabel=null\n"+
		"    hintText=Your name label=null\n    packageName=%s fieldId=0\n", header, inputType, pkg)
}

func TestField(t *testing.T) {
	const history = "  mStartInputHistory:\n    StartInput #7:\n     inputType=0x81 imeOptions=0x6\n"
	field := func(inputType uint32, secure bool) *uitree.Field {
		return &uitree.Field{
			Package: "com.app", Hint: "Your name", InputType: inputType, Options: 0x2000003, SecureKeyboard: secure,
		}
	}
	for name, tt := range map[string]struct {
		dump string
		want *uitree.Field
	}{
		"Android 14": {history + editor("mCurrentEditorInfo", "0x1", "com.app") + history, field(1, false)},
		"Android 7":  {editor("mCurrentTextBoxAttribute", "0x12", "com.app"), field(0x12, false)},
		"only history": {
			"  mCurrentEditorInfo: null\n" + history + "  mInputEditorInfo:\n    null\n" + history, nil,
		},
		"another app's field": {editor("mInputEditorInfo", "0x81", "com.bank"), nil},
		"no text field":       {editor("mInputEditorInfo", "0x0", "com.app"), nil},
		"the views disagree": {editor("mCurrentEditorInfo", "0x1", "com.app") +
			editor("mInputEditorInfo", "0x81", "com.app"), field(0x81, false)},
		"a secure keyboard": {"mCurId=com.miui.securityinputmethod/.latin.LatinIME\n" +
			editor("mInputEditorInfo", "0x1", "com.app"), field(1, true)},
	} {
		diff := cmp.Diff(tt.want, parseIME(grep(imePattern, tt.dump)).fieldOn(uitree.Screen{Package: "com.app"}))
		if diff != "" {
			t.Errorf("%s: -want +got:\n%s", name, diff)
		}
	}
}

func TestParsePanel(t *testing.T) {
	viewport := func(active bool, display int, id string) string {
		return fmt.Sprintf("DisplayViewport{type=INTERNAL, valid=true, isActive=%t, displayId=%d, uniqueId='%s', "+
			"physicalPort=0}, ", active, display, id)
	}
	dump := "mViewports=[" + viewport(true, 1, "local:11") + viewport(true, 0, "local:22") +
		viewport(true, 5, "virtual:mirror") + "]"
	if lit, count := parsePanel(dump + "\n" + dump); lit.id != "22" || count != 2 {
		t.Errorf("got %v of %d", lit, count)
	}
}

func FuzzDumps(f *testing.F) {
	f.Add(foldableDisplays, foldableWindows)
	f.Add(nougatDisplays, nougatWindows)
	f.Add(editor("mInputEditorInfo", "0x81", "com.app"),
		"UserInfo{10:Work:1030} running\ncom.app/.Main\n[ro.serialno]: [x]")
	f.Fuzz(func(t *testing.T, a, b string) {
		s, _ := parseScreen(a, b)
		if strings.ContainsAny(s.Package+s.Activity, " \n") {
			t.Errorf("got %+v", s)
		}
		parseIME(a).fieldOn(s)
		parsePolicy(a)
		parseProperties(b)
		parseComponents(b)
		parseWorkProfiles(b)
		if lit, _ := parsePanel(a); strings.Trim(lit.id, "0123456789") != "" { // It goes into a command.
			t.Errorf("panel %q", lit.id)
		}
	})
}

func BenchmarkParseScreen(b *testing.B) {
	for b.Loop() {
		parseScreen(foldableDisplays, foldableWindows)
	}
}
