package console

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/phoneagent/phoneagent/internal/front/schedule"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/summary"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// langOf returns the language that r names with ?lang=, or "" if it names none.
// Such a client gets errors in English, and a run's words as the run said them.
func langOf(r *http.Request) prompts.Lang {
	lang, _ := prompts.ParseLang(r.URL.Query().Get("lang"))
	return lang
}

// tagOf returns what the page's scripts call a language.
func tagOf(lang prompts.Lang) string { return lang.Pick("en", "zh") }

// chineseScript returns the module that gives the page the Chinese of the phrases that its scripts quote.
var chineseScript = sync.OnceValues(func() ([]byte, error) {
	var source strings.Builder
	names, _ := fs.Glob(page, "page/assets/*.js") // Only a bad pattern fails.
	for _, name := range names {
		script, err := page.ReadFile(name)
		if err != nil {
			return nil, err
		}
		source.Write(script)
	}
	chinese := map[say.Phrase]string{}
	for _, p := range say.Phrases() {
		if strings.Contains(source.String(), strconv.Quote(string(p))) {
			chinese[p] = p.In(prompts.Chinese)
		}
	}
	object, err := json.Marshal(chinese)
	return fmt.Appendf(nil, "export default %s;\n", object), err
})

// again is [words.Again] for a client that may have named no language.
func again(lang prompts.Lang, said string, quoted ...say.Sayer) string {
	if lang == "" {
		return said
	}
	return words.Again(lang, said, quoted...)
}

func stepIn(lang prompts.Lang, s phone.Step) phone.Step {
	if lang != "" {
		s.Remark = words.Remark(lang, s)
	}
	return s
}

func resultIn(lang prompts.Lang, r phone.Result, quoted ...say.Sayer) *phone.Result {
	if lang != "" {
		r.Message = words.Ending(lang, r, quoted...)
	}
	return &r
}

func questionIn(lang prompts.Lang, q phone.Question) phone.Question {
	if lang == "" {
		return q
	}
	q.Lang = lang
	if q.Kind == phone.AskTakeOver {
		q.Summary, q.Message = summary.TakeOver(lang, q.App, q.Decision), words.Again(lang, q.Message)
	} else {
		q.Summary = summary.Decision(lang, q.Decision)
	}
	return q
}

func scheduleIn(lang prompts.Lang, s schedule.Status) schedule.Status {
	s.Last.Message = resultIn(lang, phone.Result{
		Outcome: s.Last.Outcome, Message: s.Last.Message, Finished: s.Last.Outcome == phone.Finished,
	}).Message
	s.Missed.Why = again(lang, s.Missed.Why)
	return s
}

func errorIn(lang prompts.Lang, err error) string {
	if err == nil {
		return ""
	}
	return say.Error(lang, err)
}
