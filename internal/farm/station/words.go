package station

import (
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/prompts"
)

// lang is the language of what the worker reports.
func (s *station) lang() prompts.Lang { return s.host.Settings.Locale }

// explain words err for a report.
func (s *station) explain(err error) string { return say.Error(s.lang(), err) }

// Message returns a log's message in English, and has it in the catalogue for a handler that translates.
func Message(p say.Phrase) string { return p.String() }
