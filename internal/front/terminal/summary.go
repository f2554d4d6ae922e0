package terminal

import (
	"encoding/json"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

// Ending is how a run ended, and what a person can do next.
type Ending struct {
	phone.Result
	RunID, Head string
	Resume      string // The command that goes on with the run, if one can.
}

// End closes the display of a run. Typed lines no longer steer it.
func (t *Terminal) End() {
	t.locked(func() {
		t.endReasoning()
		t.busy("")
		t.controls = nil
		t.draft.clear()
		t.show(when(t.step > 0, "\n"))
		t.step = 0
	})
}

// Summarize prints the result on Stdout.
func (t *Terminal) Summarize(e Ending) error {
	w, p := t.say, newPage(t.opts.Stdout, t.opts.Getenv)
	mark, colour := "!", yellow
	switch e.Outcome {
	case phone.Finished, phone.Previewed:
		mark, colour = "✓", green
	case phone.Failed:
		mark, colour = "✗", red
	}
	var b strings.Builder
	b.WriteString(p.hang(p.paint(colour.bold(), mark+" "), "  ", colour.bold(), w.outcome(e.Outcome)))
	switch {
	case e.Message == "" || e.Outcome == phone.Failed: // The error goes to Stderr.
	case e.Data != nil && json.Valid([]byte(e.Message)): // The table says it.
	case p.file == nil:
		b.WriteString(p.layOut("  ", "  ", plain, text.Clean(e.Message))) // A script gets the model's own letters.
	default:
		b.WriteString(p.hang("  ", "  ", plain, e.Message))
	}
	b.WriteString(t.data(p, e.Result))
	if e.Unseen {
		warning := w.f("The model could not see the last screen: check the phone.")
		b.WriteString(p.hang("  ", "  ", yellow, warning))
	}
	if e.Verified != nil {
		tone := yellow
		if *e.Verified {
			tone = green
		}
		b.WriteString(p.hang("  ", "  ", tone, words.Verified(w.Lang, *e.Verified)))
	}
	for _, list := range words.Account(w.Lang, e.Result) {
		b.WriteString("\n" + p.hang("  ", "  ", bold, list.Title))
		for _, entry := range list.Entries {
			b.WriteString(p.hang("  - ", "    ", plain, entry.Line(w.Lang)))
		}
	}
	if len(e.Files) > 0 {
		b.WriteString("\n" + p.hang("  ", "  ", bold, w.f("Files from the phone")))
	}
	for _, f := range e.Files {
		b.WriteString("  - " + words.File(w.Lang, f) + "\n") // A path is never wrapped, so that it can be copied.
	}

	tokens := int64(e.Usage.InputTokens + e.Usage.OutputTokens)
	totals := words.Join(
		w.steps(e.Steps),
		words.Duration(e.Elapsed),
		when(tokens > 0, w.f("%s tokens", humanize.Comma(tokens))),
		when(words.Untouched(e.Result), w.f("nothing irreversible was sent")),
	)
	b.WriteString("\n" + p.hang("  ", "  ", faint, totals))
	if t.opts.Timings {
		images := w.f("images %s", humanize.Bytes(uint64(e.Usage.ImageBytes)))
		b.WriteString(p.hang("  ", "  ", faint, words.Join(w.timings(e.Timings), images)))
	}
	// These lines are never wrapped, so that they can be copied.
	for _, r := range []row{
		{name: w.f("Run "), value: e.RunID},
		{name: w.f("Hash"), value: e.Head},
		{name: w.f("Next"), value: e.Resume},
	} {
		b.WriteString(when(r.value != "", "  "+p.paint(faint, r.name+"  "+r.value)+"\n"))
	}
	_, err := p.Write([]byte(b.String()))
	return err
}
