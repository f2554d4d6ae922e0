// Package notify puts a run's questions to those who are not at the terminal:
// to a command that answers them ([ConfirmCommand], [TakeOverCommand]), or to a
// chat or a webhook, with a link to the console ([New]). It also tells those how
// a run ended ([Notifiers.Follow]).
package notify

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

// closeWait is how long Close lets the last messages take.
const closeWait = 5 * time.Second

// Options is what notifiers need besides their settings.
type Options struct {
	Getenv func(string) string
	// Warn is told of each message that was not delivered, from any goroutine.
	// The error holds no URL and no key.
	Warn func(error)
}

// Notifiers are the chats and webhooks of one process. Runs share them, so that
// together they keep within each service's rate limit.
type Notifiers struct {
	targets []*target
	warn    func(error)

	ctx     context.Context // Outlives each question, since its closing is news too.
	cancel  context.CancelFunc
	sending sync.WaitGroup
}

// New checks the settings, and contacts nobody.
func New(settings []config.Notifier, o Options) (*Notifiers, error) {
	n := &Notifiers{warn: o.Warn}
	for i, s := range settings {
		t, err := newTarget(s, o.Getenv)
		if err != nil {
			return nil, say.Errorf("notifier %d: %w", i+1, err)
		}
		t.name = say.Textf("notifier %d (%s)", i+1, s.Kind)
		n.targets = append(n.targets, t)
	}
	n.ctx, n.cancel = context.WithCancel(context.Background())
	return n, nil
}

// Human returns a [phone.Human] that passes each question on, with the link
// that answers it, and later says how it was settled. It never answers, never
// holds a run up, and returns [phone.ErrNobody] at once.
func (n *Notifiers) Human(link func(phone.Question) string) phone.Human {
	return messenger{n, link}
}

type messenger struct {
	*Notifiers
	link func(phone.Question) string
}

func (m messenger) Ask(ctx context.Context, q phone.Question) (phone.Answer, error) {
	if q.Kind == phone.AskNotify {
		for _, t := range m.targets {
			m.sending.Go(func() { m.tell(t, message{event: eventNotice, question: q}) })
		}
		return phone.Answer{}, phone.ErrNobody
	}
	link := m.link(q)
	for _, t := range m.targets {
		m.sending.Go(func() { m.follow(ctx, t, message{event: eventAsked, question: q, link: link}) })
	}
	return phone.Answer{}, phone.ErrNobody
}

// follow sends a question unless it closes first, and then how it closed.
func (n *Notifiers) follow(open context.Context, t *target, m message) {
	if err := t.send(open, n.ctx, m); err != nil {
		if !errors.Is(err, errNoTurn) || open.Err() == nil {
			n.report(t, err)
		}
		return
	}
	if t.screenshots && t.picturesApart && m.question.Image != nil && open.Err() == nil {
		n.tell(t, message{event: eventPicture, question: m.question})
	}
	select {
	case <-open.Done():
	case <-n.ctx.Done():
		return
	}
	closed := message{event: eventClosed, question: m.question}
	if settled, ok := errors.AsType[*phone.AnsweredError](context.Cause(open)); ok {
		closed.answer = &settled.Answer
	}
	n.tell(t, closed)
}

// tell sends what needs no answer. It is dropped rather than queued for long,
// so that no question has to wait behind it.
func (n *Notifiers) tell(t *target, m message) {
	soon, cancel := context.WithTimeout(n.ctx, 10*time.Second)
	defer cancel()
	n.report(t, t.send(soon, n.ctx, m))
}

func (n *Notifiers) report(t *target, err error) {
	if err != nil && n.warn != nil {
		n.warn(say.Errorf("%s: %w", t.name, err))
	}
}

// Test sends each notifier a message that asks nothing. It returns their
// errors in the order of the settings, with nil for each that was delivered.
func (n *Notifiers) Test(ctx context.Context, lang prompts.Lang) []error {
	errs := make([]error, len(n.targets))
	var wg sync.WaitGroup
	for i, t := range n.targets {
		wg.Go(func() { errs[i] = t.send(ctx, ctx, message{event: eventTest, question: phone.Question{Lang: lang}}) })
	}
	wg.Wait()
	return errs
}

// Close gives the messages that are on their way a few seconds, and abandons
// the rest. Call it after the last run has ended.
func (n *Notifiers) Close() {
	defer time.AfterFunc(closeWait, n.cancel).Stop()
	n.sending.Wait()
	n.cancel()
	for _, t := range n.targets {
		t.client.CloseIdleConnections()
	}
}
