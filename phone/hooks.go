package phone

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/command"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/summary"
	"github.com/phoneagent/phoneagent/internal/text"
)

const (
	hookLimit     = 10 * time.Second
	maxHookReason = 500
)

var errSlowHook = say.Errorf("it gave no answer within 10 s")

type hookFunc = func(context.Context, Step) (Objection, error)

// hookInput is what a hook command reads on stdin.
type hookInput struct {
	Hook    string `json:"hook"` // "before" or "after"
	Step    Step   `json:"step"`
	Summary string `json:"summary"` // As in a [Question].
}

// runBeforeHooks lets each hook tighten the attempt's verdict.
func (at *attempt) runBeforeHooks(ctx context.Context) {
	s := at.session
	hooks := slices.Clone(s.cfg.Before)
	for _, argv := range s.cfg.Policy.Hooks.Before {
		hooks = append(hooks, s.commandHook(argv, "before"))
	}
	d := &at.step.Decision
	for _, hook := range hooks {
		if d.Verdict == gate.Block {
			return
		}
		o, err := callHook(ctx, hook, s.masked(at.step))
		if err == nil && o.Verdict != "" && o.Verdict.Stricter(gate.Block) {
			err = say.Errorf("%q is not a verdict", o.Verdict)
		}
		reason := say.Or(text.Clip(o.Reason, maxHookReason), sayHookObjects)
		if err != nil {
			o.Verdict, reason = gate.Block, say.Textf(sayHookFailed, err)
		}
		if o.Verdict == "" || o.Verdict == gate.Allow || d.Verdict.Stricter(o.Verdict) {
			continue
		}
		d.Verdict, d.Rule, d.LiftedBy, d.CanAlways = o.Verdict, "hook", "", false
		s.explain(d, reason)
	}
}

func (s *Session) runAfterHooks(ctx context.Context, st Step) {
	run := func(hook hookFunc) {
		if _, err := callHook(ctx, hook, st); err != nil && ctx.Err() == nil {
			s.warn(sayHookFailed, err)
		}
	}
	for _, hook := range s.cfg.After {
		run(func(ctx context.Context, st Step) (Objection, error) {
			hook(ctx, st)
			return Objection{}, nil
		})
	}
	for _, argv := range s.cfg.Policy.Hooks.After {
		run(s.commandHook(argv, "after"))
	}
}

func callHook(ctx context.Context, hook hookFunc, st Step) (Objection, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, hookLimit, errSlowHook)
	defer cancel()
	o, err := async.Detach(func() (Objection, error) { return hook(ctx, st) }).Wait(ctx)
	return o, cmp.Or(context.Cause(ctx), err)
}

// commandHook returns the hook that runs argv. When is "before" or "after".
func (s *Session) commandHook(argv []string, when string) hookFunc {
	return func(ctx context.Context, st Step) (Objection, error) {
		input := hookInput{Hook: when, Step: st, Summary: summary.Decision(s.cfg.Display, st.Decision)}
		return runHookCommand(ctx, argv, input)
	}
}

func runHookCommand(ctx context.Context, argv []string, input hookInput) (Objection, error) {
	var o Objection
	in, err := json.Marshal(input)
	if err != nil {
		return o, err
	}
	out, err := command.Run(ctx, argv, append(in, '\n'))
	if err != nil || input.Hook == "after" || len(bytes.TrimSpace(out)) == 0 {
		return o, err
	}
	// A misspelt key must not pass for "no objection".
	dec := json.NewDecoder(bytes.NewReader(out))
	dec.DisallowUnknownFields()
	if err := dec.Decode(&o); err != nil || dec.More() {
		return o, say.Errorf(`%s must print nothing, or one object such as {"verdict":"block","reason":"why"}`, argv[0])
	}
	return o, nil
}
