package station

import (
	"slices"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// The journal has the whole of what these limits cut, so that a result fits in a payload.
const (
	maxText  = 1000
	maxItems = 100
)

// result is the run's own ending. It is taken from the record, which is masked
// more strictly than what a run returns to its caller.
func (j *job) result(err error) *farm.Result {
	if j.ended == nil { // The run did not start, or its end was not recorded.
		r := j.unfinished(phone.Failed, j.explain(err))
		_, r.Unconfirmed, _ = j.facts()
		return r
	}
	r := j.unfinished("", "")
	r.Result.Result = *j.ended
	r.Message = text.ClipMiddle(phone.MaskTask(r.Message), text.ForModel)
	r.Decisions = brief(lastItems(r.Decisions))
	r.Refused = brief(lastItems(r.Refused))
	r.Irreversible = brief(r.Irreversible)
	r.Takeovers = brief(lastItems(r.Takeovers))
	r.Notes = slices.Clone(lastItems(r.Notes))
	for i, note := range r.Notes {
		r.Notes[i] = briefText(note)
	}
	return r
}

// unfinished is the ending of a run that is left as its journal has it.
func (j *job) unfinished(outcome phone.Outcome, message string) *farm.Result {
	sent, _, _ := j.facts()
	r := farm.Ended(outcome, message, sent)
	r.Steps, r.Takeovers = j.state.Steps, brief(lastItems(j.state.Takeovers))
	if j.entry.RunID != "" {
		r.RunID, r.RunDir, r.RunHead = j.entry.RunID, j.runDir(), j.head
	}
	return &r
}

// lost is the ending of a task that cannot be resumed, and must not start again.
func (j *job) lost(err error) *farm.Result {
	why := say.In(j.lang(),
		"the task cannot be resumed, and something irreversible may have been done, so look at the phone: %v", err)
	r := j.unfinished(phone.Failed, why)
	r.Unconfirmed = true
	return r
}

func lastItems[T any](items []T) []T { return items[max(len(items)-maxItems, 0):] }

func briefText(content string) string { return text.ClipMiddle(phone.MaskTask(content), maxText) }

func brief(rulings []phone.Ruling) []phone.Ruling {
	rulings = slices.Clone(rulings)
	for i, r := range rulings {
		if r.Action.Action != nil {
			r.Action.Action = actions.MapText(r.Action.Action, briefText)
		}
		r.Decision.Text = briefText(r.Decision.Text)
		rulings[i] = r
	}
	return rulings
}
