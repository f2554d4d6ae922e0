package phonetest

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/sim/stage"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// Step is one answer of a [Script]. Write your own to fail, to hang, or to change
// the screen while the model thinks. A Step is also a [phone.Model] by itself.
type Step func(ctx context.Context, p phone.Prompt) (phone.Reply, error)

// Next implements [phone.Model].
func (s Step) Next(ctx context.Context, p phone.Prompt) (phone.Reply, error) { return s(ctx, p) }

// Do answers with an action.
func Do(a actions.Action) Step {
	return func(_ context.Context, p phone.Prompt) (phone.Reply, error) { return stage.Reply(p, "", a), nil }
}

// Tap answers with a tap on a label, as [Phone.Find] reads it.
func Tap(label string) Step {
	return At(label, func(at actions.Point) actions.Action { return actions.Tap{At: at} })
}

// At answers with the action that aim makes for the point of a label. The model
// fails if the screen's tree has no such label.
func At(label string, aim func(actions.Point) actions.Action) Step {
	return func(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
		screen, tree, err := look(ctx, p)
		if err != nil {
			return phone.Reply{}, fmt.Errorf("the script cannot look for %q: %w", label, err)
		}
		at, ok := find(screen, tree, label)
		if !ok {
			return phone.Reply{}, fmt.Errorf("the script found no %q in %s", label, screen.Activity)
		}
		return stage.Reply(p, "", aim(at)), nil
	}
}

// Say answers with text as a model would write it, which need not be valid.
func Say(text string) Step {
	return func(context.Context, phone.Prompt) (phone.Reply, error) {
		a, err := actions.Parse(text)
		if err != nil {
			err = fmt.Errorf("%w: %w", phone.ErrBadReply, err)
		}
		return phone.Reply{Action: a, Text: text, Usage: phone.Usage{Calls: 1}}, err
	}
}

// Script is a [phone.Model] that gives one step's answer to each prompt, and
// finishes once it has no more.
type Script struct {
	steps []Step

	mu      sync.Mutex
	prompts []phone.Prompt
}

// NewScript returns a model for one run.
func NewScript(steps ...Step) *Script { return &Script{steps: steps} }

// Next implements [phone.Model].
func (s *Script) Next(ctx context.Context, p phone.Prompt) (phone.Reply, error) {
	s.mu.Lock()
	n := len(s.prompts)
	s.prompts = append(s.prompts, p)
	s.mu.Unlock()
	if n >= len(s.steps) {
		return stage.Reply(p, "", actions.Finish{Message: "The script is over."}), nil
	}
	return s.steps[n](ctx, p)
}

// Prompts returns what the model has been asked, oldest first.
func (s *Script) Prompts() []phone.Prompt {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.prompts)
}

func (s *Script) String() string { return "script" }

// look returns the screen that p is about. There is no tree with an error.
func look(ctx context.Context, p phone.Prompt) (uitree.Screen, *uitree.Tree, error) {
	if v, ok := ctx.Value(viewerKey{}).(viewer); ok {
		return v.look()
	}
	return stage.Look(ctx, p)
}
