package phone

import (
	"context"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/screenshot"
)

// record hands r to the recorder and, if that works, applies it to the state.
// It outlasts ctx, since an interrupted run has to be written down too.
func (s *Session) record(ctx context.Context, r Record) error {
	r.Time = time.Now()
	var err error
	if s.cfg.Recorder != nil {
		err = async.Catch(func() error { return s.cfg.Recorder.Record(context.WithoutCancel(ctx), r) })
		if err != nil {
			err = say.Errorf("the run cannot be recorded, so it stops: %w", err)
			s.fail(context.Background(), err)
		}
	}
	if err == nil || r.Kind != RecordIntent {
		s.ledger.apply(r)
	}
	return err
}

func (s *Session) newStep(obs *Observation, by Actor) Step {
	st := Step{Time: time.Now(), By: by}
	st.Number, _ = s.ledger.counts()
	if obs != nil {
		st.App, st.Screen, st.Protected = s.installed.names.shown(obs.App), obs.Screen, obs.Protected
	}
	return st
}

// commit records a complete step, and returns it as it may be shown.
func (s *Session) commit(ctx context.Context, st Step, image *screenshot.Image, memory gate.Memory) Step {
	st.Feedback = text.ClipMiddle(s.vault.Mask(st.Feedback, secret.ForModel), text.ForModel)
	st.Remark = text.ClipMiddle(s.vault.Mask(st.Remark, secret.ForRecord), text.ForModel)
	shown := s.masked(st)
	// A failure to record has ended the run.
	_ = s.record(ctx, Record{Kind: RecordStep, Step: &shown, Image: image, Memory: memory})

	turn := st.turn()
	turn.Reasoning, turn.Image = s.vault.Mask(turn.Reasoning, secret.ForModel), image
	plan := Plan(s.vault.Mask(string(st.Plan), secret.ForModel))
	s.ledger.remember(turn, s.vault.Mask(st.Note, secret.ForModel), plan)

	s.events.send(Event{Kind: EventStep, Step: new(shown)})
	return shown
}
