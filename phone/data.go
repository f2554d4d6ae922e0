package phone

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/answer"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
)

// FieldsSchema returns a [State.Schema] for a list of rows with fields such as
// "shop, price:number". The types are string, number, integer and boolean.
func FieldsSchema(fields string) (json.RawMessage, error) { return answer.Fields(fields) }

// Source says where one string or number of [Result.Data] was seen.
type Source struct {
	Path  string `json:"path"` // A JSON Pointer, such as /0/price.
	Value string `json:"value"`
	// Seen is false if the value is in the text of no screen that the run could
	// read. The model may have worked it out, reworded it, or made it up.
	Seen bool   `json:"seen"`
	Step int    `json:"step,omitempty"`
	App  string `json:"app,omitempty"`
}

// ScreenText is what the screen of one step said.
type ScreenText struct {
	Step int    `json:"step"`
	App  string `json:"app,omitempty"`
	Text string `json:"text"`
}

const (
	maxScreenText = 10_000 // In characters.
	// maxRewrites is how often a model is asked to put its answer into the schema's form.
	maxRewrites = 2
)

const (
	sayAnswerAs say.Phrase = "When you finish, let the message be a text that holds the answer as JSON, " +
		"valid against this schema, with each value as a screen showed it: %s"
	sayRewrite say.Phrase = "Write the task's answer as JSON and nothing else. Copy each value from the notes, " +
		"and invent none. It must be valid against this schema: %s"
	sayLastTry  say.Phrase = "Your last try was wrong: %v."
	sayLastWord say.Phrase = "The answer in words: %s"
)

// shapeOf returns nil for a run that is to give no data.
func shapeOf(from State) (*answer.Shape, error) {
	if len(from.Schema) == 0 {
		return nil, nil
	}
	return answer.Compile(from.Schema)
}

// keepScreenText keeps the text of a step's screen, if the run is to give data
// and the text is new. That of a protected screen stays out of the record.
func (s *Session) keepScreenText(ctx context.Context, at *attempt) {
	if s.shape == nil || at.obs.blind() {
		return
	}
	defer measure(&at.step.Timings.Observe)()
	var lines []string
	for _, e := range at.obs.filledTree(ctx).Elements() {
		if line := strings.TrimSpace(e.Label + " " + e.Value); line != "" {
			lines = append(lines, line)
		}
	}
	content := text.ClipMiddle(strings.Join(lines, "\n"), maxScreenText)
	known := func(earlier ScreenText) bool { return earlier.App == at.obs.App && earlier.Text == content }
	if slices.ContainsFunc(s.screens, known) {
		return
	}
	s.screens = append(s.screens, ScreenText{Step: at.step.Number, App: at.obs.App, Text: content})
	if !at.obs.Protected {
		s.vault.Suspect(content)
		at.step.ScreenText = s.vault.Mask(content, secret.ForRecord)
	}
}

// withData returns the ending of a finished run with its data, or as a failure
// if the model gives none that is valid.
func (s *Session) withData(ctx context.Context, at *attempt, e ending) ending {
	if s.shape == nil || e.outcome != Finished {
		return e
	}
	s.keepScreenText(ctx, at)
	data, err := s.extract(ctx, at, e.message)
	if err != nil {
		said := text.Clip(text.Line(e.message), 500)
		e.err = s.vault.MaskError(say.Errorf("the model finished with %q, but gave no valid data: %w", said, err))
		e.outcome, e.message = Failed, s.sayError(e.err)
		return e
	}
	e.data, e.sources = data, s.sourcesOf(data)
	return e
}

// extract takes the data from the model's last word, or else has the model write
// it from that and the screens. There it can no longer act on the phone.
func (s *Session) extract(ctx context.Context, at *attempt, message string) (json.RawMessage, error) {
	data, flaw := s.shape.Extract(s.vault.Mask(message, secret.ForCaller))
	summarizer, ok := s.cfg.Model.(Summarizer)
	if flaw == nil || !ok {
		return data, flaw
	}
	defer measure(&at.step.Timings.Think)()
	s.events.send(Event{Kind: EventThinking})
	req := SummaryRequest{Task: s.State().Task, Lang: s.cfg.Lang, Instruction: s.forModel(sayRewrite, s.shape.Schema)}
	for _, screen := range s.screens {
		req.Notes = append(req.Notes, fmt.Sprintf("[%s] %s", screen.App, strings.ReplaceAll(screen.Text, "\n", " | ")))
	}
	_, notes := s.ledger.remembered()
	req.Notes = slices.Concat(req.Notes, notes, []string{s.forModel(sayLastWord, message)})
	for i, note := range req.Notes {
		req.Notes[i] = s.vault.Mask(note, secret.ForModel)
	}
	for range maxRewrites {
		var reply Reply
		err := async.Catch(func() (err error) {
			reply, err = summarizer.Summarize(ctx, req)
			return err
		})
		at.step.Usage.add(reply.Usage)
		if err != nil {
			return nil, say.Errorf("%w, and it could not be asked again: %w", flaw, err)
		}
		data, flaw = s.shape.Extract(s.vault.Mask(reply.Text, secret.ForCaller))
		if flaw == nil {
			return data, nil
		}
		req.Instruction += "\n" + s.forModel(sayLastTry, flaw)
	}
	return nil, flaw
}

// sourcesOf counts the name of an app as part of each of its screens.
func (s *Session) sourcesOf(data json.RawMessage) (sources []Source) {
	texts := make([]string, len(s.screens))
	for i, screen := range s.screens {
		texts[i] = screen.App + "\n" + screen.Text
	}
	for _, sighting := range answer.Trace(data, texts) {
		source := Source{Path: sighting.Path, Value: sighting.Text()}
		if i := sighting.Screen; i >= 0 {
			source.Seen, source.Step, source.App = true, s.screens[i].Step, s.screens[i].App
		}
		sources = append(sources, source)
	}
	return sources
}

// maskedData returns the ending's data and sources as an audience may have them.
func (s *Session) maskedData(to secret.Audience) (json.RawMessage, []Source) {
	mask := func(value string) string { return s.vault.Mask(value, to) }
	sources := slices.Clone(s.ended.sources)
	for i := range sources {
		sources[i].Value = mask(sources[i].Value)
	}
	return answer.Value{JSON: s.ended.data}.Map(mask), sources
}
