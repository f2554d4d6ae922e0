package phone

import (
	"context"
	"fmt"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone/internal/admission"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot"
)

// Verifier is a [Model] that can check a finish: see [Config.Verify].
type Verifier interface {
	// Verify judges in a fresh conversation whether the task is complete.
	Verify(ctx context.Context, req VerifyRequest) (Verification, error)
}

// VerifyRequest is all that a [Verifier] is told. It has none of the agent's reasoning.
type VerifyRequest struct {
	Task string
	// Done has each action with what became of it, and last the finish.
	Done  []string
	App   string            // The app in front.
	Image *screenshot.Image // The last screen.
	Lang  prompts.Lang
}

// Verification is a [Verifier]'s answer.
type Verification struct {
	Complete bool
	Reason   string
	Usage    Usage
}

// maxSentBack is how often a model may go on after its finish was found wanting.
const maxSentBack = 2

// maxEarlierTask is how many characters of each earlier task a check is told.
const maxEarlierTask = 300

const (
	sayIncomplete say.Phrase = "Not finished: a check found the task incomplete (%s). Do what is missing, " +
		"without repeating anything that cannot be undone, or finish as failed."
	sayDisputed   say.Phrase = "%s (A check found the task incomplete: %s)"
	sayUnverified say.Phrase = "The result could not be verified: %v"
	sayNoReason   say.Phrase = "it gave no reason"
	sayFollowsUp  say.Phrase = "(For context, an earlier task that is over: %s)"
)

// finish ends the run, unless a check sends the model back to work.
func (s *Session) finish(ctx context.Context, at *attempt, a actions.Finish) {
	e := ending{outcome: Finished, message: a.Message, finished: !a.Failed, unseen: at.obs.blind()}
	switch {
	case s.cfg.Mode == DryRun:
		e.outcome = Previewed
	case a.Failed:
		e.outcome = GaveUp
	case s.cfg.Verify:
		v, err := s.verify(ctx, at)
		e.verified = new(err == nil && v.Complete)
		reason := say.Or(v.Reason, sayNoReason)
		switch {
		case ctx.Err() != nil:
			return
		case err != nil:
			s.warn(sayUnverified, err)
		case !v.Complete && s.sentBack < maxSentBack:
			s.sentBack++
			s.conclude(at, StatusFailed, sayIncomplete, reason)
			return
		case !v.Complete:
			e.outcome, e.message = GaveUp, s.say(sayDisputed, a.Message, reason)
		}
	}
	e = s.withData(ctx, at, e)
	if e.err != nil && ctx.Err() != nil {
		return
	}
	s.conclude(at, StatusDone, sayDone)
	s.end(e)
}

// verify has the model look at the run afresh.
func (s *Session) verify(ctx context.Context, at *attempt) (Verification, error) {
	verifier, ok := s.cfg.Model.(Verifier)
	if !ok {
		return Verification{}, say.Errorf("this model cannot check a result")
	}
	if at.obs.blind() {
		return Verification{}, say.Errorf("the last screen is protected")
	}
	state := s.State()
	req := VerifyRequest{
		Task: strings.TrimSpace(state.Task + "\n" + state.Instruction),
		App:  at.obs.App, Image: at.obs.Image, Lang: s.cfg.Lang,
	}
	for _, earlier := range state.Earlier { // A task such as "carry on" means nothing without them.
		req.Task += "\n" + s.forModel(sayFollowsUp, text.ClipMiddle(earlier.Task, maxEarlierTask))
	}
	for _, turn := range state.History {
		if _, finish := turn.Action.Action.(actions.Finish); !finish {
			req.Done = append(req.Done, fmt.Sprintf("[%s] %v %s", turn.App, turn.Action, turn.Feedback))
		}
	}
	req.Done = append(req.Done, s.vault.Mask(at.action.String(), secret.ForRecord))

	defer measure(&at.step.Timings.Think)()
	s.events.send(Event{Kind: EventThinking})
	var v Verification
	err := async.Catch(func() (err error) {
		v, err = verifier.Verify(ctx, req)
		return err
	})
	at.step.Usage.add(v.Usage)
	s.vault.Suspect(v.Reason)
	v.Complete = v.Complete && !admission.OfFailure(v.Reason)
	return v, err
}
