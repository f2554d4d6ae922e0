package gate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
)

// formatVersion is the newest form of the policy file that can be read.
const formatVersion = 1

// trustEntry is an entry in a file, where a package alone is trusted as --trust would.
type trustEntry struct{ apps.Trust }

func (e *trustEntry) UnmarshalText(pkg []byte) error {
	e.Trust = apps.Trust{Package: string(pkg), Credentials: true, Irreversible: true}
	return nil
}

// ParsePolicy reads a policy file. Name is for errors, which give the line and
// column of the fault.
func ParsePolicy(name string, data []byte) (Policy, error) {
	f, err := yamlfile.Parse(name, data)
	if err != nil {
		return Policy{}, err
	}
	var file struct {
		Version int
		Policy
		Trusted []trustEntry // It takes the key from the policy's field.
	}
	file.Version = formatVersion
	err = f.Decode(&file)
	// A newer file has keys that are unknown here, and its version explains why.
	if file.Version != formatVersion {
		return Policy{}, f.Errorf("version",
			"this phoneagent reads version %d of the policy file, not %d: upgrade it", formatVersion, file.Version)
	}
	if err != nil {
		return Policy{}, err
	}
	p := file.Policy
	for i, r := range p.Rules {
		p.Rules[i].Verdict = Verdict(fold(string(r.Verdict)))
		foldAll(r.Kind)
		foldAll(r.Risk)
	}
	for _, e := range file.Trusted {
		p.Trusted = append(p.Trusted, e.Trust)
	}
	if fault := cmp.Or(p.looseBlank(f), p.fault()); fault != nil {
		return Policy{}, f.Errorf(fault.path, "%w", fault.problem)
	}
	return p, nil
}

// conditionKeys are the keys of a rule that narrow what it matches.
var conditionKeys = []string{
	"app", "activity", "kind", "risk", "rule", "label", "message", "min_amount", "max_amount", "max_total", "currency",
}

// looseBlank finds a key that was written in order to narrow something, and that
// narrows nothing because it has no value.
func (p Policy) looseBlank(f *yamlfile.File) *fault {
	var faults []*fault
	check := func(path, key string, effect say.Phrase) {
		if f.Blank(path, key) {
			problem := say.Errorf("%s is blank, so %s: give it a value, or remove the key", key, effect)
			faults = append(faults, &fault{path + "." + key, problem})
		}
	}
	check("", "only_apps", "every app could be used")
	for i, r := range p.Rules {
		hidesStricter := slices.ContainsFunc(p.Rules[i+1:], func(later Rule) bool {
			return later.Verdict.Stricter(r.Verdict)
		})
		if !r.Verdict.lenient() && !hidesStricter {
			continue // The more that this rule matches, the more is held back.
		}
		for _, key := range conditionKeys {
			check(fmt.Sprintf("rules[%d]", i), key, "this rule would match more than it says")
		}
	}
	for i := range p.Trusted {
		check(fmt.Sprintf("trusted[%d]", i), "sha256", "any app with this name would be trusted")
	}
	for _, name := range slices.Sorted(maps.Keys(p.Secrets)) {
		check("secrets."+name, "apps", "the secret could be typed in any app")
	}
	return cmp.Or(faults...)
}

// foldAll lets a file write its keywords in any case.
func foldAll[T ~string](keywords []T) {
	for i, k := range keywords {
		keywords[i] = T(fold(string(k)))
	}
}

// PolicyLines returns the lines of a policy file that make "always" last, or ""
// if that may not be offered.
func (d Decision) PolicyLines() string {
	if !d.CanAlways {
		return ""
	}
	return fmt.Sprintf("rules:\n  - app: %s\n    rule: %s\n    verdict: allow\n", d.Package, d.Rule)
}
