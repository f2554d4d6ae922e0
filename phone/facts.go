package phone

import (
	"context"
	"slices"

	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/phone/internal/watch"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// facts is what came of judging an action again, on a fresh tree.
type facts int

const (
	factsUnread facts = iota
	factsNone         // The screen had no tree, so it has no facts to lose.
	factsLost         // It had one, and now it gives none.
	factsSame
	factsDiffer
)

func (c *check) readFacts(ctx context.Context) facts {
	c.facts = factsNone
	if c.ev.Tree == nil {
		return c.facts
	}
	ctx, cancel := context.WithTimeout(ctx, 2*treeWait)
	defer cancel()
	switch tree, err := c.session.cfg.Device.Tree(ctx); {
	case err != nil:
		c.facts = factsLost
	case c.sameFacts(tree):
		c.facts = factsSame
	default:
		c.facts = factsDiffer
	}
	return c.facts
}

func (c *check) sameFacts(tree *uitree.Tree) bool {
	vault, policy := c.session.vault, c.session.cfg.Policy
	if c.ev.Keypad { // A pad may have been shuffled.
		plain, _, _ := vault.Reveal(typedText(c.action))
		if keys, _ := tree.Keypad(plain); !slices.Equal(keys, c.input.Points) {
			return false
		}
	}
	ev := c.ev
	ev.Tree = vault.MaskTree(tree, secret.ForGate)
	if was, is := c.ev.Tree.Focused(), ev.Tree.Focused(); c.risky && was != nil && is != nil && was.Text != is.Text && !is.Password {
		return false
	}
	then, now := policy.Judge(c.action, c.ev, c.memory), policy.Judge(c.action, ev, c.memory)
	if c.restless {
		now.Label = then.Label
	}
	return then.SameFacts(now) && then.Target == now.Target && !now.Verdict.Stricter(then.Verdict)
}

func (at *attempt) screenRequest() ScreenRequest {
	return ScreenRequest{Field: len(at.input.Points) == 0}
}

// sameReceiver reports whether the input would reach what it was judged for.
func (at *attempt) sameReceiver(now uitree.Screen) bool {
	then := at.ev.Screen
	if !watch.SameWindow(then, now) {
		return false
	}
	if len(at.input.Points) > 0 {
		return then.WindowAt(at.input.Points[0]).ID == now.WindowAt(at.input.Points[0]).ID
	}
	if at.input.Kind != InputText && then.Field == nil {
		return true
	}
	if then.Field == nil || now.Field == nil {
		return then.Field == now.Field
	}
	a, b := *then.Field, *now.Field
	a.Hint, b.Hint = "", "" // A search box rotates its suggestions.
	return a == b
}
