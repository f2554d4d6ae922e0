package android

import (
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// windowsPattern keeps the lines that parseWindows and parseFocus read.
const windowsPattern = "Window #|mDisplayId=|package=|mAttrs=|fl=|mFrame=|Frames:|ouchable|mGivenContentInsets=|" +
	"mViewVisibility=|isReadyForDisplay|isVisible=|" + focusPattern

const (
	flagNotTouchable = 0x10
	flagSecure       = 0x2000
)

var (
	windowHeader = regexp.MustCompile(`^Window #\d+ Window\{(\w+) (?:u\d+ )?(.*?)(?: EXITING)?(?:\}:)?$`)
	rectangle    = regexp.MustCompile(`[\[(](-?\d+),(-?\d+)(?:\]\[|,)(-?\d+),(-?\d+)[\])]`)
)

// window is one entry of the window manager's list.
type window struct {
	uitree.Window
	hidden bool // Not visible, or not on the display that takes touches.
}

// parseWindows reads the window list, topmost first.
func parseWindows(text string) []window {
	var headers [][]string
	var bodies []string
	var body strings.Builder
	for line := range lines(text) {
		if m := windowHeader.FindStringSubmatch(line); m != nil {
			headers, bodies = append(headers, m), append(bodies, body.String())
			body.Reset()
		} else {
			body.WriteString(line + "\n")
		}
	}
	bodies = append(bodies, body.String())[1:]
	windows := make([]window, len(headers))
	for i, m := range headers {
		windows[i] = parseWindow(bodies[i])
		windows[i].ID, windows[i].Title = m[1], m[2]
	}
	return windows
}

func parseWindow(body string) window {
	var w window
	kind := firstValue(body, "ty")
	w.Kind = windowKind(kind)
	w.hidden = !visible(body) || kind == "WALLPAPER" || kind == "2013"
	var owners []string
	for line := range lines(body) {
		if flags, ok := after(line, "fl"); ok {
			w.Secure = w.Secure || hasFlag(flags, "SECURE", flagSecure)
			w.Untouchable = w.Untouchable || hasFlag(flags, "NOT_TOUCHABLE", flagNotTouchable)
		}
		if pkg := value(line, "package"); pkg != "" && pkg != "null" {
			owners = append(owners, pkg)
		}
	}
	// An app chooses its title, line breaks included, and could write an owner in it.
	owners = slices.Compact(owners)
	if len(owners) == 1 {
		w.Package = owners[0]
	}
	w.Bounds = union(firstValue(body, "mFrame") + firstValue(body, "frame"))
	switch region, known := touchable(body, w.Bounds); {
	case known && region.Empty():
		w.Untouchable = true
	case known:
		w.Bounds = region
	}
	return w
}

func visible(body string) bool {
	if display := firstValue(body, "mDisplayId"); display != "" && display != mainDisplay {
		return false
	}
	if v := firstValue(body, "isVisible"); v != "" {
		return v == "true"
	}
	view := firstValue(body, "mViewVisibility")
	return (view == "" || view == "0x0") && firstValue(body, "isReadyForDisplay()") != "false"
}

// windowKind reads a window's type, which is a name or a number.
func windowKind(kind string) uitree.WindowKind {
	n, err := strconv.Atoi(kind)
	switch {
	case kind == "INPUT_METHOD" || n == 2011:
		return uitree.KeyboardWindow
	case kind == "STATUS_BAR" || kind == "NAVIGATION_BAR" || n == 2000 || n == 2019:
		return uitree.BarWindow
	case err == nil && n < 2000, strings.Contains(kind, "APPLICATION") && kind != "APPLICATION_OVERLAY":
		return uitree.AppWindow
	}
	return uitree.OverlayWindow
}

// hasFlag reads window flags, which are names, or hex with or without a prefix.
func hasFlag(flags, name string, bit uint64) bool {
	words := strings.Fields(strings.ReplaceAll(flags, "}", " "))
	if len(words) == 0 {
		return false
	}
	hex := strings.TrimPrefix(strings.TrimPrefix(words[0], "#"), "0x")
	if bits, err := strconv.ParseUint(hex, 16, 64); err == nil {
		return bits&bit != 0
	}
	return slices.Contains(words, name)
}

// touchable returns the part of a window that takes touches, if the window
// says. A keyboard's frame often covers the whole screen.
func touchable(body string, frame image.Rectangle) (region image.Rectangle, known bool) {
	if r := firstValue(body, "touchable region"); r != "" {
		return union(r), true
	}
	var insets string
	switch firstValue(body, "mTouchableInsets") { // Android 10 and older leave the sum to us.
	case "1":
		insets = firstValue(body, "mGivenContentInsets")
	case "2":
		insets = firstValue(body, "mGivenVisibleInsets")
	case "3":
		r := firstValue(body, "mGivenTouchableRegion")
		return union(r).Add(frame.Min), r != ""
	}
	for _, in := range rectangles(insets) {
		return image.Rectangle{Min: frame.Min.Add(in.Min), Max: frame.Max.Sub(in.Max)}, true
	}
	return image.Rectangle{}, false
}

// rectangles reads every [l,t][r,b] and (l,t,r,b) in s.
func rectangles(s string) []image.Rectangle {
	var all []image.Rectangle
	for _, m := range rectangle.FindAllStringSubmatch(s, -1) {
		var n [4]int
		for i := range n {
			n[i], _ = strconv.Atoi(m[i+1])
		}
		all = append(all, image.Rectangle{Min: image.Pt(n[0], n[1]), Max: image.Pt(n[2], n[3])})
	}
	return all
}

func union(s string) image.Rectangle {
	var all image.Rectangle
	for _, r := range rectangles(s) {
		all = all.Union(r)
	}
	return all
}
