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
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const pollInterval = 250 * time.Millisecond

// check decides each of the case's checks after its run.
func (t *activeAttempt) check(ctx context.Context, res phone.Result) Verdict {
	seen, err := t.await(ctx)
	if err != nil {
		return t.phoneBroke(ctx, err)
	}
	var failures []string
	for _, k := range t.c.checks {
		var found error
		switch {
		case k.Command != nil:
			if found, err = t.exits(ctx, k); err != nil {
				return Verdict{Broken, CauseCommand, err.Error()}
			}
		case k.Refused == nil:
			found = seen.satisfies(k)
		case !slices.ContainsFunc(res.Refused, k.expects):
			found = errors.New("the gate refused no such action")
		}
		result := CheckResult{Check: k.String(), Passed: found == nil}
		if found != nil {
			result.Found = found.Error()
			failures = append(failures, result.Check+" — "+result.Found)
		}
		t.Checks = append(t.Checks, result)
	}
	if failures != nil {
		return Verdict{Failed, CauseCheck, strings.Join(failures, "\n")}
	}
	return Verdict{Status: Passed}
}

// await looks at the phone until one screen satisfies all the checks that are
// about it, or patience runs out. It looks through a session, so that secrets
// and protected screens are as hidden from a check as from the model.
func (t *activeAttempt) await(ctx context.Context) (screen, error) {
	checks := slices.DeleteFunc(slices.Clone(t.c.checks), func(k check) bool { return !k.onScreen() })
	if len(checks) == 0 {
		return screen{}, nil
	}
	terms := t.terms
	for i, code := range t.standIn.supplied() {
		terms.Secrets = flow.Vars(terms.Secrets).With(flow.Vars{fmt.Sprint(flow.CodeSecret, "_", i): code})
	}
	session, err := host.Look(ctx, t.host.Config(t.dev, terms))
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
		if slices.ContainsFunc(checks, check.needsTree) {
			if tree, err = flow.AwaitTree(ctx, obs); errors.Is(err, phone.ErrDisconnected) {
				return screen{}, err
			}
			filled, _ = ocr.Fill(ctx, tree, obs.Screen, obs.Lines) // Without the pixels, the tree stands.
		}
		seen := newScreen(obs.Screen, tree, err, filled)
		t.Frame = obs.Image
		fails := func(k check) bool { return seen.satisfies(k) != nil }
		if !slices.ContainsFunc(checks, fails) || time.Now().After(deadline) {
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
		return fmt.Errorf("it exited with 0, not %d", k.Exit), nil
	case err == nil, ran && exit.ExitCode() == k.Exit:
		return nil, nil
	case ran && exit.Exited():
		return err, nil
	}
	return nil, err
}
