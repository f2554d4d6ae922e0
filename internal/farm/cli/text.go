package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/front/terminal"
	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// heads returns the first row of a table.
func heads(l prompts.Lang, names ...say.Phrase) []string {
	row := make([]string, len(names))
	for i, name := range names {
		row[i] = name.In(l)
	}
	return row
}

func place(s farm.Status) string { return strings.Trim(s.Worker+"/"+s.Phone, "/") }

func listing(l prompts.Lang, entries []farm.Entry, all bool) string {
	if len(entries) == 0 && all {
		return say.In(l, "There are no tasks.\n")
	}
	if len(entries) == 0 {
		return say.In(l, "No task is open. --all lists those that have ended.\n")
	}
	rows, questions := [][]string{heads(l, "ID", "STATE", "PHONE", "SUBMITTED", "TASK")}, ""
	for _, e := range entries {
		state := stateName(l, e.State)
		if e.State == farm.Done {
			state = text.Clip(detail(l, e), 40)
		}
		name := text.Clip(title(l, e.Title), 60)
		rows = append(rows, []string{e.ID, state, place(e.Status), when(l, e.Submitted), name})
		if e.Question != nil {
			questions += "\n" + progress(l, e)
		}
	}
	return text.Table(rows) + questions
}

func when(l prompts.Lang, t time.Time) string {
	if l == prompts.Chinese { // Package humanize has only English.
		return t.Local().Format("01-02 15:04:05")
	}
	return humanize.Time(t)
}

func roster(l prompts.Lang, offers []farm.Offer) string {
	rows := [][]string{heads(l, "WORKER", "PHONE", "MODEL", "LABELS", "STATE")}
	for _, o := range offers {
		if len(o.Phones) == 0 {
			problem := cmp.Or(farm.Retell(l, o.Problem), say.In(l, "it has no phone"))
			rows = append(rows, []string{o.Worker, "", "", "", problem})
		}
		for _, p := range o.Phones {
			state := say.Phrase("phone::free")
			if p.Busy {
				state = "phone::busy"
			}
			labels := strings.Join(p.Labels, ",")
			rows = append(rows, []string{o.Worker, p.ID, p.Model, labels, cmp.Or(p.Problem, state.In(l))})
		}
	}
	return text.Table(rows)
}

// progress is one line on how e stands, and then its question.
func progress(l prompts.Lang, e farm.Entry) string {
	line := say.In(l, "%s: %s", e.ID, stateName(l, e.State))
	if e.Phone != "" {
		line = say.In(l, "progress::%s on %s", line, place(e.Status))
	}
	if e.Detail != "" && e.Result == nil {
		line = say.In(l, "progress::%s, %s", line, detail(l, e))
	}
	line = text.Line(line) + "\n"
	if e.Question == nil {
		return line
	}
	return line + question(l, e)
}

// standing is [progress] as a part of an error.
type standing farm.Entry

func (s standing) In(l prompts.Lang) string { return strings.TrimSpace(progress(l, farm.Entry(s))) }
func (s standing) String() string           { return s.In(prompts.English) }

// question sets out what the gate read apart from what the model claims, and how to answer.
func question(l prompts.Lang, e farm.Entry) string {
	const maxFact = 600
	q, d := e.Question, e.Question.Decision
	var rows [][]string
	add := func(name say.Phrase, value string) {
		if value != "" {
			rows = append(rows, []string{"", name.In(l), text.ClipMiddle(value, maxFact)})
		}
	}
	command := func(verb, rest string) string {
		return fmt.Sprintf("phonefarm %s %s %s%s", verb, e.ID, q.ID[:min(len(q.ID), shortQuestion)], rest)
	}
	add("Task", e.Title)
	add("App", strings.TrimSuffix(words.App(l, q.App)+" ("+d.Package+")", " ()"))
	if q.Kind != phone.AskTakeOver {
		amount := words.Amount(d)
		if amount == "" && d.MovesMoney() {
			amount = say.In(l, "could not be read")
		}
		add("Action", words.Action(l, q.Action.Action, d.Label))
		add("Amount", amount)
		add("To", d.Recipient)
		add("Text", d.Text)
		add("Why", d.ReasonIn(l))
		add("Risk", words.Risk(l, d.Risk))
	}
	add("Guard's claim", words.Opinion(l, d))
	until := say.Phrase("Waits until")
	switch q.Kind {
	case phone.AskTakeOver:
		add("question::Request", q.Message)
		add("question::Answer", command("answer", " [CODE]"))
	case phone.AskUnclear:
		add("Unclear", q.Message)
		add("It took effect", command("answer", " yes"))
		add("It did not", command("answer", " no"))
	default:
		add("Model's claim", q.Message)
		add("question::Allow", command("approve", ""))
		add("question::Refuse", command("deny", ""))
		if q.Kind == phone.AskCountdown {
			until = "Goes ahead at"
		}
	}
	add(until, q.Deadline.Local().Format(time.DateTime))
	return text.Table(rows)
}

// summary is how phoneagent would have ended the run.
func summary(ctx context.Context, l prompts.Lang, r farm.Result) string {
	if r.Outcome == phone.Failed || r.Outcome == phone.Stopped { // Any other message is the run's own.
		r.Message = farm.Retell(l, r.Message)
	}
	var b strings.Builder
	if r.Unconfirmed { // The usual summary would vouch for what was and was not sent.
		fmt.Fprintln(&b, "!", say.In(l, "%s: %s", words.Outcome(l, r.Outcome), text.Line(r.Message)))
		known := phone.Result{Irreversible: r.Irreversible, Takeovers: r.Takeovers}
		for _, list := range words.Account(l, known) {
			fmt.Fprintln(&b, " ", list.Title)
			for _, entry := range list.Entries {
				fmt.Fprintln(&b, "  -", entry.Line(l))
			}
		}
		return b.String()
	}
	term := terminal.Open(ctx, terminal.Options{Stdout: &b, Stderr: &b, Getenv: os.Getenv, Lang: l})
	defer term.Close()
	// Writing to a Builder cannot fail.
	_ = term.Summarize(terminal.Ending{Result: r.Result.Result, RunID: r.RunID, Head: r.RunHead})
	if r.Outcome == phone.Failed {
		fmt.Fprintln(&b, " ", text.Line(r.Message))
	}
	if r.Case != nil {
		b.WriteString(suiteSummary(l, suite.Report{Results: []suite.Result{*r.Case}}))
	}
	return b.String()
}

func suiteSummary(l prompts.Lang, r suite.Report) string {
	var rows [][]string
	for _, c := range retellReport(l, r).Results {
		rows = append(rows, []string{c.Status.In(l), c.Name, c.Last().Device, c.Reason})
	}
	return fmt.Sprintln(text.Table(rows) + r.Totals().In(l))
}
