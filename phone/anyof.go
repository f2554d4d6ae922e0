package phone

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/async"
)

// tidyUp is how long a Human has to take its question down once it is closed.
const tidyUp = 500 * time.Millisecond

// AnyOf returns a Human that puts each question to all of humans at once. The
// first answer wins, and the others are told. One that fails is left out; if
// all do, so does the question.
func AnyOf(humans ...Human) Human {
	return anyOf(slices.DeleteFunc(slices.Clone(humans), func(h Human) bool { return h == nil }))
}

type anyOf []Human

func (humans anyOf) Ask(ctx context.Context, q Question) (Answer, error) {
	open, settle := context.WithCancelCause(ctx)
	replies := make(chan *async.Task[Answer], len(humans))
	for _, h := range humans {
		go func() {
			t := async.Detach(func() (Answer, error) { return h.Ask(open, q) })
			_, _ = t.Result() // The receiver reads it.
			replies <- t
		}()
	}
	waiting := len(humans)
	defer func() {
		settle(nil)
		for limit := time.After(tidyUp); waiting > 0; waiting-- {
			select {
			case <-replies:
			case <-limit:
				return
			}
		}
	}()

	var failures []error
	for waiting > 0 {
		select {
		case <-ctx.Done():
			return Answer{}, context.Cause(ctx)
		case r := <-replies:
			waiting--
			a, err := r.Result()
			switch {
			case ctx.Err() != nil: // A late answer is none.
				return Answer{}, context.Cause(ctx)
			case err == nil && q.Kind != AskNotify:
				settle(&AnsweredError{Answer: Answer{Choice: a.Choice, Channel: a.Channel, By: a.By}})
				return a, nil
			case err != nil && !errors.Is(err, ErrNobody):
				failures = append(failures, err)
			}
		}
	}
	if len(failures) == 0 {
		return Answer{}, ErrNobody
	}
	return Answer{}, errors.Join(failures...)
}

// callbacks is the Human made of a Config's plain funcs.
type callbacks struct {
	confirm  func(context.Context, Question) (bool, error)
	takeOver func(context.Context, Question) (Answer, error)
}

func (c Config) humans() Human {
	return servingHuman{AnyOf(c.Human, callbacks{confirm: c.Confirm, takeOver: c.TakeOver})}
}

func (c callbacks) Ask(ctx context.Context, q Question) (Answer, error) {
	const channel = "callback"
	switch {
	case q.Kind == AskTakeOver && c.takeOver != nil:
		a, err := c.takeOver(ctx, q)
		if a.Channel == "" {
			a.Channel = channel
		}
		return a, err
	case q.Kind == AskConfirm && c.confirm != nil:
		yes, err := c.confirm(ctx, q)
		if yes {
			return Answer{Choice: gate.Yes, Channel: channel}, err
		}
		return Answer{Choice: gate.No, Channel: channel}, err
	}
	return Answer{}, ErrNobody
}
