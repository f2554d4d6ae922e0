package model

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/sashabaranov/go-openai"

	"github.com/phoneagent/phoneagent/internal/call"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

var (
	errTooLong    = badReply("it was too long and was cut off")
	errRepeats    = badReply("it repeated itself without end")
	errAllThought = badReply("all of it came in the reasoning field, which is never acted on " +
		"(if the model always thinks, choose its instruct variant or raise max_tokens)")
)

func badReply(why say.Phrase) error {
	return say.Errorf("%w: %s: think briefly, then write one call", phone.ErrBadReply, why)
}

// chunk is an event of a stream, or a whole plain response. The library's type
// lacks the errors, the message and one of the two reasoning fields.
type chunk struct {
	Object      string          `json:"object"`
	Error       json.RawMessage `json:"error"`
	Errors      json.RawMessage `json:"errors"`
	Message     json.RawMessage `json:"message"`
	Fingerprint string          `json:"system_fingerprint"`
	Usage       *openai.Usage   `json:"usage"`
	Choices     []struct {
		Delta        delta           `json:"delta"`
		Message      delta           `json:"message"`
		Error        json.RawMessage `json:"error"`
		FinishReason string          `json:"finish_reason"`
	} `json:"choices"`
}

type delta struct {
	openai.ChatCompletionStreamChoiceDelta
	Reasoning string `json:"reasoning"`
}

func (d delta) said() string    { return d.Content + d.Refusal }
func (d delta) thought() string { return cmp.Or(d.ReasoningContent, d.Reasoning) }

func (c *chunk) failed() bool {
	set := func(m json.RawMessage) bool {
		return !slices.Contains([]string{"", "null", `""`, "{}", "[]", "false"}, string(m))
	}
	if len(c.Choices) > 0 {
		return set(c.Error) || set(c.Errors) || set(c.Choices[0].Error)
	}
	bareMessage := set(c.Message) && c.Usage == nil
	return set(c.Error) || set(c.Errors) || c.Object == "error" || bareMessage
}

// collector puts one reply together.
type collector struct {
	narrator  narrator
	content   field
	reasoning field // From the field of its own, which is only for display.
	calls     []*toolCall
	size      int // Of the three above.
	checked   int // The size at the last look for repetition.
	finish    string
	usage     openai.Usage
	ollama    bool
}

// field is a text that arrives in deltas or, from some servers, in messages
// beside them. Either of the two may be empty, and a message may repeat all so far.
type field struct {
	strings.Builder
	inDeltas bool
}

// add takes what one event has of the text, and returns the part that is new.
func (f *field) add(inDelta, inMessage string) string {
	piece := inDelta
	f.inDeltas = f.inDeltas || inDelta != ""
	if !f.inDeltas {
		piece = strings.TrimPrefix(inMessage, f.String())
	}
	f.WriteString(piece)
	return piece
}

type toolCall struct {
	index     int
	name      string
	arguments strings.Builder
}

// maxToolCalls is more than a reply may have, and bounds what is kept.
const maxToolCalls = 16

// read succeeds only if the reply is complete.
func (c *collector) read(stream *openai.ChatCompletionStream, watch *watchdog) error {
	for {
		event, err := stream.RecvRaw()
		if err != nil {
			return c.ended(err)
		}
		finished := c.finish != ""
		if err := c.add(event); err != nil {
			return err
		}
		if !finished && c.finish != "" && watch.idle > 0 {
			watch.giveUpIn(usageGrace)
		}
	}
}

// complete reports whether the reply ended because the model had said all.
func (c *collector) complete() bool {
	return slices.Contains([]string{"stop", "tool_calls", "function_call", "eos", "eos_token", "end_turn"}, c.finish)
}

func (c *collector) ended(err error) error {
	if f, ok := errors.AsType[*failure](err); ok {
		return f
	}
	if errors.Is(err, bufio.ErrTooLong) {
		return errTooLong
	}
	onlyThought := c.reasoning.Len() > 0 && len(c.calls) == 0 && strings.TrimSpace(c.content.String()) == ""
	if onlyThought && (c.finish == "length" || c.complete()) {
		return errAllThought
	}
	if c.complete() {
		return nil
	}
	switch c.finish {
	case "length":
		return errTooLong
	case "content_filter", "sensitive":
		return failed(filtered, "the reply ended with %s", c.finish)
	case "":
		if errors.Is(err, io.EOF) {
			return failed(transient, "the reply broke off before its end")
		}
		return failed(transient, "the reply broke off: %v", err)
	}
	return failed(transient, "the reply ended with %s", c.finish)
}

func (c *collector) add(event []byte) error {
	var ch chunk
	if err := json.Unmarshal(event, &ch); err != nil || ch.failed() {
		return serverFailure(http.StatusOK, event)
	}
	c.ollama = c.ollama || ch.Fingerprint == "fp_ollama"
	if ch.Usage != nil {
		c.usage = *ch.Usage
	}
	if ch.Object == doneObject && c.size > 0 {
		c.finish = cmp.Or(c.finish, "stop")
	}
	if len(ch.Choices) == 0 {
		return nil
	}
	choice := ch.Choices[0]
	c.finish = cmp.Or(strings.ToLower(choice.FinishReason), c.finish)
	thought := c.reasoning.add(choice.Delta.thought(), choice.Message.thought())
	said := c.content.add(choice.Delta.said(), choice.Message.said())
	c.size += len(thought) + len(said)
	fragments := choice.Delta.ToolCalls
	if len(fragments) == 0 && len(c.calls) == 0 {
		fragments = choice.Message.ToolCalls
	}
	for _, tc := range fragments {
		c.addCall(tc)
	}
	if c.size > call.MaxReply || len(c.calls) > maxToolCalls {
		return errTooLong
	}
	c.narrator.say(thought)
	c.narrator.follow(c.content.String())
	if c.repeats() {
		return errRepeats
	}
	return nil
}

// endsBefore reports whether f begins another call. Some servers give no index, or
// the same to every call, so that only the name and the arguments can tell.
func (tc *toolCall) endsBefore(f openai.FunctionCall) bool {
	if f.Name == "" || tc.name == "" {
		return false
	}
	return f.Name != tc.name || (f.Arguments != "" && json.Valid([]byte(tc.arguments.String())))
}

// addCall adds a fragment of a call.
func (c *collector) addCall(fragment openai.ToolCall) {
	index, f := 0, fragment.Function
	if fragment.Index != nil {
		index = *fragment.Index
	}
	var into *toolCall
	for _, tc := range c.calls {
		if tc.index == index {
			into = tc
		}
	}
	if into == nil || into.endsBefore(f) {
		into = &toolCall{index: index}
		c.calls = append(c.calls, into)
	}
	into.name = cmp.Or(into.name, f.Name)
	into.arguments.WriteString(f.Arguments)
	c.size += len(f.Name) + len(f.Arguments)
}

// repeats reports whether the reply's end is one passage over and over, so that
// nobody waits and pays for the rest. A text to type may repeat for longer.
func (c *collector) repeats() bool {
	const every, inProse, inCall = 512, 4 << 10, 32 << 10
	if c.size-c.checked < every {
		return false
	}
	c.checked = c.size
	periodic := func(s string, window int) bool {
		if len(s) < window {
			return false
		}
		tail := s[len(s)-window:]
		return strings.Index(tail, tail[window/4:]) < window/4
	}
	window := inProse
	if c.narrator.inCall {
		window = inCall
	}
	return periodic(c.reasoning.String(), inProse) || periodic(c.content.String(), window)
}

// completion is a reply as it came.
type completion struct {
	text    string // The content, and then any tool calls in the form that models write them.
	thought string // The reasoning field.
	callAt  int    // Where in text a call seemed to begin.
	usage   phone.Usage
}

func (c *collector) completion() completion {
	text := c.content.String()
	for _, tc := range c.calls {
		arguments := cmp.Or(tc.arguments.String(), "{}")
		if !json.Valid([]byte(arguments)) {
			arguments = compactJSON(arguments)
		}
		text += "\n<tool_call>" + `{"name":` + compactJSON(tc.name) + `,"arguments":` + arguments + "}</tool_call>"
	}
	return completion{text: text, thought: c.reasoning.String(), callAt: c.narrator.read}
}
