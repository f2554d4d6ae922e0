// Package words names the parts of a run for people, in each language, so that
// every front end calls a thing the same. A value that it does not know is
// returned as it is.
package words

import (
	"cmp"
	"fmt"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/summary"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/prompts"
)

// names holds what each value is called.
type names[T ~string] map[T]say.Phrase

func (n names[T]) name(l prompts.Lang, v T) string {
	return cmp.Or(n[v].In(l), string(v))
}

// Outcome says how a run ended, or that it has not.
func Outcome(l prompts.Lang, o phone.Outcome) string {
	return names[phone.Outcome]{
		phone.Finished:    "finished",
		phone.Refused:     "outcome::refused",
		phone.Stopped:     "stopped",
		phone.Unanswered:  "unanswered",
		phone.GaveUp:      "gave up",
		phone.Stuck:       "stuck",
		phone.OutOfSteps:  "out of steps",
		phone.TimedOut:    "timed out",
		phone.Interrupted: "interrupted",
		phone.Failed:      "outcome::failed",
		phone.Previewed:   "previewed",
		journal.Running:   "running",
		journal.CutOff:    "cut off",
		journal.Damaged:   "damaged",
	}.name(l, o)
}

// Status says what became of an action.
func Status(l prompts.Lang, s phone.Status) string {
	return names[phone.Status]{
		phone.StatusDone:       "done",
		phone.StatusRefused:    "refused",
		phone.StatusUnanswered: "unanswered",
		phone.StatusDropped:    "dropped",
		phone.StatusFailed:     "failed",
		phone.StatusUnknown:    "result unknown",
		phone.StatusHandedOver: "handed over",
		phone.StatusPreviewed:  "previewed",
	}.name(l, s)
}

// Mode names a way of running that holds actions back.
func Mode(l prompts.Lang, m phone.Mode) string {
	return names[phone.Mode]{phone.DryRun: "mode::dry_run", phone.Rehearse: "mode::rehearse"}.name(l, m)
}

// Risk names a risk.
func Risk(l prompts.Lang, r gate.Risk) string {
	return names[gate.Risk]{
		gate.Read:         "read",
		gate.Write:        "write",
		gate.Credential:   "credential",
		gate.Irreversible: "irreversible",
		gate.Forbidden:    "forbidden",
	}.name(l, r)
}

// Kind names what an action does.
func Kind(l prompts.Lang, k gate.Kind) string { return summary.Kind(l, k) }

// Verdict names a verdict.
func Verdict(l prompts.Lang, v gate.Verdict) string {
	return names[gate.Verdict]{
		gate.Allow:     "allow",
		gate.Notify:    "notify",
		gate.Countdown: "countdown",
		gate.Ask:       "ask",
		gate.TakeOver:  "takeover",
		gate.Block:     "block",
	}.name(l, v)
}

// Choice says what a person answered to a confirmation.
func Choice(l prompts.Lang, c gate.Choice) string {
	return names[gate.Choice]{
		gate.Yes:    "approved",
		gate.Always: "approved for the rest of the run",
		gate.No:     "refused",
		gate.Stop:   "stopped the run",
	}.name(l, cmp.Or(c, gate.No))
}

// Amount is the money that the gate read, such as "25.00 CNY", or "".
func Amount(d gate.Decision) string { return summary.Amount(d.Amount, d.Currency) }

// Opinion is the guard model's claim about d, or "" if it was not asked.
func Opinion(l prompts.Lang, d gate.Decision) string { return summary.Opinion(l, d.Opinion) }

// Duration rounds d to what a person cares about: "80 ms", "2.4 s", "3m20s".
func Duration(d time.Duration) string {
	switch {
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%.1f s", d.Seconds())
	}
	return d.Round(time.Second).String()
}
