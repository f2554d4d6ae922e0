package mcp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

type taskArgs struct {
	Task string `json:"task" jsonschema:"What to do, in plain words and in full. Never put a password in it."`
	phoneArgs
}

type taskResult struct {
	Outcome      phone.Outcome `json:"outcome" jsonschema:"Such as finished, refused, stopped, stuck or failed."`
	Message      string        `json:"message" jsonschema:"The model's unchecked last word, or why the run ended."`
	Steps        int           `json:"steps"`
	Refused      []string      `json:"refused" jsonschema:"The actions that the gate or the user refused."`
	Irreversible []string      `json:"irreversible" jsonschema:"What cannot be undone, and was or may have been sent."`
	RunID        string        `json:"run_id,omitempty" jsonschema:"Names the record, for the command phoneagent runs."`
}

func (s *server) runTask(c *call, in taskArgs) (taskResult, error) {
	if err := text.CheckTask(in.Task); err != nil {
		return taskResult{}, fmt.Errorf("the task was not started: %w", err)
	}
	id, err := s.identify(c.ctx, in.Device)
	if err != nil {
		return taskResult{}, err
	}
	s.closeSession()
	r, _ := s.host.Run(c.ctx, s.job(id, in.Task)) // The result says all that the error does.
	if !r.State.Started {
		return taskResult{}, fmt.Errorf("the task was not started: %s", cmp.Or(r.Message, string(r.Outcome)))
	}
	s.inherit(r.State)

	if r.Outcome == phone.Failed && r.Steps == 0 {
		r.Message += "\nThe user can find the cause with `phoneagent doctor`. " +
			"If it is the model, use observe and act, which need none."
	}
	return taskResult{
		Outcome: r.Outcome, Message: c.advise(r.Message), Steps: r.Steps, RunID: r.RunID,
		Refused: s.describe(r.Refused), Irreversible: s.describe(r.Irreversible),
	}, nil
}

func (s *server) describe(rulings []phone.Ruling) []string {
	lang, lines := s.host.Settings.Lang, []string{}
	for _, r := range rulings {
		d := r.Decision
		action := words.Action(lang, r.Action.Action, d.Label)
		parts := []string{r.App, action, words.Amount(d), d.Recipient, d.Reason, words.Status(lang, r.Status)}
		lines = append(lines, strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), "; "))
	}
	return lines
}

// result has no content of its own, so the client gets the fields as text.
func (r taskResult) result() *sdk.CallToolResult {
	return &sdk.CallToolResult{IsError: r.Outcome != phone.Finished && r.Outcome != phone.Previewed}
}
