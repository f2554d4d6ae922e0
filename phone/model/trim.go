package model

import (
	"slices"
	"unicode/utf8"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
)

const (
	minContext    = 4096
	contextMargin = 256 // Tokens left free for what the estimate misses.
	turnTokens    = 64  // A turn's roles, tags and headings in the wordiest dialect.
	// maxRecalled is how many characters of a past reasoning or text are replayed.
	maxRecalled = 1200
	// block is how many turns are trimmed at a time. Requests then begin alike for
	// several steps, and the server can reuse what it has computed.
	block = 8
)

// tokens estimates from above what s costs: a third of a token for a Latin
// letter or a space, one for a Chinese character, and two thirds for the rest.
func tokens(s string) int {
	thirds := len(s)
	for i := range len(s) {
		if b := s[i]; b < utf8.RuneSelf && b != ' ' && !isLetter(b) {
			thirds++
		}
	}
	return (thirds + 2) / 3
}

// clipTokens keeps the head and the tail of s within about limit tokens.
func clipTokens(s string, limit int) string {
	chars := text.ForModel
	if cost := tokens(s); cost > limit {
		chars = min(chars, utf8.RuneCountInString(s)*limit/cost)
	}
	return text.ClipMiddle(s, chars)
}

// trim returns a copy of history within room tokens, and with at most most turns
// (if that is not zero) besides those marked Keep. From the oldest on it gives
// up the reasoning of all but the latest turns, then plain turns, then the
// remaining reasoning, and last the Keep turns. The newest turn always stays.
func trim(history []phone.Turn, room, most int) []phone.Turn {
	type entry struct {
		phone.Turn
		cost int // Zero once the turn is dropped.
	}
	all := make([]entry, len(history))
	total := 0
	recalled := func(s string) string { return text.ClipMiddle(s, maxRecalled) }
	for i, t := range history {
		t.Reasoning, t.Feedback = recalled(t.Reasoning), text.ClipMiddle(t.Feedback, text.ForModel)
		t.Action.Action = actions.MapText(t.Action.Action, recalled)
		all[i].Turn = t
		if t.Keep || most == 0 || i >= len(history)-most {
			all[i].cost = turnTokens + tokens(t.App) + tokens(t.Reasoning) +
				tokens(t.Action.String()) + tokens(t.Feedback)
		}
		total += all[i].cost
	}
	shed := func(spare, stride int, lighten func(*entry)) {
		for i := 0; i < len(all)-spare && (total > room || i%stride != 0); i++ {
			if e := &all[i]; e.cost > 0 {
				total -= e.cost
				lighten(e)
				total += e.cost
			}
		}
	}
	forget := func(e *entry) { e.cost, e.Reasoning = e.cost-tokens(e.Reasoning), "" }
	dropPlain := func(e *entry) {
		if !e.Keep {
			e.cost = 0
		}
	}
	shed(block, block, forget)
	shed(block, block, dropPlain)
	shed(0, 1, forget)
	shed(1, 1, dropPlain)
	shed(1, 1, func(e *entry) { e.cost = 0 })

	kept := make([]phone.Turn, 0, len(all))
	for _, e := range slices.DeleteFunc(all, func(e entry) bool { return e.cost == 0 }) {
		kept = append(kept, e.Turn)
	}
	return kept
}
