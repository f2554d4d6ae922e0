// Package say puts what the program says into its reader's language.
//
// The source has only the English, as a [Phrase]. Its Chinese is in the gettext
// catalogue in the folder zh. Use [In] where the language is known, and [Textf]
// or [Errorf] where it will be known later. After adding or changing a phrase,
// run this and fill in the empty entries:
//
//	go generate ./internal/say
package say

import (
	"fmt"
	"strings"

	"github.com/phoneagent/phoneagent/prompts"
)

//go:generate go run ../dev/phrases

// Sayer is something that can be said in any language. As an argument of a
// phrase, it is said in the language of that phrase.
type Sayer interface {
	In(prompts.Lang) string
}

// Phrase is English text, often a format for package fmt. Every constant of
// this type is in the catalogue.
//
// English that has several translations begins with what it is about and two
// colons, as in "outcome::refused". That part is never shown.
type Phrase string

// Split parts what a phrase is about, if it says so, from its English.
func (p Phrase) Split() (context, english string) {
	context, english, found := strings.Cut(string(p), "::")
	if !found || strings.Contains(context, " ") {
		return "", string(p)
	}
	return context, english
}

// In returns the phrase in language l, with no placeholder filled in.
func (p Phrase) In(l prompts.Lang) string {
	context, english := p.Split()
	if l != prompts.Chinese || english == "" {
		return english
	}
	return chinese(context, english)
}

// String returns the English.
func (p Phrase) String() string { return p.In(prompts.English) }

// In is [fmt.Sprintf] in language l. Errors and sayers among args are put into
// that language too.
func In(l prompts.Lang, format Phrase, args ...any) string {
	said := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case error:
			said[i] = Error(l, arg)
		case Sayer:
			said[i] = arg.In(l)
		default:
			said[i] = arg
		}
	}
	return fmt.Sprintf(wrapVerbs.Replace(format.In(l)), said...)
}

// wrapVerbs turns each %w into %v, since only fmt.Errorf knows it.
var wrapVerbs = strings.NewReplacer("%%", "%%", "%w", "%v", "]w", "]v")

// Text is a phrase with its arguments, whose language is yet to be chosen. The
// zero Text is empty in every language.
type Text struct {
	format Phrase
	args   []any
}

// Textf is [In] for a language that is not known yet.
func Textf(format Phrase, args ...any) Text { return Text{format, args} }

// In returns the text in language l.
func (t Text) In(l prompts.Lang) string { return In(l, t.format, t.args...) }

// String returns the English.
func (t Text) String() string { return t.In(prompts.English) }

// Verbatim is text that is the same in every language, such as a user's own words.
type Verbatim string

// In returns the text as it is.
func (v Verbatim) In(prompts.Lang) string { return string(v) }

// Or returns words verbatim, or p if there are none.
func Or(words string, p Phrase) Sayer {
	if words == "" {
		return p
	}
	return Verbatim(words)
}

// ParseLang is [prompts.ParseLang] with an error that can be translated.
func ParseLang(name string) (prompts.Lang, error) {
	l, err := prompts.ParseLang(name)
	if err != nil {
		return "", Errorf("language %q is not supported: use cn, zh or en", name)
	}
	return l, nil
}
