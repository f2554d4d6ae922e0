package flow

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/atomicfile"
	"github.com/phoneagent/phoneagent/internal/call"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
)

// version is that of the file format.
const version = 1

// Load reads the flow in a file.
func Load(path string) (*Flow, error) {
	data, err := yamlfile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads a flow. Its error names each mistake by file and line.
func Parse(name string, data []byte) (*Flow, error) {
	file, err := yamlfile.Parse(name, data)
	if err != nil {
		return nil, err
	}
	var f Flow
	switch err := file.Decode(&f); {
	case f.Version > version: // A newer format may have keys that this one lacks.
		return nil, file.Errorf("version",
			"this flow has format version %d, and %d is the newest known: update phoneagent", f.Version, version)
	case err != nil:
		return nil, err
	case f.Version < 1:
		return nil, file.Errorf("version", `a flow begins with "version: %d"`, version)
	case strings.TrimSpace(f.Task) == "":
		return nil, file.Errorf("task", "the flow has no task: say what it does, for the model that mends it")
	case len(f.Steps) == 0:
		return nil, file.Errorf("steps", "the flow has no steps: save one with --save-flow")
	}
	var errs []error
	unknown := func(path string, names []string) {
		for _, name := range names {
			if _, ok := f.Vars[name]; !ok {
				errs = append(errs, file.Errorf(path, "{{%s}} has no value: add it under vars", name))
			}
		}
	}
	unknown("task", VarNames(f.Task))
	for i, s := range f.Steps {
		path := fmt.Sprintf("steps[%d]", i)
		if err := s.validate(i == len(f.Steps)-1); err != nil {
			errs = append(errs, file.Errorf(path, "%w", err))
		}
		unknown(path, s.variables())
	}
	if len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	return &f, nil
}

func (s Step) validate(last bool) error {
	verbs, t := s.verbs(), s.target()
	path, longest := cmp.Or(s.Swipe, s.Drag), call.MaxPress
	if path != nil {
		longest = call.MaxMove
	}
	switch {
	case len(verbs) == 0:
		return say.Errorf("the step does nothing: give it one of launch, open_link, tap, double_tap, long_press, " +
			"swipe, drag, type, key, ask and done")
	case len(verbs) > 1:
		return say.Errorf("the step has both %s and %s: begin each step with a dash",
			verbs[0].String(), verbs[1].String())
	case s.Done != last:
		return say.Errorf(`the last step, and no other, is "done: true": is the file complete?`)
	case s.On != nil && s.Type == nil && s.Swipe == nil && s.Drag == nil && s.Ask == "":
		return say.Errorf(`"on" goes with type, swipe, drag or ask`)
	case s.For != "" && s.Ask == "":
		return say.Errorf(`"for" goes with ask`)
	case s.Optional && (s.Done || s.Irreversible):
		return say.Errorf("neither an irreversible step nor the last one can be optional")
	case s.Submit && s.Type == nil:
		return say.Errorf(`"submit" goes with type`)
	case s.Wait < 0 || s.Wait > maxWait:
		return say.Errorf("wait from 0s to %v", maxWait)
	case path != nil && !path.valid():
		return say.Errorf("a %s needs from and to, each as [x, y] from 0 to 1000", verbs[0].String())
	case s.Lasts != 0 && s.LongPress == nil && path == nil:
		return say.Errorf(`"lasts" goes with long_press, swipe or drag`)
	case s.Lasts < 0 || s.Lasts > longest:
		return say.Errorf("a %s lasts from 0s to %v", verbs[0].String(), longest)
	case t != nil && t.ID == "" && t.Text == "" && t.At == nil && t.Near == "":
		return say.Errorf("the target needs an id or a text")
	case t != nil && (t.At != nil || t.Among != 0) && !t.At.valid():
		return say.Errorf(`"at" is [x, y], each from 0 to 1000`)
	case slices.Contains(s.Read, Reading{}):
		return say.Errorf(`each entry of "read" needs an id, or a text under "like" with # for each figure`)
	case s.Screen.App == "" && !s.fitsAnyScreen():
		return say.Errorf(`the step does not say which screen it expects: add "screen: {app: PACKAGE}"`)
	}
	return nil
}

// Save writes f to a file. An earlier file there is replaced whole or not at all.
func (f *Flow) Save(path string) error { return atomicfile.Save(path, f.Marshal()) }

// MendedPath is where the mended form of the flow at path is offered.
func MendedPath(path string) string {
	ext := filepath.Ext(path)
	return strings.TrimSuffix(path, ext) + ".mended" + ext
}
