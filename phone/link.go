package phone

import (
	"context"
	"regexp"
	"unicode"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/internal/say"
)

// planLink finds the app that would get the attempt's link, and who wrote the link.
func (at *attempt) planLink(ctx context.Context, link string) error {
	s := at.session
	resolver, ok := s.cfg.Device.(LinkResolver)
	if !ok {
		return say.Errorf("this phone cannot open links")
	}
	pkg, err := resolver.ResolveLink(ctx, link)
	if err != nil {
		return err
	}
	at.ev.Launch, at.input.Package = pkg, pkg
	at.ev.LinkTyped = s.cfg.TaskTyped && holdsLink(s.task, link)
	return nil
}

// holdsLink reports whether link stands whole in task, and is not merely a part
// of a longer one. Punctuation may follow it, and so may Chinese with no space.
func holdsLink(task, link string) bool {
	const opening = `(?:^|[\s\p{Z}\p{Han}：，、。；（“‘「《])["'(<\[` + "`" + `]*`
	closing := `[.,;:!?"')>\]` + "`" + `]*(?:$|[\s\p{Z}，、。；！？）”’」》])`
	last, _ := utf8.DecodeLastRuneInString(link)
	if last <= unicode.MaxASCII && (unicode.IsLetter(last) || unicode.IsDigit(last)) {
		closing = `(?:\p{Han}|` + closing + `)`
	}
	whole, err := regexp.Compile(opening + regexp.QuoteMeta(link) + closing)
	return err == nil && whole.MatchString(task)
}
