package flow

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/text"
)

// Marshal returns f as YAML, laid out so that a step is two or three lines and
// a mend is a small diff.
func (f *Flow) Marshal() []byte {
	var head, vars entries
	for _, name := range slices.Sorted(maps.Keys(f.Vars)) {
		vars.add(scalar(name), scalar(f.Vars[name]))
	}
	head.add("version", strconv.Itoa(version))
	head.text("task", f.Task)
	head.add("vars", vars.inline())
	out := strings.Join(head, "\n") + "\nsteps:\n"
	for _, s := range f.Steps {
		out += "  - " + strings.Join(s.entries(), "\n    ") + "\n"
	}
	return []byte(out)
}

func (s Step) entries() entries {
	var e, screen entries
	e.text("launch", s.Launch)
	e.text("open_link", s.OpenLink)
	e.add("tap", s.Tap.inline())
	e.add("double_tap", s.DoubleTap.inline())
	e.add("long_press", s.LongPress.inline())
	e.add("swipe", s.Swipe.inline())
	e.add("drag", s.Drag.inline())
	if s.Type != nil {
		e.add("type", scalar(*s.Type))
	}
	e.text("key", s.Key)
	e.text("ask", s.Ask)
	e.flag("done", s.Done)
	e.add("on", s.On.inline())
	if s.Lasts > 0 {
		e.add("lasts", s.Lasts.String())
	}
	e.flag("submit", s.Submit)
	e.text("for", s.For)
	e.text("warning", s.Warning)
	e.flag("irreversible", s.Irreversible)
	e.flag("optional", s.Optional)
	e.flag("refused", s.Refused)
	var readings []string
	for _, r := range s.Read {
		readings = append(readings, r.inline())
	}
	if readings != nil {
		e.add("read", "["+strings.Join(readings, ", ")+"]")
	}

	screen.text("app", s.Screen.App)
	screen.text("activity", s.Screen.Activity)
	var shows []string
	for _, text := range s.Screen.Shows {
		shows = append(shows, scalar(text))
	}
	if shows != nil {
		screen.add("shows", "["+strings.Join(shows, ", ")+"]")
	}
	e.add("screen", screen.inline())
	if s.Wait > 0 {
		e.add("wait", s.Wait.Round(time.Millisecond).String())
	}
	return e
}

func (t *Target) inline() string {
	if t == nil {
		return ""
	}
	var e entries
	e.text("text", t.Text)
	e.text("id", t.ID)
	e.text("near", t.Near)
	if t.Among > 0 {
		e.add("among", strconv.Itoa(t.Among))
	}
	if t.Checked != nil {
		e.add("checked", strconv.FormatBool(*t.Checked))
	}
	e.add("at", t.At.inline())
	return e.inline()
}

func (s *Swipe) inline() string {
	if s == nil {
		return ""
	}
	return entries{"from: " + s.From.inline(), "to: " + s.To.inline()}.inline()
}

func (p Place) inline() string {
	if p == nil {
		return ""
	}
	return fmt.Sprintf("[%d, %d]", p[0], p[1])
}

// entries are the "key: value" pairs of a mapping. Empty values are left out.
type entries []string

func (e *entries) add(key, yaml string) {
	if yaml != "" {
		*e = append(*e, key+": "+yaml)
	}
}

func (e *entries) text(key, value string) {
	if value != "" {
		e.add(key, scalar(value))
	}
}

func (e *entries) flag(key string, on bool) {
	if on {
		e.add(key, "true")
	}
}

func (e entries) inline() string {
	if len(e) == 0 {
		return ""
	}
	return "{" + strings.Join(e, ", ") + "}"
}

var (
	plainWords = text.Pattern(`^\.?\pL[\pL\d_.]*( [\pL\d_.]+)*$`)
	keyword    = regexp.MustCompile(`^(?i:null|true|false|yes|no|on|off|y|n|\.inf|\.nan)$`)
)

// scalar quotes all but plain words. Go's escapes are a subset of YAML's.
func scalar(s string) string {
	if plainWords().MatchString(s) && !keyword.MatchString(s) {
		return s
	}
	return strings.ReplaceAll(strconv.Quote(strings.ToValidUTF8(s, "\ufffd")), "\ufffd", `\ufffd`)
}
