package model

import (
	"encoding/json"
	"strings"

	"github.com/sashabaranov/go-openai"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/call"
	"github.com/phoneagent/phoneagent/phone"
)

// toolCalling offers each verb as a function. Points are named x and y, since
// some models put y first, and are thousandths, since providers shrink images
// unasked. Past calls are listed as text, so that no call id or thought
// signature has to be kept and echoed.
func toolCalling() grammar {
	list := listLayout(func(t phone.Turn, _ canvas) string { return strings.TrimSpace(t.Reasoning + " " + t.Action.String()) })
	tools := functions()
	return grammar{
		extent: thousandths(), patch: 28, images: 1,
		sampling: sampling{maxTokens: 4096, params: []param{{"temperature", "0"}, {"parallel_tool_calls", "false"}}},
		layout: func(r *request, s scene) {
			r.tools = tools
			list(r, s)
		},
		locate: func(reply string) ([]call.Call, error) {
			calls, err := call.LocateJSON(reply)
			if err != nil && !strings.Contains(reply, "<tool_call>") {
				// The model wrote its call the way that its history lists them.
				if written, err := call.Locate(reply); err == nil {
					return written, nil
				}
			}
			return calls, err
		},
		bind: func(c call.Call, _ canvas) (actions.Action, error) {
			return actions.Parse(c.Pair("element", "x", "y").Pair("start", "from_x", "from_y").Pair("end", "to_x", "to_y").Do())
		},
	}
}

// parameter is one argument of a function.
type parameter struct {
	name, kind, about string
	optional          bool
}

func functions() []openai.Tool {
	whole := func(name string) parameter { return parameter{name: name, kind: "integer"} }
	text := func(name string) parameter { return parameter{name: name, kind: "string"} }
	optional := func(p parameter) parameter { p.optional = true; return p }
	x, y, message := whole("x"), whole("y"), text("message")
	flag := parameter{"message", "string", "Only if the action is sensitive: what it will do.", true}
	seconds := parameter{"seconds", "number", "Only if the gesture must last a certain time.", true}
	path := []parameter{whole("from_x"), whole("from_y"), whole("to_x"), whole("to_y"), seconds, flag}
	return []openai.Tool{
		function("launch", "Open an app by its name.", text("app"), flag),
		function("tap", "Tap a point.", x, y, flag),
		function("double_tap", "Tap a point twice.", x, y, flag),
		function("long_press", "Hold a point.", x, y, seconds, flag),
		function("swipe", "Move the finger. Swipe up to see what is below.", path...),
		function("drag", "Hold an item until it lifts, move it, and drop it.", path...),
		function("type", "Replace the text of the focused field.", text("text"), parameter{"submit", "boolean", "Then press search, go or send.", true}, flag),
		function("key", "Press one key, such as enter.", text("key"), flag),
		function("back", "Go back.", flag),
		function("home", "Go to the home screen.", flag),
		function("wait", "Wait up to 60 seconds for a page to load.", parameter{name: "seconds", kind: "number"}),
		function("take_over", "Hand the phone to the user, saying what they should do.", message),
		function("interact", "Ask the user to choose. With x and y, first tap the field that they are to fill in.", message, optional(x), optional(y)),
		function("note", "Keep this page's content for later, saying what matters.", message),
		function("call_api", "Summarise or compare the notes.", text("instruction")),
		function("finish", "End the task with its result, or with failed and the reason.", message, parameter{name: "failed", kind: "boolean", optional: true}),
	}
}

func function(name, about string, params ...parameter) openai.Tool {
	type property struct {
		Type        string `json:"type"`
		Description string `json:"description,omitempty"`
	}
	schema := struct {
		Type       string              `json:"type"`
		Properties map[string]property `json:"properties"`
		Required   []string            `json:"required,omitempty"`
	}{Type: "object", Properties: map[string]property{}}
	for _, p := range params {
		schema.Properties[p.name] = property{p.kind, p.about}
		if !p.optional {
			schema.Required = append(schema.Required, p.name)
		}
	}
	return openai.Tool{
		Type:     openai.ToolTypeFunction,
		Function: &openai.FunctionDefinition{Name: name, Description: about, Parameters: json.RawMessage(compactJSON(schema))},
	}
}
