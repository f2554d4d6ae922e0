package model

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"net/http"
	"slices"
	"strconv"

	"golang.org/x/net/http/httpguts"

	"github.com/phoneagent/phoneagent/internal/say"
)

// Overrides change what every request carries. A server that rejects one of
// them fails the call: only a dialect's own parameters are ever left out.
type Overrides struct {
	Temperature *float64 // Nil means the dialect's, which is 0.
	MaxTokens   int      // The longest reply. Zero means the dialect's.
	// ExtraBody is a JSON object whose members go into each request, in place of
	// any of the same name. A null leaves that parameter out.
	ExtraBody json.RawMessage
	// Headers go with each request. No error shows their values.
	Headers http.Header

	_ struct{}
}

const maxTemperature = 2

// apply returns s with the overrides in it, for a model with that much context.
func (o *Overrides) apply(s sampling, context int) (sampling, error) {
	if o == nil {
		return s, nil
	}
	if o.MaxTokens < 0 || o.MaxTokens > context/2 {
		return s, say.Errorf("max_tokens is %d: give 1 to %d, which is half of the context, or raise context_tokens",
			o.MaxTokens, context/2)
	}
	s.maxTokens = cmp.Or(o.MaxTokens, s.maxTokens)
	s.longReplies = o.MaxTokens > 0
	if t := o.Temperature; t != nil {
		if math.IsNaN(*t) || *t < 0 || *t > maxTemperature {
			return s, say.Errorf("temperature is %v: give 0 to %d", *t, maxTemperature)
		}
		s.given = append(s.given, param{"temperature", strconv.FormatFloat(*t, 'f', -1, 64)})
	}
	var extra map[string]json.RawMessage
	if len(o.ExtraBody) > 0 && json.Unmarshal(o.ExtraBody, &extra) != nil {
		return s, say.Errorf("extra_body is not a JSON object: write it like %s", `{"top_k": 20}`)
	}
	for _, name := range slices.Sorted(maps.Keys(extra)) {
		if slices.Contains([]string{"model", "messages", "stream", "tools"}, name) || s.gives(name) {
			return s, say.Errorf("extra_body cannot set %q, which is set already: take it out", name)
		}
		s.given = append(s.given, param{name, string(extra[name])})
	}
	return s, nil
}

// headers returns a checked copy of the headers, under their canonical names.
func (o *Overrides) headers() (http.Header, error) {
	headers := http.Header{}
	if o == nil {
		return headers, nil
	}
	for name, values := range o.Headers {
		for _, value := range values {
			if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
				return nil, say.Errorf("the header %.40q cannot be sent: "+
					"its name must be one word, and its value one line", name)
			}
			headers.Add(name, value)
		}
	}
	return headers, nil
}
