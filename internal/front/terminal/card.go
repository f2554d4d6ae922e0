package terminal

import (
	"cmp"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/summary"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// No text may be long enough to push the facts off the screen.
const (
	maxFact  = 600
	maxClaim = 300
)

// card sets out a question, with what the gate read apart from what the model claims.
func (t *Terminal) card(q phone.Question) string {
	w, p, d := t.say, t.log, q.Decision
	colour, title := yellow, w.f("Approval needed")
	switch q.Kind {
	case phone.AskTakeOver:
		colour, title = cyan, w.f("Your turn")
	case phone.AskCountdown:
		title = w.f("About to go ahead")
	case phone.AskUnclear:
		colour, title = red, w.f("The result of this action was never seen")
	}
	bar := indent + p.paint(colour, "│") + " "
	section := func(content string) string { return p.layOut(bar, bar, faint, content) }

	var opinion string
	if d.Opinion != nil {
		opinion = section(summary.OpinionTitle(w.Lang))
		opinion += p.hang(bar+"  ", bar+"  ", plain, summary.Opinion(w.Lang, d.Opinion))
	}

	if q.Kind == phone.AskTakeOver {
		return p.hang(bar, bar, colour.bold(), words.Join(title, w.app(q.App))) +
			p.hang(bar, bar, plain, text.ClipMiddle(text.Line(q.Message), maxFact)) + opinion
	}
	card := p.hang(bar, bar, colour.bold(), words.Join(title, words.Kind(w.Lang, d.Kind)))
	if q.Kind == phone.AskUnclear {
		card += p.hang(bar, bar, plain, text.ClipMiddle(text.Line(q.Message), maxFact))
	}
	card += section(w.f("Read from the screen")) + p.table(bar+"  ", t.facts(q)) + opinion
	if q.Message != "" && q.Kind != phone.AskUnclear {
		card += section(w.f("The model's claim, unchecked")) +
			p.hang(bar+"  ", bar+"  ", plain, "“"+text.ClipMiddle(text.Line(q.Message), maxClaim)+"”")
	}
	return card
}

type row struct {
	name, value string
	style       style
}

func (t *Terminal) facts(q phone.Question) []row {
	w, d := t.say, q.Decision
	app := cmp.Or(q.App, d.Package)
	if d.Package != "" && d.Package != app {
		app += " (" + d.Package + ")"
	}
	action := words.Action(w.Lang, q.Action.Action, d.Label)
	content := text.ClipMiddle(strings.ReplaceAll(text.Clean(words.Typed(w.Lang, d.Text)), "\n", " ↵ "), maxFact)
	amount := words.Amount(d)
	if amount == "" && d.MovesMoney() {
		amount = w.f("could not be read")
	}
	var control string
	if !strings.Contains(action, d.Label) {
		control = text.ClipMiddle(text.Line(d.Label), maxClaim)
	}
	risk, quota := row{name: w.f("Risk"), value: words.Risk(w.Lang, d.Risk)}, ""
	if d.Risk == gate.Irreversible {
		risk.value, risk.style = w.f("cannot be undone"), red
		quota = w.f("%d left in this run", d.QuotaLeft)
	}
	return []row{
		{w.f("App"), text.Line(app), plain},
		{w.f("Action"), text.Line(action), bold},
		{w.f("Control"), control, bold},
		{w.f("Amount"), text.Line(amount), bold},
		{w.f("To"), text.ClipMiddle(text.Line(d.Recipient), maxClaim), bold},
		{w.f("Text"), when(!strings.Contains(text.Line(action), "“"+content+"”"), content), bold},
		{w.f("Why"), text.Line(d.ReasonIn(w.Lang)), plain},
		risk,
		{w.f("Quota"), when(q.Kind != phone.AskUnclear, quota), plain},
	}
}

// minColumn is the width below which a table puts each value under its name.
const minColumn = 16

// table lays out the rows that have a value.
func (p page) table(margin string, rows []row) string {
	column := 0
	for _, r := range rows {
		column = max(column, widthOf(r.name)+2)
	}
	room := p.room(margin + spaces(column))
	var b strings.Builder
	for _, r := range rows {
		switch {
		case r.value == "":
		case room > 0 && room < minColumn:
			b.WriteString(p.hang(margin, margin, faint, r.name) + p.hang(margin+" ", margin+" ", r.style, r.value))
		default:
			b.WriteString(p.hang(margin+p.paint(faint, pad(r.name, column)), margin+spaces(column), r.style, r.value))
		}
	}
	return b.String()
}

// instructions says how to answer. It is the only place that names the Enter key.
func (t *Terminal) instructions(q phone.Question) string {
	w := t.say
	stop := w.f("q stop the run")
	wait := when(!q.Deadline.IsZero(), w.f("waits %s", w.span(time.Until(q.Deadline))))
	var text string
	switch q.Kind {
	case phone.AskTakeOver:
		// These words stay on one line, where a script can find them.
		text = w.f("Then press Enter.")
		how := w.f("To pass on a code or a choice, type it first")
		switch {
		case q.OnPhone:
			how = ""
		case q.Secret:
			how = w.f("A password typed here is not shown, and goes to the phone alone")
		}
		return indent + t.log.paint(bold, text) + "\n" +
			t.log.layOut(indent, indent, faint, words.Join(how, stop, wait))
	case phone.AskCountdown:
		text = words.Join(w.f("y go ahead now"), w.f("n skip it"), stop)
	case phone.AskUnclear:
		yes, no := w.f("y it did"), w.f("n it did not")
		text = words.Join(w.f("Look at the phone"), yes, no, stop, wait)
	default:
		always := when(offersAlways(q), w.f("a always in this app"))
		text = words.Join(w.f("y allow once"), w.f("n skip it"), always, stop, wait)
	}
	return t.log.layOut(indent, indent, faint, text)
}
