package model

import (
	"encoding/json"

	"github.com/sashabaranov/go-openai"
)

// parameter is one argument of a function.
type parameter struct {
	name, kind, about string
	required          bool
}

func (p parameter) needed() parameter {
	p.required = true
	return p
}

// functions returns the verbs as tools. The system prompt explains the arguments that many of them share.
func functions() []openai.Tool {
	whole := func(name string) parameter { return parameter{name: name, kind: "integer"} }
	words := func(name string) parameter { return parameter{name: name, kind: "string"} }
	x, y, element, message := whole("x"), whole("y"), whole("element"), words("message").needed()
	flag := parameter{name: "message", kind: "string", about: "Only if the action is sensitive: what it will do."}
	seconds := parameter{name: "seconds", kind: "number", about: "Only if the gesture must last a certain time."}
	submit := parameter{name: "submit", kind: "boolean", about: "Then press search, go or send."}
	direction := parameter{name: "direction", kind: "string", about: "down, up, left or right."}
	path := []parameter{
		whole("from_x").needed(), whole("from_y").needed(), whole("to_x").needed(), whole("to_y").needed(),
		seconds, flag,
	}
	return []openai.Tool{
		function("launch", "Open an app by its name.", words("app").needed(), flag),
		function("open_link", "Open a URL or deep link, exactly as it was given.", words("url").needed(), flag),
		function("tap", "Tap an element, or the point x, y.", element, x, y, flag),
		function("double_tap", "Tap an element or a point twice.", element, x, y, flag),
		function("long_press", "Hold an element or a point.", element, x, y, seconds, flag),
		function("scroll", "Show more of what lies in a direction, within an element if one is given. "+
			"With an element alone, bring it to the middle of the screen.", direction, element),
		function("swipe", "Move the finger, as for a slider or a picker.", path...),
		function("drag", "Hold an item until it lifts, move it, and drop it.", path...),
		function("type", "Replace the text of an element, or of the focused field.",
			words("text").needed(), element, submit, flag),
		function("key", "Press one key, such as enter.", words("key").needed(), flag),
		function("back", "Go back.", flag),
		function("home", "Go to the home screen.", flag),
		function("wait", "Wait up to 60 seconds for a page, a reply or a download.",
			parameter{name: "seconds", kind: "number", required: true}),
		function("take_over", "Hand the phone to the user, saying what they should do.", message),
		function("interact", "Ask the user to choose. With an element or a point, first tap the field to fill in.",
			message, element, x, y),
		function("note", "Keep this page's content for later, saying what matters.", message),
		function("call_api", "Summarise or compare the notes, or this page if there are none.",
			words("instruction").needed()),
		function("finish", "End the task with its result, or with failed and the reason.",
			message, parameter{name: "failed", kind: "boolean"}),
	}
}

// function describes one verb. Each can also carry the plan.
func function(name, about string, params ...parameter) openai.Tool {
	type property struct {
		Type        string `json:"type"`
		Description string `json:"description,omitempty"`
	}
	schema := struct {
		Type       string              `json:"type"`
		Properties map[string]property `json:"properties"`
		Required   []string            `json:"required,omitempty"`
	}{Type: "object", Properties: map[string]property{"plan": {Type: "string"}}}
	for _, p := range params {
		schema.Properties[p.name] = property{p.kind, p.about}
		if p.required {
			schema.Required = append(schema.Required, p.name)
		}
	}
	definition := openai.FunctionDefinition{
		Name: name, Description: about, Parameters: json.RawMessage(compactJSON(schema)),
	}
	return openai.Tool{Type: openai.ToolTypeFunction, Function: &definition}
}
