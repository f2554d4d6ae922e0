package words

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// List is one part of a run's account, such as what cannot be undone.
type List struct {
	Title   string
	Entries []Entry
}

// Entry is a line of a [List]. It holds text from the model and the screen.
type Entry struct {
	phone.Ruling
	What    string // What was done or asked for.
	Text    string // What was sent or granted.
	Caveat  string // Empty unless the list's title says too little of how it went.
	Decided string // Who let it through or held it back.
}

// Line is the whole entry on one line.
func (e Entry) Line(l prompts.Lang) string {
	step := fmt.Sprintf(l.Pick("Step %d", "第 %d 步"), e.Step)
	return text.Line(Join(step, App(l, e.App), e.What, Facts(l, e.Decision), e.Text, e.Caveat, e.Decided))
}

// Account puts into words what a run did that matters. It leaves out empty lists.
func Account(l prompts.Lang, r phone.Result) []List {
	var lists []List
	add := func(title string, rulings []phone.Ruling, word func(prompts.Lang, phone.Ruling) Entry) {
		list := List{Title: title}
		for _, ruling := range rulings {
			list.Entries = append(list.Entries, word(l, ruling))
		}
		if len(rulings) > 0 {
			lists = append(lists, list)
		}
	}
	grants := func(r phone.Ruling) bool { return r.Decision.Kind == gate.Permission }
	lasts := func(r phone.Ruling) bool { return !grants(r) }
	previewed := func(r phone.Ruling) bool { return r.Status == phone.StatusPreviewed }
	add(l.Pick("Done, and cannot be undone", "已执行且无法撤销"), only(r.Irreversible, lasts), deed)
	add(l.Pick("Permissions granted", "已授予的权限"), only(r.Irreversible, grants), deed)
	add(l.Pick("Takeovers: what was done on the phone in them is not known", "人工接管：期间在手机上做了什么，无从得知"),
		r.Takeovers, takeover)
	add(l.Pick("Refused", "已拒绝"), r.Refused, deed)
	add(l.Pick("Shown, and not sent", "仅预览，未发送"), only(r.Decisions, previewed), deed)
	return lists
}

// Untouched reports whether a run is known to have done nothing irreversible.
func Untouched(r phone.Result) bool { return len(r.Irreversible) == 0 && len(r.Takeovers) == 0 }

func only(rulings []phone.Ruling, keep func(phone.Ruling) bool) []phone.Ruling {
	return slices.DeleteFunc(slices.Clone(rulings), func(r phone.Ruling) bool { return !keep(r) })
}

func deed(l prompts.Lang, r phone.Ruling) Entry {
	d := r.Decision
	e := Entry{Ruling: r, What: Action(l, r.Action.Action, d.Label), Decided: decider(l, r)}
	_, types := r.Action.Action.(actions.Type)
	_, links := r.Action.Action.(actions.OpenLink)
	if d.Text != "" && !types && !links && !d.Kind.Secret() {
		e.Text = "“" + text.Clip(Typed(l, d.Text), 200) + "”"
	}
	if d.Kind == gate.Permission && e.Decided != d.Reason { // Its button says only "Allow".
		e.Text = cmp.Or(e.Text, d.Reason)
	}
	switch r.Status {
	case phone.StatusUnknown:
		e.Caveat = Status(l, r.Status)
	case phone.StatusFailed:
		e.Caveat = l.Pick("a person says that it had no effect", "经人工确认未生效")
	case phone.StatusPreviewed:
		e.Caveat = Verdict(l, d.Verdict)
	}
	return e
}

func takeover(l prompts.Lang, r phone.Ruling) Entry {
	e := Entry{Ruling: r, What: l.Pick("A person was asked to take over", "请人工接管")}
	switch a := r.Action.Action.(type) {
	case actions.TakeOver, actions.Interact:
		e.What = cmp.Or(text.Clip(Message(a), 200), e.What)
	default:
		if r.Decision.Label != "" {
			e.What = Action(l, a, r.Decision.Label)
		}
	}
	if r.Status == phone.StatusHandedOver {
		e.Decided = through(l, l.Pick("answered", "答复"), r)
	} else {
		e.Caveat = l.Pick("never handed back", "未交还")
	}
	return e
}

// decider says who let an action through, or why it was held.
func decider(l prompts.Lang, r phone.Ruling) string {
	switch {
	case r.DecidedBy == r.Decision.LiftedBy:
		return Lifted(l, r.DecidedBy)
	case r.DecidedBy == "gate":
		return r.Decision.Reason
	case r.Sent:
		return through(l, l.Pick("approved", "批准"), r)
	}
	return through(l, l.Pick("refused", "拒绝"), r)
}

// through adds to a verb who answered, and on which channel.
func through(l prompts.Lang, verb string, r phone.Ruling) string {
	channel := Channel(l, r.DecidedBy)
	if r.AnsweredBy == "" {
		return fmt.Sprintf(l.Pick("%[1]s via %[2]s", "经%[2]s%[1]s"), verb, channel)
	}
	return fmt.Sprintf(l.Pick("%[1]s by %[3]s via %[2]s", "由 %[3]s 经%[2]s%[1]s"), verb, channel, r.AnsweredBy)
}

// Channel names the way by which an answer came, to stand within a sentence.
func Channel(l prompts.Lang, name string) string {
	chinese := map[string]string{"terminal": "终端", "console": "控制台", "link": "链接", "command": "命令"}
	return l.Pick(name, cmp.Or(chinese[name], " "+name+" "))
}

// App is the name of the app in front, on one line.
func App(l prompts.Lang, name string) string {
	if name == "System Home" { // A model is told this in either language.
		return l.Pick("Home screen", "桌面")
	}
	return text.Line(name)
}

// Facts is the amount and the recipient, as far as they were read.
func Facts(l prompts.Lang, d gate.Decision) string {
	if strings.TrimSpace(d.Recipient) == "" {
		return Amount(d)
	}
	return Join(Amount(d), l.Pick("to ", "对方 ")+d.Recipient)
}

// Message returns the model's own words on an action.
func Message(a actions.Action) string {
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
