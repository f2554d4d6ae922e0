package suite

import (
	"encoding/json"
	"encoding/xml"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot"
)

const hostile = "<script>alert(1)</script>\x1b]]>"

// sampleReport has a case of each status.
func sampleReport() Report {
	pass := Attempt{Verdict: Verdict{Status: Passed}, Device: "A", Elapsed: time.Second}
	fail := Attempt{
		Verdict: Verdict{Failed, CauseCheck, "text: Sent — not found\nand more"}, Device: "A", Elapsed: time.Second,
		Checks: []CheckResult{{Check: "text: Sent", Found: hostile}}, Frame: &screenshot.Image{Data: []byte("frame")},
	}
	broken := Attempt{Verdict: Verdict{Broken, CausePhone, "gone"}, Device: "B"}
	r := Report{Elapsed: 1500 * time.Millisecond}
	for _, attempts := range [][]Attempt{{pass}, {broken, pass}, {fail, fail}, {broken}, nil} {
		res := Result{Suite: "Bank", File: "bank.yaml", Name: hostile, Verdict: Verdict{Status: Skipped, Reason: "later"}}
		for _, a := range attempts {
			res.add(Case{}, a, &Runner{Retries: 1})
		}
		r.Results = append(r.Results, res)
	}
	return r
}

func TestJUnitKeepsTheStatusesApart(t *testing.T) {
	var out strings.Builder
	if err := sampleReport().WriteJUnit(&out); err != nil {
		t.Fatal(err)
	}
	var doc struct {
		Cases []struct {
			Children []struct {
				XMLName xml.Name
				Message string `xml:"message,attr"`
			} `xml:",any"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(out.String()), &doc); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range doc.Cases {
		var problems []string
		for _, child := range c.Children[:len(c.Children)-1] { // The last is its output.
			problems = append(problems, child.XMLName.Local+": "+child.Message)
		}
		got = append(got, strings.Join(problems, "; "))
	}
	want := []string{
		"", "flakyError: gone", "failure: text: Sent — not found; rerunFailure: text: Sent — not found",
		"error: gone", "skipped: later",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	contains(t, out.String(), `<testsuites tests="5" failures="1" errors="1" skipped="1" time="1.500">`)
}

func TestThePageShowsTheFailingFrameAndKeepsTextAsText(t *testing.T) {
	var out strings.Builder
	if err := sampleReport().WriteHTML(&out, "en"); err != nil {
		t.Fatal(err)
	}
	contains(t, out.String(), "1 passed, 1 flaky, 1 failed, 1 broken, 1 skipped",
		"data:image/png;base64,ZnJhbWU=", "broken · device", "&lt;script&gt;")
	if strings.Contains(out.String(), "<script") {
		t.Error("a text became markup")
	}
}

func TestThePageGivesEachPartOfAReasonOnce(t *testing.T) {
	missing := CheckResult{Check: "text: Sent", Found: "not found"}
	for name, tt := range map[string]struct {
		attempt Attempt
		once    []string
	}{
		"more than a check": {Attempt{
			Verdict: Verdict{Failed, CauseCheck, "step 2, pay: text: Sent — not found\nteardown: no server"},
			Checks:  []CheckResult{missing},
		}, []string{"step 2, pay\nteardown: no server", "not found"}},
		"no check": {Attempt{Verdict: Verdict{Failed, CauseCheck, "the link did not open"}}, []string{"did not open"}},
		"a crash before any screen": {Attempt{
			Verdict: Verdict{Failed, CauseCrash, "bank crashed: Oops\n  at Main.start"},
			Crash:   &phone.Crash{Cause: "Oops", Stack: "Oops\n\tat Main.start"},
			Log:     []phone.LogLine{{Text: "starting up"}},
		}, []string{"Oops", "Main.start", "<pre>  at Main", "starting up"}},
	} {
		var page strings.Builder
		result := Result{Verdict: tt.attempt.Verdict, Attempts: []Attempt{tt.attempt}}
		if err := (Report{Results: []Result{result}}).WriteHTML(&page, "en"); err != nil {
			t.Fatal(err)
		}
		for _, part := range tt.once {
			if n := strings.Count(page.String(), part); n != 1 {
				t.Errorf("%s: the page has %q %d times", name, part, n)
			}
		}
	}
}

func TestEachActionOfAFailedAttemptHasItsFrameAndItsLog(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(second, 0) }
	a := Attempt{
		Frame: &screenshot.Image{Data: []byte("last")},
		Log:   []phone.LogLine{{Time: at(0), Text: "a"}, {Time: at(2), Text: "b"}, {Time: at(4), Text: "c"}},
	}
	for _, second := range []int64{1, 3} {
		step := phone.Step{Time: at(second), Action: actions.Value{Action: actions.Tap{}}}
		a.Steps = append(a.Steps, Step{})
		a.keepFrame(phone.Record{Step: &step, Image: &screenshot.Image{Data: []byte("frame")}})
	}
	slides := a.slides()
	if len(slides) != 3 || len(slides[0].Log) != 2 || len(slides[1].Log) != 1 {
		t.Fatalf("got %+v", slides)
	}
	contains(t, string(slides[1].Shot), "base64,ZnJhbWU=", `class="touch"`)
}

func TestAReportCanBeWrittenFromResultsThatTravelledAsJSON(t *testing.T) {
	data, err := json.Marshal(sampleReport())
	var arrived Report
	var want, got strings.Builder
	if err != nil || json.Unmarshal(data, &arrived) != nil || arrived.WriteJUnit(&got) != nil ||
		sampleReport().WriteJUnit(&want) != nil {
		t.Fatalf("%v: %s", err, data)
	}
	if diff := cmp.Diff(want.String(), got.String()); diff != "" {
		t.Error(diff)
	}
}
