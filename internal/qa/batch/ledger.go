package batch

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/phoneagent/phoneagent/actions/gate"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/phone"
)

// entry is one line of a ledger: where a row stands. It replaces the row's earlier lines.
type entry struct {
	Key  string `json:"key"`
	Line int    `json:"line"`
	Task string `json:"task"` // The hash of the task, before the row is put in.
	// Open means that the row has begun, and is to be resumed.
	Open bool `json:"open,omitempty"`
	// Last means that no row was left after this one.
	Last   bool        `json:"last,omitempty"`
	Shared gate.Memory `json:"shared,omitzero"` // What the next row starts with.

	RunID        string          `json:"run_id,omitempty"`
	Outcome      phone.Outcome   `json:"outcome"`
	Code         exit.Code       `json:"exit_code,omitempty"`
	Message      string          `json:"message,omitempty"`
	Data         json.RawMessage `json:"data,omitempty"`
	Sources      []phone.Source  `json:"sources,omitempty"`
	Irreversible int             `json:"irreversible,omitempty"`
	// TakenOver means that a person was asked to work the phone, and so may have paid.
	TakenOver bool `json:"taken_over,omitempty"`
}

// ledger is the progress of a list, in a file of JSON lines. Answers stay on the disk.
type ledger struct {
	file   *os.File
	lock   *flock.Flock
	size   int64
	places map[string]place // By key, the row's latest entry.
	latest entry
}

type place struct{ offset, length int64 }

func openLedger(path string) (*ledger, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	l := &ledger{lock: flock.New(path + ".lock"), places: map[string]place{}}
	locked, err := l.lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, exit.Misusef("another phoneagent is running these rows: wait for it to end")
	}
	l.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, errors.Join(err, l.lock.Unlock())
	}
	return l, nil
}

// load reads the entries. A last line that a crash cut short is dropped: nothing was sent after it.
func (l *ledger) load() error {
	lines := bufio.NewReader(l.file)
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		var e entry
		if err := json.Unmarshal(line, &e); err != nil {
			return say.Errorf("%s is damaged, so it is not known which rows are done: remove those that "+
				"`phoneagent runs list` shows from the list, and add --start-over", l.file.Name())
		}
		l.index(e, len(line))
	}
}

func (l *ledger) index(e entry, length int) {
	l.places[e.Key], l.latest = place{offset: l.size, length: int64(length)}, e
	l.size += int64(length)
}

// put returns once e would survive a crash.
func (l *ledger) put(e entry) error {
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	line = append(line, '\n')
	if err := l.file.Truncate(l.size); err != nil {
		return err
	}
	_, err = l.file.WriteAt(line, l.size)
	if err := errors.Join(err, l.file.Sync()); err != nil {
		return say.Errorf("keep the progress of the rows: %w", err)
	}
	l.index(e, len(line))
	return nil
}

func (l *ledger) has(key string) bool {
	_, begun := l.places[key]
	return begun
}

// get returns the latest entry of a row that has one.
func (l *ledger) get(key string) (e entry, err error) {
	p := l.places[key]
	err = json.NewDecoder(io.NewSectionReader(l.file, p.offset, p.length)).Decode(&e)
	return e, err
}

// forget empties the ledger. The file keeps its lines until the next one is put.
func (l *ledger) forget() { l.size, l.places, l.latest = 0, map[string]place{}, entry{} }

func (l *ledger) close() error { return errors.Join(l.file.Close(), l.lock.Unlock()) }
