package station

import (
	"context"
	"errors"
	"slices"

	"go.temporal.io/api/serviceerror"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/qa/suite"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// maxLogLines is how much of a failed case's log is kept, since a workflow's history holds every result.
const maxLogLines = 20

// runCase is [job.attempt] for a case of a suite.
func (j *job) runCase(device phone.Device) (*farm.Result, error) {
	files, err := j.files()
	if j.wanted.Err() != nil {
		return nil, j.wanted.Err()
	}
	var c suite.Case
	if err == nil {
		c, err = j.pick(files)
	}
	if err != nil {
		r := j.unfinished(phone.Failed, j.explain(err))
		r.Invalid = true
		return r, nil
	}
	h := &caseHost{job: j}
	// A flow can only be played from its first step.
	runner := suite.Runner{
		Host: h, Secrets: j.host.Secrets, Lang: j.lang(), Confined: true, NoReplay: j.entry.RunID != "",
	}
	verdict := runner.Run(j.ctx, device, c)

	_, _, cancelled := j.facts()
	switch {
	case h.refusal != nil:
		return new(farm.Rejected(j.explain(h.refusal))), nil
	case j.cutShort(h.err), h.err != nil && verdict.Cause == suite.CauseModel && j.unbegun():
		return nil, h.err
	case j.ctx.Err() != nil, cancelled && verdict.Status != suite.Passed, verdict.Last().PhoneLost && j.movable():
		return nil, errors.New(verdict.Reason)
	}
	for i, a := range verdict.Attempts { // The journal has the steps.
		verdict.Attempts[i].Steps, verdict.Attempts[i].Irreversible = []suite.Step{}, brief(a.Irreversible)
		verdict.Attempts[i].Log = a.Log[max(len(a.Log)-maxLogLines, 0):]
	}
	r := j.unfinished(phone.Failed, verdict.Reason)
	if j.ended != nil {
		r = j.result(nil)
	}
	r.SetCase(verdict)
	return r, nil
}

// files asks the suite's workflow for its files, until the server answers.
func (j *job) files() (farm.Files, error) {
	for {
		files, err := j.client.Files(j.wanted, *j.task.Case)
		final := errors.As(err, new(*serviceerror.NotFound)) || errors.As(err, new(*serviceerror.QueryFailed))
		if err == nil || final {
			return files, err
		}
		if stopped := async.Sleep(j.wanted, scanEvery); stopped != nil {
			return files, err
		}
	}
}

func (j *job) pick(files farm.Files) (suite.Case, error) {
	s, err := suite.Parse(files.Path, files.Files)
	if err != nil {
		return suite.Case{}, err
	}
	// A suite gets the secrets that the worker was started with, and cannot name others in its environment.
	for _, name := range s.Secrets {
		if _, ok := j.host.Secrets[name]; !ok {
			return suite.Case{}, say.Errorf("worker %s has no secret %s: start it with --secret %[2]s", j.Name, name)
		}
	}
	if i := j.task.Case.Index; i >= 0 && i < len(s.Cases) {
		return s.Cases[i], farm.CheckCase(s.Cases[i])
	}
	return suite.Case{}, say.Errorf("%s has no case %d", s.Path, j.task.Case.Index+1)
}

// caseHost is the [suite.Host] of one attempt.
type caseHost struct {
	job          *job
	err, refusal error
}

func (h *caseHost) Terms() host.Terms { return h.job.Terms() }

func (h *caseHost) Config(device phone.Device, terms host.Terms) phone.Config {
	return h.job.host.Config(device, terms)
}

func (h *caseHost) Run(ctx context.Context, job host.Job) (result host.Result, err error) {
	h.refusal = checkSetup(job.Terms.Setup, h.Terms().Policy.Trusted)
	if h.refusal != nil {
		return host.Result{}, h.refusal
	}
	result, h.err = h.job.Run(ctx, job)
	return result, h.err
}

// Open is needed only by the cases that [farm.CheckCase] refuses.
func (h *caseHost) Open(context.Context, host.Job) (*host.Session, error) {
	return nil, errors.ErrUnsupported
}

// checkSetup refuses steps that go past the gate's questions, unless the
// worker's own policy would not have asked either.
func checkSetup(steps []phone.Setup, trusted []apps.Trust) error {
	for _, step := range steps {
		lasting := step.Kind == phone.InputClearApp || step.Kind == phone.InputGrant
		trusts := func(t apps.Trust) bool { return t.Package == step.Package && (t.Irreversible || !lasting) }
		switch {
		case step.Kind == phone.InputLaunch, slices.ContainsFunc(trusted, trusts):
		case lasting:
			return say.Errorf(
				`the set-up step %q needs a worker whose policy trusts the app with "irreversible: true"`, step)
		default:
			return say.Errorf("the set-up step %q needs a worker whose policy trusts the app", step)
		}
	}
	return nil
}
