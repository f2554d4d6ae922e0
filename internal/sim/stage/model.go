package stage

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/sim/demo"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Model is package demo as a [phone.Model].
type Model struct {
	// Look is how it sees the screen, which is normally [Look].
	Look func(context.Context, phone.Prompt) (uitree.Screen, *uitree.Tree, error)
}

// Next implements [phone.Model].
func (m Model) Next(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
	screen, tree, _ := m.Look(ctx, p) // It has an answer to a screen that it cannot read.
	if err := ctx.Err(); err != nil {
		return phone.Reply{}, err
	}
	move := demo.Decide(p, screen, tree)
	return Reply(p, move.Reasoning, move.Action), nil
}

// Summarize implements [phone.Summarizer].
func (Model) Summarize(_ context.Context, req phone.SummaryRequest) (phone.Reply, error) {
	return phone.Reply{Text: demo.Summarize(req), Usage: phone.Usage{Calls: 1}}, nil
}

func (Model) String() string { return "simulated" }

// Look returns the screen that p is about. There is no tree with an error.
func Look(ctx context.Context, p phone.Prompt) (uitree.Screen, *uitree.Tree, error) {
	if p.Observation == nil {
		return uitree.Screen{}, nil, errors.New("the prompt has no observation")
	}
	tree, err := p.Observation.Tree(ctx)
	return p.Observation.Screen, tree, err
}

// Reply streams the reasoning, and returns the whole answer.
func Reply(p phone.Prompt, reasoning string, a actions.Action) phone.Reply {
	if p.OnReasoning != nil {
		for _, piece := range Pieces(reasoning) {
			p.OnReasoning(piece)
		}
	}
	r := phone.Reply{Action: a, Reasoning: reasoning, Text: Spell(reasoning, a), Usage: phone.Usage{Calls: 1}}
	if p.Image != nil {
		r.Usage.ImageBytes = len(p.Image.Data)
	}
	return r
}

// Spell writes an answer as AutoGLM does.
func Spell(reasoning string, a actions.Action) string {
	return fmt.Sprintf("<think>%s</think><answer>%v</answer>", reasoning, a)
}

// Pieces cuts text as a stream of tokens would.
func Pieces(text string) (all []string) {
	for piece := range slices.Chunk([]rune(text), 6) {
		all = append(all, string(piece))
	}
	return all
}
