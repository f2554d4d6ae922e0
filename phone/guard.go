package phone

import (
	"context"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/guard"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/prompts"
	"github.com/phoneagent/phoneagent/screenshot"
)

// Guard gives a second opinion on each action that the gate's rules are unsure
// of, such as a tap on an icon. It can raise a risk and never lower one. Package
// model has the real one. A Guard that is a [fmt.Stringer] is recorded under that name.
type Guard interface {
	// Assess says what the action would do. An error, a panic, or no answer
	// within 15 s makes the action ask.
	Assess(ctx context.Context, req GuardRequest) (GuardReply, error)
}

// GuardRequest is all that a [Guard] learns: nothing of the task, nor of what
// the model wrote about its action.
type GuardRequest struct {
	// Image is the screen, with secrets masked and a magenta box around the target.
	Image  *screenshot.Image
	Action actions.Action
	Lang   prompts.Lang // The language for the opinion's reason.
}

// GuardReply is a guard's answer. Its Usage counts even with an error.
type GuardReply struct {
	Opinion gate.Opinion
	Usage   Usage
}

// withOpinion returns the decision once the guard has had its say, if there is
// a guard and the rules are unsure of d.
func (at *attempt) withOpinion(ctx context.Context, d gate.Decision) gate.Decision {
	s := at.session
	if s.cfg.Guard == nil || at.step.By == ByHuman || at.obs.blind() {
		return d
	}
	hide := func(text string) string { return s.vault.Mask(text, secret.ForRecord) }
	c := guard.Case{Action: actions.MapText(at.action, hide), Evidence: at.ev, Decision: d, Frame: at.obs.Frame}
	o, known := s.opinions.Find(c)
	// An action that was refused comes back with the kind that the guard gave it.
	refusedOnOpinion := known && d.Rule == "refused"
	if !c.Unsure() && !refusedOnOpinion {
		return d
	}
	if !known {
		o = c.Consult(ctx, s.guardAsker(&at.step.Usage))
		s.opinions.Keep(c, o)
	}
	at.ev.Opinion = &o
	return s.cfg.Policy.Judge(at.action, at.ev, at.memory)
}

// guardAsker returns a way to ask the guard that adds what it costs to usage.
// The answer is masked before anything shortens it, which could cut a secret in two.
func (s *Session) guardAsker(usage *Usage) guard.Asker {
	return func(ctx context.Context, picture *screenshot.Image, a actions.Action) (gate.Opinion, error) {
		req := GuardRequest{Image: picture, Action: a, Lang: s.cfg.Display}
		reply, err := async.Detach(func() (GuardReply, error) { return s.cfg.Guard.Assess(ctx, req) }).Wait(ctx)
		reply.Usage.GuardTokens = reply.Usage.InputTokens + reply.Usage.OutputTokens
		usage.add(reply.Usage)
		s.vault.Suspect(reply.Opinion.Reason)
		mask := func(text string) string { return s.vault.Mask(text, secret.ForRecord) }
		return mapOpinionText(reply.Opinion, mask), s.vault.MaskError(err)
	}
}
