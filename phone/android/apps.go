package android

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

const launcherIntent = "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER"

var (
	componentLine = regexp.MustCompile(`^([\w.]+)/(\S+)$`)
	debugTool     = regexp.MustCompile(`leakcanary|blockcanary|chuckerteam|readystatesoftware\.chuck`)
	userLine      = regexp.MustCompile(`UserInfo\{(\d+):.*:([0-9a-f]+)\} running`)
)

// target is the activity behind an app's icon.
type target struct {
	pkg, class string
	user       int
}

// rank orders the icons of one app: its own activity first, then one from a
// library, and last one of the tools that a debug build brings along.
func (t target) rank() int {
	class := strings.ToLower(className(t.pkg, t.class))
	maker := strings.SplitAfterN(strings.ToLower(t.pkg), ".", 3)
	switch {
	case debugTool.MatchString(class):
		return 2
	case strings.HasPrefix(class, strings.Join(maker[:min(len(maker), 2)], "")):
		return 0
	}
	return 1
}

// Apps implements [phone.Device]. With req.Names it also lists the apps that
// are only in a work profile.
func (d *Device) Apps(ctx context.Context, req phone.AppsRequest) ([]apps.App, error) {
	targets, err := d.listTargets(ctx, req.Names)
	if err != nil {
		return nil, err
	}
	var list []apps.App
	for _, pkg := range slices.Sorted(maps.Keys(targets)) {
		list = append(list, apps.App{Package: pkg})
	}
	if req.Names {
		err = d.addNames(ctx, list, targets)
	}
	return list, err
}

// listTargets returns what can be launched, by package. An app that the user has
// twice, as a clone or for work, is the user's own copy.
func (d *Device) listTargets(ctx context.Context, profiles bool) (map[string]target, error) {
	user, err := d.currentUser(ctx)
	if err != nil {
		return nil, err
	}
	users := []int{user}
	if profiles {
		out, err := d.shell(ctx, "pm list users")
		if err != nil {
			return nil, err
		}
		users = append(users, parseWorkProfiles(out.Stdout)...)
	}
	targets := map[string]target{}
	for _, user := range users {
		query := fmt.Sprintf("cmd package query-activities --components --user %d %s", user, launcherIntent)
		out, err := d.shell(ctx, query)
		if err != nil {
			return nil, err
		}
		icons := parseComponents(out.Stdout)
		slices.SortStableFunc(icons, func(a, b target) int { return a.rank() - b.rank() })
		for _, t := range icons {
			if _, ok := targets[t.pkg]; !ok {
				t.user = user
				targets[t.pkg] = t
			}
		}
		if len(targets) == 0 && !strings.Contains(out.Stdout, "No activities") {
			return nil, say.Errorf("the phone did not list its apps: %s", said(out))
		}
	}
	d.targets.Store(&targets)
	return targets, nil
}

func (d *Device) currentUser(ctx context.Context) (int, error) {
	return d.user.get(func() (int, error) {
		out, err := d.shell(ctx, "am get-current-user")
		user, _ := strconv.Atoi(strings.TrimSpace(out.Stdout)) // The owner, 0, if it does not say.
		return user, err
	})
}

// findTarget lists the apps again only if pkg was not in the last list.
func (d *Device) findTarget(ctx context.Context, pkg string) (t target, ok bool, err error) {
	if known := d.targets.Load(); known != nil {
		if t, ok := (*known)[pkg]; ok {
			return t, true, nil
		}
	}
	targets, err := d.listTargets(ctx, true)
	t, ok = targets[pkg]
	return t, ok, err
}

// userOf returns the user that has pkg, which need not have an icon.
func (d *Device) userOf(ctx context.Context, pkg string) (int, error) {
	if t, ok, err := d.findTarget(ctx, pkg); ok || err != nil {
		return t.user, err
	}
	return d.currentUser(ctx)
}

func parseComponents(text string) []target {
	var found []target
	for line := range lines(text) {
		if m := componentLine.FindStringSubmatch(line); m != nil {
			found = append(found, target{pkg: m[1], class: m[2]})
		}
	}
	return found
}

func parseWorkProfiles(text string) []int {
	const managedProfile = 0x20
	var users []int
	for _, m := range userLine.FindAllStringSubmatch(text, -1) {
		user, err := strconv.Atoi(m[1])
		flags, _ := strconv.ParseUint(m[2], 16, 32)
		if err == nil && flags&managedProfile != 0 {
			users = append(users, user)
		}
	}
	return users
}
