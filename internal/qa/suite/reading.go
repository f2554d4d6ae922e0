package suite

import (
	"regexp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
)

// maxKept is the length in bytes of the longest value that a step may keep.
const maxKept = 500

// reading says where a value is on the screen: in the element with ID, in the
// part of a text that Pattern matches, or in that part of that element.
type reading struct {
	ID      string `yaml:"id,short"`
	Pattern string `yaml:"pattern"`
}

func (r reading) String() string {
	if r.ID == "" {
		return r.Pattern
	}
	return strings.TrimSpace("#" + r.ID + " " + r.Pattern)
}

func (r reading) bind(vars flow.Vars) reading {
	return reading{ID: vars.Expand(r.ID), Pattern: quoted(vars).Expand(r.Pattern)}
}

// quoted returns variables that stand for themselves in a pattern.
func quoted(vars flow.Vars) flow.Vars {
	literal := flow.Vars{}
	for name, value := range vars {
		literal[name] = regexp.QuoteMeta(value)
	}
	return literal
}

func (r reading) validate() error {
	if strings.TrimSpace(r.ID+r.Pattern) == "" {
		return say.Errorf(`say where the value is, with an "id" or a "pattern"`)
	}
	_, err := regexp.Compile(r.Pattern)
	return err
}

// read returns the one value that r finds. It never chooses among several.
func (s screen) read(r reading) (string, error) {
	texts, err := s.textsWithID(r.ID)
	if err != nil {
		return "", err
	}
	pattern, err := regexp.Compile(r.Pattern)
	if err != nil {
		return "", err
	}
	var values []string
	for _, value := range texts {
		if r.Pattern != "" {
			value = firstGroup(pattern, value)
		}
		value = strings.Join(strings.Fields(value), " ")
		if value != "" && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	switch len(values) {
	case 0:
		return "", notAmong(texts)
	case 1:
		return values[0], nil
	}
	return "", say.Errorf("there are %d such values, so narrow it with a pattern: %s",
		len(values), text.Clip(strings.Join(values, " | "), 200))
}

// firstGroup returns what the pattern's first group matches, or with no group, all of the match.
func firstGroup(pattern *regexp.Regexp, content string) string {
	match := pattern.FindStringSubmatch(content)
	if match == nil {
		return ""
	}
	return match[min(1, len(match)-1)]
}

// textsWithID returns what the elements with this id say, or for "", every text.
func (s screen) textsWithID(id string) ([]string, error) {
	picker := elementCheck{ID: id}
	if id == "" {
		return s.texts, s.unreadable()
	}
	if err := s.satisfies(check{Element: &picker}); err != nil {
		return nil, err
	}
	var texts []string
	for n := range s.tree.All() {
		showsHint := n.Editable() && n.Text == n.Hint
		if own := textsOf(n); picker.picks(n) && len(own) > 0 && !showsHint && !n.Password {
			texts = append(texts, own[0])
		}
	}
	if texts == nil {
		return nil, say.Errorf("#%s has no text that can be read", id)
	}
	return texts, nil
}

// keep is read for a value that later steps will use as a variable.
func (s screen) keep(r reading) (string, error) {
	value, err := s.read(r)
	switch {
	case err != nil:
		return "", err
	case strings.Contains(value, "{{"): // An app must not be able to have a secret typed.
		return "", say.Errorf("it holds a secret or a placeholder, which is never kept")
	case len(value) > maxKept:
		return "", say.Errorf("it is over %d bytes long: narrow it with a pattern", maxKept)
	}
	return value, nil
}
