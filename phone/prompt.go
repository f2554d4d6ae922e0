package phone

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone/internal/secret"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

const sayModelBusy say.Phrase = "The model's server is busy. Trying again in %v."

// askModel shows obs to the model, and streams its reasoning to the display.
func (l *loop) askModel(ctx context.Context, obs *Observation) (reply Reply, err error) {
	p := l.prompt(ctx, obs)
	if err := ctx.Err(); err != nil {
		return Reply{}, err
	}
	defer measure(&obs.timings.Think)()
	stream := l.vault.Stream(func(text string) { l.events.send(Event{Kind: EventReasoning, Text: text}) })
	defer stream.Flush()
	p.OnReasoning = stream.Write
	p.OnDelay = func(pause time.Duration) { l.warn(sayModelBusy, pause.Round(time.Second)) }
	l.events.send(Event{Kind: EventThinking})
	err = async.Catch(func() (err error) {
		reply, err = l.cfg.Model.Next(ctx, p)
		return err
	})
	return reply, err
}

func (l *loop) prompt(ctx context.Context, obs *Observation) Prompt {
	mask := func(text string) string { return l.vault.Mask(text, secret.ForModel) }
	p := Prompt{
		Task: mask(l.task), Instruction: mask(l.instruction), Lang: l.cfg.Lang, Secrets: l.vault.Names(),
		App: obs.App, Image: obs.Image, Observation: obs,
	}
	for _, e := range l.earlier {
		p.Earlier = append(p.Earlier, Exchange{Task: mask(e.Task), Result: mask(e.Result)})
	}
	p.History, p.Notes = l.ledger.remembered()
	for i, turn := range p.History {
		p.History[i].App = l.installed.names.told(turn.App)
	}
	p.Plan = l.ledger.rememberedPlan()
	p.Apps = func() []string { return l.installedNames(ctx) }

	if l.cfg.Observe != ViewImage && !obs.blind() && !obs.lacksTree() {
		stop := measure(&obs.timings.Observe)
		elements := obs.filledTree(ctx).Elements() // Without any, the image stands.
		stop()
		if slices.ContainsFunc(elements, func(e uitree.Element) bool { return e.Label != "" }) {
			p.Elements, p.Listed = uitree.Describe(elements, obs.Screen.Size), elements
			if l.cfg.Observe == ViewText {
				p.Image = nil
			}
		}
	}

	var notices []string
	if obs.crashNotice != "" {
		notices = append(notices, obs.crashNotice)
	}
	step, _ := l.ledger.counts()
	switch {
	case obs.Wireframe:
		notices = append(notices, l.forModel(sayWireframe))
	case obs.Protected && l.vault.HasFresh(obs.place(step)) && obs.focusedField(ctx) != nil:
		notices = append(notices, l.forModel(sayTypeGiven))
	case obs.see && obs.focusedField(ctx) != nil:
		notices = append(notices, l.forModel(sayBlindField))
	case obs.Protected:
		notices = append(notices, l.forModel(sayProtected))
	}
	switch {
	case l.waiting.exhausted() && l.progress.identify(ctx, obs) == l.waiting.screen:
		notices = append(notices, l.forModel(sayWaitedLong, l.waiting.elapsed()))
	case l.waiting.count == 0 && l.progress.needsHint(ctx, obs):
		notices = append(notices, l.forModel(sayCircling))
	}
	if l.shape != nil {
		notices = append(notices, l.forModel(sayAnswerAs, l.shape.Schema))
	}
	p.Notice = strings.Join(notices, " ")
	return p
}
