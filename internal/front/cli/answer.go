package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/phoneagent/phoneagent/internal/answer"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/run/output"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/internal/yamlfile"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

const answerTitle say.Phrase = "Answer flags:"

// answerFlags say what form a task's answer takes, and where it goes.
type answerFlags struct {
	schemaFile, fields string
	output             output.File
}

func (a *answerFlags) addShape(fs *pflag.FlagSet) {
	fs.StringVar(&a.schemaFile, "schema", "", "give the answer as data that is valid against the JSON Schema in `FILE`")
	fs.StringVar(&a.fields, "fields", "", "give the answer as rows with these `FIELDS`, as in \"shop, price:number\"")
	config.ListUnder(fs, answerTitle, "schema", "fields")
}

func (a *answerFlags) addOutput(fs *pflag.FlagSet) {
	fs.StringVar((*string)(&a.output), "output", "", "write the answer alone to `FILE`: .json, .csv, .md, or else text")
	config.ListUnder(fs, answerTitle, "output")
}

// prepare returns the schema, or nil if none is asked for. It also finds out whether
// the output can be written, and would spare the files that the run reads.
func (a *answerFlags) prepare(inputs ...string) (json.RawMessage, error) {
	if a.output != "" {
		if err := a.output.Check(append(inputs, a.schemaFile)...); err != nil {
			return nil, exit.Misusef("--output %w", err)
		}
	}
	switch {
	case a.schemaFile != "" && a.fields != "":
		return nil, exit.Misusef("--schema and --fields both say what the answer is: leave one out")
	case a.schemaFile == "":
		schema, err := answer.Requested(nil, a.fields)
		return schema, exit.Misuse(err)
	}
	data, err := yamlfile.ReadFile(a.schemaFile)
	if err != nil {
		return nil, exit.Misusef("--schema: %w", err)
	}
	shape, err := answer.Compile([]byte(text.Decode(data)))
	if err != nil {
		return nil, exit.Misusef("%s: %w", a.schemaFile, err)
	}
	return shape.Schema, nil
}

// saveAnswer writes the output. A run that has no answer leaves the file as it is.
func (d *driver) saveAnswer(lang prompts.Lang, r phone.Result) error {
	file := d.answer.output
	if file == "" || !r.State.Started {
		return nil
	}
	if !r.Finished || (r.Outcome != phone.Finished && r.Outcome != phone.Refused) {
		fmt.Fprint(d.Stderr, say.In(lang, "There is no answer, so %s was not written.\n", file))
		return nil
	}
	return file.Write(output.Answer(r))
}
