package suite

import (
	"bufio"
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/run/page"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

//go:embed report.html
var pageTemplate string

// WriteHTML writes the report as one page that has no script and loads
// nothing. What needs attention comes first, open, with its frames to step through.
func (r Report) WriteHTML(w io.Writer, lang prompts.Lang) error {
	var ids int
	tmpl, err := template.New("report").Funcs(template.FuncMap{
		"t":        func(p say.Phrase, args ...any) string { return say.In(lang, p, args...) },
		"style":    page.Style,
		"duration": words.Duration,
		"amount":   words.Amount,
		"step":     func(s phone.Status) string { return words.Status(lang, s) },
		"status":   func(s Status) string { return s.In(lang) },
		"say":      func(s say.Sayer) string { return s.In(lang) },
		"slides":   Attempt.slides,
		"headline": Attempt.headline,
		"stack":    Attempt.stack,
		"newID": func() int {
			ids++
			return ids
		},
		"nth": func(i int) int { return i + 1 },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	view := struct {
		Report
		Suites          []string
		Attention, Rest []Result
	}{Report: r}
	for _, res := range r.Results {
		if !slices.Contains(view.Suites, res.Suite) {
			view.Suites = append(view.Suites, res.Suite)
		}
		if res.Status == Passed || res.Status == Skipped {
			view.Rest = append(view.Rest, res)
		} else {
			view.Attention = append(view.Attention, res)
		}
	}
	out := bufio.NewWriter(w)
	if err := tmpl.Execute(out, view); err != nil {
		return err
	}
	return out.Flush()
}

// headline is the reason, without the stack and the checks, which the page shows below it.
func (a Attempt) headline() string {
	reason := a.Reason
	if stack := a.stack(); stack != "" {
		reason = strings.Replace(reason, "\n"+stack, "", 1)
	}
	for _, k := range a.Checks {
		if !k.Passed {
			reason = strings.Replace(reason, k.failure(), "", 1)
		}
	}
	var kept []string
	for line := range strings.Lines(reason) {
		if line = strings.TrimRight(line, ":： \n"); line != "" {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "\n")
}
