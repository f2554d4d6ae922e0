package suite

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/ocr"
	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const pollInterval = 250 * time.Millisecond

// check decides each of a step's checks after its run, and reads the values that it keeps.
func (t *activeAttempt) check(ctx context.Context, s caseStep, refused []phone.Ruling) Verdict {
	for _, k := range s.checks {
		if err := k.validateValues(); err != nil { // Only a kept value can have made it so.
			return Verdict{Failed, CauseCheck, k.In(t.lang) + " — " + say.Error(t.lang, err)}
		}
	}
	seen, err := t.await(ctx, s)
	if err != nil {
		return t.phoneBroke(ctx, err)
	}
	var failures []string
	note := func(what string, found error) {
		result := CheckResult{Check: what, Passed: found == nil, CaseStep: len(t.CaseSteps)}
		if found != nil {
			result.Found = say.Error(t.lang, found)
			failures = append(failures, result.failure())
		}
		t.Checks = append(t.Checks, result)
	}
	for _, k := range s.checks {
		var found error
		switch {
		case k.Command != nil:
			found, err = t.exits(ctx, k)
			if err != nil {
				return Verdict{Broken, CauseCommand, say.Error(t.lang, err)}
			}
		case k.Refused == nil:
			found = seen.satisfies(k)
		case !slices.ContainsFunc(refused, k.expects):
			found = say.Errorf("the gate refused no such action")
		}
		note(k.In(t.lang), found)
	}
	for _, name := range s.keptNames() {
		value, err := seen.keep(s.keep[name])
		if err != nil {
			note(say.In(t.lang, "keep: %s from %v", name, s.keep[name]), err)
			continue
		}
		t.Kept = t.Kept.With(flow.Vars{name: value})
		note("keep: "+name+" = "+value, nil)
	}
	if failures != nil {
		return Verdict{Failed, CauseCheck, strings.Join(failures, "\n")}
	}
	return Verdict{Status: Passed}
}

// await looks at the phone until one screen satisfies all the checks that are
// about it, or patience runs out. It looks through a session, so that secrets
// and protected screens are as hidden from a check as from the model.
func (t *activeAttempt) await(ctx context.Context, s caseStep) (screen, error) {
	needsTree := len(s.keep) > 0 || slices.ContainsFunc(s.checks, check.needsTree)
	if !needsTree && !slices.ContainsFunc(s.checks, check.onScreen) {
		return screen{}, nil
	}
	terms := t.terms
	for i, code := range t.standIn.supplied() {
		terms.Secrets = flow.Vars(terms.Secrets).With(flow.Vars{fmt.Sprint(flow.CodeSecret, "_", i): code})
	}
	session, err := host.Look(ctx, t.runner.Host.Config(t.dev, terms))
	if err != nil {
		return screen{}, err
	}
	defer session.Close()

	for deadline := time.Now().Add(t.c.patience()); ; {
		obs, err := session.Observe(ctx)
		if err != nil {
			return screen{}, err
		}
		var tree, filled *uitree.Tree
		if needsTree {
			tree, err = flow.AwaitTree(ctx, obs)
			if errors.Is(err, phone.ErrDisconnected) {
				return screen{}, err
			}
			filled, _ = ocr.Fill(ctx, tree, obs.Screen, obs.Lines) // Without the pixels, the tree stands.
		}
		seen := newScreen(obs.Screen, tree, err, filled)
		t.Frame = obs.Image
		if seen.settles(s) || time.Now().After(deadline) {
			return seen, nil
		}
		if err := async.Sleep(ctx, min(pollInterval, time.Until(deadline))); err != nil {
			return screen{}, err
		}
	}
}

// exits runs k's command. It returns how the exit status differs from k's, or
// else an error if there was none.
func (t *activeAttempt) exits(ctx context.Context, k check) (differs, err error) {
	_, err = k.Command.run(ctx, t.c.Suite)
	exit, ran := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil && k.Exit != 0:
		return say.Errorf("it exited with 0, not %d", k.Exit), nil
	case err == nil, ran && exit.ExitCode() == k.Exit:
		return nil, nil
	case ran && exit.Exited():
		return err, nil
	}
	return nil, err
}
