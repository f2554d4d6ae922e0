package android

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

const (
	launchTimeout = 45 * time.Second
	frontTimeout  = 2 * time.Second // From the app's first frame.
	frontPoll     = 100 * time.Millisecond
	launchFlags   = "0x10200000" // A new task, reset if needed: what a tap on the icon does.
)

var (
	dottedName       = regexp.MustCompile(`^[A-Za-z]\w*(\.\w+)*$`)
	permissionDialog = regexp.MustCompile(`\.(permissioncontroller|packageinstaller)$`)
)

func checkPackage(name string) error { return checkName("%q is not the name of a package", name) }

func checkName(complaint say.Phrase, name string) error {
	if len(name) > 255 || !dottedName.MatchString(name) {
		return say.Errorf(complaint, text.Clip(name, 60))
	}
	return nil
}

// launch returns once the app has drawn its first frame. It does not use monkey,
// which turns the user's auto-rotate setting on.
func (d *Device) launch(ctx context.Context, pkg string) error {
	if err := checkPackage(pkg); err != nil {
		return notSent(err)
	}
	t, ok, err := d.findTarget(ctx, pkg)
	if err != nil {
		return notSent(err)
	}
	if !ok {
		return notSent(say.Errorf("%s is not installed, or has no icon to launch", pkg))
	}
	before := d.front.Load()
	component := adb.Quote(t.pkg + "/" + t.class)
	line := fmt.Sprintf("am start -W --user %d %s -f %s -n %s", t.user, launcherIntent, launchFlags, component)
	out, err := d.send(ctx, adb.Command{Line: line, Timeout: launchTimeout})
	if err != nil {
		return err
	}
	for line := range lines(out.Text()) { // The exit status is 0 either way.
		if strings.HasPrefix(line, "Error:") || strings.Contains(line, "Permission Denial") {
			d.targets.Store(nil)
			return notSent(say.Errorf("%s did not start: %s", pkg, text.Clip(line, 200)))
		}
	}
	if out.Exit != 0 {
		return say.Errorf("starting %s: %s", pkg, said(out))
	}
	if before == nil {
		return nil
	}
	return d.awaitFront(ctx, pkg, *before)
}

// unseenLaunch is a launch that left the screen as it was.
type unseenLaunch struct{ error }

func (u unseenLaunch) Unwrap() []error { return []error{u.error, phone.ErrNotSent} }

// awaitFront returns an error if the activity that was in front before pkg started
// stays there. Any other one may be pkg's doing: a chooser, or a permission dialog.
func (d *Device) awaitFront(ctx context.Context, pkg string, before activity) error {
	// A permission dialog stays in front only when the app that it is for comes forward.
	asksPermission := permissionDialog.MatchString(before.pkg)
	if before.pkg == pkg || before.pkg == "" || asksPermission {
		return nil
	}
	for start := time.Now(); ; {
		f, err := d.readFocus(ctx)
		if err != nil {
			return err
		}
		switch {
		case !f.shows(before):
			return nil
		case f.elsewhere[pkg] != "":
			return unseenLaunch{say.Errorf("%s opened on display %s, and only the main display can be driven: "+
				"have the phone or emulator open apps on its main display", pkg, f.elsewhere[pkg])}
		case time.Since(start) >= frontTimeout:
			return unseenLaunch{say.Errorf("%s did not come to the front, and %s is still there: "+
				"it may have crashed as it started, or the phone may have blocked it", pkg, before.pkg)}
		}
		if err := async.Sleep(ctx, frontPoll); err != nil {
			return err
		}
	}
}

// manage stops an app, clears its data or grants it a permission.
func (d *Device) manage(ctx context.Context, in phone.Input) error {
	if err := checkPackage(in.Package); err != nil {
		return notSent(err)
	}
	verb, args := "am force-stop", adb.Quote(in.Package)
	switch in.Kind {
	case phone.InputClearApp:
		verb = "pm clear"
	case phone.InputGrant:
		permission := in.Permission
		if err := checkName("%q is not the name of a permission", permission); err != nil {
			return notSent(err)
		}
		if !strings.Contains(permission, ".") {
			permission = "android.permission." + strings.ToUpper(permission)
		}
		verb, args = "pm grant", args+" "+adb.Quote(permission)
	default:
	}
	user, err := d.userOf(ctx, in.Package)
	if err != nil {
		return notSent(err)
	}
	d.front.Store(nil) // What was in front may go with the app, and rightly come back at its launch.
	out, err := d.send(ctx, adb.Command{Line: fmt.Sprintf("%s --user %d %s", verb, user, args)})
	switch text := out.Text(); {
	case err != nil:
		return err
	case strings.Contains(text, "GRANT_RUNTIME_PERMISSIONS"), strings.Contains(text, "CLEAR_APP_USER_DATA"):
		return d.props.blockedError()
	case in.Kind == phone.InputClearApp && strings.HasPrefix(text, "Failed"):
		return say.Errorf("%s: %s: check that the app is installed, with `phoneagent apps list`", verb, said(out))
	case out.Exit != 0, strings.Contains(text, "Exception"), strings.HasPrefix(text, "Failed"):
		return say.Errorf("%s %s: %s", verb, in.Package, said(out))
	}
	return nil
}
