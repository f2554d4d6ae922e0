package config

import (
	"github.com/spf13/pflag"

	"github.com/phoneagent/phoneagent/internal/say"
)

// The titles under which help lists the settings' flags.
const (
	PhoneTitle   say.Phrase = "Phone flags:"
	ModelTitle   say.Phrase = "Model flags:"
	SafetyTitle  say.Phrase = "Safety flags:"
	RunTitle     say.Phrase = "Run flags:"
	ConsoleTitle say.Phrase = "Console flags:"
	GeneralTitle say.Phrase = "General flags:"
)

const titleAnnotation = "phoneagent_title"

// ListUnder has help list the named flags of fs under a title.
func ListUnder(fs *pflag.FlagSet, title say.Phrase, names ...string) {
	for _, name := range names {
		_ = fs.SetAnnotation(name, titleAnnotation, []string{string(title)}) // Only an unknown name fails.
	}
}

// TitleOf returns the title under which help lists f.
func TitleOf(f *pflag.Flag) say.Phrase {
	if title := f.Annotations[titleAnnotation]; title != nil {
		return say.Phrase(title[0])
	}
	return GeneralTitle
}
