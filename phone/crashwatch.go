package phone

import (
	"context"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/phone/internal/watch"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const (
	// crashWait is the longest that a step waits for the log, when its app has left the screen.
	crashWait = time.Second
	// maxCause is how many characters of a crash's cause a warning has.
	maxCause = 200
)

const (
	sayCrashWarning say.Phrase = "%s: %s"
	sayCrashed      say.Phrase = "%s. What was under way may or may not have taken effect: " +
		"check before you repeat anything, and mention this when you finish."
)

// crashWatch finds out whether the app that a session was working has crashed.
// It reads the log only when the window has changed, and holds up a step only
// when the app has also left the screen unasked.
type crashWatch struct {
	before  uitree.Screen        // That of the previous observation.
	told    map[string]time.Time // By package: when the latest crash that was reported happened.
	pending []crashReading
}

type crashReading struct {
	pkg     string
	crashes *async.Task[[]Crash]
}

// reportCrashes warns of each crash that has come to light by the time of obs,
// and returns what the model is to be told.
func (ob *observer) reportCrashes(ctx context.Context, obs *Observation) string {
	w := &ob.crashes
	pkg, vanished := w.suspect(obs.Screen, ob.latestInput)
	w.before = obs.Screen
	if reader, ok := ob.session.cfg.Device.(LogReader); ok && pkg != "" {
		s := ob.session
		reading := async.Start(&s.background, func() ([]Crash, error) {
			return reader.Crashes(s.life, LogRequest{Package: pkg, Since: s.began})
		})
		w.pending = append(w.pending, crashReading{pkg, reading})
		if vanished {
			ctx, cancel := context.WithTimeout(ctx, crashWait)
			defer cancel()
			_, _ = reading.Wait(ctx) // A late answer is reported at a later step.
		}
	}
	return ob.warnOfCrashes()
}

// suspect returns the app that may have crashed on the way to the screen now, if
// any, and whether it has left the screen unasked. Sent is nil if there was no input.
func (w *crashWatch) suspect(now uitree.Screen, sent *attempt) (pkg string, vanished bool) {
	var in Input
	if sent != nil {
		in = sent.input
	}
	switch {
	case in.Package != "" && in.Package != now.Package:
		return in.Package, true
	case in.Package != "", w.before.Home, watch.SameWindow(w.before, now):
		return "", false
	}
	// A crash mostly leaves the launcher, or a dialog of Android's own.
	gone := now.Home || now.Package == "android" || now.Package == ""
	asked := in.Key == "home" || in.Key == "back"
	return w.before.Package, gone && !asked
}

// warnOfCrashes reports what is new in the readings that have ended.
func (ob *observer) warnOfCrashes() string {
	s, w := ob.session, &ob.crashes
	var notices []string
	for len(w.pending) > 0 && w.pending[0].crashes.Ready() {
		reading := w.pending[0]
		w.pending = w.pending[1:]
		crashes, _ := reading.crashes.Result() // A phone that gives no log can still be worked.
		for _, c := range crashes {
			if !c.Time.After(w.told[reading.pkg]) {
				continue
			}
			if w.told == nil {
				w.told = map[string]time.Time{}
			}
			w.told[reading.pkg] = c.Time
			// The cause is the app's own text, and may quote a protected screen, so the model does not get it.
			what := say.Textf(c.Kind.phrase(), reading.pkg)
			notices = append(notices, s.forModel(sayCrashed, what))
			if c.Cause != "" {
				what = say.Textf(sayCrashWarning, what, text.Clip(s.vault.Mask(c.Cause, secret.ForRecord), maxCause))
			}
			s.warn("%v", what)
		}
	}
	return strings.Join(notices, " ")
}
