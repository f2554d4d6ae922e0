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
	colour, title := yellow, w.Pick("Approval needed", "需要确认")
	switch q.Kind {
	case phone.AskTakeOver:
		colour, title = cyan, w.Pick("Your turn", "请你接管")
	case phone.AskCountdown:
		title = w.Pick("About to go ahead", "即将执行")
	case phone.AskUnclear:
		colour, title = red, w.Pick("The result of this action was never seen", "未能看到这次操作的结果")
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
	card += section(w.Pick("Read from the screen", "从屏幕上读到")) + p.table(bar+"  ", t.facts(q)) + opinion
	if q.Message != "" && q.Kind != phone.AskUnclear {
		card += section(w.Pick("The model's claim, unchecked", "模型的说法（未经核实）")) +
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
		amount = w.Pick("could not be read", "无法读取")
	}
	var control string
	if !strings.Contains(action, d.Label) {
		control = text.ClipMiddle(text.Line(d.Label), maxClaim)
	}
	risk, quota := row{name: w.Pick("Risk", "风险"), value: words.Risk(w.Lang, d.Risk)}, ""
	if d.Risk == gate.Irreversible {
		risk.value, risk.style = w.Pick("cannot be undone", "无法撤销"), red
		quota = w.f("%d left in this run", "本次任务还剩 %d 次", d.QuotaLeft)
	}
	return []row{
		{w.Pick("App", "应用"), text.Line(app), plain},
		{w.Pick("Action", "操作"), text.Line(action), bold},
		{w.Pick("Control", "控件"), control, bold},
		{w.Pick("Amount", "金额"), text.Line(amount), bold},
		{w.Pick("To", "对方"), text.ClipMiddle(text.Line(d.Recipient), maxClaim), bold},
		{w.Pick("Text", "内容"), when(!strings.Contains(text.Line(action), "“"+content+"”"), content), bold},
		{w.Pick("Why", "原因"), text.Line(d.Reason), plain},
		risk,
		{w.Pick("Quota", "额度"), when(q.Kind != phone.AskUnclear, quota), plain},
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
	stop := w.Pick("q stop the run", "q 结束任务")
	wait := when(!q.Deadline.IsZero(), w.f("waits %s", "等待 %s", w.span(time.Until(q.Deadline))))
	var text string
	switch q.Kind {
	case phone.AskTakeOver:
		// These words stay on one line, where a script can find them.
		text = w.Pick("Then press Enter.", "完成后按回车。")
		how := w.Pick("To pass on a code or a choice, type it first", "如需提供验证码或选择，请先输入")
		switch {
		case q.OnPhone:
			how = ""
		case q.Secret:
			how = w.Pick("A password typed here is not shown, and goes to the phone alone", "在此输入的密码不会显示，只会发给手机")
		}
		return indent + t.log.paint(bold, text) + "\n" +
			t.log.layOut(indent, indent, faint, words.Join(how, stop, wait))
	case phone.AskCountdown:
		text = words.Join(w.Pick("y go ahead now", "y 立即执行"), w.Pick("n skip it", "n 跳过"), stop)
	case phone.AskUnclear:
		yes, no := w.Pick("y it did", "y 已生效"), w.Pick("n it did not", "n 未生效")
		text = words.Join(w.Pick("Look at the phone", "请查看手机"), yes, no, stop, wait)
	default:
		always := when(offersAlways(q), w.Pick("a always in this app", "a 在此应用中总是允许"))
		text = words.Join(w.Pick("y allow once", "y 允许一次"), w.Pick("n skip it", "n 跳过"), always, stop, wait)
	}
	return t.log.layOut(indent, indent, faint, text)
}
