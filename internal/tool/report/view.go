package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/journal"
	"github.com/phoneagent/phoneagent/prompts"
)

const dateLayout = "2006-01-02 15:04:05 -07:00"

// runView is a run as both the page and the text tell it.
type runView struct {
	journal.Summary
	Start  phone.Start
	State  phone.State
	Head   string
	Damage error

	Timeline []item
	// Irreversible and Refused have the status that a step has in the end,
	// once a person has said what came of an unclear one.
	Irreversible, Refused []item
}

// item is an entry of the timeline. The fields after Entry are for a step.
type item struct {
	journal.Entry
	Status  phone.Status
	Title   string
	Message string // The model's own words on the action.
	Notable bool   // The gate saw more in it than ordinary navigation.
	Decided string // Who let it through or held it back, where and when.
	Tone    string
}

func view(run *journal.Run, l prompts.Lang) runView {
	v := runView{Summary: run.Summary, State: run.State(), Head: run.Head(), Damage: run.Verify("")}
	if v.Damage != nil {
		v.Outcome = journal.Damaged
	}
	for _, e := range run.Timeline() {
		it := item{Entry: e}
		if e.Start != nil {
			v.Start = *e.Start
		}
		if st := e.Step; st != nil {
			ruling := slices.IndexFunc(v.State.Decisions, func(r phone.Ruling) bool { return r.Step == st.Number })
			it.Title, it.Message, it.Status = words.Step(l, *st), message(st.Action.Action), st.Status
			if d := st.Decision; ruling >= 0 {
				it.Status = v.State.Decisions[ruling].Status
				it.Notable = d.Verdict != gate.Allow || d.LiftedBy != "" || d.Risk != gate.Read && d.Risk != gate.Write
			}
			if it.Notable || st.Answer != nil {
				it.Decided = decided(l, st)
			}
			it.Tone = stepTone(it)
			if st.Sent && st.Decision.Risk == gate.Irreversible {
				v.Irreversible = append(v.Irreversible, it)
			}
			if st.Status == phone.StatusRefused {
				v.Refused = append(v.Refused, it)
			}
		}
		v.Timeline = append(v.Timeline, it)
	}
	return v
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

func message(a actions.Action) string {
	switch a := a.(type) {
	case actions.TakeOver:
		return a.Message
	case actions.Interact:
		return a.Message
	case actions.Finish:
		return a.Message
	}
	return actions.Flag(a)
}

func decided(l prompts.Lang, st *phone.Step) string {
	a, d := st.Answer, st.Decision
	switch {
	case a != nil:
		via := fmt.Sprintf(l.Pick("via %s", "经 %s"), a.Channel)
		return words.Join(answered(l, st), strings.TrimSpace(a.By+" "+via), clockOf(a.Time), supplied(a))
	case d.LiftedBy != "":
		return words.Lifted(l, d.LiftedBy)
	case st.By == phone.ByHuman:
		return l.Pick("done by a person", "由人工操作")
	case st.Status == phone.StatusPreviewed, st.Status == phone.StatusDropped, st.Status == phone.StatusFailed:
		return ""
	case d.Verdict == gate.Ask || d.Verdict == gate.TakeOver:
		return l.Pick("nobody answered", "无人答复")
	}
	return l.Pick("decided by the gate", "由安全规则决定")
}

func answered(l prompts.Lang, st *phone.Step) string {
	switch choice := st.Answer.Choice; {
	case choice == gate.Stop:
	case st.Settles != 0 && choice == gate.Yes:
		return l.Pick("it took effect", "已生效")
	case st.Settles != 0:
		return l.Pick("it did not take effect", "未生效")
	case st.Status == phone.StatusHandedOver, st.By == phone.ByHuman:
		return l.Pick("handed back", "已交还")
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

func deviceName(d phone.DeviceInfo) string {
	var android string
	if d.Android != "" {
		android = "Android " + d.Android
	}
	return words.Join(d.ID, cmp.Or(d.Model, d.Manufacturer), android)
}
