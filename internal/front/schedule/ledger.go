package schedule

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/phoneagent/phoneagent/internal/atomicfile"
	"github.com/phoneagent/phoneagent/internal/say"
)

// ErrTaken means that another process runs these schedules.
var ErrTaken = say.Errorf("another phoneagent serve runs the schedules of this config file")

// ledger is what the schedules remember across a restart. One process has it at a time.
type ledger struct {
	Schedules map[string]record `json:"schedules"` // By name.

	path string // Empty if nothing is kept.
	lock *flock.Flock
}

// record is what one schedule remembers.
type record struct {
	// Through is the time up to which everything was run, missed or let pass,
	// under the cron line and time zone in Timing. It never goes back.
	Through time.Time `json:"through"`
	Timing  string    `json:"timing"`
	Paused  bool      `json:"paused,omitempty"`
	Last    Run       `json:"last,omitzero"`
	Missed  Missed    `json:"missed,omitzero"`
}

func openLedger(path string) (*ledger, error) {
	l := &ledger{Schedules: map[string]record{}, path: path}
	if path == "" {
		return l, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, say.Errorf("keeping the schedules' state: %w", err)
	}
	l.lock = flock.New(path + ".lock")
	locked, err := l.lock.TryLock()
	if err != nil {
		return nil, say.Errorf("locking the schedules' state: %w", err)
	}
	if !locked {
		return nil, ErrTaken
	}
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, l)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.close()
		return nil, say.Errorf("the schedules' state cannot be read: %w: remove %s, which also ends any pause",
			err, path)
	}
	return l, nil
}

// save stores the records. It keeps those of schedules that have left the config file.
func (l *ledger) save(entries []*entry) error {
	if l.path == "" {
		return nil
	}
	if l.Schedules == nil {
		l.Schedules = map[string]record{}
	}
	for _, e := range entries {
		l.Schedules[e.Name] = e.record
	}
	data, err := json.Marshal(l)
	if err == nil {
		err = atomicfile.Save(l.path, data)
	}
	if err != nil {
		return say.Errorf("saving the schedules' state: %w", err)
	}
	return nil
}

func (l *ledger) close() {
	if l.lock != nil {
		_ = l.lock.Unlock() // The system drops the lock with the process.
	}
}
