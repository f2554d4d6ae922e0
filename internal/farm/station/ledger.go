package station

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/phoneagent/phoneagent/internal/atomicfile"
	"github.com/phoneagent/phoneagent/internal/farm"
	"github.com/phoneagent/phoneagent/internal/say"
)

const (
	ledgerVersion = 1
	// keepEnded is how long an entry outlives its task, for an order that comes again.
	keepEnded = 30 * 24 * time.Hour
)

// ledger is the folder that says which journal belongs to which task.
type ledger struct {
	dir  string
	id   string // Random, and as lasting as the folder.
	lock *flock.Flock
}

type entry struct {
	Version int          `json:"version"`
	Lease   farm.Lease   `json:"lease"`
	RunID   string       `json:"run_id,omitempty"`
	Last    *farm.Report `json:"last,omitempty"` // Once the task has ended, or left.
}

func openLedger(dir string) (*ledger, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, say.Errorf("cannot make the worker's folder: %w", err)
	}
	l := &ledger{dir: dir, lock: flock.New(filepath.Join(dir, "lock"))}
	if locked, err := l.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, say.Errorf("a worker named %s is running here already: stop it, or give this one another --name",
			filepath.Base(dir))
	}
	path := filepath.Join(dir, "id")
	id, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		id = []byte(rand.Text()[:8])
		err = atomicfile.Save(path, id)
	}
	if err != nil {
		l.close()
		return nil, err
	}
	l.id = string(id)
	return l, nil
}

func (l *ledger) close() { _ = l.lock.Unlock() } // It ends with the process anyway.

// path hashes the key, which comes from outside.
func (l *ledger) path(key string) string {
	sum := sha256.Sum256([]byte(key))
	return filepath.Join(l.dir, fmt.Sprintf("%x.json", sum[:16]))
}

// load returns the entry of a lease, which is a new one if there is none.
func (l *ledger) load(lease farm.Lease) (entry, error) {
	e, err := readEntry(l.path(lease.Key))
	if errors.Is(err, fs.ErrNotExist) {
		return entry{Version: ledgerVersion, Lease: lease}, nil
	}
	return e, err
}

func readEntry(path string) (e entry, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return entry{}, err
	}
	if err := json.Unmarshal(data, &e); err != nil || e.Version != ledgerVersion {
		return entry{}, say.Errorf("%s is damaged, or from a newer phonefarm", path)
	}
	return e, nil
}

func (l *ledger) save(e entry) error {
	data, err := json.Marshal(e)
	if err != nil {
		return err
	}
	return atomicfile.Save(l.path(e.Lease.Key), data)
}

// unfinished returns, by phone, the key of the task that was cut off there with
// no other after it. On the way it removes old entries of tasks that ended.
func (l *ledger) unfinished() map[string]string {
	keys, latest := map[string]string{}, map[string]time.Time{}
	files, _ := os.ReadDir(l.dir) // Holding phones is a courtesy: a task that needs its entry reports the error.
	for _, file := range files {
		path := filepath.Join(l.dir, file.Name())
		info, statErr := file.Info()
		e, err := readEntry(path)
		if err != nil || statErr != nil {
			continue
		}
		if id := e.Lease.Phone; info.ModTime().After(latest[id]) {
			latest[id], keys[id] = info.ModTime(), e.Lease.Key
			if e.Last != nil {
				delete(keys, id)
			}
		}
		if e.Last != nil && time.Since(info.ModTime()) > keepEnded {
			_ = os.Remove(path) // The next start tries again.
		}
	}
	return keys
}
