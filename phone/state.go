package phone

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/phoneagent/phoneagent/actions/gate"
)

// maxHistory is more turns than any model is shown. It keeps a long run flat.
const maxHistory = 200

// State is all that a run needs in order to go on. It survives a JSON round
// trip and holds no secret. A new run's State has only Task, and perhaps
// Earlier, a Schema, or the Memory of a run whose quota and refusals it is to share.
type State struct {
	Task        string     `json:"task"`
	Earlier     []Exchange `json:"earlier,omitempty"`
	Instruction string     `json:"instruction,omitempty"`
	// Schema, if set, is the JSON Schema of the task's answer: see [Result.Data] and [FieldsSchema].
	Schema json.RawMessage `json:"schema,omitempty"`

	Started bool `json:"started,omitempty"` // Starting from here is a resumption.
	Steps   int  `json:"steps,omitempty"`   // The steps spent.
	Last    int  `json:"last,omitempty"`    // The number of the latest Step.

	Memory    gate.Memory  `json:"memory,omitzero"`
	History   []Turn       `json:"history,omitempty"`
	Notes     []string     `json:"notes,omitempty"`
	Screens   []ScreenText `json:"screens,omitempty"` // Only with a Schema.
	Plan      Plan         `json:"plan,omitempty"`
	Decisions []Ruling     `json:"decisions,omitempty"`
	Takeovers []Ruling     `json:"takeovers,omitempty"`
	Traces    []string     `json:"traces,omitempty"` // Those of all its steps.
	Usage     Usage        `json:"usage,omitzero"`
	Timings   Timings      `json:"timings,omitzero"`
}

// Apply brings s up to date with r. Applying a run's records in order, to the
// zero State, gives the state that the run had when the last one was written.
func (s *State) Apply(r Record) {
	before := s.Memory
	s.Memory = r.Memory
	switch {
	case r.Start != nil:
		s.Task, s.Earlier, s.Started = r.Start.Task, r.Start.Earlier, true
		s.Schema = r.Start.Schema
	case r.Takeover != nil:
		s.Takeovers = append(s.Takeovers, *r.Takeover)
	case r.Step != nil:
		st := *r.Step
		st.Decision.PartOf = cmp.Or(st.Decision.PartOf, s.inferPartOf(st, before))
		s.applyStep(st, r.Kind == RecordIntent)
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
	s.settle(st)
	s.closeTakeover(st)
	if st.Note != "" {
		s.Notes = append(s.Notes, st.Note)
	}
	if st.ScreenText != "" {
		s.Screens = append(slices.Clip(s.Screens), ScreenText{Step: st.Number, App: st.App, Text: st.ScreenText})
	}
	s.Traces = append(slices.Clip(s.Traces), st.Traces...)
	s.Plan = cmp.Or(st.Plan, s.Plan)
	s.Instruction = cmp.Or(st.Instruction, s.Instruction)
	s.Usage.add(st.Usage)
	s.Timings.add(st.Timings)
}

func (s *State) clone() State {
	c := *s
	c.History, c.Notes, c.Decisions = slices.Clone(s.History), slices.Clone(s.Notes), slices.Clone(s.Decisions)
	c.Takeovers = slices.Clone(s.Takeovers)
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
	lasting := st.Sent && st.Decision.Risk == gate.Irreversible
	keep := lasting || st.Status == StatusRefused || st.Answer != nil || st.Instruction != ""
	keep = keep || (st.Setup != nil && st.Setup.Kind == InputFile)
	if st.By == ByHuman && st.Action.Action != nil { // The model must not take it for its own.
		return Turn{App: st.App, Feedback: "(user) " + st.Action.String() + " " + st.Feedback}
	}
	return Turn{App: st.App, Reasoning: st.Reasoning, Action: st.Action, Feedback: st.Feedback, Keep: keep}
}
