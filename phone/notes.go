package phone

import (
	"context"
	"fmt"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
)

// note keeps the page's text, with what the model said about it.
func (at *attempt) note(ctx context.Context, a actions.Note) {
	s := at.session
	page := at.pageNote(ctx, a.Message)
	switch {
	case ctx.Err() != nil:
	case page == "":
		s.conclude(at, StatusFailed, sayFailed, sayNothingToNote)
	default:
		at.step.Note = page
		s.conclude(at, StatusDone, sayNoted)
	}
}

// pageNote returns a remark and the page's text as one note, or "" if there is neither.
func (at *attempt) pageNote(ctx context.Context, remark string) string {
	var lines []string
	remark = strings.TrimSpace(remark)
	if remark != "" && !strings.EqualFold(remark, "true") { // AutoGLM writes "True" when it has nothing to say.
		lines = append(lines, remark)
	}
	elements := at.obs.filledTree(ctx).Elements() // Without any, the model's reasoning says what it saw.
	for _, e := range elements {
		if content := strings.TrimSpace(e.Label + " " + e.Value); content != "" {
			lines = append(lines, content)
		}
	}
	if len(elements) == 0 && at.step.Reasoning != "" {
		lines = append(lines, at.step.Reasoning)
	}
	if len(lines) == 0 {
		return ""
	}
	return text.ClipMiddle(fmt.Sprintf("[%s] %s", at.obs.App, strings.Join(lines, " | ")), text.ForModel)
}

// callAPI has the model work on the notes, or on the present page if there are
// none, and keeps its answer as one more.
func (at *attempt) callAPI(ctx context.Context, a actions.CallAPI) {
	s := at.session
	_, notes := s.ledger.remembered()
	if len(notes) == 0 {
		page := at.pageNote(ctx, "")
		if page == "" {
			s.conclude(at, StatusFailed, sayFailed, sayNoNotes)
			return
		}
		notes = []string{s.vault.Mask(page, secret.ForModel)}
	}
	summarizer, ok := s.cfg.Model.(Summarizer)
	if !ok {
		s.conclude(at, StatusDone, sayNotes, strings.Join(notes, "\n"))
		return
	}
	defer measure(&at.step.Timings.Think)()
	reply, err := summarizer.Summarize(ctx, SummaryRequest{
		Task: s.State().Task, Instruction: a.Instruction, Notes: notes, Lang: s.cfg.Lang,
	})
	at.step.Usage.add(reply.Usage)
	switch {
	case ctx.Err() != nil:
	case err != nil:
		s.conclude(at, StatusFailed, sayFailed, err)
	default:
		at.step.Note = text.ClipMiddle(reply.Text, text.ForModel)
		s.conclude(at, StatusDone, saySummary, at.step.Note)
	}
}
