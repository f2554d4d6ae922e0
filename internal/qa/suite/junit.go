package suite

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
)

// The elements are those of Maven Surefire's report, which Jenkins and GitLab
// read: a broken case is an error, a failed one a failure, and the earlier
// attempts are flaky or rerun ones.
type (
	junitSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suites []*junitSuite `xml:"testsuite"`
	}
	junitCounts struct {
		Tests    int     `xml:"tests,attr"`
		Failures int     `xml:"failures,attr"`
		Errors   int     `xml:"errors,attr"`
		Skipped  int     `xml:"skipped,attr"`
		Time     seconds `xml:"time,attr"`
	}
	junitSuite struct {
		Name      string `xml:"name,attr"`
		File      string `xml:"file,attr"`
		Timestamp string `xml:"timestamp,attr"`
		junitCounts
		Cases []junitCase `xml:"testcase"`
	}
	junitCase struct {
		Name      string  `xml:"name,attr"`
		ClassName string  `xml:"classname,attr"`
		File      string  `xml:"file,attr"`
		Line      int     `xml:"line,attr"`
		Time      seconds `xml:"time,attr"`
		Problems  []junitProblem
		Output    string `xml:"system-out,omitempty"`
	}
	junitProblem struct {
		XMLName    xml.Name
		Message    string `xml:"message,attr"`
		Type       Cause  `xml:"type,attr,omitempty"`
		Text       string `xml:",chardata"`
		StackTrace string `xml:"stackTrace,omitempty"`
	}
)

type seconds time.Duration

func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}

// WriteJUnit writes the report as JUnit XML.
func (r Report) WriteJUnit(w io.Writer) error {
	var all junitSuites
	byFile := map[string]*junitSuite{}
	for _, res := range r.Results {
		s := byFile[res.File]
		if s == nil {
			s = &junitSuite{Name: res.Suite, File: res.File, Timestamp: r.Started.UTC().Format("2006-01-02T15:04:05")}
			byFile[res.File], all.Suites = s, append(all.Suites, s)
		}
		s.Cases = append(s.Cases, res.junit(r.Lang))
		s.count(res)
		all.count(res)
	}
	all.Time = seconds(r.Elapsed)
	data, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	}
	return err
}

func (c *junitCounts) count(r Result) {
	c.Tests++
	c.Time += seconds(r.Elapsed())
	switch r.Status {
	case Failed:
		c.Failures++
	case Broken:
		c.Errors++
	case Skipped:
		c.Skipped++
	}
}

func (r Result) junit(l prompts.Lang) junitCase {
	c := junitCase{
		Name: r.Name, ClassName: r.Suite, File: r.File, Line: r.Line, Time: seconds(r.Elapsed()),
		Output: r.transcript(l),
	}
	problem := func(element string, v Verdict) junitProblem {
		message, _, _ := strings.Cut(v.Reason, "\n")
		return junitProblem{XMLName: xml.Name{Local: element}, Message: message, Type: v.Cause}
	}
	if element := map[Status]string{Failed: "failure", Broken: "error", Skipped: "skipped"}[r.Status]; element != "" {
		p := problem(element, r.Verdict)
		p.Text = r.Reason
		c.Problems = append(c.Problems, p)
	}
	prefix := "rerun"
	if r.Status == Flaky {
		prefix = "flaky"
	}
	for _, a := range r.Attempts[:max(len(r.Attempts)-1, 0)] {
		p := problem(prefix+map[Status]string{Failed: "Failure", Broken: "Error"}[a.Status], a.Verdict)
		p.StackTrace = a.Reason
		c.Problems = append(c.Problems, p)
	}
	return c
}

// transcript is for the CI page, where nothing else of the run can be seen.
func (r Result) transcript(l prompts.Lang) string {
	var b strings.Builder
	line := func(format say.Phrase, args ...any) { fmt.Fprintln(&b, say.In(l, format, args...)) }
	line("%s: %s", r.Status, r.Task)
	for i, a := range r.Attempts {
		fmt.Fprintln(&b)
		line("attempt %d on %s: %s", i+1, a.Device, a.Status)
		if a.RunID != "" {
			fmt.Fprintf(&b, "phoneagent runs show %s\n", a.RunID)
		}
		for n, s := range a.CaseSteps {
			line("step %d, %q: %s", n+1, s.Name, strings.TrimSpace(s.Status.In(l)+" "+s.RunID))
		}
		for n, s := range a.Steps {
			fmt.Fprintf(&b, "%3d. %s [%s]\n", n+1, s.Action, s.statusIn(l))
		}
		for _, m := range a.Mismatches {
			line("the flow did not fit at %v", m)
		}
		for _, k := range a.Checks {
			if k.Passed {
				line("ok   %s", k.Check)
			} else {
				line("FAIL %s", k.failure())
			}
		}
		if len(a.Log) > 0 {
			fmt.Fprintln(&b)
			line("the app's log:")
		}
		for _, logged := range a.Log {
			fmt.Fprintln(&b, logged)
		}
	}
	if r.Note != "" {
		fmt.Fprintf(&b, "\n%s\n", r.Note)
	}
	return b.String()
}

// statusIn is, in English, the status as JSON has it.
func (s Step) statusIn(l prompts.Lang) string {
	if l == prompts.Chinese {
		return words.Status(l, s.Status)
	}
	return string(s.Status)
}
