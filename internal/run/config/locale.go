package config

import (
	"cmp"
	"strings"

	"github.com/phoneagent/phoneagent/prompts"
)

// Display is the language in which runs, their records and the phone's checks
// are shown. Where nothing says what the person reads, it is the prompt's.
func (s Settings) Display() prompts.Lang { return cmp.Or(s.Locale, s.Lang) }

// SystemLocale returns the language to use under the system's locale, or "" if
// there is no locale.
func SystemLocale(getenv func(string) string) prompts.Lang {
	locale := cmp.Or(getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG"), desktopLocale())
	name, _, _ := strings.Cut(locale, ".") // What follows is the encoding.
	switch {
	case name == "", name == "C", name == "POSIX":
		return ""
	case strings.HasPrefix(name, "zh"):
		return prompts.Chinese
	}
	return prompts.English
}
