// Package report turns recorded runs into what people read: a page ([HTML]),
// text for a terminal ([Text]) and a table for an auditor ([Export]).
package report

import (
	"bufio"
	_ "embed"
	"encoding/json"
	"errors"
	"html/template"
	"io"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/page"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/prompts"
)

//go:embed report.html
var pageTemplate string

// HTML writes the run as one page that has no script and loads nothing. It
// verifies the run, and the page says what came of that.
func HTML(w io.Writer, run *journal.Run, lang prompts.Lang) error {
	v := view(run, lang)
	tmpl, err := template.New("report").Funcs(template.FuncMap{
		"verified":  func(v *bool) string { return words.Verified(lang, *v) },
		"t":         func(p say.Phrase, args ...any) string { return say.In(lang, p, args...) },
		"style":     page.Style,
		"outcome":   func(o phone.Outcome) string { return words.Outcome(lang, o) },
		"status":    func(s phone.Status) string { return words.Status(lang, s) },
		"risk":      func(r gate.Risk) string { return words.Risk(lang, r) },
		"verdict":   func(v gate.Verdict) string { return words.Verdict(lang, v) },
		"reason":    func(d gate.Decision) string { return d.ReasonIn(lang) },
		"mode":      func(m phone.Mode) string { return words.Mode(lang, m) },
		"amount":    words.Amount,
		"app":       func(name string) string { return words.App(lang, name) },
		"untouched": words.Untouched,
		"duration":  words.Duration,
		"tone":      outcomeTone,
		"count":     func(n int) string { return humanize.Comma(int64(n)) },
		"clock":     func(t time.Time) string { return t.Format(time.TimeOnly) },
		"date":      func(t time.Time) string { return t.Format(dateLayout) },
		"phases":    func(t phone.Timings) []phase { return phases(lang, t) },
		"device":    func(d phone.DeviceInfo) string { return deviceName(lang, d) },
		"model":     func(name string) string { return words.Model(lang, name) },
		"policy": func(p gate.Policy) (string, error) {
			data, err := json.MarshalIndent(p, "", "  ")
			return strings.TrimPrefix(string(data), "{}"), err
		},
		// Each frame is loaded when its turn comes, so that a long run needs little memory.
		"shot": func(e journal.Entry) template.HTML {
			img, _ := run.Image(e.Frame) // One that was changed is not shown.
			return page.Shot(img, e.Step)
		},
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	// A mark that reorders text would reach beyond its own, so the page has none.
	unsafe := runes.Predicate(func(r rune) bool { return text.Unsafe(r) && r != '\n' && r != '\t' })
	buffered := bufio.NewWriter(w)
	out := transform.NewWriter(buffered, runes.Remove(unsafe))
	if err := tmpl.Execute(out, v); err != nil {
		return err
	}
	return errors.Join(out.Close(), buffered.Flush())
}

// The tones are classes in the style sheet.
const (
	toneGood = "ok"
	toneWarn = "warn"
	toneBad  = "bad"
)

func outcomeTone(o phone.Outcome) string {
	switch o {
	case phone.Finished:
		return toneGood
	case phone.Failed, journal.Damaged:
		return toneBad
	case phone.Previewed, journal.Running:
		return ""
	}
	return toneWarn
}

// phase is one part of the bar that shows where time went.
type phase struct {
	Class, Name string
	Time        time.Duration
}

func phases(l prompts.Lang, t phone.Timings) []phase {
	var shown []phase
	for _, p := range []phase{
		{"observe", say.In(l, "screen"), t.Observe + t.Encode + t.Recheck},
		{"think", say.In(l, "model"), t.Think},
		{"judge", say.In(l, "gate"), t.Judge},
		{"human", say.In(l, "person"), t.Human},
		{"act", say.In(l, "input"), t.Act},
	} {
		if p.Time >= time.Millisecond {
			shown = append(shown, p)
		}
	}
	return shown
}
