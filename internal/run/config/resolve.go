package config

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	configVariable = "PHONE_AGENT_CONFIG"
	langVariable   = "PHONE_AGENT_LANG"
)

// variable stands in for a flag.
type variable struct{ flag, name string }

func variables() []variable {
	return []variable{
		{"base-url", "PHONE_AGENT_BASE_URL"},
		{"model", "PHONE_AGENT_MODEL"},
		{"apikey", "PHONE_AGENT_API_KEY"},
		{"dialect", "PHONE_AGENT_DIALECT"},
		{"guard-model", "PHONE_AGENT_GUARD_MODEL"},
		{"max-steps", "PHONE_AGENT_MAX_STEPS"},
		{"device-id", "PHONE_AGENT_DEVICE_ID"},
		{"device-type", "PHONE_AGENT_DEVICE_TYPE"},
		{"lang", langVariable},
		{"policy", "PHONE_AGENT_POLICY"},
		{"runs-dir", "PHONE_AGENT_RUNS_DIR"},
	}
}

// Resolve returns the settings in force, once fs has been parsed. With an
// error it still returns all that it could read, for a diagnosis to go on with.
func Resolve(fs *pflag.FlagSet, getenv func(string) string) (Settings, error) {
	return Defaults().Resolve(fs, getenv)
}

// Resolve is the function of that name, with s as the defaults.
func (s Settings) Resolve(fs *pflag.FlagSet, getenv func(string) string) (Settings, error) {
	defaultLang := s.Lang
	s.Lang = ""                        // So that it shows whether the user sets one.
	named, _ := fs.GetString("config") // Empty if there is no such flag.
	errs := []error{s.read(cmp.Or(named, getenv(configVariable)))}

	bound := s.flags(^Group(0))
	origins := map[string]string{} // By flag.
	for _, v := range variables() {
		value := strings.TrimSpace(getenv(v.name))
		if value == "" || fs.Changed(v.flag) {
			continue
		}
		origins[v.flag] = v.name
		target := bound.Lookup(v.flag).Value
		if before := target.String(); target.Set(value) != nil {
			errs = append(errs, say.Errorf("%s: %q is not a whole number", v.name, value), target.Set(before))
		}
	}
	fs.Visit(func(f *pflag.Flag) {
		if target := bound.Lookup(f.Name); target != nil && f.Annotations[settingAnnotation] != nil {
			errs = append(errs, copyValue(target.Value, f.Value))
		}
	})
	if s.Demo && !fs.Changed("guard-model") {
		s.Guard = Guard{} // The demo calls no real model unless it is told to.
	}
	s.Locale = locale(string(s.Lang), s.File, getenv)
	if key, err := s.check(); err != nil {
		flag := strings.NewReplacer("_", "-", ".", "-").Replace(key)
		errs = append(errs, say.Errorf("%s: %w", cmp.Or(origins[flag], "--"+flag), err))
	}
	if s.Demo {
		s.Lang = s.Locale // The simulated model speaks the prompt's language, and is there to be read.
	}
	s.Lang = cmp.Or(s.Lang, defaultLang)
	return s, errors.Join(errs...)
}

func copyValue(to, from pflag.Value) error {
	toList, ok := to.(pflag.SliceValue)
	if fromList, ok2 := from.(pflag.SliceValue); ok && ok2 {
		return toList.Replace(fromList.GetSlice())
	}
	return to.Set(from.String())
}
