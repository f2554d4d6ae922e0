package phone

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
)

// Result returns the account of the run so far, with no ending. A run's own
// result is made from it, so one that is rebuilt from records says the same.
func (s *State) Result() Result {
	return Result{
		Steps:        s.Steps,
		Decisions:    s.rulings(func(Ruling) bool { return true }),
		Refused:      s.rulings(func(r Ruling) bool { return r.Status == StatusRefused }),
		Irreversible: s.Irreversible(),
		Takeovers:    slices.Clone(s.Takeovers),
		Notes:        slices.Clone(s.Notes),
		Usage:        s.Usage,
		Timings:      s.Timings,
		State:        *s,
	}
}

// Irreversible returns what was or may have been sent, and cannot be undone. A
// payment of several inputs, such as Confirm and a PIN, is there as its first.
func (s *State) Irreversible() []Ruling {
	deeds := []Ruling{}
	for _, r := range s.Decisions {
		if !r.Sent || r.Decision.Risk != gate.Irreversible {
			continue
		}
		if i := slices.IndexFunc(deeds, r.continues); i >= 0 {
			deeds[i].absorb(r)
		} else {
			deeds = append(deeds, r)
		}
	}
	return deeds
}

// continues reports whether r is a later input of the same payment as first.
func (r Ruling) continues(first Ruling) bool {
	return first.Decision.MovesMoney() && r.Decision.PartOf == cmp.Or(first.Decision.PartOf, first.Step)
}

// absorb adds to a payment what a later input of it showed.
func (r *Ruling) absorb(later Ruling) {
	d := &r.Decision
	d.Amount = cmp.Or(d.Amount, later.Decision.Amount)
	d.Currency = cmp.Or(d.Currency, later.Decision.Currency)
	d.Recipient = cmp.Or(d.Recipient, later.Decision.Recipient)
	if r.Status != StatusUnknown {
		r.Status = later.Status
	}
}

// inferPartOf finds the payment that st goes on with, in a record from before
// the gate named it. The gate's totals then show it, by counting nothing more.
func (s *State) inferPartOf(st Step, before gate.Memory) int {
	d := st.Decision
	counting := len(before.Totals) > 0 || before.Uncounted
	if !st.Sent || !d.MovesMoney() || !counting || len(s.Memory.Payments) > 0 {
		return 0
	}
	sent := s.rulings(func(r Ruling) bool { return r.Sent && r.Decision.MovesMoney() })
	if len(sent) == 0 {
		return 0
	}
	last := sent[len(sent)-1]
	if last.Step == st.Number { // This step's intent has decided it.
		return last.Decision.PartOf
	}
	uncounted := maps.Equal(before.Totals, s.Memory.Totals) && (d.Amount != nil || d.Kind.Secret())
	if !uncounted || last.Decision.Package != d.Package {
		return 0
	}
	return cmp.Or(last.Decision.PartOf, last.Step)
}

// settle takes a person's word for what came of an unclear input.
func (s *State) settle(st Step) {
	i := slices.IndexFunc(s.Decisions, func(r Ruling) bool { return r.Step == st.Settles })
	switch {
	case i < 0 || st.Answer == nil:
	case st.Answer.Choice == gate.Yes:
		s.Decisions[i].Status = StatusDone
	default:
		s.Decisions[i].Status = StatusFailed
	}
}

// openTakeover puts a takeover on record before it begins, since a person may
// pay on the phone whether or not the run lives to get it back.
func (at *attempt) openTakeover(ctx context.Context) {
	s := at.session
	r := s.masked(at.step).ruling()
	r.Status = StatusUnanswered
	// A failure to record has ended the run.
	_ = s.record(ctx, Record{Kind: RecordTakeover, Takeover: &r, Memory: s.ledger.memory()})
}

// closeTakeover notes how a takeover ended, if st ends one. Older records have
// only this step, and nothing that opens the takeover.
func (s *State) closeTakeover(st Step) {
	if !st.endsTakeover() {
		return
	}
	s.Takeovers = slices.DeleteFunc(s.Takeovers, func(open Ruling) bool {
		return open.Status == StatusUnanswered && open.Time.Equal(st.Time)
	})
	s.Takeovers = append(s.Takeovers, st.ruling())
}

func (st Step) endsTakeover() bool {
	asked := st.Decision.Verdict == gate.TakeOver
	switch st.Action.Action.(type) {
	case actions.TakeOver, actions.Interact:
		asked = true
	}
	return st.Status == StatusHandedOver || (asked && st.Status == StatusUnanswered)
}

// unclear returns the irreversible inputs whose result nobody has seen.
func (s *State) unclear() []Ruling {
	return s.rulings(func(r Ruling) bool { return r.Status == StatusUnknown && r.Decision.Risk == gate.Irreversible })
}

func (s *State) rulings(keep func(Ruling) bool) []Ruling {
	kept := []Ruling{}
	for _, r := range s.Decisions {
		if keep(r) {
			kept = append(kept, r)
		}
	}
	return kept
}

// notable reports whether the step belongs in [Result.Decisions].
func (st Step) notable() bool {
	d := st.Decision
	if _, finish := st.Action.Action.(actions.Finish); finish || d.Verdict == "" {
		return false
	}
	risky := d.Risk != gate.Read && d.Risk != gate.Write
	return risky || d.Verdict != gate.Allow || d.LiftedBy != "" || st.Answer != nil
}

func (st Step) ruling() Ruling {
	r := Ruling{
		Step: st.Number, Time: st.Time, App: st.App, Action: st.Action,
		Decision: st.Decision, Status: st.Status, Sent: st.Sent, DecidedBy: cmp.Or(st.Decision.LiftedBy, "gate"),
	}
	if a := st.Answer; a != nil {
		r.DecidedBy, r.AnsweredBy, r.AnsweredAt = a.Channel, a.By, a.Time
	}
	return r
}
