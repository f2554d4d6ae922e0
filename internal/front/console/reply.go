package console

import (
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/phoneagent/phoneagent/internal/say"
)

// refusal is an error with the status that it is reported under.
type refusal struct {
	error
	status int
}

func (r *refusal) Unwrap() error { return r.error }

func refuse(status int, format say.Phrase, args ...any) error {
	return &refusal{error: say.Errorf(format, args...), status: status}
}

var (
	errTooLarge  = refuse(http.StatusRequestEntityTooLarge, "the request is over 1 MiB: send less")
	errNoBackend = refuse(http.StatusConflict,
		"this console only follows the runs of the command that opened it: use `phoneagent serve`")
	errClosing = refuse(http.StatusServiceUnavailable, "the console is shutting down")
)

type errorView struct {
	Error string `json:"error"`
}

// fail reports err. One that is no refusal came from a phone or the disk.
func (c *Console) fail(w http.ResponseWriter, r *http.Request, err error) {
	status := http.StatusServiceUnavailable
	if refused, ok := errors.AsType[*refusal](err); ok {
		status = refused.status
	}
	if opensPage(r) {
		c.failInPage(w, r, status, err)
		return
	}
	_ = reply(w, status, errorView{Error: say.Error(langOf(r), err)})
}

func reply[T any](w http.ResponseWriter, status int, v T) error {
	data, err := json.Marshal(v)
	if err != nil {
		return say.Errorf("encode the reply: %w", err)
	}
	send(w, status, "application/json", append(data, '\n'))
	return nil
}

// send ignores a failure to write, since there is then nobody left to tell.
func send(w http.ResponseWriter, status int, contentType string, body []byte) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(ioTimeout))
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_, _ = w.Write(body)
}
