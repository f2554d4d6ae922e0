package farm

import (
	"regexp"
	"strings"
	"sync"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
)

// A history has one text for all its readers, so a workflow stores these in
// English, and [Retell] recognises and translates them. In them, %s stands for a
// single word and %v for any text. Rewording one leaves it in English in the
// histories that have it.
const (
	sayWaitingFor       say.Phrase = "waiting for %v"
	sayWaitingForWorker say.Phrase = "waiting for its worker"
	sayInVain           say.Phrase = "waited %s in vain for %v: see `phonefarm devices`"
	sayAnyPhone         say.Phrase = "a phone"
	sayThePhone         say.Phrase = "the phone %s"
	sayLabelled         say.Phrase = "a phone with the label %s"
	sayNoPhoneCould     say.Phrase = "%v phones in a row could not do it; the last: %v"
	sayLeft             say.Phrase = "left %s: %v"
	sayAway             say.Phrase = "worker %s was away for %s"
	sayCancelled        say.Phrase = Cancelled
	sayCancelledAnd     say.Phrase = Cancelled + ", and %v"
	sayLookAtPhone      say.Phrase = "%v: something irreversible may have been done, " +
		"so look at the phone before submitting it again"
	sayCasesEnded     say.Phrase = "%v of %v cases have ended"
	sayLeftOut        say.Phrase = attemptsLeftOut
	sayEndedByServer  say.Phrase = "ended by Temporal: %v"
	saySeeJournal     say.Phrase = "%v: only the worker's journal says what was done"
	sayLastHeard      say.Phrase = "as last heard: %v"
	sayWorkerIsSilent say.Phrase = "it does not answer"
	sayNotOpen        say.Phrase = "question %s is not open"
)

// storedPhrase is a phrase with the pattern of its English, which has a group for each argument.
type storedPhrase struct {
	phrase  say.Phrase
	english *regexp.Regexp
}

var placeholders = strings.NewReplacer("%s", `(\S+)`, "%v", `(.+?)`)

// storedPhrases has each phrase ahead of those that it may quote.
var storedPhrases = sync.OnceValue(func() (all []storedPhrase) {
	for _, phrase := range []say.Phrase{
		sayLookAtPhone, saySeeJournal, sayNoPhoneCould, sayLeft, sayCancelledAnd, sayLastHeard,
		sayWaitingForWorker, sayWaitingFor, sayInVain, sayAnyPhone, sayThePhone, sayLabelled,
		sayAway, sayCancelled, sayCasesEnded, sayLeftOut, sayEndedByServer, sayWorkerIsSilent, sayNotOpen,
	} {
		pattern := placeholders.Replace(regexp.QuoteMeta(phrase.String()))
		all = append(all, storedPhrase{phrase, regexp.MustCompile("(?s)^" + pattern + "$")})
	}
	return all
})

// english words a phrase to be stored.
func english(format say.Phrase, args ...any) string { return say.In(prompts.English, format, args...) }

// Retell returns stored text in language l. What a worker said keeps that worker's language.
func Retell(l prompts.Lang, stored string) string {
	for _, p := range storedPhrases() {
		match := p.english.FindStringSubmatch(stored)
		if match == nil {
			continue
		}
		var args []any
		for _, arg := range match[1:] {
			args = append(args, Retell(l, arg))
		}
		return say.In(l, p.phrase, args...)
	}
	return stored
}

// retold is stored text as an argument of a phrase.
type retold string

func (r retold) In(l prompts.Lang) string { return Retell(l, string(r)) }
