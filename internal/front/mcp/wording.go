package mcp

import (
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/summary"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

const maxFact = 400 // Characters.

// wording is the message of q's form.
func wording(q phone.Question) string { return headline(q) + details(q) }

// details has what the gate read first, and apart from that what the model
// claims. Each foreign text is kept to one line, so that it cannot pass for a fact.
func details(q phone.Question) string {
	pick, d := q.Lang.Pick, q.Decision
	var action, risk string
	if q.Kind != phone.AskTakeOver {
		action, risk = words.Action(q.Lang, q.Action.Action, d.Label), words.Risk(q.Lang, d.Risk)+"; "+d.Reason
	}
	read := section(pick("Read from the phone by the safety gate:", "安全闸门从手机上读到："), [][2]string{
		{pick("Summary", "概要"), q.Summary},
		{pick("Phone", "手机"), q.Device},
		{pick("App", "应用"), q.App + " (" + d.Package + ")"},
		{pick("Action", "操作"), action},
		{pick("Amount", "金额"), words.Amount(d)},
		{pick("To", "对方"), d.Recipient},
		{pick("Text", "内容"), words.Typed(q.Lang, d.Text)},
		{pick("Risk", "风险"), risk},
	})
	claimed := section(pick("From the model, unchecked:", "来自模型，未经核实："), [][2]string{
		{pick("Task", "任务"), q.Task},
		{pick("Message", "说明"), q.Message},
		{summary.OpinionTitle(q.Lang), summary.Opinion(q.Lang, d.Opinion)},
	})
	return read + claimed
}

func headline(q phone.Question) string {
	pick, until := q.Lang.Pick, q.Deadline.Format(time.TimeOnly)
	switch q.Kind {
	case phone.AskTakeOver:
		return pick("Please take over. Enter any password or code on the phone itself, never here.",
			"请人工接管。密码和验证码只能在手机上输入，切勿填在这里。")
	case phone.AskCountdown:
		return pick("This goes ahead at "+until+" unless you decline.",
			"如不拒绝，此操作将在 "+until+" 执行。")
	case phone.AskUnclear:
		return pick("Check the phone: did this take effect?", "请查看手机：此操作是否已生效？")
	}
	return pick("May this go ahead? Without a yes by "+until+" it does not.",
		"是否允许此操作？"+until+" 前未批准则不执行。")
}

// section lists the names and values that have a value, if any does.
func section(title string, facts [][2]string) string {
	var lines strings.Builder
	for _, f := range facts {
		if f[1] != "" {
			lines.WriteString("\n- " + f[0] + ": " + text.Line(text.ClipMiddle(f[1], maxFact)))
		}
	}
	if lines.Len() == 0 {
		return ""
	}
	return "\n\n" + title + lines.String()
}
