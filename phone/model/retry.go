package model

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/phone"
)

const (
	// Pauses double from firstBackoff. They come to about 15 s over maxRetries, and
	// to about three minutes over maxThrottled, since rate limits go by the minute.
	firstBackoff = 500 * time.Millisecond
	maxDoublings = 5
	maxRetries   = 5
	maxThrottled = 16
	// No retry begins later than this after the first failure.
	failingPatience   = 18 * time.Second
	throttledPatience = 200 * time.Second
	// noticeablePause is the least that a person is told of.
	noticeablePause = 3 * time.Second
	// maxAdaptations bounds how often one call is reshaped to suit the server.
	maxAdaptations = 12
)

// listener hears how a call is going. Either func may be nil.
type listener struct {
	reasoning func(string)
	delay     func(time.Duration)
}

// complete gets one whole reply. It reshapes a request that the server cannot
// take, and repeats one that failed in passing. The completion is filled in as
// far as it got, even with an error.
func (c *Client) complete(
	ctx context.Context, to listener, build func(habits) (request, error),
) (completion, error) {
	var (
		h           = c.known()
		usage       phone.Usage
		retries     retrier
		adaptations int
	)
	req, err := build(h)
	for err == nil {
		reply := collector{narrator: narrator{to: to.reasoning}}
		err = c.server.stream(ctx, req, &reply)
		usage.Calls++
		usage.ImageBytes += req.imageBytes()
		usage.InputTokens += reply.usage.PromptTokens
		usage.OutputTokens += reply.usage.CompletionTokens

		if err == nil || errors.Is(err, phone.ErrBadReply) {
			h.forgetful = h.forgetful || reply.ollama
			c.learn(h)
			got := reply.completion()
			got.usage = usage
			return got, err
		}
		f, ok := errors.AsType[*failure](err)
		if !ok {
			break
		}
		if reply.narrator.spoke {
			to.reasoning("\n")
		}
		if adaptations < maxAdaptations && h.adapt(f, req) {
			adaptations++
			req, err = build(h)
		} else if pause, again := retries.next(f, c.backoff, h.reached); again {
			if to.delay != nil && pause >= noticeablePause {
				to.delay(pause)
			}
			err = async.Sleep(ctx, pause)
		} else {
			err = c.server.explain(f)
		}
	}
	return completion{usage: usage}, err
}

// retrier paces the retries of one call.
type retrier struct {
	count int
	since time.Time // Of the first failure.
}

// next says how long to pause after f, and whether to try again at all.
func (r *retrier) next(f *failure, backoff time.Duration, reached bool) (time.Duration, bool) {
	r.count++
	if r.count == 1 {
		r.since = time.Now()
	}
	most, patience := maxRetries, failingPatience
	switch {
	case f.fault == throttled:
		most, patience = maxThrottled, throttledPatience
	case f.fault == silent:
		most = 1
	case f.fault == unreachable && !reached:
		return 0, false // More likely a wrong address than a passing fault.
	case f.fault != transient && f.fault != unreachable:
		return 0, false
	}
	pause := backoff << min(r.count-1, maxDoublings)
	pause = max(pause-rand.N(pause/4), f.retryAfter)
	return pause, r.count <= most && pause <= patience-time.Since(r.since)
}
