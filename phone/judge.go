package phone

import (
	"context"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Judge returns what the gate would say to a on obs. It asks no person, runs no
// hook, and sends and records nothing.
func (s *Session) Judge(ctx context.Context, obs *Observation, a actions.Action) (gate.Decision, error) {
	s.turn.Lock()
	defer s.turn.Unlock()
	if err := s.owns(obs); err != nil {
		return gate.Decision{}, err
	}
	at := s.newAttempt(obs, ByCaller, a)
	err := at.weigh(ctx)
	return s.masked(at.step).Decision, s.vault.MaskError(err)
}

// judge gives the attempt its decision, and reports whether it got one.
func (at *attempt) judge(ctx context.Context) bool {
	s := at.session
	defer measure(&at.step.Timings.Judge)()
	if at.obs.current.Err() != nil && at.reachesOut() {
		s.conclude(at, StatusDropped, sayOutdated)
		return false
	}
	err := at.weigh(ctx)
	if err == nil && at.input.Kind != "" && s.cfg.Mode != DryRun {
		at.runBeforeHooks(ctx)
	}
	switch {
	case ctx.Err() != nil:
		return false
	case err != nil:
		s.conclude(at, StatusFailed, sayFailed, err)
		return false
	}
	at.warnOfInputLog()
	s.events.send(Event{Kind: EventDecided, Step: new(s.masked(at.step))})
	return true
}

// weigh gathers the evidence, works out the input, and consults the gate.
func (at *attempt) weigh(ctx context.Context) error {
	s := at.session
	if err := actions.Validate(at.action); err != nil {
		return err
	}
	obs := at.obs
	at.input = inputFor(at.action, obs.Screen.Size)
	at.ev = gate.Evidence{
		Screen: obs.Screen, Protected: obs.Protected, Signers: s.installed.signers,
		Reasoning: s.vault.Mask(at.step.Reasoning, secret.ForGate), Lang: s.cfg.Display, Step: at.step.Number,
	}
	s.installed.readVisibleSigners(ctx, obs.Screen)

	var tree *uitree.Tree
	switch {
	case obs.Protected && !obs.see:
		at.ev.Screen.Field = obs.focusedField(ctx)
	case needsTree(at.action, obs.Screen.Size):
		tree, _ = obs.rawTree(ctx) // Without one the screen is unknown, which the gate allows for.
		at.ev.Screen.Field = obs.focusedField(ctx)
	default:
		tree = obs.readyTree()
	}
	at.ev.Tree, at.step.Screen = s.vault.MaskTree(tree, secret.ForGate), at.ev.Screen

	switch a := at.action.(type) {
	case actions.Launch:
		app, err := s.installed.resolve(ctx, a.App)
		if err != nil {
			return err
		}
		at.ev.Launch, at.input.Package = app.Package, app.Package
	case actions.OpenLink:
		if err := at.planLink(ctx, a.URL); err != nil {
			return err
		}
	case actions.Swipe:
		at.input.Halt = scrollsList(a, obs.Screen.Size, tree)
	case actions.Key:
		if err := s.checkKey(a.Name); err != nil {
			return err
		}
	case actions.Type:
		if err := at.planTyping(a, tree); err != nil {
			return err
		}
	}

	d := at.judgeWithPixels(ctx)
	d = at.withOpinion(ctx, d)
	d.Label = s.vault.Mask(d.Label, secret.ForCaller) // A refusal is remembered by its label.
	at.step.Decision = d
	at.hideTyped()
	if at.input.Kind == InputDoubleTap && d.Risk == gate.Irreversible {
		at.input.Kind = InputTap // A second tap could be a second payment.
	}
	return ctx.Err()
}

func (at *attempt) planTyping(a actions.Type, tree *uitree.Tree) error {
	s := at.session
	if strings.Contains(a.Text, secret.Hidden) {
		return say.Errorf(secret.Hidden + " stands for a value that was not kept: the user has to give it again")
	}
	plain, names, err := s.vault.Reveal(a.Text)
	if err != nil {
		return err
	}
	next, _ := s.ledger.counts()
	at.ev.Secrets = names
	at.ev.Supplied = s.vault.Fresh(plain, at.obs.place(next))
	if at.ev.Supplied {
		at.ev.CodeMessage = s.codes.source()
	}
	at.input.Text, at.input.Field = plain, at.ev.Screen.Field
	if at.ev.Screen.Field == nil && tree.Focused() == nil && plain != "" {
		if keys, ok := tree.Keypad(plain); ok {
			at.ev.Keypad, at.input = true, Input{Kind: InputKeypad, Points: keys}
		}
	}
	return at.aimTyping(tree)
}
