package mcp

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/phoneagent/phoneagent/internal/answer"
	"github.com/phoneagent/phoneagent/internal/run/words"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

type taskArgs struct {
	Task   string          `json:"task" jsonschema:"What to do, in plain words and in full. Never put a password in it."`
	Fields string          `json:"fields,omitempty" jsonschema:"Asks for rows of these fields: shop, price:number"`
	Schema json.RawMessage `json:"schema,omitempty" jsonschema:"In place of fields, the JSON Schema of the data."`
	phoneArgs
}

type taskResult struct {
	Outcome      phone.Outcome `json:"outcome" jsonschema:"Such as finished, refused, stopped, stuck or failed."`
	Message      string        `json:"message" jsonschema:"The model's unchecked last word, or why the run ended."`
	Steps        int           `json:"steps"`
	Refused      []string      `json:"refused" jsonschema:"The actions that the gate or the user refused."`
	Irreversible []string      `json:"irreversible" jsonschema:"What cannot be undone, and was or may have been sent."`
	Files        []string      `json:"files,omitempty" jsonschema:"The run's files, if the server has --collect."`
	RunID        string        `json:"run_id,omitempty" jsonschema:"Names the record, for the command phoneagent runs."`

	Takeovers []string `json:"takeovers,omitempty" jsonschema:"When the user had the phone. They may have paid then."`
	Verified  *bool    `json:"verified,omitempty" jsonschema:"Whether a fresh look found the task complete."`

	Data    json.RawMessage `json:"data,omitempty" jsonschema:"The answer, valid against the schema or the fields."`
	Sources []phone.Source  `json:"sources,omitempty" jsonschema:"Where each value was seen. Doubt one that was not."`
}

// schemaWithJSON returns the schema of T, in which raw JSON is as given, and no list of bytes.
func schemaWithJSON[T any](raw *jsonschema.Schema) (*jsonschema.Schema, error) {
	types := map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[json.RawMessage](): raw}
	return jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: types})
}

func (s *server) runTask(c *call, in taskArgs) (taskResult, error) {
	if err := text.CheckTask(in.Task); err != nil {
		return taskResult{}, say.Errorf("the task was not started: %w", err)
	}
	schema, err := answer.Requested(in.Schema, in.Fields)
	if err != nil {
		return taskResult{}, say.Errorf("the task was not started: %w", err)
	}
	id, err := s.identify(c.ctx, in.Device)
	if err != nil {
		return taskResult{}, err
	}
	s.closeSession()
	job := s.job(id, in.Task)
	job.State.Schema = schema
	r, _ := s.host.Run(c.ctx, job) // The result says all that the error does.
	if !r.State.Started {
		return taskResult{}, say.Errorf("the task was not started: %s", cmp.Or(r.Message, string(r.Outcome)))
	}
	s.inherit(r.State)

	if r.Outcome == phone.Failed && r.Steps == 0 {
		r.Message += "\nThe user can find the cause with `phoneagent doctor`. " +
			"If it is the model, use observe and act, which need none."
	}
	return taskResult{
		Outcome: r.Outcome, Message: c.advise(r.Message), Steps: r.Steps, RunID: r.RunID,
		Refused: s.describe(r.Refused), Irreversible: s.describe(r.Irreversible), Data: r.Data, Sources: r.Sources,
		Takeovers: s.describeTakeovers(r.Takeovers), Verified: r.Verified,
		Files: s.describeFiles(r.Files),
	}, nil
}

func (s *server) describeFiles(files []phone.File) (lines []string) {
	for _, f := range files {
		lines = append(lines, words.File(s.host.Settings.Lang, f))
	}
	return lines
}

func (s *server) describe(rulings []phone.Ruling) []string {
	lang, lines := s.host.Settings.Lang, []string{}
	for _, r := range rulings {
		d := r.Decision
		action := words.Action(lang, r.Action.Action, d.Label)
		parts := []string{r.App, action, words.Amount(d), d.Recipient, d.ReasonIn(lang), words.Status(lang, r.Status)}
		lines = append(lines, strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), "; "))
	}
	return lines
}

func (s *server) describeTakeovers(takeovers []phone.Ruling) (lines []string) {
	lang := s.host.Settings.Lang
	for _, list := range words.Account(lang, phone.Result{Takeovers: takeovers}) {
		for _, entry := range list.Entries {
			lines = append(lines, entry.Line(lang))
		}
	}
	return lines
}

// result has no content of its own, so the client gets the fields as text.
func (r taskResult) result() *sdk.CallToolResult {
	return &sdk.CallToolResult{IsError: r.Outcome != phone.Finished && r.Outcome != phone.Previewed}
}
