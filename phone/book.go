package phone

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/screenshot"
)

// imageTurns is how many past screens a model may be shown again.
const imageTurns = 4

// record hands r to the recorder and, if that works, applies it to the state.
// It outlasts ctx, since an interrupted run has to be written down too.
func (s *Session) record(ctx context.Context, r Record) error {
	r.Time = time.Now()
	var err error
	if s.cfg.Recorder != nil {
		if err = async.Catch(func() error { return s.cfg.Recorder.Record(context.WithoutCancel(ctx), r) }); err != nil {
			err = fmt.Errorf("the run cannot be recorded, so it stops: %w", err)
			s.fail(context.Background(), err)
		}
	}
	if err == nil || r.Kind != RecordIntent {
		s.book.Lock()
		s.state.Apply(r)
		s.book.Unlock()
	}
	return err
}

func (s *Session) memory() gate.Memory {
	s.book.Lock()
	defer s.book.Unlock()
	return s.state.Memory
}

// counts returns the number that the next step gets, and the steps spent.
func (s *Session) counts() (next, spent int) {
	s.book.Lock()
	defer s.book.Unlock()
	return s.state.Last + 1, s.state.Steps
}

func (s *Session) newStep(obs *Observation, by Actor) Step {
	st := Step{Time: time.Now(), By: by}
	st.Number, _ = s.counts()
	if obs != nil {
		st.App, st.Screen, st.Protected = obs.App, obs.Screen, obs.Protected
	}
	return st
}

// commit records a complete step, and returns it as it may be shown.
func (s *Session) commit(ctx context.Context, st Step, image *screenshot.Image, memory gate.Memory) Step {
	st.Feedback = text.ClipMiddle(s.vault.Mask(st.Feedback, secret.ForModel), text.ForModel)
	st.Remark = text.ClipMiddle(s.vault.Mask(st.Remark, secret.ForRecord), text.ForModel)
	shown := s.masked(st)
	_ = s.record(ctx, Record{Kind: RecordStep, Step: &shown, Image: image, Memory: memory}) // A failure has ended the run.

	turn := st.turn()
	turn.Reasoning, turn.Image = s.vault.Mask(turn.Reasoning, secret.ForModel), image
	s.book.Lock()
	s.history = appendTurn(s.history, turn)
	if st.Note != "" {
		s.notes = append(s.notes, s.vault.Mask(st.Note, secret.ForModel))
	}
	if old := len(s.history) - 1 - imageTurns; old >= 0 {
		s.history[old].Image = nil
	}
	s.book.Unlock()

	s.events.send(Event{Kind: EventStep, Step: new(shown)})
	return shown
}

// addFeedback adds to what the model hears of the latest step, if it has that number.
func (s *Session) addFeedback(number int, more string) {
	s.book.Lock()
	defer s.book.Unlock()
	if more != "" && number == s.state.Last {
		s.history[len(s.history)-1].Feedback += " " + more
	}
}

// remembered returns the history and the notes as the model may have them.
func (s *Session) remembered() (history []Turn, notes []string) {
	s.book.Lock()
	defer s.book.Unlock()
	return slices.Clone(s.history), slices.Clone(s.notes)
}
