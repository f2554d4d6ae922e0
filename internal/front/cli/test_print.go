package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/rivo/uniseg"

	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/prompts"
)

// testProgress prints a line for each case as it ends.
type testProgress struct {
	w     io.Writer
	lang  prompts.Lang
	paint func(text.Tone, string) string
	title func(suite.Result) string
	turn  *sync.Mutex // Phones install side by side, and while others report.
}

func (t *tester) progress(s config.Settings) testProgress {
	p := testProgress{
		w: t.Stderr, lang: t.runner.Lang, paint: terminal.LayoutFor(t.Stderr, t.Getenv).Paint, title: t.title,
		turn: new(sync.Mutex),
	}
	cases := counted(len(t.plan.Cases), "%d case", "%d cases")
	heading := say.Textf("test::%s on %s", cases, counted(len(t.plan.Phones), "%d phone", "%d phones"))
	if s.Demo {
		phones := counted(len(t.plan.Phones), "%d simulated phone", "%d simulated phones")
		heading = say.Textf("%s on %s, with a simulated model", cases, phones)
	}
	fmt.Fprintln(p.w, p.paint(text.Faint, heading.In(p.lang)))
	return p
}

// counted puts n into the singular or the plural.
func counted(n int, one, many say.Phrase) say.Text {
	if n == 1 {
		return say.Textf(one, n)
	}
	return say.Textf(many, n)
}

func modelCalls(n int) say.Text { return counted(n, "%d model call", "%d model calls") }

func (t *tester) printWarnings(warnings []say.Text) {
	for _, warning := range warnings {
		fmt.Fprintln(t.Stderr, text.Line(say.In(t.runner.Lang, "warning: %s", warning)))
	}
}

// title names a case, with its suite if there are several.
func (t *tester) title(r suite.Result) string {
	if cases := t.plan.Cases; cases[0].Suite != cases[len(cases)-1].Suite {
		return text.Line(r.Suite + " / " + r.Name)
	}
	return text.Line(r.Name)
}

func (p testProgress) result(r suite.Result) {
	p.turn.Lock()
	defer p.turn.Unlock()
	fmt.Fprintf(p.w, "%s %s", p.mark(statusMark(r.Status)), p.title(r))
	last := r.Last()
	if last.Device != "" {
		facts := []string{"", text.Line(last.Device), words.Duration(r.Elapsed()), ledBy(last).In(p.lang)}
		fmt.Fprint(p.w, p.paint(text.Faint, strings.Join(facts, " · ")))
	}
	fmt.Fprintln(p.w)

	if r.Status == suite.Flaky {
		r.Reason = say.In(p.lang, "passed at attempt %d, after: %s", len(r.Attempts), r.Reason)
	}
	details := strings.Split(r.Reason, "\n")
	for _, m := range last.Mismatches {
		if r.Cause != suite.CauseFlow {
			details = append(details, say.In(p.lang, "the flow did not fit at %v", m))
		}
	}
	if r.Status == suite.Failed {
		details = append(details, fmt.Sprintf("%s:%d", r.File, r.Line))
	}
	if last.RunID != "" && (r.Status == suite.Failed || r.Status == suite.Broken) {
		details = append(details, "phoneagent runs show "+last.RunID)
	}
	for _, line := range append(details, strings.Split(r.Note, "\n")...) {
		if line != "" {
			fmt.Fprintln(p.w, strings.Repeat(" ", p.markWidth()), text.Line(line))
		}
	}
}

func ledBy(a suite.Attempt) say.Sayer {
	if a.ModelCalls == 0 && a.Replayed > 0 {
		return say.Phrase("case::replayed")
	}
	return modelCalls(a.ModelCalls)
}

func (p testProgress) install(id, news string) {
	p.turn.Lock()
	defer p.turn.Unlock()
	fmt.Fprintln(p.w, p.paint(text.Faint, text.Line(id+": "+news)))
}

func (p testProgress) lost(l suite.LostPhone) {
	p.turn.Lock()
	defer p.turn.Unlock()
	if l.ID != "" && !strings.HasPrefix(l.Reason, l.ID+": ") {
		l.Reason = l.ID + ": " + l.Reason
	}
	fmt.Fprintln(p.w, p.mark("LOST", text.Warn), text.Line(l.Reason))
}

// widestMark sets the width of the column of marks, in either language.
const widestMark say.Phrase = "BROKEN"

func (p testProgress) markWidth() int { return uniseg.StringWidth(widestMark.In(p.lang)) }

func (p testProgress) mark(word say.Phrase, tone text.Tone) string {
	said := word.In(p.lang)
	padding := max(p.markWidth()-uniseg.StringWidth(said), 0)
	return p.paint(tone, said+strings.Repeat(" ", padding))
}

func statusMark(s suite.Status) (say.Phrase, text.Tone) {
	switch s {
	case suite.Passed:
		return "PASS", text.Good
	case suite.Flaky:
		return "FLAKY", text.Warn
	case suite.Failed:
		return "FAIL", text.Bad
	case suite.Broken:
		return widestMark, text.Bad
	}
	return "SKIP", text.Faint
}

// testResult is what --json prints.
type testResult struct {
	suite.Report
	Totals   suite.Totals `json:"totals"`
	ExitCode exit.Code    `json:"exit_code"`
}

// printReport ends with the cases that did not pass, since in a long run their
// lines have scrolled away.
func (t *tester) printReport(r suite.Report, code exit.Code) error {
	totals, lang := r.Totals(), t.runner.Lang
	if t.json {
		return t.printJSON(testResult{Report: r, Totals: totals, ExitCode: code})
	}
	var b strings.Builder
	for _, res := range r.Results {
		if res.Status == suite.Failed || res.Status == suite.Broken {
			fmt.Fprintln(&b, say.In(lang, "%s (%s): %s", res.Status, res.Cause, t.title(res)))
		}
	}
	b.WriteString(say.In(lang, "%v in %s, with %s", totals, words.Duration(r.Elapsed), modelCalls(totals.ModelCalls)))
	fmt.Fprintln(t.Stderr)
	_, err := fmt.Fprintln(t.Stdout, b.String())
	return err
}

// listedCase is what --list --json prints for a case.
type listedCase struct {
	File string   `json:"file"`
	Line int      `json:"line"`
	Name string   `json:"name"`
	Task string   `json:"task"`
	Skip string   `json:"skip,omitempty"`
	Flow string   `json:"flow,omitempty"` // The first, if its steps have several.
	Tags []string `json:"tags,omitempty"`
}

func (t *tester) printCases() error {
	var listed []listedCase
	var b strings.Builder
	for _, c := range t.plan.Cases {
		r := suite.NewResult(c, suite.Verdict{})
		l := listedCase{File: r.File, Line: r.Line, Name: r.Name, Task: r.Task, Skip: c.Skip, Tags: c.Tags}
		l.Flow = cmp.Or(c.Flows()...)
		listed = append(listed, l)
		b.WriteString(t.title(r))
		if len(c.Tags) > 0 {
			fmt.Fprintf(&b, " [%s]", text.Line(strings.Join(c.Tags, ", ")))
		}
		b.WriteString("\n")
		for task := range strings.Lines(l.Task) {
			fmt.Fprintf(&b, "    %s\n", text.Line(strings.TrimSpace(task)))
		}
	}
	if t.json {
		return t.printJSON(listed)
	}
	_, err := io.WriteString(t.Stdout, b.String())
	return err
}
