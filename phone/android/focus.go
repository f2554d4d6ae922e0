package android

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// mainDisplay is the logical display that input goes to. On a foldable it
// moves to whichever panel is lit.
const mainDisplay = "0"

const (
	focusPattern    = "mCurrentFocus=|mFocusedApp=|InputTarget|mInputMethodTarget"
	displaysPattern = "Display: |cur=|" + focusPattern
)

var (
	windowRef   = regexp.MustCompile(`Window\{(\w+) (?:u(\d+) )?([^} ]*)`)
	activityRef = regexp.MustCompile(`ActivityRecord\{\w+ (?:u\d+ )?([\w.]+)/([^} ]+)`)
)

// activity names one by its package and its full class name.
type activity struct{ pkg, class string }

// focus is what the dumps say of the main display. The lines are in the
// display dump from Android 10, and in the window dump before.
type focus struct {
	size       image.Point
	window     []string // A match of windowRef, or nil.
	stated     bool     // There was a line for the focus, if only to say null.
	typedInto  []string // The window that the keyboard serves, or nil.
	activities []activity
	// elsewhere has the other displays' ids, by the package that is in front on each.
	elsewhere map[string]string
}

func parseFocus(dumps ...string) focus {
	f := focus{elsewhere: map[string]string{}}
	for _, dump := range dumps {
		f.read(dump)
	}
	return f
}

func (d *Device) readFocus(ctx context.Context) (focus, error) {
	section := "displays"
	if d.props.sdk < android10 {
		section = "windows"
	}
	dump, err := d.dumpsys(ctx, "window "+section, displaysPattern)
	return parseFocus(dump), err
}

// shows reports whether a, and no other activity, is known to be in front.
func (f *focus) shows(a activity) bool {
	return slices.Equal(slices.Compact(slices.Clone(f.activities)), []activity{a})
}

func (f *focus) read(text string) {
	display := mainDisplay
	for line := range lines(text) {
		if strings.HasPrefix(line, "Display: ") {
			display = cmp.Or(value(line, "mDisplayId"), mainDisplay)
		}
		switch {
		case display != mainDisplay:
			if m := activityRef.FindStringSubmatch(line); m != nil {
				f.elsewhere[m[1]] = display
			}
		case strings.HasPrefix(line, "mCurrentFocus="):
			f.stated = true
			if m := windowRef.FindStringSubmatch(line); m != nil {
				f.window = m
			}
		case strings.HasPrefix(line, "mFocusedApp="):
			if m := activityRef.FindStringSubmatch(line); m != nil {
				f.activities = append(f.activities, activity{m[1], className(m[1], m[2])})
			}
		case strings.HasPrefix(line, "imeInputTarget"), strings.HasPrefix(line, "mInputMethodTarget"):
			if f.typedInto == nil {
				f.typedInto = windowRef.FindStringSubmatch(line)
			}
		case f.size == image.Point{} && value(line, "cur") != "":
			var size image.Point
			if _, err := fmt.Sscanf(value(line, "cur"), "%dx%d", &size.X, &size.Y); err == nil {
				f.size = size
			}
		}
	}
}

// parseScreen puts together the two dumps. They are taken side by side, so in a
// transition they can disagree; whole reports that they do not.
func parseScreen(displays, list string) (s uitree.Screen, whole bool) {
	f := parseFocus(displays, list)
	if !f.stated {
		f.window = f.typedInto
	}
	s.Size = f.size
	var title string
	if f.window != nil {
		s.Focus, title = f.window[1], f.window[3]
		s.User, _ = strconv.Atoi(f.window[2])
	}
	titlePackage, titleClass, _ := strings.Cut(title, "/")
	for _, a := range f.activities { // Several only if no line said which display each is on.
		if s.ActivityPackage != titlePackage || titlePackage == "" {
			s.ActivityPackage, s.Activity = a.pkg, a.class
		}
	}
	windows := parseWindows(list)
	if i := slices.IndexFunc(windows, func(w window) bool { return w.ID == s.Focus }); i >= 0 {
		s.Package, whole = windows[i].Package, true
		if windows[i].Kind == uitree.BarWindow { // Before Android 11, the open shade.
			windows[i].Kind = uitree.OverlayWindow
		}
	}
	// A title is the app's own claim, and counts only where the system bears it out.
	switch ownerListed := whole && strings.Contains(list, " package="); {
	case !ownerListed && titlePackage == s.ActivityPackage:
		s.Package = titlePackage
	case s.Activity == "" && titlePackage == s.Package && titleClass != "":
		s.ActivityPackage, s.Activity = titlePackage, className(titlePackage, titleClass)
	}
	for _, w := range windows {
		if !w.hidden {
			s.Windows = append(s.Windows, w.Window)
		}
	}
	return s, whole
}

func className(pkg, class string) string {
	if strings.HasPrefix(class, ".") {
		return pkg + class
	}
	return class
}
