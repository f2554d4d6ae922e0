package host

import (
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// Terms say what a run may do. The fields mean what they do in [phone.Config].
// Their maps and slices are shared between runs, so copy one before changing it.
type Terms struct {
	Policy   gate.Policy
	Guard    phone.Guard // If nil, the host's.
	Mode     phone.Mode
	Lang     prompts.Lang
	MaxSteps int
	Timeout  time.Duration
	Secrets  map[string]string
	Setup    []phone.Setup
}

// Terms returns those of a job that states none.
func (h *Host) Terms() Terms {
	s := h.Settings
	terms := Terms{
		Policy: h.Policy, Lang: s.Lang, MaxSteps: s.MaxSteps, Timeout: time.Duration(s.Timeout), Secrets: h.Secrets,
	}
	switch {
	case s.DryRun:
		terms.Mode = phone.DryRun
	case s.Rehearse:
		terms.Mode = phone.Rehearse
	}
	return terms
}
