package phone

import (
	"cmp"
	"slices"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/actions/gate"
)

// maxHistory is more turns than any model is shown. It keeps a long run flat.
const maxHistory = 200

// State is all that a run needs in order to go on. It survives a JSON round
// trip and holds no secret. A new run's State has only Task, and perhaps
// Earlier, or the Memory of a run whose quota and refusals it is to share.
type State struct {
	Task        string     `json:"task"`
	Earlier     []Exchange `json:"earlier,omitempty"`
	Instruction string     `json:"instruction,omitempty"`

	Started bool `json:"started,omitempty"` // Starting from here is a resumption.
	Steps   int  `json:"steps,omitempty"`   // The steps spent.
	Last    int  `json:"last,omitempty"`    // The number of the latest Step.

	Memory    gate.Memory `json:"memory,omitzero"`
	History   []Turn      `json:"history,omitempty"`
	Notes     []string    `json:"notes,omitempty"`
	Decisions []Ruling    `json:"decisions,omitempty"`
	Traces    []string    `json:"traces,omitempty"` // Those of all its steps.
	Usage     Usage       `json:"usage,omitzero"`
	Timings   Timings     `json:"timings,omitzero"`
}

// Apply brings s up to date with r. Applying a run's records in order, to the
// zero State, gives the state that the run had when the last one was written.
func (s *State) Apply(r Record) {
	s.Memory = r.Memory
	switch {
	case r.Start != nil:
		s.Task, s.Earlier, s.Started = r.Start.Task, r.Start.Earlier, true
	case r.Step != nil:
		s.applyStep(*r.Step, r.Kind == RecordIntent)
	}
}

// applyStep takes an intent for an input with an unknown result, and replaces
// that with the truth when the step's own record follows.
func (s *State) applyStep(st Step, intent bool) {
	if st.Number == s.Last && len(s.History) > 0 {
		s.History = s.History[:len(s.History)-1]
		s.Decisions = slices.DeleteFunc(s.Decisions, func(r Ruling) bool { return r.Step == st.Number })
	} else if st.Spent {
		s.Steps++
	}
	s.Last = st.Number
	s.History = appendTurn(s.History, st.turn())
	if st.notable() {
		s.Decisions = append(s.Decisions, st.ruling())
	}
	if intent {
		return
	}
	if i := slices.IndexFunc(s.Decisions, func(r Ruling) bool { return r.Step == st.Settles }); i >= 0 && st.Answer != nil {
		s.Decisions[i].Status = StatusFailed
		if st.Answer.Choice == gate.Yes {
			s.Decisions[i].Status = StatusDone
		}
	}
	if st.Note != "" {
		s.Notes = append(s.Notes, st.Note)
	}
	s.Traces = append(slices.Clip(s.Traces), st.Traces...)
	s.Instruction = cmp.Or(st.Instruction, s.Instruction)
	s.Usage.add(st.Usage)
	s.Timings.add(st.Timings)
}

// Irreversible returns each irreversible input that was or may have been sent.
func (s *State) Irreversible() []Ruling {
	return s.rulings(func(r Ruling) bool { return r.Sent && r.Decision.Risk == gate.Irreversible })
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

func (s *State) clone() State {
	c := *s
	c.History, c.Notes, c.Decisions = slices.Clone(s.History), slices.Clone(s.Notes), slices.Clone(s.Decisions)
	return c
}

func appendTurn(history []Turn, t Turn) []Turn {
	if len(history) >= maxHistory {
		oldest := max(slices.IndexFunc(history[:maxHistory/2], func(t Turn) bool { return !t.Keep }), 0)
		history = slices.Delete(history, oldest, oldest+1)
	}
	return append(history, t)
}

func (st Step) turn() Turn {
	keep := st.Status == StatusRefused || st.Answer != nil || st.Instruction != "" || st.Sent && st.Decision.Risk == gate.Irreversible
	if st.By == ByHuman && st.Action.Action != nil { // The model must not take it for its own.
		return Turn{App: st.App, Feedback: "(user) " + st.Action.String() + " " + st.Feedback}
	}
	return Turn{App: st.App, Reasoning: st.Reasoning, Action: st.Action, Feedback: st.Feedback, Keep: keep}
}

// notable reports whether the step belongs in [Result.Decisions].
func (st Step) notable() bool {
	d := st.Decision
	if _, finish := st.Action.Action.(actions.Finish); finish || d.Verdict == "" {
		return false
	}
	return d.Verdict != gate.Allow || d.LiftedBy != "" || d.Risk != gate.Read && d.Risk != gate.Write || st.Answer != nil
}

func (st Step) ruling() Ruling {
	by := cmp.Or(st.Decision.LiftedBy, "gate")
	if st.Answer != nil {
		by = st.Answer.Channel
	}
	return Ruling{
		Step: st.Number, Time: st.Time, App: st.App, Action: st.Action,
		Decision: st.Decision, Status: st.Status, Sent: st.Sent, DecidedBy: by,
	}
}
