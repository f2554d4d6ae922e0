package mcp

import (
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/summary"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

const maxFact = 400 // Characters.

// wording is the message of q's form.
func wording(q phone.Question) string { return headline(q) + details(q) }

// details has what the gate read first, and apart from that what the model
// claims. Each foreign text is kept to one line, so that it cannot pass for a fact.
func details(q phone.Question) string {
	d := q.Decision
	var action, risk string
	if q.Kind != phone.AskTakeOver {
		action = words.Action(q.Lang, q.Action.Action, d.Label)
		risk = say.In(q.Lang, "%s; %s", words.Risk(q.Lang, d.Risk), d.ReasonIn(q.Lang))
	}
	read := section(q.Lang, "Read from the phone by the safety gate:", [][2]string{
		{say.In(q.Lang, "Summary"), q.Summary},
		{say.In(q.Lang, "Phone"), q.Device},
		{say.In(q.Lang, "App"), words.App(q.Lang, q.App) + " (" + d.Package + ")"},
		{say.In(q.Lang, "Action"), action},
		{say.In(q.Lang, "Amount"), words.Amount(d)},
		{say.In(q.Lang, "To"), d.Recipient},
		{say.In(q.Lang, "Text"), words.Typed(q.Lang, d.Text)},
		{say.In(q.Lang, "Risk"), risk},
	})
	claimed := section(q.Lang, "From the model, unchecked:", [][2]string{
		{say.In(q.Lang, "Task"), q.Task},
		{say.In(q.Lang, "Message"), q.Message},
		{summary.OpinionTitle(q.Lang), summary.Opinion(q.Lang, d.Opinion)},
	})
	return read + claimed
}

func headline(q phone.Question) string {
	until := q.Deadline.Format(time.TimeOnly)
	switch q.Kind {
	case phone.AskTakeOver:
		return say.In(q.Lang, "Please take over. Enter any password or code on the phone itself, never here.")
	case phone.AskCountdown:
		return say.In(q.Lang, "This goes ahead at %s unless you decline.", until)
	case phone.AskUnclear:
		return say.In(q.Lang, "Check the phone: did this take effect?")
	}
	return say.In(q.Lang, "May this go ahead? Without a yes by %s it does not.", until)
}

// section lists the names and values that have a value, if any does.
func section(lang prompts.Lang, title say.Phrase, facts [][2]string) string {
	var lines strings.Builder
	for _, f := range facts {
		if f[1] != "" {
			lines.WriteString("\n- " + say.In(lang, "%s: %s", f[0], text.Line(text.ClipMiddle(f[1], maxFact))))
		}
	}
	if lines.Len() == 0 {
		return ""
	}
	return "\n\n" + title.In(lang) + lines.String()
}
