package model

import (
	"regexp"
	"slices"
	"strings"
)

// habits is what has been learnt about a server from its answers.
type habits struct {
	context          int      // In tokens.
	imageSide        int      // The longest that it takes; zero if no limit was met.
	oneImage         bool     // It takes no earlier screens.
	rejected         []string // The parameters that it refuses.
	completionTokens bool     // It wants max_completion_tokens for max_tokens.
	noReasoning      bool     // It takes functions only with a reasoning_effort of none.
	forgetful        bool     // It drops the oldest messages without a word, as Ollama does.
	reached          bool     // It has answered, so its address is right.

	// turns is the most turns of history to send, or zero for all that fit. It
	// holds for one call, unlike the rest.
	turns int
}

const (
	minImageSide = 448
	// leastGuess is the smallest context that is assumed unless the server names one.
	leastGuess = 8192
)

var (
	statedContext = regexp.MustCompile(
		`(?i)(?:context length is|context length \(|context length of|model length of|n_ctx":)\s*([\d,]+)`)
	statedSide = regexp.MustCompile(`(?i)limit \d+\s*[x*]\s*(\d+)`)
)

// adapt changes h so that the next request avoids the failure of r. It reports
// false if there is nothing left to change.
func (h *habits) adapt(f *failure, r request) bool {
	switch f.fault {
	case overflow:
		return h.shorten(firstNumber(statedContext, f.detail), r)
	case imageTooLarge:
		return h.shrink(firstNumber(statedSide, f.detail), r)
	case tooManyImages:
		h.oneImage = true
		return len(r.images) > 1
	case rejected:
		if len(r.tools) > 0 && !h.noReasoning && strings.Contains(f.detail, "reasoning_effort") {
			h.noReasoning = true
			return true
		}
		return h.omit(f.detail, r)
	}
	return false
}

// shorten obeys a stated context that explains the overflow. Otherwise the
// estimate was wrong or the limit is unknown, and history is halved.
func (h *habits) shorten(stated int, r request) bool {
	sent := r.tokens()
	if stated >= minContext && stated < sent && stated < h.context {
		h.context = stated
		return true
	}
	h.context = min(h.context, max(sent*3/4, leastGuess))
	if stated > 0 {
		h.context = min(h.context, max(stated, minContext))
	}
	if r.turns > 1 && h.turns != 1 {
		if h.turns == 0 || h.turns > r.turns {
			h.turns = r.turns
		}
		h.turns /= 2
		return true
	}
	if h.context == minContext && sent <= minContext {
		return false
	}
	h.context = max(min(h.context, sent)*3/4, minContext)
	return true
}

func (h *habits) shrink(stated int, r request) bool {
	sent := max(r.canvas.size.X, r.canvas.size.Y)
	if sent <= minImageSide {
		return false
	}
	side := sent * 3 / 4
	if stated > 0 && stated < sent {
		side = stated
	}
	h.imageSide = max(side, minImageSide)
	return true
}

// omit leaves out each parameter of r that the complaint names.
func (h *habits) omit(complaint string, r request) bool {
	changed := false
	for _, p := range r.sampling.params {
		if !strings.Contains(complaint, p.name) {
			continue
		}
		switch {
		case p.name == "max_tokens" && strings.Contains(complaint, "max_completion_tokens"):
			h.completionTokens = true
		case r.sampling.longReplies && strings.HasPrefix(p.name, "max_"):
			continue // The user set this limit.
		default:
			h.rejected = append(slices.Clip(h.rejected), p.name)
		}
		changed = true
	}
	return changed
}

// learn keeps, for later calls, what one call found out on its way to a reply.
// A call that never got one teaches nothing: the fault may have been its own.
func (c *Client) learn(found habits) {
	c.mu.Lock()
	defer c.mu.Unlock()
	h := &c.habits
	h.reached, h.context = true, min(h.context, found.context)
	if h.imageSide == 0 || (found.imageSide > 0 && found.imageSide < h.imageSide) {
		h.imageSide = found.imageSide
	}
	h.oneImage = h.oneImage || found.oneImage
	h.completionTokens = h.completionTokens || found.completionTokens
	h.noReasoning = h.noReasoning || found.noReasoning
	h.forgetful = h.forgetful || found.forgetful
	h.rejected = slices.Compact(slices.Sorted(slices.Values(slices.Concat(h.rejected, found.rejected))))
}

func (c *Client) known() habits {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.habits
}
