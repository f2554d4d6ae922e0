package words

import (
	"cmp"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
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
	step := say.In(l, "Step %d", e.Step)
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
	add(say.In(l, "Done, and cannot be undone"), only(r.Irreversible, lasts), deed)
	add(say.In(l, "Permissions granted"), only(r.Irreversible, grants), deed)
	add(say.In(l, "Takeovers: what was done on the phone in them is not known"), r.Takeovers, takeover)
	add(say.In(l, "Refused"), r.Refused, deed)
	add(say.In(l, "Shown, and not sent"), onlyShown(r.Decisions), deed)
	return lists
}

// Untouched reports whether a run is known to have done nothing irreversible.
func Untouched(r phone.Result) bool { return len(r.Irreversible) == 0 && len(r.Takeovers) == 0 }

// onlyShown returns the actions that were previewed, unless a resumed run then sent them.
func onlyShown(rulings []phone.Ruling) []phone.Ruling {
	return only(rulings, func(shown phone.Ruling) bool {
		sendsIt := func(r phone.Ruling) bool {
			return r.Sent && r.Step > shown.Step && r.Decision.SameFacts(shown.Decision)
		}
		return shown.Status == phone.StatusPreviewed && !slices.ContainsFunc(rulings, sendsIt)
	})
}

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
	if d.Kind == gate.Permission && e.Decided != d.ReasonIn(l) { // Its button says only "Allow".
		e.Text = cmp.Or(e.Text, d.ReasonIn(l))
	}
	switch r.Status {
	case phone.StatusUnknown:
		e.Caveat = Status(l, r.Status)
	case phone.StatusFailed:
		e.Caveat = say.In(l, "a person says that it had no effect")
	case phone.StatusPreviewed:
		e.Caveat = Verdict(l, d.Verdict)
	}
	return e
}

func takeover(l prompts.Lang, r phone.Ruling) Entry {
	e := Entry{Ruling: r, What: say.In(l, "A person was asked to take over")}
	switch a := r.Action.Action.(type) {
	case actions.TakeOver, actions.Interact:
		e.What = cmp.Or(text.Clip(Message(a), 200), e.What)
	default:
		if r.Decision.Label != "" {
			e.What = Action(l, a, r.Decision.Label)
		}
	}
	if r.Status == phone.StatusHandedOver {
		e.Decided = through(l, r, "answered via %s", "answered by %s via %s")
	} else {
		e.Caveat = say.In(l, "never handed back")
	}
	return e
}

// decider says who let an action through, or why it was held.
func decider(l prompts.Lang, r phone.Ruling) string {
	switch {
	case r.DecidedBy == r.Decision.LiftedBy:
		return Lifted(l, r.DecidedBy)
	case r.DecidedBy == "gate":
		return r.Decision.ReasonIn(l)
	case r.Sent:
		return through(l, r, "approved via %s", "approved by %s via %s")
	}
	return through(l, r, "refused via %s", "refused by %s via %s")
}

// through says on which channel an answer came, and from whom if they gave a name.
func through(l prompts.Lang, r phone.Ruling, unnamed, named say.Phrase) string {
	channel := Channel(l, r.DecidedBy)
	if r.AnsweredBy == "" {
		return say.In(l, unnamed, channel)
	}
	return say.In(l, named, r.AnsweredBy, channel)
}

// Channel names the way by which an answer came, to stand within a sentence.
func Channel(l prompts.Lang, name string) string {
	names := map[string]say.Phrase{"terminal": "terminal", "console": "console", "link": "link", "command": "command"}
	return cmp.Or(names[name].In(l), say.In(l, "channel::%s", name))
}

// App is the name of the app in front, on one line.
func App(l prompts.Lang, name string) string {
	if name == "System Home" { // A model is told this in either language.
		return say.In(l, "Home screen")
	}
	return text.Line(name)
}

// Facts is the amount and the recipient, as far as they were read.
func Facts(l prompts.Lang, d gate.Decision) string {
	if strings.TrimSpace(d.Recipient) == "" {
		return Amount(d)
	}
	return Join(Amount(d), say.In(l, "to %s", d.Recipient))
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
