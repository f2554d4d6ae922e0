package phone

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	// answerKey names a value that a person gave without a name.
	answerKey = "answer"
	maxAnswer = 16 << 10
)

// ParseAnswer reads the answer to a takeover. Plain text is the one value
// "answer". A JSON object has any of "values", "secrets", "note" and "choice";
// its other members are values, so that {"verified_code": "889922"} works.
func ParseAnswer(text string) (Answer, error) {
	var a Answer
	text = strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	switch {
	case len(text) > maxAnswer:
		return a, say.Errorf("the answer is over 16 KiB: shorten it")
	case text == "":
		return a, nil
	case text[0] != '{':
		return Answer{Values: map[string]string{answerKey: text}}, nil
	}
	var members map[string]json.RawMessage
	if json.Unmarshal([]byte(text), &members) != nil { // The error could quote a secret.
		return a, say.Errorf(`the answer begins with "{" and is not valid JSON: ` +
			`write it as {"verified_code": "889922"}`)
	}
	choices := []gate.Choice{gate.Yes, gate.No, gate.Always, gate.Stop}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		raw := members[key]
		var group map[string]json.RawMessage
		isGroup := json.Unmarshal(raw, &group) == nil
		value, isScalar := scalar(raw)
		switch {
		case key == "values" && isGroup:
			isScalar = addScalars(&a.Values, group)
		case key == "secrets":
			isScalar = isGroup && addScalars(&a.Secrets, group)
		case key == "note":
			a.Note = value
		case key == "choice" && slices.Contains(choices, gate.Choice(value)):
			a.Choice = gate.Choice(value)
		default:
			isScalar = addScalars(&a.Values, map[string]json.RawMessage{key: raw})
		}
		if !isScalar {
			return Answer{}, say.Errorf(`%q has the wrong shape: `+
				`write {"values": {"name": "text"}, "secrets": {"name": "text"}, "note": "text"}`, key)
		}
	}
	return a, nil
}

// scalar reads a string, or a number or boolean as it was written.
func scalar(raw json.RawMessage) (string, bool) {
	var s string
	if json.Unmarshal(raw, &s) == nil {
		return s, true
	}
	return string(raw), !bytes.ContainsAny(raw, "{[")
}

func addScalars(to *map[string]string, from map[string]json.RawMessage) bool {
	for key, raw := range from {
		value, ok := scalar(raw)
		if !ok {
			return false
		}
		if *to == nil {
			*to = map[string]string{}
		}
		(*to)[key] = value
	}
	return true
}
