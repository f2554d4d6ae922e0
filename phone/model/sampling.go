package model

import (
	"slices"
	"strconv"
)

// sampling is the part of a request that a server may reject and do without.
type sampling struct {
	maxTokens   int
	longReplies bool    // The user chose maxTokens, so it may take more of the context.
	params      []param // The dialect's own.
	given       []param // The user's, which win.
}

// param is a top-level member of a request, with its value in JSON.
type param struct{ name, value string }

// within returns s as a server with habits h takes it.
func (s sampling) within(h habits) sampling {
	most := h.context / 6
	if s.longReplies {
		most = h.context / 2
	}
	s.maxTokens = min(s.maxTokens, most)
	limit := param{"max_tokens", strconv.Itoa(s.maxTokens)}
	if h.completionTokens || s.gives("max_completion_tokens") {
		limit.name = "max_completion_tokens"
	}
	s.params = slices.Concat(s.params, []param{limit, {"stream_options", `{"include_usage":true}`}})
	if h.noReasoning {
		s.params = append(s.params, param{"reasoning_effort", `"none"`})
	}
	s.params = slices.DeleteFunc(s.params, func(p param) bool {
		return slices.Contains(h.rejected, p.name) || s.gives(p.name)
	})
	return s
}

func (s sampling) gives(name string) bool {
	return slices.ContainsFunc(s.given, func(p param) bool { return p.name == name })
}

// members returns what goes into the request.
func (s sampling) members() []param {
	return slices.DeleteFunc(slices.Concat(s.params, s.given), func(p param) bool { return p.value == "null" })
}
