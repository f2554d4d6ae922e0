package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/prompts"
)

const dateLayout = "2006-01-02 15:04:05 -07:00"

// runView is a run as both the page and the text tell it.
type runView struct {
	Account
	Start    phone.Start
	Head     string
	Lists    []words.List
	Timeline []item
}

// item is an entry of the timeline. The fields after Entry are for a step.
type item struct {
	journal.Entry
	Status  phone.Status // As it stands in the end.
	Amount  string
	Title   string
	Action  string // As in Title, but with the point of a touch.
	Remark  string // Why it was not done.
	Message string // The model's own words on the action. In an ending, why the run ended.
	Notable bool   // The gate saw more in it than ordinary navigation.
	Decided string // Who let it through or held it back, where and when.
	Tone    string
}

func view(run *journal.Run, l prompts.Lang) runView {
	v := runView{Account: Audit(run), Head: run.Head()}
	v.Message, v.Problem = words.Ending(l, v.Result), v.ProblemIn(l)
	v.Lists = words.Account(l, v.Result)
	for _, e := range run.Timeline() {
		if e.Start != nil {
			v.Start = *e.Start
		}
		v.Timeline = append(v.Timeline, v.item(e, l))
	}
	return v
}

func (v runView) item(e journal.Entry, l prompts.Lang) item {
	st := e.Step
	if e.Result != nil {
		end := *e.Result
		end.Decisions = v.Result.Decisions
		return item{Entry: e, Message: words.Ending(l, end)}
	}
	if st == nil {
		return item{Entry: e}
	}
	it := item{Entry: e, Title: words.Step(l, *st), Message: words.Message(st.Action.Action), Status: st.Status}
	it.Amount = words.Amount(st.Decision)
	if ruling, ok := v.Ruling(st.Number); ok {
		d := ruling.Decision
		risky := d.Risk != gate.Read && d.Risk != gate.Write
		it.Status, it.Notable = ruling.Status, risky || d.Verdict != gate.Allow || d.LiftedBy != ""
		if d.PartOf != 0 {
			it.Amount = say.In(l, "part of the payment in step %d", d.PartOf)
		}
	}
	it.Action = words.Action(l, st.Action.Action, "")
	// Once a person has settled a step, the remark on its doubt is out of date.
	if it.Status == st.Status && it.Status != phone.StatusDone {
		it.Remark = words.Remark(l, *st)
	}
	if it.Notable || st.Answer != nil {
		it.Decided = decided(l, st)
	}
	it.Tone = stepTone(it)
	return it
}

func stepTone(it item) string {
	switch {
	case it.Status == phone.StatusRefused:
		return toneBad
	case it.Status == phone.StatusDone && it.Notable:
		return toneGood
	case it.Status == phone.StatusDone, it.Status == phone.StatusPreviewed:
		return ""
	}
	return toneWarn
}

func decided(l prompts.Lang, st *phone.Step) string {
	a, d := st.Answer, st.Decision
	switch {
	case a != nil:
		via := say.In(l, "via %s", words.Channel(l, a.Channel))
		return words.Join(answered(l, st), strings.TrimSpace(a.By+" "+via), clockOf(a.Time), supplied(a))
	case d.LiftedBy != "":
		return words.Lifted(l, d.LiftedBy)
	case st.By == phone.ByHuman:
		return say.In(l, "done by a person")
	case st.Status == phone.StatusPreviewed, st.Status == phone.StatusDropped, st.Status == phone.StatusFailed:
		return ""
	case d.Verdict == gate.Ask || d.Verdict == gate.TakeOver:
		return say.In(l, "nobody answered")
	}
	return say.In(l, "decided by the gate")
}

func answered(l prompts.Lang, st *phone.Step) string {
	switch choice := st.Answer.Choice; {
	case choice == gate.Stop:
	case st.Settles != 0 && choice == gate.Yes:
		return say.In(l, "it took effect")
	case st.Settles != 0:
		return say.In(l, "it did not take effect")
	case st.Status == phone.StatusHandedOver, st.By == phone.ByHuman:
		return say.In(l, "handed back")
	}
	return words.Choice(l, st.Answer.Choice)
}

// supplied lists what came with an answer. Of secrets it has only the names.
func supplied(a *phone.Answer) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(a.Values)) {
		parts = append(parts, name+"="+a.Values[name])
	}
	return words.Join(words.Join(parts...), words.Join(slices.Sorted(maps.Keys(a.Secrets))...), a.Note)
}

func clockOf(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.TimeOnly)
}

func deviceName(l prompts.Lang, d phone.DeviceInfo) string {
	var android string
	if d.Android != "" {
		android = "Android " + d.Android
	}
	return words.Join(d.ID, cmp.Or(words.DeviceModel(l, d.Model), d.Manufacturer), android)
}
