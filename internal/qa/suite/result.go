package suite

import (
	"cmp"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot"
)

// Status is how a case ended.
type Status string

// The statuses.
const (
	Passed  Status = "passed"
	Flaky   Status = "flaky"  // It passed, but not at the first attempt.
	Failed  Status = "failed" // The app was not as the case says.
	Broken  Status = "broken" // The test could not be made, so nothing is known of the app.
	Skipped Status = "skipped"
)

// In names s in language l.
func (s Status) In(l prompts.Lang) string {
	names := map[Status]say.Phrase{
		Passed: "passed", Flaky: "flaky", Failed: "case::failed", Broken: "broken", Skipped: "skipped",
	}
	return cmp.Or(names[s].In(l), string(s))
}

// Cause says what made a case fail or break.
type Cause string

// The causes of [Failed].
const (
	CauseCheck   Cause = "check"
	CauseCrash   Cause = "crash"   // The app crashed, stopped responding or ended by itself.
	CauseRefused Cause = "refused" // The gate refused an action, or a person was needed.
	CauseLimit   Cause = "limit"   // Out of steps or time, or stuck.
	CauseFlow    Cause = "flow"    // The flow did not fit, and the model was not to be asked.
)

// The causes of [Broken].
const (
	CausePhone   Cause = "device"
	CauseModel   Cause = "model"
	CauseCommand Cause = "command" // A command of the suite could not be run, or one around the case failed.
)

// In names c in language l.
func (c Cause) In(l prompts.Lang) string {
	names := map[Cause]say.Phrase{
		CauseCheck: "cause::check", CauseCrash: "cause::crash", CauseRefused: "cause::refused",
		CauseLimit: "cause::limit", CauseFlow: "cause::flow", CausePhone: "cause::device",
		CauseModel: "cause::model", CauseCommand: "cause::command",
	}
	return cmp.Or(names[c].In(l), string(c))
}

// Verdict is a status with what led to it.
type Verdict struct {
	Status Status `json:"status"`
	Cause  Cause  `json:"cause,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// Result is the account of one case. It holds no secret and no code.
type Result struct {
	Suite string   `json:"suite"`
	File  string   `json:"file"`
	Line  int      `json:"line"`
	Name  string   `json:"name"`
	Row   int      `json:"row,omitempty"`
	Task  string   `json:"task"`
	Tags  []string `json:"tags,omitempty"`
	Verdict
	Attempts []Attempt `json:"attempts"`
	// Note says what else its reader should know: that it was not retried, or
	// where its flow was saved.
	Note string `json:"note,omitempty"`
}

// Attempt is one run of a case on one phone.
type Attempt struct {
	Verdict
	Device  string        `json:"device"`
	Elapsed time.Duration `json:"elapsed_ns"`
	Checks  []CheckResult `json:"checks"` // Empty if the run never got to them.
	Steps   []Step        `json:"steps"`
	// CaseSteps has those that were begun, if the case has several.
	CaseSteps []CaseStep `json:"case_steps,omitempty"`
	// Kept has the values that they read from the screen.
	Kept flow.Vars `json:"kept,omitempty"`
	// Irreversible has each irreversible input that was or may have been sent.
	Irreversible []phone.Ruling `json:"irreversible"`

	// Crash is the app's first in the attempt.
	Crash *phone.Crash `json:"crash,omitempty"`
	// Log is the end of what the app logged during an attempt that did not pass.
	Log []phone.LogLine `json:"log,omitempty"`

	ModelCalls int             `json:"model_calls"`
	Replayed   int             `json:"replayed_steps"`
	Mismatches []flow.Mismatch `json:"mismatches,omitempty"`
	Usage      phone.Usage     `json:"usage"`
	RunID      string          `json:"run_id,omitempty"` // Of its last journal.

	// Frame is the last screen of an attempt that did not pass.
	Frame *screenshot.Image `json:"-"`
	// PhoneLost means that the phone can run no further case.
	PhoneLost bool `json:"device_lost,omitempty"`

	unwatched error       // Why the latest look for crashes failed, if it did.
	touched   bool        // Some input was or may have been sent.
	recorded  []recording // Empty unless it passed.
}

// recording is the flow of a step in which the model had a part.
type recording struct {
	step   caseStep
	flow   *flow.Flow
	mended bool
}

// CaseStep is how one of a case's steps ended. Each is a run of its own.
type CaseStep struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	RunID  string `json:"run_id,omitempty"`
}

// CheckResult is what one check found.
type CheckResult struct {
	Check  string `json:"check"`
	Passed bool   `json:"passed"`
	Found  string `json:"found,omitempty"` // What was there instead.
	// CaseStep counts [Attempt.CaseSteps] from 1. It is 0 if there are none.
	CaseStep int `json:"case_step,omitempty"`
}

// failure is the line of a reason that tells of a check that did not hold.
func (k CheckResult) failure() string { return k.Check + " — " + k.Found }

// Step is one action of an attempt, in brief. The journal has the whole of it.
type Step struct {
	Action    string       `json:"action"`
	App       string       `json:"app,omitempty"`
	Status    phone.Status `json:"status"`
	Reasoning string       `json:"reasoning,omitempty"`
	CaseStep  int          `json:"case_step,omitempty"` // As in [CheckResult].

	// These draw the action in the report. They are nil in an attempt that passed.
	record *phone.Step
	frame  *screenshot.Image
}

// NewResult returns the result of a case that has not been attempted.
func NewResult(c Case, v Verdict) Result {
	return Result{
		Suite: c.Suite.Name, File: c.Suite.Path, Line: c.Line, Name: c.Name, Row: c.Row,
		Task: phone.MaskTask(c.Task()), Tags: c.Tags, Verdict: v, Attempts: []Attempt{},
	}
}

// add takes in an attempt at c, and reports whether to make another.
func (r *Result) add(c Case, a Attempt, runner *Runner) (again bool) {
	r.Attempts = append(r.Attempts, a)
	if a.Status == Passed && a.unwatched != nil {
		r.Note = say.In(runner.Lang, "a crash would not have been noticed: %v", a.unwatched)
	}
	switch first := len(r.Attempts) == 1; {
	case a.Status == Skipped && !first: // An interrupted retry leaves the failure standing.
		return false
	case a.Status == Passed && !first:
		r.Verdict = r.Attempts[0].Verdict
		r.Status = Flaky
		return false
	}
	r.Verdict = a.Verdict
	if a.Status == Passed || a.Status == Skipped || len(r.Attempts) > runner.Retries {
		return false
	}
	// Granting a permission twice is granting it once.
	harmfulTwice := func(r phone.Ruling) bool { return r.Decision.Kind != gate.Permission }
	if !c.RetrySafe && slices.ContainsFunc(a.Irreversible, harmfulTwice) {
		r.Note = say.In(runner.Lang,
			`not retried, since it made an irreversible action: say "retry_safe: true" if that may happen twice`)
		return false
	}
	return true
}

// Elapsed is the time of all attempts.
func (r Result) Elapsed() (d time.Duration) {
	for _, a := range r.Attempts {
		d += a.Elapsed
	}
	return d
}

// Last returns the attempt that decided, or the zero Attempt if there was none.
func (r Result) Last() Attempt {
	if len(r.Attempts) == 0 {
		return Attempt{}
	}
	return r.Attempts[len(r.Attempts)-1]
}

// Report is the account of a whole run of one or more suites.
type Report struct {
	Started   time.Time     `json:"started"`
	Elapsed   time.Duration `json:"elapsed_ns"`
	Simulated bool          `json:"simulated,omitempty"`
	Lost      []LostPhone   `json:"lost_devices,omitempty"`
	Results   []Result      `json:"cases"`
	// Lang is that of the words that [Report.WriteJUnit] adds. Zero means English.
	Lang prompts.Lang `json:"-"`
}

// LostPhone is a phone that was left out.
type LostPhone struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// Totals counts results by status.
type Totals struct {
	Passed     int `json:"passed"`
	Flaky      int `json:"flaky"`
	Failed     int `json:"failed"`
	Broken     int `json:"broken"`
	Skipped    int `json:"skipped"`
	ModelCalls int `json:"model_calls"`
}

// Totals counts the report's results.
func (r Report) Totals() Totals {
	var t Totals
	counts := map[Status]*int{
		Passed: &t.Passed, Flaky: &t.Flaky, Failed: &t.Failed, Broken: &t.Broken, Skipped: &t.Skipped,
	}
	for _, res := range r.Results {
		if n := counts[res.Status]; n != nil {
			*n++
		}
		for _, a := range res.Attempts {
			t.ModelCalls += a.ModelCalls
		}
	}
	return t
}

func (t Totals) String() string { return t.In(prompts.English) }

// In is as "3 passed, 1 failed".
func (t Totals) In(l prompts.Lang) string {
	var parts []string
	for _, c := range []struct {
		n      int
		status Status
	}{{t.Passed, Passed}, {t.Flaky, Flaky}, {t.Failed, Failed}, {t.Broken, Broken}, {t.Skipped, Skipped}} {
		if c.n > 0 || c.status == Passed {
			parts = append(parts, say.In(l, "totals::%d %s", c.n, c.status))
		}
	}
	return series("totals::%s, %s", parts).In(l)
}

// series joins items by a phrase that takes two.
func series(pair say.Phrase, items []string) say.Sayer {
	if len(items) < 2 {
		return say.Verbatim(cmp.Or(items...))
	}
	return say.Textf(pair, items[0], series(pair, items[1:]))
}
