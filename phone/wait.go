package phone

import (
	"context"
	"time"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/async"
	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	// maxWaiting is how long a run may wait on a screen that does not change.
	maxWaiting = 5 * time.Minute
	// The screen is watched for twice as long as it has been waited on, within these bounds.
	leastWatch = 4 * time.Second
	mostWatch  = time.Minute
	watchPause = time.Second
)

const (
	sayWaitedOn   say.Phrase = "That makes %v of waiting on this screen."
	sayWaitedLong say.Phrase = "Nothing has changed in %v, so do not wait again. " +
		"Try something else, or finish and say what never came."
	sayNeverCame say.Phrase = "The run is stuck: nothing changed in %v of waiting."
)

// waiting follows the Waits that a model chooses in a row on one screen. They
// are bounded by time, and are no sign of going in circles.
type waiting struct {
	screen *likeness
	since  time.Time
	count  int
	costly bool // The last one took a model call, which those of a replayed flow do not.
}

func (w waiting) elapsed() time.Duration { return time.Since(w.since).Round(time.Second) }

func (w waiting) exhausted() bool { return w.count > 0 && w.elapsed() >= maxWaiting }

// overdue notes the action that the model chose, and reports whether it is one Wait too many.
func (l *loop) overdue(ctx context.Context, at *attempt) bool {
	if _, waits := at.action.(actions.Wait); !waits {
		l.waiting = waiting{}
		return false
	}
	if screen := l.progress.identify(ctx, at.obs); screen != l.waiting.screen {
		l.waiting = waiting{screen: screen, since: time.Now()}
	}
	l.waiting.count++
	l.waiting.costly = at.step.Usage.Calls > 0
	return l.waiting.exhausted()
}

// watchForChange goes on waiting after a second Wait on one screen, until that
// screen changes, so that a long wait costs few model calls.
func (l *loop) watchForChange(hold context.Context) {
	if l.waiting.count < 2 || !l.waiting.costly {
		return
	}
	patience := min(max(2*l.waiting.elapsed(), leastWatch), mostWatch)
	ctx, cancel := context.WithTimeout(hold, patience)
	defer cancel()
	for {
		// A failure is left for the next observation to meet and mend.
		obs, err := l.observer.look(hold)
		if err != nil || l.progress.identify(hold, obs) != l.waiting.screen || async.Sleep(ctx, watchPause) != nil {
			break
		}
	}
	next, _ := l.ledger.counts()
	l.ledger.addFeedback(next-1, l.forModel(sayWaitedOn, l.waiting.elapsed()))
}
