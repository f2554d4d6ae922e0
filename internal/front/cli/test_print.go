package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/dustin/go-humanize/english"

	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/text"
)

// testProgress prints a line for each case as it ends.
type testProgress struct {
	w     io.Writer
	paint func(text.Tone, string) string
	title func(suite.Result) string
	turn  *sync.Mutex // Phones install side by side, and while others report.
}

func (t *tester) progress(s config.Settings) testProgress {
	cases := t.plan.Cases
	p := testProgress{w: t.Stderr, paint: terminal.LayoutFor(t.Stderr, t.Getenv).Paint, title: t.title}
	p.turn = new(sync.Mutex)
	where := english.Plural(len(t.plan.Phones), "phone", "")
	if s.Demo {
		where = english.Plural(len(t.plan.Phones), "simulated phone", "") + ", with a simulated model"
	}
	fmt.Fprintln(p.w, p.paint(text.Faint, english.Plural(len(cases), "case", "")+" on "+where))
	return p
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
	mark, tone := statusMark(r.Status)
	fmt.Fprintf(p.w, "%s %s", p.paint(tone, fmt.Sprintf("%-6s", mark)), p.title(r))
	last := r.Last()
	if last.Device != "" {
		facts := []string{"", text.Line(last.Device), words.Duration(r.Elapsed()), ledBy(last)}
		fmt.Fprint(p.w, p.paint(text.Faint, strings.Join(facts, " · ")))
	}
	fmt.Fprintln(p.w)

	if r.Status == suite.Flaky {
		r.Reason = fmt.Sprintf("passed at attempt %d, after: %s", len(r.Attempts), r.Reason)
	}
	details := strings.Split(r.Reason, "\n")
	for _, m := range last.Mismatches {
		if r.Cause != suite.CauseFlow {
			details = append(details, "the flow did not fit at "+m.String())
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
			fmt.Fprintf(p.w, "       %s\n", text.Line(line))
		}
	}
}

func ledBy(a suite.Attempt) string {
	if a.ModelCalls == 0 && a.Replayed > 0 {
		return "replayed"
	}
	return english.Plural(a.ModelCalls, "model call", "")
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
	fmt.Fprintln(p.w, p.paint(text.Warn, "LOST  "), text.Line(l.Reason))
}

func statusMark(s suite.Status) (string, text.Tone) {
	switch s {
	case suite.Passed:
		return "PASS", text.Good
	case suite.Flaky:
		return "FLAKY", text.Warn
	case suite.Failed:
		return "FAIL", text.Bad
	case suite.Broken:
		return "BROKEN", text.Bad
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
	totals := r.Totals()
	if t.json {
		return t.printJSON(testResult{Report: r, Totals: totals, ExitCode: code})
	}
	var b strings.Builder
	for _, res := range r.Results {
		if res.Status == suite.Failed || res.Status == suite.Broken {
			fmt.Fprintf(&b, "%s (%s): %s\n", res.Status, res.Cause, t.title(res))
		}
	}
	fmt.Fprintln(t.Stderr)
	_, err := fmt.Fprintf(t.Stdout, "%s%v in %s, with %s\n",
		b.String(), totals, words.Duration(r.Elapsed), english.Plural(totals.ModelCalls, "model call", ""))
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
