package android

import (
	"context"
	"fmt"
	"strings"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// chooserPackage stands for the list that Android shows when several apps take a link.
const chooserPackage = "android"

// viewIntent returns the arguments of the intent that opens link. The category
// keeps it to what a web page could open.
func (d *Device) viewIntent(ctx context.Context, link string) (string, error) {
	const intent = "--user %d -a android.intent.action.VIEW -c android.intent.category.BROWSABLE -d %s"
	user, err := d.currentUser(ctx)
	return fmt.Sprintf(intent, user, adb.Quote(link)), err
}

// ResolveLink implements [phone.LinkResolver].
func (d *Device) ResolveLink(ctx context.Context, link string) (string, error) {
	intent, err := d.viewIntent(ctx, link)
	if err != nil {
		return "", err
	}
	out, err := d.shell(ctx, "cmd package resolve-activity --brief "+intent)
	if err != nil {
		return "", err
	}
	found := parseComponents(out.Stdout)
	switch {
	case len(found) == 0 && strings.Contains(out.Text(), "No activity found"):
		return "", say.Errorf("no app on the phone opens this link")
	case len(found) == 0:
		return "", say.Errorf("the phone did not say which app opens this link: %s", said(out))
	case strings.HasSuffix(found[0].class, "ResolverActivity"):
		return chooserPackage, nil
	}
	return found[0].pkg, nil
}

// openLink names the app that the link was judged for, so that no other can get it.
func (d *Device) openLink(ctx context.Context, in phone.Input) error {
	if err := checkPackage(in.Package); err != nil {
		return notSent(err)
	}
	intent, err := d.viewIntent(ctx, in.Text)
	if err != nil {
		return notSent(err)
	}
	if in.Package != chooserPackage {
		intent += " -p " + in.Package
	}
	out, err := d.send(ctx, adb.Command{Line: "am start -W " + intent, Timeout: launchTimeout})
	if err != nil {
		return err
	}
	for line := range lines(out.Text()) { // Before Android 16 the exit status is 0 either way.
		if strings.HasPrefix(line, "Error:") || strings.Contains(line, "Permission Denial") {
			return notSent(say.Errorf("the link did not open: %s", text.Clip(line, 200)))
		}
	}
	if out.Exit != 0 {
		return say.Errorf("opening the link: %s", said(out))
	}
	return nil
}
