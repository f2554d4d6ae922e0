package suite

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"time"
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
		s.Cases = append(s.Cases, res.junit())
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

func (r Result) junit() junitCase {
	c := junitCase{
		Name: r.Name, ClassName: r.Suite, File: r.File, Line: r.Line, Time: seconds(r.Elapsed()), Output: r.transcript(),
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
func (r Result) transcript() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n", r.Status, r.Task)
	for i, a := range r.Attempts {
		fmt.Fprintf(&b, "\nattempt %d on %s: %s\n", i+1, a.Device, a.Status)
		if a.RunID != "" {
			fmt.Fprintf(&b, "phoneagent runs show %s\n", a.RunID)
		}
		for n, s := range a.CaseSteps {
			fmt.Fprintln(&b, strings.TrimSpace(fmt.Sprintf("step %d, %q: %s %s", n+1, s.Name, s.Status, s.RunID)))
		}
		for n, s := range a.Steps {
			fmt.Fprintf(&b, "%3d. %s [%s]\n", n+1, s.Action, s.Status)
		}
		for _, m := range a.Mismatches {
			fmt.Fprintf(&b, "the flow did not fit at %v\n", m)
		}
		for _, k := range a.Checks {
			if k.Passed {
				fmt.Fprintf(&b, "ok   %s\n", k.Check)
			} else {
				fmt.Fprintf(&b, "FAIL %s\n", k.failure())
			}
		}
		if len(a.Log) > 0 {
			fmt.Fprintln(&b, "\nthe app's log:")
		}
		for _, line := range a.Log {
			fmt.Fprintln(&b, line)
		}
	}
	if r.Note != "" {
		fmt.Fprintf(&b, "\n%s\n", r.Note)
	}
	return b.String()
}
