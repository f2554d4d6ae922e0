package phone

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/command"
	"github.com/phoneagent/phoneagent/internal/text"
)

const hookLimit = 10 * time.Second

var errSlowHook = errors.New("it gave no answer within 10 s")

// hookInput is what a hook command reads on stdin.
type hookInput struct {
	Hook string `json:"hook"` // "before" or "after"
	Step Step   `json:"step"`
}

// runBeforeHooks lets each hook tighten the attempt's verdict.
func (s *Session) runBeforeHooks(ctx context.Context, at *attempt) {
	hooks := slices.Clone(s.cfg.Before)
	for _, argv := range s.cfg.Policy.Hooks.Before {
		hooks = append(hooks, func(ctx context.Context, st Step) (Objection, error) { return runHookCommand(ctx, argv, "before", st) })
	}
	d := &at.step.Decision
	for _, hook := range hooks {
		if d.Verdict == gate.Block {
			return
		}
		o, err := callHook(ctx, hook, s.masked(at.step))
		if err == nil && o.Verdict != "" && o.Verdict.Stricter(gate.Block) {
			err = fmt.Errorf("%q is not a verdict", o.Verdict)
		}
		if err != nil {
			o = Objection{Verdict: gate.Block, Reason: s.say(sayHookFailed, err)}
		}
		if o.Verdict == "" || o.Verdict == gate.Allow || d.Verdict.Stricter(o.Verdict) {
			continue
		}
		d.Verdict, d.Rule, d.LiftedBy, d.CanAlways = o.Verdict, "hook", "", false
		d.Reason = text.Clip(cmp.Or(o.Reason, s.say(sayHookObjects)), 500)
	}
}

func (s *Session) runAfterHooks(ctx context.Context, st Step) {
	run := func(hook func(context.Context, Step) (Objection, error)) {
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
		run(func(ctx context.Context, st Step) (Objection, error) { return runHookCommand(ctx, argv, "after", st) })
	}
}

func callHook(ctx context.Context, hook func(context.Context, Step) (Objection, error), st Step) (Objection, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, hookLimit, errSlowHook)
	defer cancel()
	o, err := async.Detach(func() (Objection, error) { return hook(ctx, st) }).Wait(ctx)
	return o, cmp.Or(context.Cause(ctx), err)
}

func runHookCommand(ctx context.Context, argv []string, when string, st Step) (Objection, error) {
	var o Objection
	in, err := json.Marshal(hookInput{Hook: when, Step: st})
	if err != nil {
		return o, err
	}
	out, err := command.Run(ctx, argv, append(in, '\n'))
	if err != nil || when == "after" || len(bytes.TrimSpace(out)) == 0 {
		return o, err
	}
	// A misspelt key must not pass for "no objection".
	dec := json.NewDecoder(bytes.NewReader(out))
	dec.DisallowUnknownFields()
	if err := dec.Decode(&o); err != nil || dec.More() {
		return o, fmt.Errorf(`%s must print nothing, or one object such as {"verdict":"block","reason":"why"}`, argv[0])
	}
	return o, nil
}
