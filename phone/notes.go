package phone

import (
	"context"
	"fmt"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/text"
)

// note keeps the page's text, with what the model said about it.
func (s *Session) note(ctx context.Context, at *attempt, a actions.Note) {
	var lines []string
	if remark := strings.TrimSpace(a.Message); remark != "" && !strings.EqualFold(remark, "true") { // AutoGLM's filler.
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
	switch {
	case ctx.Err() != nil:
	case len(lines) == 0:
		s.conclude(at, StatusFailed, sayFailed, s.say(sayNothingToNote))
	default:
		at.step.Note = text.ClipMiddle(fmt.Sprintf("[%s] %s", at.obs.App, strings.Join(lines, " | ")), text.ForModel)
		s.conclude(at, StatusDone, sayNoted)
	}
}

// callAPI has the model work on the notes, and keeps its answer as one more.
func (s *Session) callAPI(ctx context.Context, at *attempt, a actions.CallAPI) {
	_, notes := s.remembered()
	summarizer, ok := s.cfg.Model.(Summarizer)
	switch {
	case len(notes) == 0:
		s.conclude(at, StatusFailed, sayFailed, s.say(sayNoNotes))
		return
	case !ok:
		s.conclude(at, StatusDone, sayNotes, strings.Join(notes, "\n"))
		return
	}
	defer measure(&at.step.Timings.Think)()
	reply, err := summarizer.Summarize(ctx, SummaryRequest{Task: s.State().Task, Instruction: a.Instruction, Notes: notes, Lang: s.cfg.Lang})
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
