package words

import (
	"strings"
	"sync"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

var languages = []prompts.Lang{prompts.English, prompts.Chinese}

// phraseOf finds a phrase by its words in any language.
var phraseOf = sync.OnceValue(func() map[string]say.Phrase {
	index := map[string]say.Phrase{}
	for _, p := range say.Phrases() {
		if context, _ := p.Split(); context != "" {
			continue
		}
		for _, l := range languages {
			index[p.In(l)] = p
		}
	}
	return index
})

// Again says in language l what a run has said in its own. It knows a fixed
// sentence, any of quoted, and a sentence whose only argument is one of quoted.
// Other text is returned as it is.
func Again(l prompts.Lang, said string, quoted ...say.Sayer) string {
	if said == "" {
		return ""
	}
	for _, quote := range quoted {
		for _, then := range languages {
			part := quote.In(then)
			if part == said {
				return quote.In(l)
			}
			if part == "" || !strings.Contains(said, part) {
				continue
			}
			if p, ok := phraseOf()[strings.Replace(said, part, "%s", 1)]; ok {
				return say.In(l, p, quote)
			}
		}
	}
	if p, ok := phraseOf()[said]; ok {
		return p.In(l)
	}
	return said
}

// Remark says what became of a step.
func Remark(l prompts.Lang, s phone.Step) string { return Again(l, s.Remark, s.Decision.Reasons) }

// Ending says why a run ended, as [Again] does. The model's last word is left as it is.
func Ending(l prompts.Lang, r phone.Result, quoted ...say.Sayer) string {
	if r.Finished || r.Outcome == phone.GaveUp {
		return r.Message
	}
	for _, ruling := range r.Decisions {
		quoted = append(quoted, ruling.Decision.Reasons)
	}
	return Again(l, r.Message, quoted...)
}
