package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// table lines up rows, whose cells may come from a model or a screen.
func table(rows [][]string) string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = text.Line(cell)
		}
		fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	_ = w.Flush() // A Builder takes everything.
	return b.String()
}

func place(s farm.Status) string { return strings.Trim(s.Worker+"/"+s.Phone, "/") }

func listing(entries []farm.Entry, all bool) string {
	if len(entries) == 0 && all {
		return "There are no tasks.\n"
	}
	if len(entries) == 0 {
		return "No task is open. --all lists those that have ended.\n"
	}
	rows, questions := [][]string{{"ID", "STATE", "PHONE", "SUBMITTED", "TASK"}}, ""
	for _, e := range entries {
		state := string(e.State)
		if e.State == farm.Done {
			state = text.Clip(e.Detail, 40)
		}
		rows = append(rows, []string{e.ID, state, place(e.Status), humanize.Time(e.Submitted), text.Clip(e.Title, 60)})
		if e.Question != nil {
			questions += "\n" + progress(e)
		}
	}
	return table(rows) + questions
}

// progress is one line on how e stands, and then its question.
func progress(e farm.Entry) string {
	line := e.ID + ": " + string(e.State)
	if e.Phone != "" {
		line += " on " + place(e.Status)
	}
	if e.Detail != "" && e.Result == nil {
		line += ", " + e.Detail
	}
	line = text.Line(line) + "\n"
	if e.Question == nil {
		return line
	}
	return line + question(e)
}

// question sets out what the gate read apart from what the model claims, and how to answer.
func question(e farm.Entry) string {
	const lang, maxFact = prompts.English, 600
	q, d := e.Question, e.Question.Decision
	var rows [][]string
	add := func(name, value string) {
		if value != "" {
			rows = append(rows, []string{"", name, text.ClipMiddle(value, maxFact)})
		}
	}
	command := func(verb, rest string) string {
		return fmt.Sprintf("phonefarm %s %s %s%s", verb, e.ID, q.ID[:min(len(q.ID), shortQuestion)], rest)
	}
	add("Task", e.Title)
	add("App", strings.TrimSuffix(q.App+" ("+d.Package+")", " ()"))
	if q.Kind != phone.AskTakeOver {
		amount := words.Amount(d)
		if amount == "" && d.MovesMoney() {
			amount = "could not be read"
		}
		add("Action", words.Action(lang, q.Action.Action, d.Label))
		add("Amount", amount)
		add("To", d.Recipient)
		add("Text", d.Text)
		add("Why", d.Reason)
		add("Risk", words.Risk(lang, d.Risk))
	}
	add("Guard's claim", words.Opinion(lang, d))
	until := "Waits until"
	switch q.Kind {
	case phone.AskTakeOver:
		add("Request", q.Message)
		add("Answer", command("answer", " [CODE]"))
	case phone.AskUnclear:
		add("Unclear", q.Message)
		add("It took effect", command("answer", " yes"))
		add("It did not", command("answer", " no"))
	default:
		add("Model's claim", q.Message)
		add("Allow", command("approve", ""))
		add("Refuse", command("deny", ""))
		if q.Kind == phone.AskCountdown {
			until = "Goes ahead at"
		}
	}
	add(until, q.Deadline.Local().Format(time.DateTime))
	return table(rows)
}

// summary is how phoneagent would have ended the run.
func summary(ctx context.Context, r farm.Result) string {
	var b strings.Builder
	if r.Unconfirmed { // The usual summary would vouch for what was and was not sent.
		fmt.Fprintf(&b, "! %s: %s\n", words.Outcome(prompts.English, r.Outcome), text.Line(r.Message))
		known := phone.Result{Irreversible: r.Irreversible, Takeovers: r.Takeovers}
		for _, list := range words.Account(prompts.English, known) {
			fmt.Fprintln(&b, " ", list.Title)
			for _, entry := range list.Entries {
				fmt.Fprintln(&b, "  -", entry.Line(prompts.English))
			}
		}
		return b.String()
	}
	term := terminal.Open(ctx, terminal.Options{Stdout: &b, Stderr: &b, Getenv: os.Getenv, Lang: prompts.English})
	defer term.Close()
	// Writing to a Builder cannot fail.
	_ = term.Summarize(terminal.Ending{Result: r.Result.Result, RunID: r.RunID, Head: r.RunHead})
	if r.Outcome == phone.Failed {
		fmt.Fprintln(&b, " ", text.Line(r.Message))
	}
	if r.Case != nil {
		b.WriteString(suiteSummary(suite.Report{Results: []suite.Result{*r.Case}}))
	}
	return b.String()
}

func suiteSummary(r suite.Report) string {
	var rows [][]string
	for _, c := range r.Results {
		rows = append(rows, []string{string(c.Status), c.Name, c.Last().Device, c.Reason})
	}
	return fmt.Sprintln(table(rows) + r.Totals().String())
}
