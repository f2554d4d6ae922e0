package console

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

const (
	maxReaders = 128
	// maxBacklog is how many bytes of progress may wait for one reader. All
	// readers share the same bytes.
	maxBacklog = 1 << 20
	// streamPause gathers a burst of events into one write.
	streamPause = 40 * time.Millisecond
	heartbeat   = 3 * time.Second
)

type progressView struct {
	Task string `json:"task_id"`
	phone.Event
}

// reader is one open event stream. c.mu guards it.
type reader struct {
	lang    prompts.Lang // Of the state.
	wake    chan struct{}
	backlog [][]byte
	size    int
	lost    int  // Events that did not fit.
	stale   bool // It needs the state.
}

type lostView struct {
	Events int `json:"events"`
}

// encodeEvent returns a server-sent event, or nothing if v has no JSON form.
func encodeEvent[T any](name string, v T) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		return nil
	}
	return fmt.Appendf(nil, "event: %s\ndata: %s\n\n", name, data)
}

func (rd *reader) nudge() {
	select {
	case rd.wake <- struct{}{}:
	default:
	}
}

// publish hands an event to every reader that has room for it. c.mu is held.
func (c *Console) publish(message []byte) {
	for rd := range c.readers {
		if rd.lost > 0 || rd.size+len(message) > maxBacklog {
			rd.lost, rd.stale = rd.lost+1, true
		} else {
			rd.backlog, rd.size = append(rd.backlog, message), rd.size+len(message)
		}
		rd.nudge()
	}
}

// changed tells every reader that the state is new. c.mu is held.
func (c *Console) changed() {
	clear(c.snapshots)
	for rd := range c.readers {
		rd.stale = true
		rd.nudge()
	}
}

// take empties a reader's backlog. The state comes last and includes all that
// came before it, so a reader that lost events is right again afterwards.
func (c *Console) take(rd *reader) (messages [][]byte, last bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	messages = rd.backlog
	if rd.lost > 0 {
		messages = append(messages, encodeEvent("lost", lostView{Events: rd.lost}))
	}
	if rd.stale {
		if c.snapshots[rd.lang] == nil {
			c.snapshots[rd.lang] = encodeEvent("state", c.state(rd.lang))
		}
		messages = append(messages, c.snapshots[rd.lang])
	}
	rd.backlog, rd.size, rd.lost, rd.stale = nil, 0, 0, false
	return messages, c.finished
}

func (c *Console) subscribe(lang prompts.Lang) (*reader, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.readers) >= maxReaders {
		return nil, refuse(http.StatusTooManyRequests, "%d event streams are open already: close one", maxReaders)
	}
	rd := &reader{lang: lang, wake: make(chan struct{}, 1), stale: true}
	c.readers[rd] = struct{}{}
	return rd, nil
}

func (c *Console) unsubscribe(rd *reader) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.readers, rd)
}

func (c *Console) getEvents(w http.ResponseWriter, r *http.Request, _ caller) error {
	rd, err := c.subscribe(langOf(r))
	if err != nil {
		return err
	}
	defer c.unsubscribe(rd)
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // Or nginx would hold events back.
	tick := time.NewTicker(heartbeat)
	defer tick.Stop()
	for ; r.Method != http.MethodHead; time.Sleep(streamPause) {
		c.refreshSurvey()
		messages, last := c.take(rd)
		if len(messages) == 0 {
			messages = append(messages, []byte(":\n\n"))
		}
		if !flush(w, messages) || last {
			break
		}
		select {
		case <-rd.wake:
		case <-tick.C:
		case <-r.Context().Done():
			return nil
		}
	}
	return nil
}

// flush reports whether the reader is still there, and reading.
func flush(w http.ResponseWriter, messages [][]byte) bool {
	rc := http.NewResponseController(w)
	_ = rc.SetWriteDeadline(time.Now().Add(ioTimeout))
	for _, m := range messages {
		if _, err := w.Write(m); err != nil {
			return false
		}
	}
	return rc.Flush() == nil
}
