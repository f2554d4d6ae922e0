package model

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"time"
)

const (
	// maxEvent holds the longest reply in one event, with every character escaped.
	maxEvent = 2 << 20
	// How long to wait for the usage after the last word, and after [DONE] for the
	// body to end, which frees the connection for the next step.
	usageGrace = time.Second
	endGrace   = 50 * time.Millisecond
)

// doneObject marks the event that stands for [DONE], which the library cannot tell from a lost connection.
const doneObject = "done"

// watchdog gives up on a server that has gone quiet.
type watchdog struct {
	started time.Time
	idle    time.Duration // Zero once the time left is final.
	timer   *time.Timer
}

func newWatchdog(idle time.Duration, giveUp func()) *watchdog {
	return &watchdog{started: time.Now(), idle: idle, timer: time.AfterFunc(idle, giveUp)}
}

func (w *watchdog) heard() {
	if w.idle > 0 {
		w.timer.Reset(w.idle)
	}
}

func (w *watchdog) giveUpIn(d time.Duration) {
	w.idle = 0
	w.timer.Reset(d)
}

func (w *watchdog) stop()              { w.timer.Stop() }
func (w *watchdog) age() time.Duration { return time.Since(w.started) }

// events rewrites a response into the only form that the library reads without
// loss: one "data:" line for each JSON object, and nothing else. It drops
// keep-alives, joins an object's lines, takes a plain body for one event, and
// turns an "error:" field into a *failure.
type events struct {
	io.Closer
	lines   *bufio.Scanner
	watch   *watchdog
	partial []byte // Lines that are not yet a whole object.
	out     bytes.Buffer
}

func newEvents(body io.ReadCloser, watch *watchdog) *events {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, maxEvent)
	return &events{Closer: body, lines: lines, watch: watch}
}

func (e *events) Read(p []byte) (int, error) {
	for e.out.Len() == 0 {
		if !e.lines.Scan() {
			return 0, cmp.Or(e.lines.Err(), e.leftover(), io.EOF)
		}
		e.watch.heard()
		if err := e.take(e.lines.Bytes()); err != nil {
			return 0, err
		}
	}
	return e.out.Read(p)
}

func (e *events) take(line []byte) error {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
	field, value, _ := bytes.Cut(line, []byte(":"))
	switch string(field) {
	case "", "event", "id", "retry":
		return nil
	case "error":
		return serverFailure(http.StatusOK, value)
	case "data":
		line = bytes.TrimSpace(value)
		if string(line) == "[DONE]" && len(e.partial) == 0 {
			e.watch.giveUpIn(endGrace)
			line = []byte(`{"object":"` + doneObject + `"}`)
		}
		if len(e.partial) == 0 && !bytes.HasPrefix(line, []byte("{")) {
			return nil
		}
	}
	e.partial = append(e.partial, line...)
	if len(e.partial) > maxEvent {
		return bufio.ErrTooLong
	}
	if bytes.HasSuffix(line, []byte("}")) && json.Valid(e.partial) {
		// The space keeps the library from reading an error itself, and losing its text.
		e.out.WriteString("data: { ")
		e.out.Write(e.partial[1:])
		e.out.WriteByte('\n')
		e.partial = e.partial[:0]
	}
	return nil
}

// leftover reports a body that was never JSON, such as a portal's page.
func (e *events) leftover() error {
	if len(e.partial) == 0 || e.partial[0] == '{' {
		return nil
	}
	return &failure{fault: wrongAddress, status: http.StatusOK, detail: string(e.partial)}
}
