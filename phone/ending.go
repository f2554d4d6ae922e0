package phone

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/prompts"
)

// ErrEnded means that the run is over. [Session.Close] says how.
var ErrEnded = say.Errorf("the run has ended")

// ending is how a run ends. It is also the error of any call after that, and
// the cause with which a stop or a time-out cancels the run.
type ending struct {
	outcome  Outcome
	message  string
	finished bool
	unseen   bool
	verified *bool
	data     json.RawMessage
	sources  []Source
	err      error // Only for Failed and Interrupted.
}

func (e *ending) Error() string { return e.In(prompts.English) }

func (e *ending) In(l prompts.Lang) string {
	if e.message == "" {
		return say.Error(l, ErrEnded)
	}
	return say.In(l, "%v: %s", ErrEnded, e.message)
}

func (e *ending) Is(target error) bool { return target == ErrEnded }
func (e *ending) Unwrap() error        { return e.err }

// end ends the run, unless it has ended already.
func (s *Session) end(e ending) {
	if s.ended == nil {
		s.ended = &e
	}
}

// fail ends the run because of err, or because ctx has ended.
func (s *Session) fail(ctx context.Context, err error) {
	var e *ending
	switch {
	case errors.As(context.Cause(ctx), &e):
		s.end(*e)
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		s.end(ending{outcome: TimedOut, message: s.say(sayDeadline)})
	case ctx.Err() != nil:
		s.end(ending{outcome: Interrupted, message: s.say(sayInterrupted), err: ctx.Err()})
	default:
		err = s.vault.MaskError(err)
		s.end(ending{outcome: Failed, message: s.sayError(err), err: err})
	}
}

// over returns the error for a run that has ended, or nil.
func (s *Session) over() error {
	if s.ended == nil {
		return nil
	}
	return s.ended
}

func (s *Session) summarize(audience secret.Audience) Result {
	state, e := s.State(), s.ended
	r := state.Result()
	r.Outcome, r.Message = e.outcome, s.vault.Mask(e.message, audience)
	r.Finished, r.Unseen, r.Verified = e.finished, e.unseen, e.verified
	r.Data, r.Sources = s.maskedData(audience)
	r.Files = s.maskedFiles(audience)
	r.Elapsed = time.Since(s.began)
	if len(r.Refused) > 0 && (r.Outcome == Finished || r.Outcome == GaveUp) {
		r.Outcome = Refused
	}
	return r
}
