package android

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	policyPattern = "howing|occluded=|screenState=|interactiveState=|dreaming=|mAwake="
	homeIntent    = "-a android.intent.action.MAIN -c android.intent.category.HOME"
)

// Screen implements [phone.Device]. Its dumps run side by side, so it normally
// takes as long as one of them.
func (d *Device) Screen(ctx context.Context, req phone.ScreenRequest) (uitree.Screen, error) {
	var (
		s              uitree.Screen
		asleep, locked bool
		launchers      []string
		ime            imeState
	)
	g, ctx := errgroup.WithContext(ctx)
	g.Go(func() (err error) {
		s, err = d.windows(ctx)
		return err
	})
	g.Go(func() (err error) {
		asleep, locked, err = d.wakefulness(ctx)
		return err
	})
	g.Go(func() (err error) {
		launchers, err = d.launchers.get(func() ([]string, error) { return d.findLaunchers(ctx) })
		return err
	})
	if req.Field {
		g.Go(func() (err error) {
			ime, err = d.imeState(ctx)
			return err
		})
	}
	if err := g.Wait(); err != nil {
		return uitree.Screen{}, err
	}
	d.front.Store(&activity{s.ActivityPackage, s.Activity})
	s.Asleep, s.Locked = asleep, locked
	s.Home = !locked && slices.Contains(launchers, s.Package)
	if req.Field {
		s.Field = ime.fieldOn(s)
		d.keyboard.saw(ime.current, s.User)
	}
	return s, nil
}

func (d *Device) windows(ctx context.Context) (uitree.Screen, error) {
	s, whole, err := d.readWindows(ctx, "visible")
	if err == nil && !whole {
		// The focus is moving, or is on a window that is not drawn yet.
		s, _, err = d.readWindows(ctx, "windows")
	}
	return s, err
}

func (d *Device) readWindows(ctx context.Context, section string) (s uitree.Screen, whole bool, err error) {
	var displays, list string
	g, ctx := errgroup.WithContext(ctx)
	g.Go(func() (err error) {
		displays, err = d.dumpsys(ctx, "window displays", displaysPattern)
		return err
	})
	g.Go(func() (err error) {
		list, err = d.dumpsys(ctx, "window "+section, windowsPattern)
		return err
	})
	if err := g.Wait(); err != nil {
		return s, false, err
	}
	s, whole = parseScreen(displays, list)
	// Half a list could lack the one window that is secure.
	if s.Size.X <= 0 || s.Size.Y <= 0 || timedOut(list) {
		return s, false, say.Errorf("the phone's window manager does not answer: " +
			"wait until the phone has started, or restart it")
	}
	return s, whole, nil
}

func (d *Device) wakefulness(ctx context.Context) (asleep, locked bool, err error) {
	policy, err := d.dumpsys(ctx, "window policy", policyPattern)
	if err != nil {
		return false, false, err
	}
	awake, locked := parsePolicy(policy)
	if awake {
		return false, locked, nil
	}
	power, err := d.dumpsys(ctx, "power", "mWakefulness=") // Slower, and the last word.
	return cmp.Or(firstValue(power, "mWakefulness"), "Awake") != "Awake", locked, err
}

// parsePolicy reports whether the screen is plainly on, and whether the lock
// screen is in front.
func parsePolicy(text string) (awake, locked bool) {
	get := func(key string) string { return firstValue(text, key) }
	screen, state := get("screenState"), get("interactiveState")
	awake = (screen == "SCREEN_STATE_ON" || screen == "2") && state != "0" && !strings.Contains(state, "SLEEP") &&
		get("dreaming") != "true" && get("mAwake") != "false"
	return awake, keyguardShowing(text) == "true" && get("occluded") != "true"
}

// findLaunchers returns the package of the home screen, or of each candidate if
// the user has not chosen one.
func (d *Device) findLaunchers(ctx context.Context) ([]string, error) {
	out, err := d.shell(ctx, "cmd package resolve-activity --brief "+homeIntent)
	found := parseComponents(out.Stdout)
	if err == nil && (len(found) == 0 || strings.Contains(found[0].class, "Resolver")) {
		out, err = d.shell(ctx, "cmd package query-activities --components "+homeIntent)
		found = parseComponents(out.Stdout)
	}
	var packages []string
	for _, c := range found {
		if !strings.HasSuffix(c.class, "FallbackHome") { // Settings stands in while the phone starts.
			packages = append(packages, c.pkg)
		}
	}
	return packages, err
}
