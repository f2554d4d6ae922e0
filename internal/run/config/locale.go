package config

import (
	"cmp"
	"os"
	"strings"

	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
	"github.com/phoneagent/phoneagent/prompts"
)

// Display is the language in which runs, their records and the phone's checks
// are shown. Where nothing says what the person reads, it is the prompt's.
func (s Settings) Display() prompts.Lang { return cmp.Or(s.Locale, s.Lang) }

// LocaleOf returns [Settings.Locale] for a command line that has not been
// parsed. Mistakes in the line or in the config file do not keep it from an answer.
func LocaleOf(args []string, getenv func(string) string) prompts.Lang {
	file := cmp.Or(flagIn(args, "--config"), getenv(configVariable), Defaults().File)
	return locale(flagIn(args, "--lang"), file, getenv)
}

// locale returns the first language that is soundly named: given, the variable's,
// the config file's or the system's.
func locale(given, file string, getenv func(string) string) prompts.Lang {
	for _, name := range []string{given, getenv(langVariable)} {
		if lang, err := prompts.ParseLang(name); err == nil {
			return lang
		}
	}
	if lang, err := prompts.ParseLang(langIn(file)); err == nil {
		return lang
	}
	return SystemLocale(getenv)
}

// flagIn returns the last value that args give to a flag.
func flagIn(args []string, flag string) (value string) {
	for i, arg := range args {
		switch name, attached, isAttached := strings.Cut(arg, "="); {
		case arg == "--":
			return value
		case name == flag && isAttached:
			value = attached
		case name == flag && i+1 < len(args):
			value = args[i+1]
		}
	}
	return value
}

var langLine = text.Pattern(`(?m)^lang: *["']?(\w+)`)

// langIn returns the language that a config file names, even if the rest is not YAML.
func langIn(file string) string {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return "" // A pipe can be read only once.
	}
	data, _ := yamlfile.ReadFile(file)
	if match := langLine().FindStringSubmatch(text.Decode(data)); match != nil {
		return match[1]
	}
	return ""
}

// SystemLocale returns the language to use under the system's locale, or "" if
// there is no locale.
func SystemLocale(getenv func(string) string) prompts.Lang {
	full := cmp.Or(getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG"), desktopLocale())
	name, _, _ := strings.Cut(full, ".") // What follows is the encoding.
	switch {
	case name == "", name == "C", name == "POSIX":
		return ""
	case strings.HasPrefix(name, "zh"):
		return prompts.Chinese
	}
	return prompts.English
}
