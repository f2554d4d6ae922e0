// Package flow records a run as a readable list of steps, and plays that list
// back without a model. Start with [NewTape].
//
// Playing is done by a [phone.Model], so each step is judged by the gate like
// any other proposal. A step is proposed only on the screen that it expects,
// and only for a target that was found beyond doubt; otherwise the real model
// is asked, or the run fails.
package flow

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// Flow is one way to carry out a task. Its texts may hold {{NAME}} for a
// variable, and what it types may hold {{secret:NAME}}.
type Flow struct {
	Version int    `yaml:"version"`
	Task    string `yaml:"task"`
	// Vars has the values that the flow was recorded with.
	Vars  Vars   `yaml:"vars"`
	Steps []Step `yaml:"steps"`
}

// Step is one action. Exactly one field of the first group is set.
type Step struct {
	Launch    string  `yaml:"launch"`
	OpenLink  string  `yaml:"open_link"`
	Tap       *Target `yaml:"tap"`
	DoubleTap *Target `yaml:"double_tap"`
	LongPress *Target `yaml:"long_press"`
	Swipe     *Swipe  `yaml:"swipe"`
	Drag      *Swipe  `yaml:"drag"`
	Type      *string `yaml:"type"`
	Key       string  `yaml:"key"`
	Ask       string  `yaml:"ask"` // A takeover, with this request.
	Done      bool    `yaml:"done"`

	// On is the field that Type needs the focus in, or that Ask taps first, or
	// the row that a sideways Swipe starts on, or the item that Drag picks up.
	On     *Target `yaml:"on"`
	Submit bool    `yaml:"submit"`
	// Lasts is the duration of a LongPress, Swipe or Drag, if it has to have one.
	Lasts time.Duration `yaml:"lasts"`
	// For names the secret that the answer to Ask becomes.
	For string `yaml:"for"`
	// Warning is the model's mark of a sensitive action. It is played back, so
	// that a flow never lowers a risk.
	Warning      string `yaml:"warning"`
	Irreversible bool   `yaml:"irreversible"`
	// Optional means that the step is left out if the one after it fits instead.
	Optional bool `yaml:"optional"`
	// Refused means that the flow goes on if the gate refuses this step.
	Refused bool `yaml:"refused"`

	// Read has the parts of the answer that are read before the action.
	Read []Reading `yaml:"read"`

	Screen Screen `yaml:"screen"`
	// Wait is how much longer than usual the screen may take to appear.
	Wait time.Duration `yaml:"wait"`
}

// Place is a point in thousandths of the screen, written as [x, y].
type Place []int

func placeOf(p actions.Point) Place { return Place{p.X, p.Y} }

func (p Place) point() actions.Point { return actions.Point{X: p[0], Y: p[1]} }

func (p Place) valid() bool {
	return len(p) == 2 && actions.Validate(actions.Tap{At: p.point()}) == nil
}

// Swipe is a finger's path.
type Swipe struct {
	From Place `yaml:"from"`
	To   Place `yaml:"to"`
}

// Secrets returns the names of the secrets that must be given before a replay:
// those that f types and does not ask for.
func (f *Flow) Secrets() []string {
	var names, asked []string
	for _, s := range f.Steps {
		asked = append(asked, s.For)
		if s.Type == nil {
			continue
		}
		for _, name := range SecretNames(*s.Type) {
			if !slices.Contains(asked, name) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// IsFor reports whether f was saved for this task, with its placeholders.
func (f *Flow) IsFor(task string) bool {
	// The release that recorded the flow may have recognised fewer passwords.
	return phone.MaskTask(f.Task) == phone.MaskTask(task)
}

// Serves reports why f cannot be played with vars. A variable that no step
// mentions went into the recording in some other form, such as 12.5 typed as
// 12.50, so the flow holds only for the value that it was recorded with.
func (f *Flow) Serves(vars Vars) error {
	used := map[string]bool{}
	for _, s := range f.Steps {
		s.Screen.Shows = nil
		for _, name := range s.variables() {
			used[name] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.Vars)) {
		if value, given := vars[name]; given && value != f.Vars[name] && !used[name] {
			return say.Errorf("no step of the flow mentions {{%s}}, so it holds only for %q", name, f.Vars[name])
		}
	}
	return nil
}

// verbs names each action that s sets. The English is its key in the file.
func (s Step) verbs() []say.Phrase {
	var set []say.Phrase
	for _, v := range []struct {
		key say.Phrase
		set bool
	}{
		{"flow::launch", s.Launch != ""}, {"flow::open_link", s.OpenLink != ""},
		{"flow::tap", s.Tap != nil}, {"flow::double_tap", s.DoubleTap != nil},
		{"flow::long_press", s.LongPress != nil}, {"flow::swipe", s.Swipe != nil}, {"flow::drag", s.Drag != nil},
		{"flow::type", s.Type != nil}, {"flow::key", s.Key != ""}, {"flow::ask", s.Ask != ""}, {"flow::done", s.Done},
	} {
		if v.set {
			set = append(set, v.key)
		}
	}
	return set
}

func (s Step) verb() say.Phrase { return s.verbs()[0] }

// fitsAnyScreen reports whether s does the same whatever the phone shows.
func (s Step) fitsAnyScreen() bool { return s.Launch != "" || s.OpenLink != "" || s.Key == "home" }

func (s Step) target() *Target { return cmp.Or(s.Tap, s.DoubleTap, s.LongPress, s.On) }

// String is the English of [Step.In]. Two steps that read the same do the same thing.
func (s Step) String() string { return s.In(prompts.English) }

// In says what s does, such as `tap "Send"`.
func (s Step) In(l prompts.Lang) string {
	deed := s.verb().In(l)
	switch path := cmp.Or(s.Swipe, s.Drag); {
	case s.Type != nil:
		deed += " " + strconv.Quote(*s.Type)
	case path != nil:
		deed = say.In(l, "move::%s %s", deed, path.direction())
	case s.Launch != "" || s.OpenLink != "" || s.Key != "":
		deed += " " + s.Launch + s.OpenLink + s.Key
	}
	switch t := s.target(); {
	case s.On != nil:
		return say.In(l, "flow::%s on %s", deed, t)
	case t != nil:
		return deed + " " + t.In(l)
	}
	return deed
}

func (s Swipe) valid() bool { return s.From.valid() && s.To.valid() }

const (
	leftward  say.Phrase = "move::left"
	rightward say.Phrase = "move::right"
	upward    say.Phrase = "move::up"
	downward  say.Phrase = "move::down"
)

func (s Swipe) direction() say.Phrase {
	dx, dy := s.To[0]-s.From[0], s.To[1]-s.From[1]
	switch {
	case dx*dx > dy*dy && dx < 0:
		return leftward
	case dx*dx > dy*dy:
		return rightward
	case dy < 0:
		return upward
	}
	return downward
}

// mapText returns a copy of s with f applied to each text that may hold a variable.
func (s Step) mapText(f func(string) string) Step {
	s.Launch, s.OpenLink, s.Ask, s.Warning = f(s.Launch), f(s.OpenLink), f(s.Ask), f(s.Warning)
	if s.Type != nil {
		s.Type = new(f(*s.Type))
	}
	for _, t := range []**Target{&s.Tap, &s.DoubleTap, &s.LongPress, &s.On} {
		if *t != nil {
			c := **t
			c.Text, c.Near = f(c.Text), f(c.Near)
			*t = &c
		}
	}
	s.Read = slices.Clone(s.Read)
	for i, r := range s.Read {
		s.Read[i].Like, s.Read[i].Near = f(r.Like), f(r.Near)
	}
	s.Screen.Shows = slices.Clone(s.Screen.Shows)
	for i, text := range s.Screen.Shows {
		s.Screen.Shows[i] = f(text)
	}
	return s
}

// variables returns those that decide what s does, or where.
func (s Step) variables() []string {
	var names []string
	s.Ask, s.Warning = "", ""
	s.mapText(func(text string) string {
		names = append(names, VarNames(text)...)
		return text
	})
	return names
}
