package notify

import (
	"cmp"
	"context"
	"encoding/json"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

const (
	// resultWait is how long the news of a run waits for its turn within a rate limit.
	resultWait = time.Minute
	// maxEntries is how many lines of a run's account fit into the shortest message.
	maxEntries = 12
)

// result is how a run ended, as a webhook gets it.
type result struct {
	Schedule     string          `json:"schedule,omitempty"`
	Task         string          `json:"task"`
	Device       string          `json:"device,omitempty"`
	RunID        string          `json:"run_id,omitempty"`
	Outcome      phone.Outcome   `json:"outcome"`
	Message      string          `json:"message"`
	Data         json.RawMessage `json:"data,omitempty"`
	Irreversible []phone.Ruling  `json:"irreversible"` // Nil if that is not known.

	whole phone.Result
}

// Missed tells of times at which a schedule did not run.
type Missed struct {
	Schedule string    `json:"schedule"`
	First    time.Time `json:"first"`
	Count    int       `json:"count"`
	Why      string    `json:"why"`
}

// Follow has the notifiers say how job ended, as [Notifiers.Ended] does.
func (n *Notifiers) Follow(job *host.Job, lang prompts.Lang) {
	// What a run returns to its caller may hold a code that its events hide.
	var masked atomic.Pointer[phone.Result]
	job.OnEvent = append(job.OnEvent, func(e phone.Event) {
		if e.Kind == phone.EventEnded {
			masked.Store(e.Result)
		}
	})
	schedule, task := job.Schedule, job.State.Task
	job.OnEnd = append(job.OnEnd, func(r host.Result) {
		r.Result = *cmp.Or(masked.Load(), &r.Result)
		n.Ended(lang, schedule, task, r)
	})
}

// Ended says how a run ended: to every notifier if it came from a schedule, and
// otherwise to those that ask for results. It does not wait for the delivery.
func (n *Notifiers) Ended(lang prompts.Lang, schedule, task string, r host.Result) {
	m := message{event: eventEnded, question: phone.Question{Lang: lang}, result: &result{
		Schedule: schedule, Task: cmp.Or(r.State.Task, phone.MaskTask(task)), Device: r.Device, RunID: r.RunID,
		Outcome: r.Outcome, Message: r.Message, Data: r.Data, Irreversible: r.Irreversible, whole: r.Result,
	}}
	for _, t := range n.targets {
		if t.results || schedule != "" {
			n.announce(t, m)
		}
	}
}

// Missed tells every notifier of times that were missed.
func (n *Notifiers) Missed(lang prompts.Lang, missed Missed) {
	for _, t := range n.targets {
		n.announce(t, message{event: eventMissed, question: phone.Question{Lang: lang}, missed: &missed})
	}
}

func (n *Notifiers) announce(t *target, m message) {
	n.sending.Go(func() {
		wanted, cancel := context.WithTimeout(n.ctx, resultWait)
		defer cancel()
		n.report(t, t.send(wanted, n.ctx, m))
	})
}

func (r *result) facts(lang prompts.Lang) []fact {
	said := say.In(lang, "Why")
	if r.whole.Finished {
		said = say.In(lang, "Answer")
	}
	facts := []fact{
		{say.In(lang, "Schedule"), r.Schedule},
		{say.In(lang, "Task"), r.Task},
		{said, cmp.Or(string(r.Data), words.Ending(lang, r.whole))},
	}
	facts = append(facts, account(lang, r.whole)...)
	return append(facts, fact{say.In(lang, "Phone"), r.Device}, fact{say.In(lang, "Record"), r.RunID})
}

// account lists what a run did that matters, beginning with what cannot be undone.
func account(lang prompts.Lang, r phone.Result) []fact {
	var facts []fact
	if r.Irreversible != nil && words.Untouched(r) {
		facts = append(facts, fact{say.In(lang, "Done, and cannot be undone"), say.In(lang, "nothing")})
	}
	for _, list := range words.Account(lang, r) {
		for _, entry := range list.Entries {
			facts = append(facts, fact{list.Title, entry.Line(lang)})
		}
	}
	if more := len(facts) - maxEntries; more > 0 {
		rest := say.In(lang, "%d more in the run's record", more)
		facts = append(facts[:maxEntries], fact{say.In(lang, "Not shown"), rest})
	}
	return facts
}

func (m *Missed) facts(lang prompts.Lang) []fact {
	return []fact{
		{say.In(lang, "Schedule"), m.Schedule},
		{say.In(lang, "Due"), m.First.Format("2006-01-02 15:04 -07:00")},
		{say.In(lang, "Times missed"), strconv.Itoa(m.Count)},
		{say.In(lang, "Why"), m.Why},
	}
}
