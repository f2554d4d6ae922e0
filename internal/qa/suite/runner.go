package suite

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/qa/flow"
	"github.com/phoneagent/phoneagent/internal/run/host"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// Host supplies the model, the user's policy and the journal: see [host.Host].
type Host interface {
	Terms() host.Terms
	Config(phone.Device, host.Terms) phone.Config
	Run(ctx context.Context, job host.Job) (host.Result, error)
	Open(ctx context.Context, job host.Job) (*host.Session, error)
}

// Runner runs cases. One Runner serves many phones at once.
type Runner struct {
	Host Host
	// Secrets has the value of each secret that the suites name.
	Secrets map[string]string
	// Retries is how many more attempts a case gets if it does not pass.
	Retries int
	// Lang is that of the reasons and notes in its results. Zero means English.
	Lang prompts.Lang

	// Strict never asks the model: a case fails unless its flow fits.
	Strict bool
	// NoReplay leaves every case to the model.
	NoReplay bool
	// Confined is for suites that come from someone other than the host's owner.
	// Their app gets only the trust that the host's policy gives it too, their
	// limits can only tighten the host's, and their commands are not run.
	Confined bool
}

// Run carries out one case on one phone, with its retries.
func (r *Runner) Run(ctx context.Context, dev phone.Device, c Case) Result {
	res := r.newResult(c)
	for again := c.Skip == ""; again; {
		a := r.attempt(ctx, dev, c)
		again = res.add(c, a, r) && !a.PhoneLost
	}
	return res
}

func (r *Runner) newResult(c Case) Result {
	res := NewResult(c, Verdict{Status: Skipped, Reason: c.SkipIn(r.Lang)})
	hide := newMasker(r.Secrets, c.vars.Expand(c.code.Value))
	res.Name, res.Task = hide(res.Name), hide(res.Task)
	return res
}

// ready reports why c cannot be attempted on any phone.
func (r *Runner) ready(c Case) *Verdict {
	if r.Confined && len(c.commands()) > 0 {
		return &Verdict{Broken, CauseCommand, say.In(r.Lang, "this host runs no command that a suite names")}
	}
	for _, s := range c.steps {
		s = c.bindStep(s, nil)
		// A value that is made from a kept one is known only when the step's turn comes.
		maps.DeleteFunc(s.vars, func(_, value string) bool { return len(flow.VarNames(value)) > 0 })
		if _, unfit := r.flowFor(c.Suite, s); unfit != nil {
			return unfit
		}
	}
	return nil
}

// flowFor returns the flow to play for a step that is bound, or nil to leave
// the step to the model, or the verdict if there may be no model.
func (r *Runner) flowFor(suite *Suite, s caseStep) (*flow.Flow, *Verdict) {
	undeclared := func(name string) bool { return !slices.Contains(suite.Secrets, name) }
	var unfit error
	switch {
	case r.NoReplay || s.task == "":
		return nil, nil
	case s.flow == nil:
		unfit = say.Errorf("there is no such file")
	case !s.flow.IsFor(s.task):
		unfit = say.Errorf("it was saved for another task")
	case slices.ContainsFunc(s.flow.Secrets(), undeclared):
		unfit = say.Errorf("it types the secrets %q, which the suite must declare", s.flow.Secrets())
	default:
		unfit = s.flow.Serves(s.vars)
		if unfit == nil {
			return s.flow, nil
		}
	}
	if r.Strict {
		reason := say.In(r.Lang, "%s cannot be played: %v: run once with --save-flows", s.flowPath, unfit)
		return nil, &Verdict{Failed, CauseFlow, reason}
	}
	return nil, nil
}

// terms turns the host's terms into the case's.
func (r *Runner) terms(terms host.Terms, c Case) host.Terms {
	terms.Lang = cmp.Or(c.Suite.Lang, terms.Lang)
	terms.Secrets = map[string]string{}
	for _, name := range c.Suite.Secrets {
		if value, ok := r.Secrets[name]; ok {
			terms.Secrets[name] = value
		}
	}

	policy := &terms.Policy
	policy.Trusted, policy.Yes = r.trust(c.Suite.App, policy.Trusted), false
	if quota := c.limits.Irreversible; quota != nil {
		if r.Confined || policy.MaxIrreversible != nil {
			quota = new(min(*quota, host.Quota(*policy)))
		}
		policy.MaxIrreversible = quota
	}
	if steps := c.limits.Steps; steps != nil {
		tighter := *steps < cmp.Or(terms.MaxSteps, phone.DefaultMaxSteps)
		if tighter || !r.Confined {
			terms.MaxSteps = *steps
		}
	}
	if limit := c.limits.Time; limit != nil {
		tighter := terms.Timeout == 0 || *limit < terms.Timeout
		if tighter || !r.Confined {
			terms.Timeout = *limit
		}
	}
	terms.Timeout = cmp.Or(terms.Timeout, defaultTime)
	return terms
}

// defaultTime keeps a case from holding a phone all night.
const defaultTime = 15 * time.Minute

// trust returns the trusted list of a case: the suite's app and no other. The
// pins that the host has for it hold even if the suite has none.
func (r *Runner) trust(app apps.Trust, hosts []apps.Trust) []apps.Trust {
	var list []apps.Trust
	for _, own := range hosts {
		entry := app
		switch {
		case own.Package != app.Package:
			continue
		case r.Confined:
			entry.Credentials = own.Credentials && app.Credentials
			entry.Irreversible = own.Irreversible && app.Irreversible
			entry.See = own.See && app.See
			unwanted := func(permission string) bool { return !slices.Contains(app.Permissions, permission) }
			entry.Permissions = slices.DeleteFunc(slices.Clone(own.Permissions), unwanted)
		case app.SHA256 != "":
			continue
		}
		entry.SHA256 = cmp.Or(own.SHA256, app.SHA256)
		list = append(list, entry)
	}
	if list == nil && !r.Confined {
		return []apps.Trust{app}
	}
	return list
}
