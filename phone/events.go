package phone

import (
	"time"

	"github.com/phoneagent/phoneagent/internal/async"
)

const (
	queueLength = 2048
	// A question waits this long for the display to show what led to it.
	catchUp = 100 * time.Millisecond
	// The end of a run waits this long for the last events to be read.
	lastCall = time.Second
)

// eventQueue hands events to a display, which may be slow or broken without
// holding up the run.
type eventQueue struct{ queue *async.Queue[Event] }

func newEventQueue(deliver func(Event)) eventQueue {
	if deliver == nil {
		deliver = func(Event) {}
	}
	return eventQueue{async.NewQueue(queueLength, deliver)}
}

// send drops what is bulky or frequent first, if the display falls behind.
func (q eventQueue) send(e Event) {
	behind := q.queue.Len()
	if e.Kind == EventReasoning && behind > queueLength/2 {
		return
	}
	if e.Image != nil && behind > queueLength/8 {
		return
	}
	e.Time = time.Now()
	q.queue.Put(e)
}

func (q eventQueue) drain(limit time.Duration) { q.queue.Drain(limit) }

func (q eventQueue) close() {
	q.drain(lastCall)
	q.queue.Close()
}
