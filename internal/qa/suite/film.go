package suite

import (
	"html/template"
	"slices"

	"github.com/phoneagent/phoneagent/internal/run/page"
	"github.com/phoneagent/phoneagent/phone"
)

// maxFrames is how many of an attempt's last actions keep their screens for the report.
const maxFrames = 40

// keepFrame gives the latest action its record, and lets go of the oldest screen.
func (a *Attempt) keepFrame(r phone.Record) {
	last := len(a.Steps) - 1
	a.Steps[last].record, a.Steps[last].frame = r.Step, r.Image
	if last >= maxFrames {
		a.Steps[last-maxFrames].frame = nil
	}
}

// dropFrames frees the screens of an attempt that nobody needs to look into.
func (a *Attempt) dropFrames() {
	a.Frame = nil
	for i := range a.Steps {
		a.Steps[i].record, a.Steps[i].frame = nil, nil
	}
}

// slide is one stop in the report's walk through an attempt.
type slide struct {
	Step
	Number  int    // From 1. The last screen has none.
	Heading string // The name of the case's step that begins here.
	Opens   bool   // The report shows this one first.
	Shot    template.HTML
	Log     []phone.LogLine
}

// slides returns one for each action and one for the last screen, or none for an
// attempt with no screens. Each has what the app logged until the next began.
func (a Attempt) slides() []slide {
	if a.Frame == nil {
		return nil
	}
	var all []slide
	log := a.Log
	for i, s := range a.Steps {
		current := slide{Step: s, Number: i + 1, Shot: page.Shot(s.frame, s.record)}
		if s.CaseStep > 0 && (i == 0 || a.Steps[i-1].CaseStep != s.CaseStep) {
			current.Heading = a.CaseSteps[s.CaseStep-1].Name
		}
		end := len(log)
		if i+1 < len(a.Steps) && a.Steps[i+1].record != nil {
			next := a.Steps[i+1].record.Time
			if later := slices.IndexFunc(log, func(l phone.LogLine) bool { return !l.Time.Before(next) }); later >= 0 {
				end = later
			}
		}
		current.Log, log = log[:end], log[end:]
		all = append(all, current)
	}
	all = append(all, slide{Shot: page.Shot(a.Frame, nil), Log: log})
	first := len(all) - 1
	if a.Crash != nil { // The last screen no longer shows the app, but the last action does.
		first = max(first-1, 0)
	}
	all[first].Opens = true
	return all
}
