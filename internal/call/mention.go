package call

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/internal/text"
)

// withoutMentions drops the calls that are only talked about. Answer tags
// settle that where there are any; otherwise the sentence around a call does.
func withoutMentions(all []found) []found {
	if len(keep(all, func(f found) bool { return f.answered })) > 0 {
		seen := false
		all = keep(all, func(f found) bool {
			seen = seen || f.answered
			return f.answered || (seen && !f.midSentence())
		})
	}
	if len(all) == 0 {
		return nil
	}
	last := all[len(all)-1]
	if last.midSentence() {
		return all
	}
	return keep(all, func(f found) bool {
		switch {
		case f.Start == last.Start, andThen().MatchString(f.after), f.flags(last.Call):
			return true
		case f.midSentence():
			return !f.proseFollows() && hasProse(lastLine(last.before))
		}
		return !f.proseFollows() || last.proseFollows()
	})
}

// The words that make a call a step to take first, and one not to take.
var (
	andThen = text.Pattern(`(?i)^[ \pP]*((and )?then\b|然后|接着|随后|再)`)
	negated = text.Pattern(
		`(?i)(\b(not|never|cannot)\b|n['’]t\b|不[能要应该用会必可]|[先还暂]不|无法|别用)[^,.;:，。；：]*$`)
)

// flags reports whether c is other with a message added.
func (c Call) flags(other Call) bool {
	plain := c.Args()
	plain.Ignore("message")
	return c.Name == "do" && len(plain.unread) < len(c.args) && slices.Equal(plain.unread, other.args)
}

func keep(all []found, wanted func(found) bool) []found {
	var kept []found
	for _, f := range all {
		if wanted(f) {
			kept = append(kept, f)
		}
	}
	return kept
}

// markup is what models wrap a call in, apart from punctuation.
var markup = regexp.MustCompile("<[^<>\\s]*>|\\{think\\}|```\\w*|(#|//).*")

// midSentence reports whether the call continues a sentence on its line.
func (f found) midSentence() bool {
	line := strings.TrimRightFunc(markup.ReplaceAllString(lastLine(f.before), ""), func(r rune) bool {
		return !unicode.IsLetter(r) && !strings.ContainsRune(".:!?。：！？}", r)
	})
	r, _ := utf8.DecodeLastRuneInString(line)
	return unicode.IsLetter(r)
}

// onlyInProse reports whether the call is a part of a sentence that goes on after it, or denies it.
func (f found) onlyInProse() bool {
	if f.err != nil || f.answered || !f.midSentence() {
		return false
	}
	return f.proseFollows() || negated().MatchString(lastLine(f.before))
}

func (f found) proseFollows() bool { return hasProse(firstLine(f.after)) }

func hasProse(line string) bool {
	if !strings.ContainsFunc(line, unicode.IsLetter) {
		return false // This saves the slower test on most lines.
	}
	return strings.ContainsFunc(markup.ReplaceAllString(line, ""), unicode.IsLetter)
}

func firstLine(s string) string {
	line, _, _ := strings.Cut(s, "\n")
	return line
}

func lastLine(s string) string { return s[strings.LastIndexByte(s, '\n')+1:] }
